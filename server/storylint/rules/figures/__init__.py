"""The rules about figures."""
