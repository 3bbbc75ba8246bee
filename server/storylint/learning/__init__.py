"""The learning phase: a folder of finished stories becomes a profile."""
