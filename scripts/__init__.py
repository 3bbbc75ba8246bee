"""The parts of dev.py. They use the standard library alone, as they run before anything is installed."""
