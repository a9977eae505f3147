"""What programs and their children write and send, seen by strace, so that native code cannot pass unseen."""

import re
from collections import defaultdict

_CALLS = "connect,bind,sendto,sendmsg,sendmmsg,write,writev,pwrite64,pwritev,pwritev2,execve"
_LINE = re.compile(r"(\w+)\((?:\d+<([^>]*)>)?")
_STRING = re.compile(r'"([^"]*)"')
_ADDRESS = re.compile(r"\{sa_family=(\w+)([^}]*)\}")
_PORT = re.compile(r"port=htons\((\d+)\)")
_NO_FILE = ("pipe:", "anon_inode:", "/dev/pts/", "/dev/tty", "/dev/null")


def traced(folder):
    """The words to put before a command. Several commands may share a folder."""
    folder.mkdir(exist_ok=True)
    # A file for each thread keeps each call on one line. Strings come whole and in hex, descriptors with their paths.
    options = f"-ff -qq --seccomp-bpf -y -xx -s {2**26} -e signal=none -e trace={_CALLS}"
    return ["strace", *options.split(), "-o", str(folder / "thread")]


def _unescaped(text):
    return bytes.fromhex(text.replace("\\x", ""))


def _strings(text):
    return b"".join(map(_unescaped, _STRING.findall(text)))


def _address(line):
    """As `127.0.0.1:80`, or the family and what else names it."""
    if not (found := _ADDRESS.search(line)):
        return None
    name, port = _strings(found[2]).decode(), _PORT.search(found[2])
    return f"{name}:{port[1]}" if port else f"{found[1]} {name}"


class Trace:
    """Read it once the programs have ended."""

    def __init__(self, folder):
        self.written = defaultdict(bytearray)
        """All that ever went to each file, also one that is deleted or was overwritten."""
        self.sent = defaultdict(bytearray)
        """All that went to each address. One that was only tried or bound is here too, as is a name server."""
        self.commands = bytearray()
        """The command lines, which every user of the machine can read."""
        peers, through = {}, defaultdict(bytearray)
        for line in (line for file in folder.iterdir() for line in file.read_text().splitlines()):
            if not (start := _LINE.match(line)):
                continue
            call, target = start[1], _unescaped(start[2] or "").decode()
            if call == "execve":
                self.commands += _strings(line)
            elif target.startswith("socket:"):
                through[target] += _strings(_ADDRESS.sub("", line))
                if address := _address(line):
                    peers.setdefault(target, set()).add(f"bound {address}" if call == "bind" else address)
            # A descriptor that has been closed has no path, and takes nothing.
            elif target and not target.startswith(_NO_FILE):
                self.written[target] += _strings(line)
        for socket, addresses in peers.items():
            for address in addresses:
                self.sent[address] += through[socket]
