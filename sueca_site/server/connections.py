"""Bounds on what one connection can make the server hold. Daphne buffers all input and output without any.

With stock Daphne, one socket that sends 32 MB of pings and reads nothing costs 4 s of CPU and 42 MB.
"""

# ruff: noqa: N802  # the method names are Twisted's and Autobahn's

import asyncio
import socket
from functools import partial
from typing import Any

from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol
from django.utils.translation import gettext_lazy as _
from twisted.web.http import HTTPChannel

from games.common.pages import in_every_language
from games.players import limits

_KERNEL_BUFFER_BYTES = 64 * 1024  # left alone, it grows to megabytes for a client that does not read
_BYTES_AT_A_TIME = 1024  # Autobahn parses all that it is given, and one read can hold thousands of frames
_SECONDS_TO_READ_WHY = 1
_SECONDS_TO_FINISH_SENDING = 10


class GuardedSocket(WebSocketProtocol):  # type: ignore[misc]
    """The consumer tells a flooder that it is too fast. This stops reading from one, at twice the consumer's limit."""

    flooding = _accepted = False
    _early_bytes = _message_bytes = 0

    def connectionMade(self) -> None:
        super().connectionMade()
        # Frames rather than messages, since pings and empty fragments never reach the consumer.
        self._frames = limits.Allowance(2 * limits.SOCKET_BURST, 2 * limits.SOCKET_MESSAGES_A_SECOND)
        self.transport.getHandle().setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _KERNEL_BUFFER_BYTES)
        self.transport.bufferSize = limits.SOCKET_UNREAD_BYTES
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, True)

    def pauseProducing(self) -> None:
        """Twisted calls this when the write buffer is full."""
        self.transport.abortConnection()

    def resumeProducing(self) -> None:
        """Nothing was paused."""

    def stopProducing(self) -> None:
        """The connection is already going."""

    def dataReceived(self, data: bytes) -> None:
        if not self._accepted:
            self._early_bytes += len(data)
            if self._early_bytes > 8 * limits.SOCKET_FRAME_BYTES:  # piling up before the handshake is answered
                self._stop_reading()
        for start in range(0, len(data), _BYTES_AT_A_TIME):
            if not self.flooding:
                super().dataReceived(data[start : start + _BYTES_AT_A_TIME])

    def onOpen(self) -> None:
        self._accepted = True
        super().onOpen()

    def onPing(self, payload: bytes) -> None:
        if self._allow_frame():
            super().onPing(payload)

    def onPong(self, payload: bytes) -> None:
        self._allow_frame()

    def onMessageBegin(self, is_binary: bool) -> None:
        self._message_bytes = 0
        super().onMessageBegin(is_binary)

    def onMessageFrameBegin(self, length: int) -> None:
        """Autobahn's own limit on a message would hold for what we send, too."""
        super().onMessageFrameBegin(length)
        self._allow_frame(cost=1 + length // limits.SOCKET_MESSAGE_BYTES)
        self._message_bytes += length
        if self._message_bytes > limits.SOCKET_FRAME_BYTES:
            self._stop_reading()

    def onMessage(self, payload: bytes, is_binary: bool) -> None:
        if not self.flooding:
            super().onMessage(payload, is_binary)

    def _allow_frame(self, cost: int = 1) -> bool:
        if not self._frames.take(cost):
            self._stop_reading()
        return not self.flooding

    def _stop_reading(self) -> None:
        if not self.flooding:
            self.flooding = True
            self.transport.pauseProducing()
            asyncio.get_running_loop().call_later(_SECONDS_TO_READ_WHY, self.transport.abortConnection)


class GuardedChannel(HTTPChannel):
    """Refuses an oversized body by its header, or when sent in chunks as soon as it has grown too large."""

    transport: Any
    refused = False
    _body_bytes = 0

    def connectionMade(self) -> None:
        super().connectionMade()  # type: ignore[no-untyped-call]
        # Twisted would parse each form on the event loop, for nobody.
        self.requestFactory = partial(WebRequest, parsePOSTFormSubmission=False)  # type: ignore[assignment]

    def allHeadersReceived(self) -> None:
        self._body_bytes = 0
        if (self.length or 0) > limits.REQUEST_BYTES:
            self._refuse()
        else:
            super().allHeadersReceived()  # type: ignore[no-untyped-call]

    def rawDataReceived(self, data: bytes) -> None:
        self._body_bytes += len(data)
        if self.length is None and self._body_bytes > limits.REQUEST_BYTES:
            self._refuse()
        if not self.refused:
            super().rawDataReceived(data)

    def _refuse(self) -> None:
        """What still comes is thrown away for a while, because a browser reads no answer until it has sent it all."""
        if self.refused:
            return
        self.refused = True
        body = in_every_language(_("That is too large to send. Go back and try something smaller.")).encode()
        self.transport.write(
            b"HTTP/1.1 413 Content Too Large\r\nContent-Type: text/plain; charset=utf-8\r\n"
            b"Connection: close\r\nContent-Length: %d\r\n\r\n%b" % (len(body), body)
        )
        self.callLater(_SECONDS_TO_FINISH_SENDING, self.transport.abortConnection)  # type: ignore[no-untyped-call]
