"""Talking to the test's own server below any client library, which would behave too well."""

import json
import socket
from contextlib import suppress
from urllib.parse import urlsplit

from websockets.frames import Frame, Opcode

from tests.clients import PATIENCE


def dial(url, receive_buffer=None):
    line = socket.socket()
    if receive_buffer:
        line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_buffer)
    line.settimeout(PATIENCE)
    line.connect(("127.0.0.1", urlsplit(url).port))
    return line


def shake_hands(visitor, path, **options):
    """The connection, and the status that the server gave."""
    line = dial(visitor.url, **options)
    headers = {
        "Host": urlsplit(visitor.url).netloc,
        "Origin": visitor.url,
        "Upgrade": "websocket",
        "Connection": "Upgrade",
        "Sec-WebSocket-Key": "c3VlY2Egc3VlY2Egc3VlYw==",
        "Sec-WebSocket-Version": "13",
        "Cookie": "; ".join(f"{name}={value}" for name, value in visitor.cookies.items()),
        **visitor.headers,
    }
    fields = "".join(f"{name}: {value}\r\n" for name, value in headers.items() if value is not None)
    line.sendall(f"GET {path} HTTP/1.1\r\n{fields}\r\n".encode())
    return line, status_on(line)


def status_of_handshake(visitor, path):
    line, status = shake_hands(visitor, path)
    line.close()
    return status


def status_on(line):
    return int(line.recv(12, socket.MSG_WAITALL)[-3:])


def frame(payload, opcode=Opcode.TEXT, fin=True):
    return Frame(opcode, payload, fin).serialize(mask=True)


def messages_on(line):
    """The server's messages, from a connection of which only the status has been read."""
    with line.makefile("rb") as stream:
        while stream.readline().strip():
            pass
        while True:
            kind, length = stream.read(2)
            payload = stream.read(int.from_bytes(stream.read(2)) if length == 126 else length)
            if kind & 0xF == Opcode.TEXT:
                yield json.loads(payload)


def read_to_end(line):
    received = b""
    with line, suppress(ConnectionError):
        while chunk := line.recv(65536):
            received += chunk
    return received


def outcome_of(tab, message):
    """Send a message as it is, and return "ok" or the code of the refusal or goodbye that it gets."""
    tab.connection.send(message)
    if message != '{"type": "ping"}':
        tab.send("ping")  # commands are answered in order
    outcome = "ok"
    while (answer := tab.receive())["type"] not in ("pong", "bye"):
        if answer["type"] == "refused":
            outcome = answer["code"]
    return answer.get("code", outcome)
