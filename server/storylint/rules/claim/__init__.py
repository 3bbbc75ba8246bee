"""The rules about claims that have no evidence."""
