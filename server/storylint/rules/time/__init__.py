"""The rules about dates and times."""
