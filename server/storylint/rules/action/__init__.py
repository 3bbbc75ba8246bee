"""The rules about a report's actions."""
