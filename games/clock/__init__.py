"""One clock for whatever happens with nobody acting.

A *job* is idempotent work with a deadline stored in a row, and `wake` sets a timer for it. A *chore* runs every so
often from the sweep; each kind of job has a chore that wakes what is overdue, so a lost timer only makes it late.
"""

from .jobs import Job, chore, install, wake

__all__ = ["Job", "chore", "install", "wake"]
