"""The spaces, and what each may do with memory."""

from enum import Flag, auto


class MemoryAccess(Flag):
    NONE = 0
    READ = auto()
    WRITE = auto()


SPACES = {
    "chat": MemoryAccess.READ | MemoryAccess.WRITE,
    "agent": MemoryAccess.READ,
    "web": MemoryAccess.NONE,
    "improve": MemoryAccess.READ,
    "pdf": MemoryAccess.READ,
    "library": MemoryAccess.READ,
    "security": MemoryAccess.READ,
    "code": MemoryAccess.READ,
}


def memory_access(space: str) -> MemoryAccess:
    """A space that is not in the table has none."""
    return SPACES.get(space, MemoryAccess.NONE)
