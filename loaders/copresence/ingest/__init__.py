"""From files to raw tables: what every feed shares."""
