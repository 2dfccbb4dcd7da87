"""A line between a browser and a server that can be made slow, silent or cut. Any browser can use it."""

import asyncio
import re
import threading
from contextlib import contextmanager, suppress


class _Connection:
    def __init__(self, *writers):
        self.writers, self.silent, self.deaf = writers, False, False

    def cut(self):
        for writer in self.writers:
            writer.transport.abort()


class Line:
    """Its `url` stands for the server's. `delay` is the round trip in seconds, and `requests` their first lines."""

    def __init__(self, server_port):
        self.server_port, self.delay, self.requests = server_port, 0, []
        self._down, self._traps, self._connections = False, [], set()
        self._held, self._released = None, asyncio.Event()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)

    def __enter__(self):
        self._thread.start()
        self._listener = self._run(asyncio.start_server(self._carry, "127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.sockets[0].getsockname()[1]}"
        return self

    def __exit__(self, *_):
        self._run(self._stop())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def silence(self):
        """Open connections carry nothing more, yet look open, as after a phone has slept. New ones work."""
        for connection in list(self._connections):
            connection.silent = connection.deaf = True

    def deafen(self):
        """Open connections still reach the server, but its answers are lost."""
        for connection in list(self._connections):
            connection.deaf = True

    def cut(self):
        self._run(self._cut())

    @contextmanager
    def down(self):
        """Cut, and so is every new connection."""
        self._down = True
        self.cut()
        yield
        self._down = False

    def lose(self, pattern, *, answer_only=False):
        """Cut every request whose first line matches, or only its answer, until `mend`."""
        self._traps.append((re.compile(pattern), answer_only))

    def hold(self, pattern):
        """Every request whose first line matches is kept waiting, until `mend` or the next `hold`."""
        self._run(self._hold(re.compile(pattern.encode())))

    def mend(self):
        self._traps.clear()
        self._run(self._hold(None))

    def _run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def _hold(self, pattern):
        self._released.set()
        self._held, self._released = pattern, asyncio.Event()

    async def _cut(self):
        for connection in self._connections:
            connection.cut()

    async def _stop(self):
        self._listener.close()
        await self._hold(None)
        await self._cut()
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()}, return_exceptions=True)

    async def _carry(self, from_browser, to_browser):
        try:
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self.server_port)
        except OSError:
            to_browser.transport.abort()
            return
        connection, doomed = _Connection(to_browser, to_server), False

        def up(data):
            nonlocal doomed
            if request := re.match(rb"(GET|POST) \S+", data):
                self.requests.append(first := request[0].decode())
                for pattern, answer_only in self._traps:
                    if pattern.search(first):
                        doomed = True
                        if not answer_only:
                            connection.cut()
            return not connection.silent

        def down(_data):
            if doomed:
                connection.cut()
            return not connection.deaf

        if self._down or not self._listener.is_serving():
            connection.cut()
        self._connections.add(connection)
        await asyncio.gather(self._pump(from_browser, to_server, up), self._pump(from_server, to_browser, down))
        self._connections.remove(connection)
        connection.cut()

    async def _pump(self, reader, writer, passes):
        """In order, each piece half a round trip after it came. The end of the stream is a piece too."""
        pieces = asyncio.Queue()

        async def deliver():
            while True:
                due, data = await pieces.get()
                await asyncio.sleep(due - self._loop.time())
                if not data:
                    return
                while self._held and self._held.search(data.partition(b"\r\n")[0]):
                    await self._released.wait()
                if passes(data) and not writer.is_closing():
                    writer.write(data)

        delivering = asyncio.create_task(deliver())
        with suppress(OSError):
            while data := await reader.read(65536):
                pieces.put_nowait((self._loop.time() + self.delay / 2, data))
        pieces.put_nowait((self._loop.time() + self.delay / 2, b""))
        await delivering
        if passes(b""):
            writer.close()
