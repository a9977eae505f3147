"""The threat model may name only files and tests that exist."""

import ast
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "threat-model.md").read_text(encoding="utf-8")
THREATS = re.split(r"^### ", PAGE, flags=re.MULTILINE)[1:]


def missing(text):
    """Whatever stands in backticks with a slash or `::` is a path, or a path and a function."""
    for reference in re.findall(r"`([^`]*(?:/|::)[^`]*)`", text):
        path, _, name = reference.partition("::")
        if not (ROOT / path).is_file() or (name and name not in functions_in(ROOT / path)):
            yield reference


def functions_in(path):
    tree = ast.parse(path.read_text(encoding="utf-8"))
    return {node.name for node in tree.body if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)}


def test_every_named_file_and_test_exists():
    assert THREATS and list(missing(PAGE)) == []


def test_a_missing_file_or_test_is_noticed():
    absent = ["tests/unit/test_nothing.py", "tests/unit/test_threat_model.py::test_nothing"]
    assert list(missing(" and ".join(f"`{each}`" for each in absent))) == absent


@pytest.mark.parametrize("threat", THREATS, ids=[threat.partition("\n")[0] for threat in THREATS])
def test_each_threat_has_its_five_parts_and_names_a_test(threat):
    parts = dict(re.findall(r"^- \*\*(\w+):\*\* (.*)", threat, re.MULTILINE))
    assert list(parts) == ["Vector", "Impact", "Code", "Tests", "Remains"]
    assert "::" in parts["Tests"]
