"""Edits to a draft that has a reader, in its format's own markup."""
