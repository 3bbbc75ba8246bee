"""The one kind of failure that users are meant to see."""


class StorylintError(Exception):
    """Its message names the file or setting at fault and the cure, and is shown with no traceback."""
