"""Profiles: what finished stories of a kind look like."""
