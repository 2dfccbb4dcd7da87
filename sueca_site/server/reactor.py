"""The event loop under Daphne. Import this first: Daphne keeps a reactor that is already installed."""

import sys

from twisted.internet import asyncioreactor

if sys.platform == "win32":
    from winloop import new_event_loop  # Python's own loop stops at 512 sockets there
else:
    from uvloop import new_event_loop

asyncioreactor.install(new_event_loop())  # type: ignore[no-untyped-call]
