"""One module for each page, whose `show(publication)` draws it."""
