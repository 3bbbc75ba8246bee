"""The rules about what gets in a reader's way."""
