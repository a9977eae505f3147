"""The sidekeep command. Each subcommand is a module with `arguments(parser)` and `run(args) -> int`."""

import argparse
import sys
from importlib import import_module

from native_host import __version__
from native_host.errors import SidekeepError

COMMANDS = {
    "install": ("install", "register the host with your browsers and assemble the extension"),
    "try": ("trial", "open a browser on a profile of its own with the extension loaded"),
    "doctor": ("doctor", "check the installation and name the fix for each fault"),
    "uninstall": ("uninstall", "remove Sidekeep; the vault stays unless you ask"),
    "redact": ("redact", "print a file or standard input as a cloud model would get it"),
    "scan": ("scan", "list the passages of a file or standard input that read like instructions to an AI"),
    "memory": ("memory", "search, edit, export, back up and restore what Sidekeep remembers"),
    "mcp": ("mcp", "serve the library's shared collections, redacted and read-only, to an MCP client"),
    "harness": ("harness", "check Sidekeep's promises against a real host and a model that obeys the page"),
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="sidekeep", description="Sets up and checks the Sidekeep sidebar.")
    parser.add_argument("--version", action="version", version=f"sidekeep {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, (module, summary) in COMMANDS.items():
        subparser = commands.add_parser(name, help=summary, description=summary)
        # Only the chosen command pays for its imports.
        if sys.argv[1:2] == [name]:
            command = import_module(f"native_host.cli.{module}")
            command.arguments(subparser)
            subparser.set_defaults(run=command.run)
    args = parser.parse_args(sys.argv[1:] or ["--help"])
    try:
        return int(args.run(args))
    except SidekeepError as error:
        print(f"sidekeep: {error.message}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
