"""Study phones' uploads in Beiwe's formats, and downloads of its hourly files."""
