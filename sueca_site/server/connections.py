"""Bounds on what one connection can make the server hold. Daphne buffers all input and output without any."""

# ruff: noqa: N802  # the method names are Twisted's

import socket
from contextlib import suppress
from functools import partial
from typing import Any

from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext
from twisted.web.http import HTTPChannel

from games import limits

_KERNEL_BUFFER_BYTES = 64 * 1024  # left alone, it grows to megabytes for a client that does not read
_SECONDS_TO_READ_WHY = 1
_SECONDS_TO_FINISH_SENDING = 10


class GuardedSocket(WebSocketProtocol):  # type: ignore[misc]
    """The consumer tells a flooder that it is too fast. This stops reading from one, at twice the consumer's limit."""

    flooding = False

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
        self.dropConnection(abort=True)

    def resumeProducing(self) -> None:
        """Nothing was paused."""

    def stopProducing(self) -> None:
        """The connection is already going."""

    def onFrameBegin(self) -> None:
        super().onFrameBegin()
        if not self._frames.take() or self.application_queue.qsize() > 2 * limits.SOCKET_BURST:
            self._stop_reading()

    def dataReceived(self, data: bytes) -> None:
        self._dataReceived(data)  # Autobahn's own method adds only a debug line, which it colours even when unlogged
        if len(self.data) > 8 * limits.SOCKET_FRAME_BYTES:  # piling up before the handshake is answered
            self._stop_reading()

    def processData(self) -> bool:
        return not self.flooding and bool(super().processData())

    def serverSend(self, content: Any, binary: bool = False) -> None:
        """Autobahn raises for a closing socket, and for more than a client may send. Either would stall a table."""
        if self.state in (self.STATE_CONNECTING, self.STATE_OPEN):
            self.maxMessagePayloadSize = 0
            try:
                super().serverSend(content, binary)
            finally:
                self.maxMessagePayloadSize = limits.SOCKET_FRAME_BYTES

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        """Write at once what the kernel will take. Twisted would first poll the socket, at a sixth of a card's cost."""
        transport = self.transport
        if transport.connected and not (transport.disconnecting or transport.dataBuffer or transport._tempDataLen):
            with suppress(OSError):  # Twisted will meet it again, and knows what to do
                data = data[transport.getHandle().send(data) :]
        if data:
            transport.write(data)

    def _stop_reading(self) -> None:
        if not self.flooding:
            self.flooding = True
            self.transport.pauseProducing()
            self.factory.reactor.callLater(_SECONDS_TO_READ_WHY, self.transport.abortConnection)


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
        self.refused, body = True, _too_large().encode()
        self.transport.write(
            b"HTTP/1.1 413 Content Too Large\r\nContent-Type: text/plain; charset=utf-8\r\n"
            b"Connection: close\r\nContent-Length: %d\r\n\r\n%b" % (len(body), body)
        )
        self.callLater(_SECONDS_TO_FINISH_SENDING, self.transport.abortConnection)  # type: ignore[no-untyped-call]


def _too_large() -> str:
    sentences = []
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            sentences.append(gettext("That is too large to send. Go back and try something smaller."))
    return "\n".join(dict.fromkeys(sentences))
