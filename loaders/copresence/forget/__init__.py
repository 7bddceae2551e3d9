"""Remove a person from a site, down to the bytes."""
