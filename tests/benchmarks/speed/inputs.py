"""Inputs that differ with each seed: the documentation that is installed on this machine, and people from Faker."""

import csv
import io
import random
import re
from functools import cache, cached_property
from html import escape
from importlib.metadata import distributions
from itertools import cycle
from pathlib import Path

from faker import Faker

from tests.support import files

_DOCUMENTS = (
    (Path("/usr/share"), "doc/**/*.md"),
    (Path("/usr/share"), "perl/**/*.p[om]*"),
    (Path(__file__).parents[3], "node_modules/**/*.md"),
)
# In ASCII, which the PDF's font can write.
_PLAIN = re.compile(r"[A-Z][A-Za-z ,']{15}[ -~\n]{100,1200}\.")
_PAGE_CHARACTERS = 3000


@cache
def _paragraphs():
    documents = [each.read_text("METADATA") or "" for each in distributions()]
    paths = (path for folder, pattern in _DOCUMENTS for path in folder.glob(pattern))
    documents += [path.read_text(errors="replace") for path in paths if path.is_file()]
    pieces = (piece for document in documents for piece in document.split("\n\n"))
    return sorted({" ".join(piece.split()) for piece in pieces if _PLAIN.fullmatch(piece)})


class Inputs:
    """No paragraph comes twice until all have come, so that no cache helps."""

    def __init__(self, seed):
        self.chance, self.faker = random.Random(seed), Faker(use_weighting=False)
        self.faker.seed_instance(seed)
        self._deck = cycle(self.chance.sample(_paragraphs(), len(_paragraphs())))

    def paragraph(self):
        return next(self._deck)

    def words(self, count):
        return " ".join(re.findall(r"[A-Za-z]+", self.paragraph())[:count])

    def question(self):
        return f"What about {self.words(8).lower()}?"

    def prose(self, size):
        """With a name, an address and a phone number every few kilobytes."""

        def piece():
            if self.chance.random() > 0.1:
                return self.paragraph()
            return f"Write to {self.faker.name()} at {self.faker.email()}, or call {self.faker.phone_number()}."

        return filled(size, piece, "\n\n")

    def page(self, size):
        return {"kind": "page", "url": "https://docs.example/", "title": self.words(4), "text": self.prose(size)}

    def html(self, size):
        body = "".join(f"<p>{escape(each)}</p>" for each in self.prose(size).split("\n\n"))
        return f"<!doctype html><title>{self.words(4)}</title><article><h1>{self.words(4)}</h1>{body}</article>"

    def pdf(self, pages):
        return files.pdf([self.prose(_PAGE_CHARACTERS) for _ in range(pages)])

    def memories(self, count):
        return [f"{self.faker.name()} told me that {self.words(12).lower()}." for _ in range(count)]

    def customers(self, count):
        """A CSV in which nearly every name, address, number and sum is different, which is the costly case."""
        pick, number = self.chance.choice, self.chance.randrange
        rows = csv.writer(output := io.StringIO())
        rows.writerow(["id", "name", "email", "phone", "street", "city", "joined", "balance"])
        for id in range(1, count + 1):
            first, last, street, city, day = map(pick, self._pools)
            email = f"{first}.{last}{number(100)}@example.org".lower()
            phone = f"+1 {pick((202, 312, 415))} {number(200, 999)} {number(10_000):04}"
            address = f"{number(1, 900)} {street}"
            rows.writerow([id, f"{first} {last}", email, phone, address, city, day, number(10**6) / 100])
        return output.getvalue().encode()

    @cached_property
    def _pools(self):
        """Faker would take longer to write each row than Sidekeep takes to read it."""
        faker = self.faker
        makers = (faker.first_name, faker.last_name, faker.street_name, faker.city, faker.date)
        return [[make() for _ in range(3000)] for make in makers]


def filled(size, piece, between):
    pieces, length = [], 0
    while length < size:
        pieces.append(piece())
        length += len(pieces[-1]) + len(between)
    return between.join(pieces)[:size]
