"""What a draft says under a profile: its labels, sections, markers and metrics, gathered in an Analysis."""
