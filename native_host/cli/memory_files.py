"""The `sidekeep memory` actions that read or write a file: export, import, backup, restore and start-anew."""

import os
import tempfile
import time
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO

from native_host.cli.asking import ask_passphrase, at_terminal, confirm
from native_host.cli.local import Local, print_lines, say_json
from native_host.cli.reading import read_text, write_text
from native_host.errors import Fault, SidekeepError
from native_host.protocol.methods.memory import ImportPreview
from native_host.vault.backup import file_name, restore_backup, write_backup

_PREVIEWED = 20


def export(host: Local, args: Namespace) -> None:
    if args.file == "-":
        write_text(host.call("memory.export").text)
        return
    with _new_file(Path(args.file), args.force) as file:
        file.write(host.call("memory.export").text.encode())
    print_lines(f"Exported to {args.file}. It is not encrypted: anyone who has the file can read it.")


def import_(host: Local, args: Namespace) -> None:
    text = read_text(args.file)
    preview: ImportPreview = host.call("memory.preview_file", text=text)
    if args.json:
        say_json(preview)
    else:
        _show(preview, len(preview.episodes) if args.preview else _PREVIEWED)
    if args.preview or not (preview.new_user or preview.new_agent or preview.profile):
        return
    if not args.yes:
        confirm("Import these?", "--yes")
    added = host.call("memory.import_file", text=text, token=preview.token).added
    if not args.json:
        print_lines(f"Imported {added:,}.")


def backup(host: Local, args: Namespace) -> None:
    path = Path(args.file) / file_name() if Path(args.file).is_dir() else Path(args.file)
    host.open()
    with _new_file(path, args.force) as file:
        passphrase = _new_passphrase(args, "A passphrase for the backup", "No backup was made.")
        write_backup(host.services.vault, passphrase, file, partial(host.progress, "Making the backup"))
    host.end_progress()
    print_lines(f"Backed up to {path}. Only its passphrase opens it.")


def restore(host: Local, args: Namespace) -> None:
    vault, progress = host.services.vault, partial(host.progress, "Checking the backup")
    try:
        file = Path(args.file).open("rb")  # noqa: SIM115
    except OSError as error:
        raise SidekeepError(Fault.BAD_INPUT, f"Cannot read {args.file}: {error.strerror}. Check the path.") from None
    with file:
        occupied = vault.state() != "missing"
        if occupied and not args.replace:
            confirm("Replace the vault that is here, with its chats, memory and keys?", "--replace")
        passphrase = _passphrase(args, "The backup's passphrase")
        made_at, aside = restore_backup(vault, file, passphrase, progress, keyring=args.keyring, replace=occupied)
    host.end_progress()
    opener = "The system keyring" if args.keyring else "The backup's passphrase"
    print_lines(f"Restored the backup of {moment(made_at)}. {opener} opens the vault.")
    _name_kept(aside)


def start_anew(host: Local, args: Namespace) -> None:
    if not args.yes:
        confirm("Set the vault aside, with its chats, memory and keys, and begin an empty one?", "--yes")
    passphrase = None if args.keyring else _new_passphrase(args, "A passphrase for the new vault", "Nothing changed.")
    aside = host.services.vault.start_anew(passphrase)
    print_lines("The new vault is empty.")
    _name_kept(aside)


def moment(at: float) -> str:
    try:
        return time.strftime("%Y-%m-%d %H:%M", time.localtime(at))
    except (OSError, OverflowError):  # Windows knows no time before 1970.
        return "(no date)"


def _show(preview: ImportPreview, most: int) -> None:
    shown = preview.episodes[:most]
    print_lines(*(f"{moment(each.at)}  {each.provenance:<5}  {each.text}" for each in shown))
    if unseen := preview.new_user + preview.new_agent - len(shown):
        print_lines(f"and {unseen:,} more")
    print_lines(*(f"profile: {line}" for line in preview.profile))
    print_lines(
        f"New: {preview.new_user:,} of yours, {preview.new_agent:,} of the assistant's. Held already: "
        f"{preview.known:,}. With a credential masked: {preview.masked:,}."
    )
    if preview.refused:
        print_lines(
            f"Left out as empty, too long, or with a provenance other than `user` and `agent`: {preview.refused:,}."
        )


def _passphrase(args: Namespace, prompt: str) -> str:
    if args.passphrase_file:
        return read_text(args.passphrase_file).rstrip("\r\n")
    if not at_terminal():
        raise SidekeepError(Fault.BAD_INPUT, "Run this at a terminal to type a passphrase, or add --passphrase-file.")
    return ask_passphrase(prompt)


def _new_passphrase(args: Namespace, prompt: str, outcome: str) -> str:
    passphrase = _passphrase(args, prompt)
    if not args.passphrase_file and ask_passphrase("The same again") != passphrase:
        raise SidekeepError(Fault.BAD_INPUT, f"The two passphrases differ. {outcome}")
    return passphrase


def _name_kept(aside: Path | None) -> None:
    if aside:
        print_lines(f"The vault that was here is kept as {aside}. Delete it when you no longer need it.")


@contextmanager
def _new_file(path: Path, force: bool) -> Iterator[IO[bytes]]:
    """Only its owner can read it, and it takes its name once it is whole."""
    try:
        if path.exists() and not (force and path.is_file()):
            raise SidekeepError(Fault.BAD_INPUT, f"{path} exists. Choose another name, or add --force for a file.")
        descriptor, unfinished = tempfile.mkstemp(dir=path.parent, prefix=".sidekeep-")
        try:
            with os.fdopen(descriptor, "wb") as file:
                yield file
                file.flush()
                os.fsync(descriptor)
            Path(unfinished).replace(path)
        finally:
            Path(unfinished).unlink(missing_ok=True)
    except OSError as error:
        raise SidekeepError(Fault.STORAGE_FAILED, f"Cannot write {path}: {error.strerror}.") from None
