"""The spaces, and what each may do with memory."""

from enum import Flag, auto


class MemoryAccess(Flag):
    NONE = 0
    READ_USER = auto()
    READ_AGENT = auto()
    PROFILE = auto()
    WRITE_STYLE = auto()
    """Preferences about how to write, and nothing else."""
    WRITE_ANY = auto()

    READ = READ_USER | READ_AGENT | PROFILE
    WRITE = WRITE_STYLE | WRITE_ANY


SPACES = {
    "chat": MemoryAccess.READ | MemoryAccess.WRITE,
    "agent": MemoryAccess.READ_USER,
    "web": MemoryAccess.NONE,
    "improve": MemoryAccess.READ | MemoryAccess.WRITE_STYLE,
    "pdf": MemoryAccess.READ,
    "library": MemoryAccess.READ,
    "security": MemoryAccess.READ,
    "code": MemoryAccess.READ,
}


def memory_access(space: str) -> MemoryAccess:
    """A space that is not in the table has none."""
    return SPACES.get(space, MemoryAccess.NONE)
