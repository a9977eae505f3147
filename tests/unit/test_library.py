"""The library on a real vault, with the real embedding model."""

import io
import sqlite3
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from native_host.detect.spans import Kind, Span
from native_host.documents.library import shelf
from native_host.documents.library.cutting import cut
from native_host.documents.library.library import Library
from native_host.errors import Fault, SidekeepError
from native_host.guards.provenance import Outside, Section
from native_host.harness.wire import PASSPHRASE
from native_host.privacy.choices import PrivacyChoices, choose_exposure
from native_host.privacy.known import Known, Rules
from native_host.privacy.markers import Markers
from native_host.privacy.redaction import hide, locate
from native_host.retrieval import stored_index
from native_host.retrieval.embedder import MODEL, load_embedder
from native_host.retrieval.stored_index import View
from native_host.vault.backup import restore_backup, write_backup
from native_host.vault.store import FILE_NAME, Vault
from tests.support.embedders import Mirrored

BOILER = "The boiler is serviced every spring, and the engineer bleeds each radiator on the same visit."
FERRY = "The ferry to the island leaves the north pier twice a day, weather permitting, and takes bicycles."
BREAD = "Sourdough needs a lively starter, a long cold rise overnight and a very hot oven with plenty of steam."


def quiet(*_):
    pass


def note(*paragraphs, title=""):
    return Outside("paste", "\n\n".join(paragraphs), "private", title)


def fault_of(action, *given, **named):
    with pytest.raises(SidekeepError) as raised:
        action(*given, **named)
    return raised.value.kind


def stored(home):
    with closing(sqlite3.connect(home / FILE_NAME)) as database:
        return database.execute("SELECT kind, id, sealed FROM records WHERE kind LIKE 'library%'").fetchall()


def on_disk(home):
    return b"".join(path.read_bytes() for path in home.glob(f"{FILE_NAME}*"))


def sent(found):
    """The passage as the privacy gate words it, knowing nothing else of the item."""
    known = Known(Rules(PrivacyChoices()))
    known.learn(found.values)
    [spans] = locate([(found.text, found.exposure)], known)
    return hide(found.text, spans, Markers(), known)


@pytest.fixture
def library(vault):
    return Library(vault)


@pytest.fixture
def house(library):
    return library.create("House").id


@pytest.fixture
def embedded(monkeypatch):
    texts, embed = [], View.embed
    monkeypatch.setattr(View, "embed", lambda view, given: texts.extend(given) or embed(view, given))
    return texts


def test_search_is_by_meaning_keywords_and_title_in_the_chosen_collections(library, house):
    trips = library.create("Trips").id
    library.add(house, note(BOILER, BREAD, title="Quillon"), quiet)
    library.add(trips, note(FERRY), quiet)
    best = library.search("Who looks after the central heating?", [], 3)
    assert (best[0].text, best[0].relevant, best[-1].relevant) == (BOILER, True, False)
    assert library.search("boat crossing", [], 1)[0].text == FERRY
    assert {each.text for each in library.search("boat crossing", [house], 5)} == {BOILER, BREAD}
    assert library.search("quillon", [], 1)[0].title == "Quillon"
    assert library.search(" ", [], 5) == []
    assert fault_of(library.search, "boat", ["gone"], 5) is Fault.NOT_FOUND


def test_a_refresh_embeds_only_what_changed_and_is_all_or_nothing(library, house, embedded):
    library.change(house, None, True, quiet)
    item = library.add(house, note(BOILER, BREAD), quiet)
    assert embedded == [BOILER, BREAD]

    def cancel(label, done, total):
        if label == "Redacting":
            raise SidekeepError(Fault.CANCELLED, "Stopped.")

    assert fault_of(library.add, house, note(FERRY), cancel, replacing=item.id) is Fault.CANCELLED
    assert library.items(house) == [item]
    embedded.clear()
    assert library.add(house, note(FERRY, BOILER), quiet, replacing=item.id).id == item.id
    assert embedded == [FERRY]
    found = library.search("heating", [], 5)
    assert [each.text for each in found] == [BOILER, FERRY]
    assert library.text(item.id).text[slice(*found[0].ranges[0])] == BOILER
    assert [each.text for _, each in library.sharing.search("heating", 5)] == [BOILER, FERRY]


def test_what_is_removed_or_replaced_leaves_the_files(library, house, home):
    library.change(house, None, True, quiet)
    kept, doomed = (library.add(house, note(text), quiet) for text in (BOILER, FERRY))
    assert b"radiator" not in on_disk(home) and b"House" not in on_disk(home)
    for change in (
        lambda: library.add(house, note(BREAD), quiet, replacing=kept.id),
        lambda: library.remove(doomed.id),
        lambda: library.delete(house),
    ):
        before = set(stored(home))
        change()
        gone = before - set(stored(home))
        assert gone and not any(sealed[:48] in on_disk(home) for _, _, sealed in gone)
    assert stored(home) == []


def test_a_backup_holds_the_library(vault, library, house, tmp_path):
    library.add(house, note(BOILER), quiet)
    file, other = io.BytesIO(), Vault(tmp_path / "other")
    write_backup(vault, PASSPHRASE, file, quiet)
    restore_backup(other, file, PASSPHRASE, quiet, keyring=False, replace=False)
    assert Library(other).search("heating", [], 1)[0].text == BOILER


def test_a_lone_passage_hides_a_value_whose_cue_is_elsewhere(library, house):
    password = "marma" + "lade77"
    text = note(f"For the router in the hall cupboard, which the landlord put in last year, the password: {password}")
    later = (
        f"When guests stay over the summer they type {password} once, and after that their phones join by themselves."
    )
    library.add(house, note(text.text, BREAD, later, title="Notes"), quiet)
    [found] = library.search("guests and their phones", [], 1)
    assert found.text == later and password not in sent(found) and "guests" in sent(found)


def test_a_site_made_private_later_is_private_in_the_library(vault, library, house):
    library.add(
        house, Outside("page", "Dr Maren Holloway opened the bridge.", "public", "", "https://a.example/"), quiet
    )
    assert "Holloway" in sent(library.search("bridge", [], 1)[0])
    choose_exposure(vault, "a.example", "private")
    assert "Holloway" not in sent(library.search("bridge", [], 1)[0])


def test_passages_keep_their_places_and_their_header_row():
    rows = [f"{number}\t{7000 + number}\tpaid in full" for number in range(100)]
    text = "\n".join(["Takings", "order\taccount\tstate", *rows, BOILER])
    sections = (Section(0, "sheet 1", "row"), Section(50, "sheet 1", "row", 61), Section(102, "sheet 2", name="Notes"))
    first, *middle, last = cut(Outside("file", text, "private", sections=sections))
    assert first.place.startswith("sheet 1, rows 1 to ") and middle[-1].place.endswith(" to 112")
    assert all(each.text(text).startswith("order\taccount\tstate\n") for each in middle)
    assert (last.text(text), last.place) == (BOILER, "sheet Notes")
    pasted = "\n".join([BOILER, "| order | account |", *(f"| {number} | {7000 + number} |" for number in range(90))])
    assert list(cut(note(pasted)))[-1].text(pasted).startswith("| order | account |\n")


def test_a_wide_row_is_not_cut():
    header, row = (",".join(f"{word} {number}" for number in range(150)) for word in ("heading", "cell"))
    text = "\n".join([header, row, row])
    passages = [each.text(text) for each in cut(Outside("file", text, "private", sections=(Section(0, "", "row"),)))]
    assert passages == [header, f"{header}\n{row}", f"{header}\n{row}"]


@given(st.lists(st.sampled_from(["word ", "\n", "\t", ". ", ".\n", "x" * 300]), max_size=60).map("".join), st.data())
def test_cutting_loses_nothing_and_splits_no_value(text, data):
    edges = sorted(data.draw(st.sets(st.integers(0, len(text)), max_size=8)))
    values = [Span(start, end, Kind.ID) for start, end in zip(edges[::2], edges[1::2], strict=False)]
    ranges = [each.ranges[-1] for each in cut(note(text), values)]
    assert "".join("".join(text[start:end] for start, end in ranges).split()) == "".join(text.split())
    assert not any(span.start < end < span.end for _, end in ranges for span in values)


def test_bad_requests_are_refused_and_change_nothing(library, house, monkeypatch):
    item, other = library.add(house, note(BOILER), quiet), library.create("Other").id
    assert {fault_of(library.create, name) for name in (" ", "house", "x" * 101)} == {Fault.BAD_INPUT}
    assert fault_of(library.add, house, note(" "), quiet) is Fault.BAD_INPUT
    assert fault_of(library.add, other, note(FERRY), quiet, replacing=item.id) is Fault.BAD_INPUT
    assert {fault_of(library.remove, house), fault_of(library.delete, "")} == {Fault.NOT_FOUND}
    monkeypatch.setattr(shelf, "MOST_PASSAGES", 2)
    assert fault_of(library.add, house, note(FERRY, BREAD), quiet) is Fault.TOO_LARGE
    assert library.items(house) == [item]


def test_sharing_reuses_vectors_and_a_cancelled_one_shares_nothing(library, house, home, embedded):
    library.add(house, note(BOILER, f"{FERRY} Write to ann@ferry.example."), quiet)

    def cancel(*_):
        raise SidekeepError(Fault.CANCELLED, "Stopped.")

    assert fault_of(library.change, house, None, True, cancel) is Fault.CANCELLED
    assert library.sharing.collections() == set()
    embedded.clear()
    library.change(house, None, True, quiet)
    assert embedded == [f"{FERRY} Write to [EMAIL_1]."]
    library.change(house, None, False, quiet)
    assert not [kind for kind, _, _ in stored(home) if kind.startswith("library-shared")]


def test_a_damaged_index_is_made_again(vault, library, house, home):
    library.add(house, note(BOILER, FERRY), quiet)
    with closing(sqlite3.connect(home / FILE_NAME)) as database, database:
        database.execute("UPDATE records SET sealed = x'00' WHERE kind = 'library-passage-vectors'")
    assert Library(vault).search("heating", [], 1)[0].text == BOILER


def test_the_library_follows_a_change_of_model(library, house, monkeypatch):
    library.add(house, note(BOILER, FERRY), quiet)
    library.change(house, None, True, quiet)
    monkeypatch.setattr(stored_index, "chosen_model", lambda _: Mirrored.name)
    monkeypatch.setattr(stored_index, "chosen_embedder", lambda _: Mirrored())
    monkeypatch.setattr(stored_index, "embedder_named", {MODEL: load_embedder(), Mirrored.name: Mirrored()}.get)
    assert library.pending() == 4
    library.reembed(quiet)
    monkeypatch.setattr(stored_index, "embedder_named", {Mirrored.name: Mirrored()}.get)
    assert library.pending() == 0
    assert library.search("heating", [], 1)[0].text == library.sharing.search("heating", 1)[0][1].text == BOILER
