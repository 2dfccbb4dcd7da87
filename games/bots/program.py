"""Someone else's bot: a command that reads positions and writes cards."""

import contextlib
import os
import queue
import shlex
import signal
import subprocess
import sys
import threading
from typing import IO

from games.rules import Card, SeatView

from .arena import BotError
from .position import write_position

LONGEST_ANSWER = 200  # bytes


class Program:
    """With `one_shot`, the command is started again for each card. Call `close` when done."""

    def __init__(self, command: str, timeout: float, one_shot: bool = False) -> None:
        self._command = command
        self._timeout = timeout
        self._one_shot = one_shot
        self._process: _Process | None = None

    def start(self) -> "_Process":
        """The first question starts it too. Call this to learn sooner that it cannot be started."""
        self._process = self._process or _Process(self._command)
        return self._process

    def __call__(self, view: SeatView, seed: int) -> Card:
        try:
            return self.start().ask(write_position(view), self._timeout, is_last=self._one_shot)
        finally:
            if self._one_shot:
                self.close()

    def close(self) -> None:
        if self._process:
            self._process.stop()
            self._process = None


class _Process:
    def __init__(self, command: str) -> None:
        try:
            # In a session of its own, so that stopping it also stops whatever a wrapper script started.
            self._child = subprocess.Popen(
                shlex.split(command) or [""], stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
            )
        except (OSError, ValueError) as error:
            raise BotError(f"is not a level, and could not be started as a command ({error})") from error
        assert self._child.stdin
        self._input = self._child.stdin
        self._questions: queue.SimpleQueue[tuple[str, bool] | None] = queue.SimpleQueue()
        self._answers: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        # Pipes have no portable timeout, so a thread does the waiting.
        threading.Thread(target=self._exchange, args=(self._child.stdout,), daemon=True).start()

    def ask(self, position: str, timeout: float, is_last: bool) -> str:
        self._questions.put((position, is_last))
        try:
            answer = self._answers.get(timeout=timeout)
        except queue.Empty:
            raise BotError(f"gave no answer in {timeout:g} s") from None
        if answer is not None:
            return answer
        try:
            status = self._child.wait(timeout)
        except subprocess.TimeoutExpired:
            raise BotError("closed its output without answering") from None
        advice = "" if status or is_last else " (a bot that answers once and exits needs --one-shot)"
        raise BotError(f"exited with status {status} without answering{advice}")

    def stop(self) -> None:
        self._questions.put(None)
        if sys.platform == "win32":
            self._child.kill()
        else:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self._child.pid, signal.SIGKILL)
        self._child.wait()

    def _exchange(self, output: IO[bytes]) -> None:
        with output, contextlib.suppress(OSError), self._input:
            for position, is_last in iter(self._questions.get, None):
                with contextlib.suppress(OSError):  # a bot that has exited is noticed when its output ends
                    self._input.write(position.encode())
                    self._input.close() if is_last else self._input.flush()
                lines = iter(lambda: output.readline(LONGEST_ANSWER), b"")
                self._answers.put(next((line.strip().decode(errors="replace") for line in lines if line.strip()), None))
