"""The tree of files that Beiwe's Data Access API gives and Forest reads."""
