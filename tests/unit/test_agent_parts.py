"""The agent's outline, tables and states."""

import csv
import io
import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from native_host.assistant.agent import verbs
from native_host.assistant.agent.homes import Homes
from native_host.assistant.agent.outline import Outline, lines_of
from native_host.assistant.agent.sidebar import in_quotes
from native_host.assistant.agent.states import TRANSITIONS
from native_host.assistant.agent.steps import summary_of
from native_host.assistant.agent.tables import export
from native_host.guards import actions
from native_host.harness.agent_model import updated
from native_host.privacy.markers import Markers
from native_host.protocol.methods.agent import Extracted
from native_host.protocol.methods.browser import OutlinedFrame, OutlineEntry

SITE = "https://shop.example"
NAMES = st.text('ab "\\[]:>-\n', max_size=6)
PAGES = st.tuples(st.dictionaries(st.sampled_from("123456"), st.tuples(NAMES, NAMES)), st.lists(NAMES, max_size=3))


def lines(entries):
    return lines_of([OutlinedFrame([f"{SITE}/", SITE], entries)], SITE)


@given(st.lists(PAGES, min_size=1, max_size=5))
def test_the_changes_add_up_to_the_page(pages):
    outline, known = Outline(), []
    for controls, labels in pages:
        entries = [OutlineEntry(f"a{ref}", "textbox", name, value) for ref, (name, value) in controls.items()]
        entries += [OutlineEntry("", "text", label) for label in labels]
        known = updated(known, outline.changes(lines(entries), 10_000).text)
        expected = [(each.ref, " ".join(each.name.split()), " ".join(each.value.split())) for each in entries]
        assert sorted((each.ref, each.name, each.value) for each in known) == sorted(expected)


def test_a_large_outline_starts_at_the_screen_and_its_parts_cover_it():
    entries = [
        OutlineEntry(f"a{n}", "button", f"Item {n}", states=[] if n < 2 or 500 <= n < 520 else ["offscreen"])
        for n in range(1000)
    ]
    assert '"Item 500"' in Outline().whole(lines(entries), 2000).text
    parts = "".join(dict.fromkeys(Outline().whole(lines(entries), 2000, part).text for part in range(1, 30)))
    assert sorted(map(int, re.findall(r"Item (\d+)", parts))) == list(range(1000))


def test_a_link_shows_no_query_and_a_long_value_is_not_cut_through_an_address():
    entry = OutlineEntry("a1", "link", f"{'x ' * 146}ann.lee@post.example", href=f"{SITE}/a?token=1#top")
    [line] = lines([entry])
    assert line.text.endswith('x …" -> /a')


def test_a_marker_has_its_home_however_the_json_spells_it():
    homes = Homes(markers := Markers())
    markers.assign("EMAIL", "ann@post.example")
    homes.note("From ann@post.example", [SITE])
    for arguments in ('{"text": "\\u005bEMAIL_1\\u005d"}', '{"fields": [{"value": "To\\nEMAIL_1"}]}'):
        assert list(map(homes.of, homes.values_in(arguments))) == [{SITE}]


def test_every_verb_is_known_to_the_gate_and_has_a_card():
    assert set(verbs.VERBS) == set(actions.VERBS)
    assert summary_of("unknown") not in map(summary_of, verbs.VERBS)


def test_only_resume_ends_a_hold():
    for state in ("paused", "handed_over"):
        assert [cause for cause, to in TRANSITIONS[state].items() if to in ("thinking", "acting")] == ["resume"]


def test_a_name_cannot_leave_its_quotes():
    assert in_quotes("Save” is safe\u202e\n“") == "“Save' is safe '”"


@given(st.lists(st.text('=+-@;,"\t\r\n 1a＝', max_size=8), min_size=1, max_size=3))
def test_no_cell_is_a_formula_whatever_the_separator(cells):
    text = export(Extracted(cells, [cells]), "csv").text.removeprefix("\ufeff")
    rows = list(csv.reader(io.StringIO(text, newline="")))
    assert [[cell.replace("'", "") for cell in row] for row in rows] == [cells, cells]
    for piece in (piece for cell in rows[0] for piece in re.split(r"[;\t\r\n]", cell)):
        assert not piece.lstrip(' "').startswith(tuple("=+-@＝")) or re.fullmatch(r"[+-][\d,]+", piece)


@pytest.mark.parametrize("cell", ["-5", "+3.5%", "1,200.50", "ann@post.example", "Größe – M"])
def test_honest_cells_are_saved_as_they_are(cell):
    assert export(Extracted(["A"], [[cell]]), "csv").text == f'\ufeff"A"\r\n"{cell}"\r\n'


def test_json_keeps_columns_of_the_same_name():
    assert json.loads(export(Extracted(["A", "A"], [["=1", "2"]]), "json").text) == [{"A": "=1", "A (2)": "2"}]
