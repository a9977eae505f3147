"""The limits that the child puts on itself before it sees a byte of the file."""

import sys
from contextlib import suppress

from native_host.documents.readers.limits import MAX_MEMORY_MEGABYTES, MAX_SECONDS

_MAX_MEMORY = MAX_MEMORY_MEGABYTES * 1024 * 1024

if sys.platform == "win32":
    import ctypes
    import struct

    _EXTENDED_LIMITS = 9
    _LIMIT_PROCESS_TIME, _LIMIT_PROCESS_MEMORY = 0x2, 0x100

    def confine() -> None:
        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = ctypes.c_void_p
        job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
        # JOBOBJECT_EXTENDED_LIMIT_INFORMATION. Time is in units of 100 ns.
        flags = _LIMIT_PROCESS_TIME | _LIMIT_PROCESS_MEMORY
        limits = struct.pack("qqINNINII6Q4N", MAX_SECONDS * 10**7, 0, flags, *[0] * 12, _MAX_MEMORY, 0, 0, 0)
        kernel.SetInformationJobObject(job, _EXTENDED_LIMITS, limits, len(limits))
        kernel.AssignProcessToJobObject(job, ctypes.c_void_p(-1))

else:
    import resource

    def confine() -> None:
        # The limit on time ends a child whose parent was killed. A core dump would put the file on disk.
        for kind, most in (
            (resource.RLIMIT_AS, _MAX_MEMORY),
            (resource.RLIMIT_CPU, MAX_SECONDS + 5),
            (resource.RLIMIT_CORE, 0),
            (resource.RLIMIT_FSIZE, 0),
        ):
            # A stricter limit is in force already, or macOS does not take this one.
            with suppress(ValueError, OSError):
                resource.setrlimit(kind, (most, most))
