"""A draft as a reviewer reads it on the page: its blocks, lists and tables, with each finding marked and noted."""
