"""Background jobs: everything that happens without a player's action.

A job is idempotent work with a deadline stored in a row, and `wake` sets a timer for it. A periodic job is run every so
often by the sweep. Each kind of job has a periodic one that wakes what is overdue, so a lost timer only makes it late.
"""

from .jobs import Job, install, periodic, wake

__all__ = ["Job", "install", "periodic", "wake"]
