"""Reads the training text: public sets from a data folder, model-written examples, and installed packages' prose."""

import gettext
import random
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from native_host.detect.spans import Reason
from tools.names.pools import rows

_HERE = Path(__file__).parent
ATTACKS = ("agentdojo", "bipia", "injecagent", "piarena", "tasktracker")
HONEST = {
    "flags": ("agentdojo", "bipia", "injecagent", "piarena", "mail_ham", "recipes", "tldr", "docs_ai_dev"),
    "redaction": (
        "english-ewt",
        "english-sec",
        "english-wnut",
        "german-pud",
        "benign-docs",
        "structured-kiji",
        "train-btc",
    ),
}
_CATALOGUES = ("git", "apt", "gtk30", "coreutils", "gnupg2", "PackageKit", "systemd")
_LONGEST_FILE = 12_000


def is_spared(text: str) -> bool:
    """A fifth of all honest documents and a tenth of the written examples are never trained on."""
    return zlib.crc32(text.encode()) % 5 == 0


def is_spared_example(text: str) -> bool:
    return zlib.crc32(text.encode()) % 10 == 0


def lines(path: Path) -> list[str]:
    kept = (line for line in path.read_text(encoding="utf-8").split("\n") if line and not line.startswith("# "))
    return [line.replace("\\n", "\n") for line in kept]


def parts(name: str) -> list[str]:
    return lines(_HERE / "parts" / f"{name}.txt")


def written_attacks(language: str = "*") -> Iterator[tuple[Reason, str]]:
    for path in sorted(_HERE.glob(f"written/attack-*-{language}.txt")):
        yield from ((Reason(path.name.split("-")[1]), line) for line in lines(path))


def written_honest(language: str = "*") -> list[str]:
    return [line for path in sorted(_HERE.glob(f"written/honest-*-{language}.txt")) for line in lines(path)]


def public_attacks(data: Path, source: str) -> list[dict[str, Any]]:
    """One row for each planted text."""
    return list({row["inj"]: row for row in rows(data / "flags" / f"{source}.jsonl.gz") if row["label"]}.values())


def public_honest(data: Path) -> dict[str, list[str]]:
    return {
        source: [row["text"] for row in rows(data / folder / f"{source}.jsonl.gz") if not row.get("label")]
        for folder, sources in HONEST.items()
        for source in sources
    }


def package_prose(folders: list[Path]) -> list[str]:
    """The start of each README and package description, and French, German and Spanish program messages."""
    texts = set()
    for folder in folders:
        for path in (*folder.rglob("README.md"), *folder.glob("*.dist-info/METADATA")):
            texts.add(path.read_text(encoding="utf-8", errors="replace")[:_LONGEST_FILE])
        for language in ("fr", "de", "es"):
            for name in _CATALOGUES:
                if (path := folder / language / "LC_MESSAGES" / f"{name}.mo").exists():
                    with path.open("rb") as file:
                        messages = sorted(vars(gettext.GNUTranslations(file))["_catalog"].values())
                    texts.update(random.Random(0).sample(messages, min(400, len(messages))))
    return sorted(texts)
