"""Checks a draft's dates, times and lengths of time against the calendar and against each other."""
