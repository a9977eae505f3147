"""The only module that touches cryptographic primitives."""

import hmac
import os
import unicodedata

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.argon2 import Argon2id

KEY_BYTES = 32
_NONCE_BYTES = 12


class BrokenSealError(ValueError):
    """The key or the label is wrong, or the bytes have changed."""


class Cipher:
    """Seals and fingerprints, each with its own key derived from one secret."""

    def __init__(self, secret: bytes) -> None:
        self.secret = secret
        self._aead = AESGCM(hmac.digest(secret, b"sidekeep seal", "sha256"))
        self._fingerprint_key = hmac.digest(secret, b"sidekeep fingerprint", "sha256")

    def seal(self, plain: bytes, label: bytes) -> bytes:
        nonce = os.urandom(_NONCE_BYTES)
        return nonce + self._aead.encrypt(nonce, plain, label)

    def open(self, sealed: bytes, label: bytes) -> bytes:
        try:
            return self._aead.decrypt(sealed[:_NONCE_BYTES], sealed[_NONCE_BYTES:], label)
        except (InvalidTag, ValueError, TypeError):
            raise BrokenSealError from None

    def fingerprint(self, text: str) -> str:
        return hmac.digest(self._fingerprint_key, text.encode(errors="surrogatepass"), "sha256")[:16].hex()


def new_secret() -> bytes:
    return os.urandom(KEY_BYTES)


def stretch(passphrase: str, salt: bytes, passes: int, memory_kib: int, lanes: int) -> bytes:
    # Keyboards differ in how they compose an accented letter.
    typed = unicodedata.normalize("NFKC", passphrase).encode(errors="surrogatepass")
    return Argon2id(salt=salt, length=KEY_BYTES, iterations=passes, lanes=lanes, memory_cost=memory_kib).derive(typed)
