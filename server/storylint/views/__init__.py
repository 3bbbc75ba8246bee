"""A report as a writer sees it: the editor's panel, and a page to share."""
