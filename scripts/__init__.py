"""The parts of dev.py. They run before anything is installed, so all but `reference` use the standard library alone."""
