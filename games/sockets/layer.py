from typing import Any

from channels.layers import InMemoryChannelLayer


class OneProcessLayer(InMemoryChannelLayer):
    """The hub is the only reader and never goes away, so nothing need expire or be copied for another."""

    def __init__(self) -> None:
        super().__init__(capacity=0)

    def _clean_expired(self) -> None:
        """The library scans every group on every message."""

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        for channel in self.groups.get(group, ()):
            await self.send(channel, message)
