"""The user's choices. They name sites, so they are sealed like everything else."""

from msgspec import Struct


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    memory: bool = True
    """Whether chats read and write memory."""
    attach_page: bool = False
    """Whether the page's chip starts switched on."""
    attach_page_on: dict[str, bool] = {}
    """The same choice by host name, which wins over the general one."""
    welcomed: bool = False
    """Whether the first run is over."""
