"""Questions at a terminal. Without one, nothing is asked and the command says what to do instead."""

import sys
from getpass import getpass

from native_host.errors import Fault, SidekeepError
from native_host.vault.store import Vault

_TRIES = 3


def at_terminal() -> bool:
    return sys.stderr.isatty()


def ask_passphrase(prompt: str) -> str:
    try:
        return getpass(f"{prompt}: ")
    except EOFError:
        raise SidekeepError(Fault.CANCELLED, "No passphrase was given. Nothing was done.") from None


def open_vault(vault: Vault, holding: str) -> None:
    """`holding` starts the refusal, as in "Your memory is"."""
    try:
        vault.ensure_open()
        return
    except SidekeepError as error:
        if error.kind is not Fault.VAULT_LOCKED:
            raise
    if not at_terminal() or vault.protection() != "passphrase":
        raise SidekeepError(
            Fault.VAULT_LOCKED,
            f"{holding} in the vault, which is locked. Run this at a terminal to type its passphrase;"
            " if it opens with the keyring, unlock it in the sidebar.",
        )
    for left in reversed(range(_TRIES)):
        try:
            vault.unlock(ask_passphrase("The vault's passphrase"))
            return
        except SidekeepError as refusal:
            if refusal.kind is not Fault.WRONG_PASSPHRASE or not left:
                raise
            print(refusal.message, file=sys.stderr)


def confirm(question: str, flag: str) -> None:
    """Raises unless the user says yes. `flag` says so ahead, for scripts."""
    if not (at_terminal() and sys.stdin.isatty()):
        raise SidekeepError(Fault.REFUSED, f"{question} To say yes, add {flag}. Nothing was changed.")
    print(f"{question} [y/N] ", end="", file=sys.stderr, flush=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise SidekeepError(Fault.CANCELLED, "Nothing was changed.")
