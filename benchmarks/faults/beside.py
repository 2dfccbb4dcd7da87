"""What else is going on as each fault strikes: a call is on its way to a phone, and a backup is being made."""

from concurrent.futures import Future, ThreadPoolExecutor
from subprocess import CompletedProcess

from tests.alerts.calling import call, two_members
from tests.alerts.service import Phone, PushService
from tests.cluster.harness import Cluster
from tests.servers import Server


class AlertsAndBackups:
    def __init__(self, site: Cluster | Server, url: str, service: PushService) -> None:
        self._site, self._url, self._service = site, url, service
        self._phones: list[Phone] = []
        self._backups: list[Future[CompletedProcess[str]]] = []
        self._thread = ThreadPoolExecutor(1)

    def begin(self) -> None:
        if not self._backups or self._backups[-1].done():
            self._backups.append(self._thread.submit(self._site.manage, "backup"))
        tab, caller, _called, phone = two_members(self._service, self._url)
        call(caller, tab)
        tab.close()
        self._phones.append(phone)

    def check(self) -> str:
        """A push may be sent again after a kill, but with the same id, so that the phone shows it once."""
        for phone in self._phones:
            phone.wait()
            assert len({each.payload["id"] for each in phone.received}) == 1
        made = sum(backup.result().returncode == 0 for backup in self._backups)
        return f"All {len(self._phones)} calls arrived. {made} of {len(self._backups)} backups were made and checked."
