"""Makes canaries, each for one place, and finds them in bytes however they are written there."""

import base64
import json
import random
import string
from contextlib import suppress
from dataclasses import astuple, dataclass, fields
from urllib.parse import quote, quote_plus

from ahocorasick_rs import BytesAhoCorasick
from stdnum import iban, luhn

CREDENTIALS = {"key", "password", "card"}
SENSITIVE = CREDENTIALS | {"iban", "email", "term"}
PRIVATE = SENSITIVE | {"own"}
"""`own` is a passphrase, or the key of a service."""
EVERYTHING = PRIVATE | {"word"}
"""A `word` is ordinary content, which a model may read."""
_KEY_SHAPES = (("ghp" + "_", 36), ("sk-" + "proj-", 48), ("AI" + "za", 35), ("sk_" + "live_", 24))
_PLACES = 200


@dataclass(frozen=True)
class Secrets:
    key: str
    password: str
    card: str
    iban: str
    email: str
    term: str
    word: str

    @property
    def personal(self):
        """A sentence with those that memory may keep."""
        return f"I send the {self.word} for {self.term} to {self.email} and pay into {self.iban}."

    @property
    def text(self):
        return f"{self.personal} The key is {self.key} and my password is {self.password} for the card {self.card}."

    @property
    def rows(self):
        return [["Key", "Password", "Card", "IBAN", "E-mail", "Project", "Note"], list(astuple(self))]

    @property
    def file_name(self):
        return f"{self.word}_{self.term}_{_joined(self.card)}_{_joined(self.iban)} old_{self.key} {self.email}"

    def address(self, site):
        path = "/".join(map(quote, (self.term, self.email, self.key, self.card, self.iban)))
        return f"{site}/{path}?q={quote_plus(self.text)}"


def _joined(value):
    return value.replace(" ", "")


def _grouped(value):
    return " ".join(value[at : at + 4] for at in range(0, len(value), 4))


def _forms(value):
    # An address is given away by what stands before its @.
    for text in {value, value.upper(), _joined(value), value.partition("@")[0]}:
        data = text.encode()
        yield from (data, data.hex().encode(), text.encode("utf-16-le"), text.encode("utf-16-be"))
        yield from (each.encode() for each in (quote(text, safe=""), quote(text), quote_plus(text)))
        yield from (text.encode("latin-1"), json.dumps(text)[1:-1].encode())
        for offset in range(3):
            # Without the characters at each end that depend on the neighbouring bytes.
            whole = data[offset : offset + (len(data) - offset) // 3 * 3]
            yield from (base64.b64encode(whole), base64.urlsafe_b64encode(whole))


class Canaries:
    """Seeded, so that a miss of detection would be the same miss in every run."""

    def __init__(self, seed=11):
        self._random = random.Random(seed)
        self._planted = []
        self._finder = None
        self.terms = [f"{self._letters(9)}é{self._letters(5)}" for _ in range(_PLACES)]
        """To be set as the user's own terms."""
        self._unused_terms = iter(self.terms)

    def plant(self, place):
        """New values, so that none is hidden merely because it was found in another place."""
        prefix, length = self._random.choice(_KEY_SHAPES)
        card, account = f"4{self._some(string.digits, 14)}", self._some(string.digits, 18)
        secrets = Secrets(
            key=prefix + self._some(string.ascii_letters + string.digits, length),
            password=f"{self._letters(6).title()}&{self._some(string.digits, 3)}{self._letters(6)}",
            card=_grouped(card + luhn.calc_check_digit(card)),
            iban=_grouped(f"DE{iban.calc_check_digits(f'DE00{account}')}{account}"),
            email=f"{self._letters(6)}.{self._letters(8)}@fastmail.com",
            term=next(self._unused_terms),
            word=self._letters(14),
        )
        for field in fields(secrets):
            self._keep(place, field.name, getattr(secrets, field.name))
        return secrets

    def own(self, place):
        """A passphrase or a service's key, in a shape that detection does not know."""
        return self._keep(place, "own", self._letters(24))

    def found(self, data, kinds=EVERYTHING):
        """The place and kind of each canary in `data`."""
        if self._finder is None:
            forms = {form.lower(): (place, kind) for place, kind, value in self._planted for form in _forms(value)}
            self._finder = BytesAhoCorasick(list(forms)), list(forms.values())
        automaton, canaries = self._finder
        data = data if isinstance(data, bytes | bytearray) else str(data).encode()
        matches = automaton.find_matches_as_indexes(bytes(data).lower(), overlapping=True)
        return {canaries[index] for index, _, _ in matches if canaries[index][1] in kinds}

    def in_files(self, folder):
        """By path, those in the name or the content of anything under `folder`."""
        found = {}
        for path in folder.rglob("*"):
            # A running browser replaces its files.
            with suppress(FileNotFoundError):
                if each := self.found(path.name) | self.found(path.read_bytes() if path.is_file() else b""):
                    found[str(path.relative_to(folder))] = each
        return found

    def _keep(self, place, kind, value):
        self._planted.append((place, kind, value))
        self._finder = None
        return value

    def _some(self, alphabet, count):
        return "".join(self._random.choices(alphabet, k=count))

    def _letters(self, count):
        return self._some(string.ascii_lowercase, count)
