"""The language server.

Only `checking` imports the core at its top, and only worker threads import either. So the first reply does not wait
for the core, and a server with checking turned off never loads it.
"""

from typing import Any

# What we send is plain JSON: building and unstructuring lsprotocol's classes would slow every keystroke.
Json = dict[str, Any]
