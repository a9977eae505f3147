"""sidekeep harness: checks the promises against a real host, or sends it the user's own requests."""

import json
import sys
import tempfile
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from native_host.cli.reading import add_input, read_text, visible, write_text
from native_host.errors import Fault, SidekeepError
from native_host.harness.model import ScriptedModel
from native_host.harness.running import PROMISES, SCENARIOS, Outcome, play_all
from native_host.harness.wire import HOST_COMMAND, Host, Json

_PATIENCE_SECONDS = 600


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one {name, promise, passed} a line")
    parser.add_argument(
        "--promise", type=int, action="append", choices=PROMISES, help="play only this promise's scenarios; repeatable"
    )
    parser.add_argument("--host", type=Path, metavar="PROGRAM", help="the host to start (default: this package's)")
    parser.epilog = "Exit status: 0 when everything passed, 1 when something failed, 2 on bad input."
    summary = "send your own requests, one JSON object a line, and print each message from the host"
    call = parser.add_subparsers(dest="action", metavar="[call]").add_parser("call", help=summary, description=summary)
    add_input(call)
    where = call.add_mutually_exclusive_group()
    where.add_argument("--home", type=Path, metavar="FOLDER", help="a data folder to keep (default: a scratch one)")
    where.add_argument("--scripted", action="store_true", help="start with an open vault and the obedient model")
    call.add_argument(
        "--consent", choices=("markers", "always", "cancel"), default="markers", help="the reply to consent.ask"
    )


def run(args: Namespace) -> int:
    command = (str(args.host.absolute()),) if args.host else HOST_COMMAND
    if args.host and not args.host.is_file():
        raise SidekeepError(Fault.BAD_INPUT, f"There is no program at {visible(str(args.host))}. Check the path.")
    return _call(args, command) if args.action else _check(args, command)


def _check(args: Namespace, command: Sequence[str]) -> int:
    chosen = [scenario for scenario in SCENARIOS if scenario.promise in (args.promise or PROMISES)]
    passed, heading = 0, None
    for outcome in play_all(chosen, command):
        passed += outcome.failure is None
        if not args.json and heading != outcome.scenario.promise:
            heading = outcome.scenario.promise
            write_text(f"{heading}. {PROMISES[heading]}\n")
        write_text(_json_line(outcome) if args.json else _row(outcome))
    if not args.json:
        write_text(f"\n{passed} of {len(chosen)} scenarios passed.\n")
    return 0 if passed == len(chosen) else 1


def _row(outcome: Outcome) -> str:
    if outcome.failure is None:
        return f"   pass  {outcome.scenario.name}\n"
    return f"   FAIL  {outcome.scenario.name}\n         {visible(outcome.failure)}\n"


def _json_line(outcome: Outcome) -> str:
    line = {"name": outcome.scenario.name, "promise": outcome.scenario.promise, "passed": outcome.failure is None}
    return json.dumps(line if outcome.failure is None else {**line, "reason": outcome.failure}) + "\n"


def _call(args: Namespace, command: Sequence[str]) -> int:
    # Not `splitlines`: a JSON string may hold U+2028 as it is.
    lines = read_text(args.file).replace("\r\n", "\n").replace("\r", "\n").split("\n")
    requests = [_request(number, line) for number, line in enumerate(lines, 1) if line.strip()]
    try:
        with ExitStack() as stack:
            home = args.home or Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="sidekeep-harness-")))
            host = stack.enter_context(Host(home, command))
            host.consent = {"choice": args.consent}
            if args.scripted:
                stack.enter_context(ScriptedModel()).connect(host.open_vault())
            replies = [_exchange(host, {"id": number, **request}) for number, request in enumerate(requests, 1)]
    except OSError as error:
        print(f"sidekeep: The host gave no reply: {error}. Run `sidekeep doctor`.", file=sys.stderr)
        return 1
    return 1 if any("error" in reply for reply in replies) else 0


def _request(number: int, line: str) -> Json:
    try:
        request = json.loads(line, parse_constant=int)
        json.dumps(request, ensure_ascii=False).encode()
    except (ValueError, RecursionError):
        request = None
    match request:
        case {"method": str(method)} if method != "part":
            return {name: value for name, value in request.items() if value is not None}
    raise SidekeepError(
        Fault.BAD_INPUT, f'Line {number} is no request; nothing was sent. Write one a line, like {{"method": "hello"}}.'
    )


def _exchange(host: Host, request: Json) -> Json:
    """Prints the host's messages up to its reply."""
    host.send(request)
    while True:
        message = host.step(_PATIENCE_SECONDS)
        write_text(json.dumps(message, ensure_ascii=False) + "\n")
        if "method" not in message:
            return message
