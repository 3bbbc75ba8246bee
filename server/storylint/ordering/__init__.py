"""Which sentences an editor would move, and where to."""
