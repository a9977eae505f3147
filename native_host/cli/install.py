"""sidekeep install. It never prompts, and running it again is safe."""

import argparse
import sys

from native_host import __version__
from native_host.errors import Fault, SidekeepError
from native_host.retrieval import model_files
from native_host.setup import advice, extension, layout, store_ids
from native_host.setup.machine import Found, Machine
from native_host.setup.registration import register

_BAR_WIDTH = 30


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--no-model", action="store_true", help="do not download the embedding model now")
    parser.add_argument(
        "--extension-id",
        metavar="ID",
        action="append",
        default=[],
        help="also let the copy of the extension with this id, from a store or signed by you, use the host and "
        "read your vault; it is remembered until you uninstall",
    )


def run(args: argparse.Namespace) -> int:
    machine = Machine.current()
    for each in args.extension_id:
        store_ids.check(each)
    try:
        extension.assemble_all()
        store_ids.allow(args.extension_id)
    except OSError as error:
        raise SidekeepError(Fault.SETUP_FAILED, f"Cannot write the extension: {error}") from None
    browsers = machine.browsers()
    ready = [found for found in browsers if found.can_start_host and _register(machine, found)]
    if not args.no_model:
        _fetch_model()
    print(f"\nSidekeep {__version__} is installed.")
    if others := store_ids.allowed("chromium") + store_ids.allowed("firefox"):
        print(f"The host also serves these copies of the extension: {', '.join(others)}")
    if not browsers:
        print(f"{advice.NO_BROWSER} Install one, then run `{layout.command()} install`.")
    for found in browsers:
        steps = advice.loading_steps(found) if found in ready else []
        if found.sandbox:
            steps.append(advice.sandbox_note(found))
        if steps:
            print(f"\n{found.name}", *(f"  - {step}" for step in steps), sep="\n")
    if ready:
        print(f"\nThen press {extension.shortcut(ready[0].browser.family)}. After an upgrade, reload the extension.")
        print(f"To skip these steps, run `{layout.command()} try`: it opens a separate profile with Sidekeep loaded.")
    return 1 if not ready and any(found.can_start_host for found in browsers) else 0


def _register(machine: Machine, found: Found) -> bool:
    """One browser's unwritable folder does not cost the others their registration."""
    try:
        register(machine, found.browser)
    except OSError as error:
        print(f"Cannot register with {found.name}: {error}. Fix that, then install again.", file=sys.stderr)
        return False
    print(f"Registered the host with {found.name}.")
    return True


def _fetch_model() -> None:
    if model_files.is_fetched():
        return
    print("Downloading the embedding model, for memory and long pages.", flush=True)
    try:
        model_files.fetch(_draw_progress)
    except Exception as error:  # Whatever stops the download, even a bad proxy setting, the rest is installed.
        print(f"\n{error}\nChat works without it. Run `{layout.command()} install` to try again.", file=sys.stderr)


def _draw_progress(done: int, total: int) -> None:
    if total and sys.stdout.isatty():
        bar = "#" * (_BAR_WIDTH * done // total)
        print(f"\r  [{bar:<{_BAR_WIDTH}}] {done / 1e6:.0f} of {total / 1e6:.0f} MB", end="", flush=True)
