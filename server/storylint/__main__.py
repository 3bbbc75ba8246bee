import sys

from storylint.cli import main

sys.exit(main())
