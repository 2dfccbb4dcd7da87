"""The wall clock of a real server, which a test moves while it runs."""

from tests.servers import wait_for

_IN_THE_SERVER = """
import pathlib, threading, time, time_machine

asked = pathlib.Path({path!r})
traveller = time_machine.travel({start}).start()
time.time()  # the clock starts at its first reading

def follow():
    while True:
        time.sleep(0.05)
        if asked.exists():
            traveller.move_to(float(asked.read_text()))
            asked.unlink()

threading.Thread(target=follow, daemon=True).start()
"""


class MovedClock:
    def __init__(self, folder, start):
        """Give its `environment` to one server."""
        self._asked = folder / "time"
        (folder / "sitecustomize.py").write_text(_IN_THE_SERVER.format(path=str(self._asked), start=start.timestamp()))
        self.environment = {"PYTHONPATH": str(folder)}

    def move_to(self, moment):
        (written := self._asked.with_suffix(".new")).write_text(str(moment.timestamp()))
        written.replace(self._asked)
        wait_for(lambda: not self._asked.exists(), "the server's clock to move")
