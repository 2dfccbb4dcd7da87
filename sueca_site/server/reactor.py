"""The event loop under Daphne. Import this first: Daphne keeps a reactor that is already installed."""

# ruff: noqa: N802  # the method names are Twisted's

import asyncio
import sys
from typing import Any

from twisted.internet.asyncioreactor import AsyncioSelectorReactor
from twisted.internet.main import installReactor

if sys.platform == "win32":
    from winloop import new_event_loop  # the only one of Python's own that Twisted accepts stops at 512 sockets
else:
    from asyncio import new_event_loop


class EagerReactor(AsyncioSelectorReactor):
    """Tries a write before asking to be told when one is possible. It nearly always is, and asking costs more."""

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self._untried: set[Any] = set()
        super().__init__(loop)

    def addWriter(self, writer: Any) -> None:
        if writer not in self._untried:
            self._untried.add(writer)
            self._loop.call_soon(self._try_writing, writer)

    def removeWriter(self, writer: Any) -> None:
        self._untried.discard(writer)
        super().removeWriter(writer)  # type: ignore[no-untyped-call]

    def _try_writing(self, writer: Any) -> None:
        """A writer that has written all removes itself. Any other, and one that is closing, is left to Twisted."""
        try:
            if writer in self._untried and not writer.disconnecting and writer.doWrite():
                self._untried.add(writer)  # it has failed, and Twisted will find out the same
        finally:
            if writer in self._untried:
                self._untried.remove(writer)
                super().addWriter(writer)  # type: ignore[no-untyped-call]


installReactor(EagerReactor(new_event_loop()))  # type: ignore[no-untyped-call]
