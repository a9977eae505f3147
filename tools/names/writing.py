"""Fills the model-written templates. `(a|b)` is a choice, `{slot}` a filler, and ⟨⟩⟦⟧¦ stand for (){}|."""

import re
import tomllib
from collections.abc import Callable
from random import Random
from typing import Any

from tools.names.pools import LANGUAGES, WRITTEN, Pools

_CHOICE, _SLOT = re.compile(r"\(([^()]*)\)"), re.compile(r"\{(\w+)\}")
_LABELLED = re.compile("([\x01-\x03\x05])([^\x04]*)\x04")
_OPENERS = {"person": "\x01", "org": "\x02", "unsure": "\x03", "place": "\x05"}
_KINDS = {opener: kind for kind, opener in _OPENERS.items()}
_LITERALS = str.maketrans("⟨⟩⟦⟧¦", "(){}|")
_SYLLABLES = re.compile(r"[^aeiou]*[aeiou]+[^aeiou]?")
_NAMES = {
    "person": "({given} {family}|{given} {family}|{given} {family}|{given} {family}|{given} {family}|{given} {family}|"
    "{given} {letter}(.|.|) {family}|{given} {given} {family}|{given} {family}( |-){family}|{letter}. {family}|"
    "({given}-{given} {family}|{given} (de|van|von|van der|de la|da|di|al-|bin|del) {family}|{family} {given}|"
    "{given} {letter}.|{given} {Noun}))",
    "company": "({stem} {legal}|{stem}(,|) {legal}|{stem} {trade}|{stem} {trade} {legal}|{stem} {trade} {legal}|"
    "{known}|{known}|{written_brands}|{coined}|{family} {and} {family}(| {legal}| {trade})|{body} ({family}|{town})"
    "(|| {legal})|({family}-{family}|{family}, {family} {and} {family}|{English} {English} {trade}(| {legal})))",
    "brand": "({written_brands}|{written_brands}|{coined}|{coined}|{English}{english}|{English}{english}|"
    "({English} {English}|{known})|{coined} {English}|"
    "{English}{English}|{English}(ly|ify|io|ix|ia|tics|co)|{family}-{family})",
}
_PHRASES = {
    "A": "({G}|{G}|{P})",
    "N": "({P}|{P}|{P}|{P}|{R}|{T})",
    "Y": "({P}|{P}|{P}|{G}|{T})",
    "X": "({P}|{C})",
    "T": "{title} ({F}|{F}|{P})",
    "stem": "({family}|{family}|{coined}|{coined}|{English}|{English} {English}|{town}|{letters}|{English}{english}|"
    "{Noun}(| {town}|-{Noun}))",
    "letters": "{letter}{letter}({letter}|{letter}|{letter}{letter}|)",
    "np": "{article} (||{adj} ){noun}",
    "pp": "{preposition} {noun}",
    "adj": "{w}",
    "body": "(Bank of|University of|Hotel|Studio)",
    "field": "({label}: ({H}|{Noun}|{W})|(Date|DOB|Datum|Fecha): {date}|(Total|Amount|Betrag): {amount}|"
    "(Email|E-Mail): {email}|(Phone|Tel.): {phone}|(City|Ort|Ville|Location): {city}|(ID|Ref|IBAN): {code}|"
    "(Title|Position): ({job}|(Head|Director|VP) of {Noun})|(Country|Land|Pays): {country})",
    "value": "({w}|{W}|{n}|{code}|{date}|{city}|{ident}|{Ident}|{product})",
    "ident": "({english}|{english}_{english}|{english}{English}|{english}-{english}|{lower_coined})",
    "Ident": "({English}|{English}{English}|{English}{English}{English})",
    "date": "({year}-0{digit}-1{digit}|{digit} {month} {year}|{month} {digit}, {year}|"
    "1{digit}(.|/)0{digit}(.|/){year})",
    "time": "1{digit}:3{digit}(|:00| AM| PM)",
    "year": "20(1|2){digit}",
    "amount": "($|€|£|EUR |USD ){n}(|.00|,50)",
    "phone": "(+{digit}{digit} {n} {n}|⟨{n}⟩ {n}-{n}|0{n} {n})",
    "code": "({letter}{letter}{n}|{letter}{letter}{letter}-{n}|{n}{n})",
    "email": "\x03{lower_coined}(|.{lower_coined})@{lower_coined}.(com|org|de)\x04",
    "street": "\x03({n} {family} (Street|Road|Ave)|{family}(straße|weg) {n}|{n} rue {family}|Calle {family} {n})\x04",
    "product": "{written_products}",
}


def labelled(kind: str, name: str) -> str:
    return f"{_OPENERS[kind]}{name}\x04"


def as_row(marked: str) -> dict[str, Any]:
    spans = [
        {"start": found.start() - 2 * at, "end": found.end() - 2 * at - 2, "kind": _KINDS[found[1]]}
        for at, found in enumerate(_LABELLED.finditer(marked))
    ]
    return {"text": _LABELLED.sub(r"\2", marked), "spans": spans}


class Writer:
    def __init__(self, pools: Pools, chance: Random) -> None:
        self._pools, self._chance = pools, chance
        self.language = "en"
        slots = tomllib.loads((WRITTEN / "slots.toml").read_text(encoding="utf-8"))
        self._slots = {
            language: {name: text.split(", ") for name, text in fillers.items()} for language, fillers in slots.items()
        }
        self._templates = {
            name: (WRITTEN / f"{name}.txt").read_text(encoding="utf-8").splitlines() for name in (*LANGUAGES, "code")
        }
        self._makers: dict[str, Callable[[], str]] = {
            "P": lambda: self._name("person", _NAMES["person"]),
            "G": lambda: self._name("person", "{given}"),
            "F": lambda: self._name("person", "{family}"),
            "R": lambda: self._name("person", "{family}, {given}"),
            "Pos": lambda: self._name("person", "{family}s"),
            "C": lambda: self._name("org", _NAMES["company"]),
            "O": lambda: self._name("org", "({written_brands}|{institution}|{agency}|{agency}|{letters})"),
            "B": lambda: self._name("org", _NAMES["brand"]),
            "acronym": lambda: self._name("org", "({letters}|{written_brands})"),
            "city": lambda: labelled("place", self._local("city")),
            "country": lambda: labelled("place", self._local("country")),
            "town": lambda: self._local("city"),
            "given": lambda: self._part("given"),
            "family": lambda: self._part("family"),
            "known": lambda: self._from(chance.choice(["company", "listed", f"company_{self.language}"])),
            "coined": self._coined,
            "lower_coined": lambda: self._coined().lower(),
            "w": lambda: self._frequent(f"word_{self.language}"),
            "english": lambda: self._frequent("word_en", 0.3),
            "ENGLISH": lambda: self._frequent("word_en", 0.3).upper(),
            "noun": self._noun,
            "salad": self._salad,
            "H": self._heading,
            "s": lambda: (sentence := self._fill("{S}"))[0].lower() + sentence[1:],
            "S": lambda: self._from(f"sentence_{self.language}") if chance.random() < 0.5 else self._plain_sentence(),
            "n": lambda: str(chance.randrange(10 ** chance.randint(1, 5))),
            "digit": lambda: str(chance.randint(1, 9)),
            "letter": lambda: chance.choice("ABCDEFGHJKLMNPRSTVW"),
        }

    def document(self, kind: str) -> str:
        self.language = "en" if kind == "code" else kind
        templates = self._chance.choices(self._templates[kind], k=self._chance.choice([1, 1, 2, 4, 7]))
        if kind == "de":  # There is little real German to learn from that a capital mostly marks a noun.
            templates.insert(self._chance.randint(0, len(templates)), "{Salad}(,|) {salad}.")
        text = self._chance.choice(["\n", "\n", "\n\n", " "]).join(map(self._fill, templates))
        return text.replace("\\n", "\n").replace("\\t", "\t").translate(_LITERALS)

    def name(self, slot: str) -> str:
        return self._fill(f"{{{slot}}}")

    def _fill(self, template: str) -> str:
        while "(" in template:
            template = _CHOICE.sub(lambda found: self._chance.choice(found[1].split("|")), template)
        return _SLOT.sub(lambda found: self._slot(found[1]), template)

    def _slot(self, slot: str) -> str:
        if slot in self._makers:
            return self._makers[slot]()
        if slot in self._slots[self.language]:
            return self._fill(self._chance.choice(self._slots[self.language][slot]))
        if slot in _PHRASES:
            return self._fill(_PHRASES[slot])
        if slot in self._slots["en"]:
            return self._fill(self._chance.choice(self._slots["en"][slot]))
        if slot[0].isupper():
            text = self._slot(slot.lower())
            return text[:1].upper() + text[1:]
        return self._local(slot)

    def _local(self, pool: str) -> str:
        local = f"{pool}_{self.language}"
        return self._from(local if local in self._pools else pool)

    def _from(self, pool: str) -> str:
        return self._chance.choice(self._pools[pool])

    def _frequent(self, pool: str, skew: float = 0.15) -> str:
        words = self._pools[pool]
        return words[int(len(words) * self._chance.random() ** (1 / skew))]

    def _name(self, kind: str, template: str) -> str:
        name, luck = self._fill(template), self._chance.random()
        if luck > 0.97 and kind == "person":
            first, _, last = name.rpartition(" ")
            name = f"{first} {last.upper()}".strip()
        return labelled(kind, name.upper() if luck < 0.05 else name.lower() if luck < 0.08 else name)

    def _part(self, pool: str) -> str:
        local = f"{pool}_{self.language}"
        choice = self._chance.choices(
            [pool, local, f"written_{pool}", "rare", "coined", "usual"], [30, 24, 12, 7, 6, 21]
        )[0]
        if choice == "usual":
            return self._frequent(f"usual_{local}", 0.6)
        if choice == "rare":
            return self._from("census" if pool == "family" else pool)
        return self._coined() if choice == "coined" else self._from(choice)

    def _coined(self) -> str:
        """A word that no list holds, as many real names are."""
        words = [self._from(self._chance.choice(["family", "given", "word_en", "word_es"])).lower() for _ in range(2)]
        head = "".join(_SYLLABLES.findall(words[0])[: self._chance.randint(1, 2)])
        return (head + words[1][-self._chance.randint(3, 5) :]).replace(" ", "").capitalize()

    def _noun(self) -> str:
        if self.language != "de":
            return self._frequent(f"word_{self.language}", 0.4)
        luck, noun = self._chance.random(), self._frequent("usual_noun_de", 0.35)
        if luck < 0.12:
            return noun + self._chance.choice(["", "s", "n"]) + self._frequent("usual_noun_de", 0.5).lower()
        return self._from("noun_de") if luck < 0.24 else noun

    def _salad(self) -> str:
        """Words in no order, so that the network cannot tell a name by its place in a template."""
        slots = self._chance.choices(
            ["w", "noun", "np", "pp", "verb", "rare"], [20, 6, 4, 2, 2, 2], k=self._chance.randint(1, 8)
        )
        return " ".join(map(self._slot, slots))

    def _plain_sentence(self) -> str:
        return self._fill("({Np} {verb}|{W}) {salad}(.|.|?|!)")

    def _heading(self) -> str:
        heading = self._fill("({Noun}|{W}) ({noun}|{noun} {noun}|{preposition} {noun}|{w} {preposition} {noun})")
        luck = self._chance.random()
        return heading.upper() if luck < 0.12 else heading.title() if luck < 0.8 and self.language == "en" else heading
