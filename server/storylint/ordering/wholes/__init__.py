"""Sections and paragraphs that an editor would move whole."""
