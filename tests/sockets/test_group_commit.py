"""Writes that wait together share one commit, and still succeed or fail one by one."""

from functools import partial

import pytest
from django.db import IntegrityError, connection, transaction

from games.common.refusals import RefusedError
from games.models import Receipt
from games.runtime.threads import commit_together

pytestmark = pytest.mark.django_db(transaction=True)


def write(key, log):
    Receipt.objects.create(key=key)
    log.append(f"wrote {key}")
    transaction.on_commit(partial(log.append, f"committed {key}"))
    return key


def refuse():
    raise RefusedError("no", "No.")


def test_nothing_is_announced_until_all_have_been_written():
    log = []
    first, refusal, second = commit_together([partial(write, "a", log), refuse, partial(write, "b", log)])
    assert (first, refusal.code, second) == ("a", "no", "b")
    assert log == ["wrote a", "wrote b", "committed a", "committed b"]


def test_one_that_fails_costs_the_others_nothing():
    log = []
    first, failure, last = commit_together([partial(write, key, log) for key in "aab"])
    assert (first, type(failure), last) == ("a", IntegrityError, "b")
    assert [line for line in log if line.startswith("committed")] == ["committed a", "committed b"]
    assert (Receipt.objects.count(), connection.in_atomic_block) == (2, False)
