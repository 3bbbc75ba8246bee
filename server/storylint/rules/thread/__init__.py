"""The rules about whether a story's parts answer each other."""
