"""Hands its pipes and environment to a warm host (warm_hosts.py), and lives as long as that does."""

import json
import os
import socket
import sys

with socket.socket(socket.AF_UNIX) as connection:
    connection.connect(f"{sys.argv[1]}/socket")
    socket.send_fds(connection, [b"."], [0, 1, 2])
    caller = {"pid": os.getpid(), "cwd": os.path.realpath("."), "env": dict(os.environ)}
    connection.sendall(json.dumps(caller).encode() + b"\n")
    os.close(0)
    os.close(1)
    connection.recv(1)
