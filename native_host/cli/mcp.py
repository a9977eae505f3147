"""sidekeep mcp: the shared collections of the library, read-only, over standard input and output."""

import os
import shlex
import subprocess
from argparse import ArgumentParser, Namespace

from native_host.assistant.services import Services
from native_host.errors import Fault, SidekeepError
from native_host.retrieval.extras import install_command


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--passphrase-command",
        metavar="COMMAND",
        help="a command that prints the vault's passphrase, such as your password manager's; it runs once",
    )
    parser.epilog = "An MCP client starts this command. Share a collection under Library in the options first."


def run(args: Namespace) -> int:
    if command := install_command("mcp"):
        raise SidekeepError(Fault.REFUSED, f"This needs the mcp extra. Run: {command}")
    from native_host.cli.mcp_server import server_of

    services = Services()
    if args.passphrase_command and services.vault.protection() == "passphrase":
        services.vault.unlock(_printed_by(args.passphrase_command))
    server_of(services).run("stdio")
    return 0


def _printed_by(command: str) -> str:
    """The first line, as password managers print it. Standard input belongs to the protocol."""
    try:
        words = command if os.name == "nt" else shlex.split(command)
        done = subprocess.run(words, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, encoding="utf-8", check=True)
    except (OSError, ValueError, IndexError, subprocess.CalledProcessError):
        raise SidekeepError(Fault.BAD_INPUT, "The passphrase command failed. Try it at a terminal.") from None
    return done.stdout.partition("\n")[0]
