"""Try, test and package Storylint. Needs only Python and Node."""

import sys

# This file stays within what any Python 3 can read, so that an old one gets this far.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("dev.py needs Python 3.11 or newer, and this is " + sys.version.split()[0] + ". Install a newer one.")

from scripts.commands import main

sys.exit(main())
