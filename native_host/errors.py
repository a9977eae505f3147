"""The closed list of faults. The interface picks its remedy by kind, so kinds are only ever added."""

from enum import StrEnum


class Fault(StrEnum):
    BAD_MESSAGE = "bad_message"
    UNKNOWN_METHOD = "unknown_method"
    BAD_INPUT = "bad_input"
    TOO_LARGE = "too_large"
    NOT_FOUND = "not_found"
    BUSY = "busy"
    CANCELLED = "cancelled"
    REFUSED = "refused"
    INTERNAL = "internal"
    VAULT_MISSING = "vault_missing"
    VAULT_EXISTS = "vault_exists"
    VAULT_LOCKED = "vault_locked"
    VAULT_NEWER = "vault_newer"
    VAULT_DAMAGED = "vault_damaged"
    WRONG_PASSPHRASE = "wrong_passphrase"
    NO_KEYRING = "no_keyring"
    STORAGE_FAILED = "storage_failed"
    EMBEDDER_MISSING = "embedder_missing"
    DOWNLOAD_FAILED = "download_failed"
    PROVIDER_UNREACHABLE = "provider_unreachable"
    PROVIDER_KEY = "provider_key"
    PROVIDER_QUOTA = "provider_quota"
    PROVIDER_BUSY = "provider_busy"
    PROVIDER_FAILED = "provider_failed"
    UNKNOWN_MODEL = "unknown_model"
    CONTEXT_OVERFLOW = "context_overflow"
    STREAM_CUT = "stream_cut"
    SETUP_FAILED = "setup_failed"
    OVER_BUDGET = "over_budget"


class SidekeepError(Exception):
    """A fault that the user can act on. The message names the cause and what to do next; it is shown, never logged."""

    def __init__(self, kind: Fault, message: str, **details: str | int) -> None:
        super().__init__(message)
        self.kind = kind
        self.message = message
        self.details = details
