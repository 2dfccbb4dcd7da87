"""The floor: an ASGI application that sends each message on to the four sockets of its table, and does nothing else."""

from collections import defaultdict
from typing import Any

VIEW_BYTES = 1400  # about one of ours

_tables: dict[str, list[Any]] = defaultdict(list)


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.accept"})
    table = _tables[scope["path"]]
    table.append(send)
    while (message := await receive())["type"] == "websocket.receive":
        text = f'{{"card": {message["text"]}, "padding": "{"x" * VIEW_BYTES}"}}'
        for send_to_seat in table:
            await send_to_seat({"type": "websocket.send", "text": text})
    table.remove(send)
