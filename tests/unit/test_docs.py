"""Every relative link of the manual leads to a file, and to a heading in it if it names one."""

import re
from collections import Counter
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *(ROOT / "docs").rglob("*.md")])


@cache
def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


@cache
def anchors(page):
    """As GitHub makes them: a heading that comes again gets a number."""
    headings = (tokens(page)[at + 1] for at, token in enumerate(tokens(page)) if token.type == "heading_open")
    texts = ("".join(part.content for part in heading.children) for heading in headings)
    slugs = Counter(re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in texts)
    return {f"{slug}-{number}" if number else slug for slug, count in slugs.items() for number in range(count)}


def links(page):
    for token in tokens(page):
        for part in token.children or ():
            if (link := part.attrs.get("href") or part.attrs.get("src")) and not urlsplit(link).scheme:
                yield unquote(link)


def broken(page):
    for link in links(page):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield link


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_resolves(page):
    assert list(broken(page)) == []


def test_a_missing_file_picture_or_heading_is_noticed(tmp_path):
    (tmp_path / "other.md").write_text("# The `mcp` command\n\n## Limits\n\n## Limits\n")
    (page := tmp_path / "page.md").write_text(
        "# Top\n\n[a](other.md#the-mcp-command) [b](other.md#limits-1) [c](#top) [d](https://a.example) `[e](x)`\n\n"
        "| [f](gone.md) | ![g](gone.png) |\n|---|---|\n| [h](other.md#limits-2) | [i](#bottom) |\n"
    )
    assert list(broken(page)) == ["gone.md", "gone.png", "other.md#limits-2", "#bottom"]
