"""sidekeep memory: what the memory page does, from a terminal."""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable
from pathlib import Path

from native_host.cli import memory_files
from native_host.cli.asking import confirm
from native_host.cli.local import Local, print_lines, say_json
from native_host.cli.memory_files import moment
from native_host.cli.reading import read_text, visible
from native_host.errors import Fault, SidekeepError
from native_host.protocol.methods.audit import AuditPage
from native_host.protocol.methods.embedder import EmbedderStatus
from native_host.protocol.methods.memory import EpisodePage, EpisodeShown, Forgotten
from native_host.vault.audit import AuditEvent

Action = Callable[[Local, Namespace], None]


def arguments(parser: ArgumentParser) -> None:
    parser.epilog = "Exit status: 0 when done, 2 when nothing was done, with the reason."
    actions = parser.add_subparsers(metavar="ACTION", required=True)

    def action(name: str, act: Action, summary: str, *, json: bool = True) -> Callable[..., object]:
        # A shortened option must not be enough to delete or replace anything.
        each = actions.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        each.set_defaults(act=act)
        if json:
            each.add_argument("--json", action="store_true", help="print the result as JSON")
        return each.add_argument

    add = action("search", _search, "find memories, best first")
    add("words", nargs="+")
    add("--limit", type=int, default=10, help="how many (default: 10)")
    add = action("list", _list, "list memories, newest first")
    add("--limit", type=int, default=50, help="how many, up to 200 (default: 50)")
    add("--offset", type=int, default=0, help="how many to skip")
    add("--only", choices=("pinned", "agent", "superseded"), default="all", help="list only these")
    add = action("add", _add, "remember something")
    add("words", nargs="+", help="the text, or - for standard input")
    add = action("edit", _edit, "change a memory's text")
    add("id")
    add("words", nargs="+", help="the new text, or - for standard input")
    add = action("pin", _pin, "keep a memory in the profile")
    add("id")
    add("--off", action="store_true", help="unpin it")
    add = action("delete", _delete, "delete one memory, or all")
    add("id", help="a memory's id, or `all` for every memory and the profile")
    add("--yes", action="store_true", help="delete all without asking")
    add = action("profile", _profile, "show or edit the profile")
    add("--set", metavar="FILE", help="replace it with a file's lines, or with standard input for -")
    add("--reset", action="store_true", help="drop your edits")
    add = action("log", _log, "show what was written, refused, recalled and deleted; it holds no content")
    add("--event", choices=[event.value for event in AuditEvent])
    add("--where", help="only this space or host name")
    add("--limit", type=int, default=50, help="how many, up to 500 (default: 50)")
    add("--before", type=int, metavar="NUMBER", help="only entries older than this one")
    add = action("export", memory_files.export, "write every memory as plain, unencrypted JSON", json=False)
    add("file", nargs="?", default="-", help="(default: standard output)")
    add("--force", action="store_true", help="replace the file if it exists")
    add = action("import", memory_files.import_, "preview an export, then add its memories")
    add("file", help="a file from `export`, or - for standard input")
    add("--preview", action="store_true", help="only show what would be added")
    add("--yes", action="store_true", help="import without asking")
    add = action("backup", memory_files.backup, "write an encrypted copy of the whole vault", json=False)
    add("file", nargs="?", default=".", help="a file, or a folder for one named by date (default: this folder)")
    add("--force", action="store_true", help="replace the file if it exists")
    add("--passphrase-file", metavar="FILE", help="read the backup's passphrase from a file")
    add = action("restore", memory_files.restore, "make a backup this machine's vault", json=False)
    add("file")
    add("--replace", action="store_true", help="replace the vault that is here without asking; it is kept aside")
    add("--keyring", action="store_true", help="open it with the system keyring, not the backup's passphrase")
    add("--passphrase-file", metavar="FILE", help="read the backup's passphrase from a file")
    add = action("start-anew", memory_files.start_anew, "set the vault aside and begin an empty one", json=False)
    add("--yes", action="store_true", help="do not ask")
    add("--keyring", action="store_true", help="open the new vault with the system keyring, not a passphrase")
    add("--passphrase-file", metavar="FILE", help="read the new vault's passphrase from a file")
    add = action("model", _model, "show or change the embedding model")
    add("model", nargs="?", help="`standard`, `multilingual`, a name on the Hugging Face hub, or a folder")


def run(args: Namespace) -> int:
    host = Local()
    try:
        args.act(host, args)
    except SidekeepError as error:
        host.end_progress()
        if error.kind is Fault.VAULT_MISSING:
            raise SidekeepError(error.kind, "There is no vault yet. Make one in the sidebar, or restore one.") from None
        # A message may quote a file or its name.
        raise SidekeepError(error.kind, visible(error.message)) from None
    return 0


def _search(host: Local, args: Namespace) -> None:
    found = host.call("memory.search", query=_text(args), limit=args.limit)
    _show(args, found, _rows(found.episodes) or ["Nothing was found."])


def _list(host: Local, args: Namespace) -> None:
    page: EpisodePage = host.call("memory.list", offset=args.offset, limit=args.limit, only=args.only)
    more = [f"{page.total:,} in all. For more, add --offset {args.offset + args.limit}"] * page.more
    _show(args, page, _rows(page.episodes) + more or ["There are no memories here."])


def _add(host: Local, args: Namespace) -> None:
    added = host.call("memory.add", text=_text(args))
    _show(args, added, _rows([added.episode]) + [f"It replaces: {old.text}" for old in added.superseded])


def _edit(host: Local, args: Namespace) -> None:
    episode = host.call("memory.edit", id=args.id, text=_text(args))
    _show(args, episode, _rows([episode]))


def _pin(host: Local, args: Namespace) -> None:
    episode = host.call("memory.pin", id=args.id, pinned=not args.off)
    _show(args, episode, _rows([episode]))


def _delete(host: Local, args: Namespace) -> None:
    if args.id == "all" and not args.yes:
        total = host.call("memory.list", limit=1).total
        confirm(f"Delete every memory ({total:,}) and the profile? This cannot be undone.", "--yes")
    gone: Forgotten = host.call("memory.forget_all") if args.id == "all" else host.call("memory.forget", id=args.id)
    if args.id != "all" and not gone.episodes:
        raise SidekeepError(Fault.NOT_FOUND, "No memory has this id. `sidekeep memory list` shows the ids.")
    lines = [f"Deleted {gone.episodes:,}."]
    if gone.conversations:
        lines += ["These conversations still hold the text. You can delete them in the sidebar's history:"]
        lines += [f"  {moment(each.updated)}  {each.title}" for each in gone.conversations]
    _show(args, gone, lines)


def _profile(host: Local, args: Namespace) -> None:
    if args.set and args.reset:
        raise SidekeepError(Fault.BAD_INPUT, "Give --set or --reset, not both.")
    if args.set or args.reset:
        profile = host.call("memory.set_profile", text=read_text(args.set) if args.set else None)
    else:
        profile = host.call("memory.profile")
    _show(args, profile, profile.text.splitlines())


def _log(host: Local, args: Namespace) -> None:
    page: AuditPage = host.call("audit.list", event=args.event, where=args.where, before=args.before, limit=args.limit)
    lines = [
        f"{moment(each.at)}  {each.what}{f' ({each.count:,})' * (each.count > 1)}"
        f"{f' in {each.where}' * bool(each.where)}: {each.why}"
        for each in page.entries
    ]
    if page.more:
        lines.append(f"For more, add --before {page.entries[-1].number}")
    _show(args, page, lines or ["There are no entries."])


def _model(host: Local, args: Namespace) -> None:
    status: EmbedderStatus = host.call("embedder.get")
    if args.model:
        short = {offer.title.lower(): offer.model for offer in status.offers}
        folder = Path(args.model).expanduser()
        model = short.get(args.model) or (str(folder.absolute()) if folder.is_dir() else args.model)
        status = host.call("embedder.choose", model=model)
    lines = [f"In use: {status.model}"]
    if not status.ready or status.pending:
        state = f"{status.pending:,} texts wait to be embedded" if status.ready else "It is not ready here"
        lines.append(f"{state}. To go on, choose it again.")
    if not args.model:
        lines += [f"  {offer.title.lower():<13} {offer.summary} {offer.megabytes} MB." for offer in status.offers]
        lines += [f"For any but the first, run: {command}" for command in [status.install_command] if command]
    _show(args, status, lines)


def _text(args: Namespace) -> str:
    if args.words == ["-"]:
        return read_text("-")
    # Bytes that the locale cannot read arrive as lone surrogates, which no record can hold.
    return os.fsencode(" ".join(args.words)).decode(errors="replace")


def _rows(episodes: Iterable[EpisodeShown]) -> list[str]:
    rows = []
    for each in episodes:
        marks = {"pinned": each.pinned, "assistant's note": each.provenance == "agent", "replaced": each.superseded_by}
        shown = "".join(f"[{mark}] " for mark, holds in marks.items() if holds)
        rows.append(f"{each.id}  {moment(each.at)}  {shown}{each.text}")
    return rows


def _show(args: Namespace, result: object, lines: Iterable[str]) -> None:
    if args.json:
        say_json(result)
    else:
        print_lines(*lines)
