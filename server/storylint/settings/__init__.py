"""Settings and the decisions that a writer has made."""
