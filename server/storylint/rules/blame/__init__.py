"""The rules about blame in an incident report."""
