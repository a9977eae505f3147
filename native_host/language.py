"""What the host says to the user, in the language of the browser that started it. The English text is the key."""

import json
import string
from pathlib import Path
from typing import Any

TRANSLATIONS = Path(__file__).with_name("translations")


class _Speech(string.Formatter):
    def __init__(self) -> None:
        self.language = "en"
        self.catalogue: dict[str, str] = {}

    def format_field(self, value: Any, format_spec: str) -> str:
        text = format(value, format_spec)
        if self.language == "fr" and isinstance(value, int | float):
            return text.replace(",", "\u202f").replace(".", ",")
        return text


_speech = _Speech()


def speak(language: str) -> None:
    """Sets the language of this process, which serves one browser. One without a translation means English."""
    found = next((path for path in TRANSLATIONS.iterdir() if path.stem == language), None)
    _speech.language = language if found else "en"
    _speech.catalogue = json.loads(found.read_bytes()) if found else {}


def spoken() -> str:
    return _speech.language


def say(text: str, /, **values: object) -> str:
    """`say("{name} has over {limit:,} rows.", name=name, limit=limit)`. Values are inserted as they are."""
    return _speech.format(_speech.catalogue.get(text, text), **values)


def say_count(count: int, one: str, many: str, /, **values: object) -> str:
    """The singular or the plural, with `count` among the values."""
    singular = count == 1 or (count == 0 and _speech.language == "fr")
    return say(one if singular else many, count=count, **values)


def later(text: str) -> str:
    """Marks text in a table for translation. It stays English until it is given to `say`."""
    return text
