import math
import random
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime

import msgspec
import pytest

from native_host.errors import Fault, SidekeepError
from native_host.guards.provenance import AgentNote, Outside, Typed
from native_host.memory.episodes import LONGEST
from native_host.memory.store import EpisodeStore
from native_host.retrieval import ranking, segment, stored_index
from native_host.retrieval.embedder import MODEL, load_embedder, pack
from native_host.retrieval.keywords import terms
from native_host.retrieval.traits import Trait
from native_host.vault.store import FILE_NAME, Vault
from tests.support.embedders import Mirrored

PASSPHRASE = "a phrase for a scratch vault"
NOW = 1_700_000_000.0
BOAT, NUTS, QUESTION = "My boat is green.", "I am allergic to peanuts.", "what colour is my boat?"
BOTH = ("user", "agent")


@pytest.fixture
def store(vault):
    return EpisodeStore(vault)


def another_host(home):
    vault = Vault(home)
    vault.unlock(PASSPHRASE)
    return vault, EpisodeStore(vault)


def add(store, *texts, at=NOW):
    return [added.episode for added in store.add([(Typed(text), at) for text in texts])]


def chores(count):
    chance = random.Random(0)
    things = ["fence", "invoice", "printer", "carpet", "ladder", "window", "kettle", "drawer"]
    return [f"{chance.choice(['Fix', 'Buy', 'Clean'])} the {chance.choice(things)} {number}" for number in range(count)]


def run(home, statement, *values):
    with closing(sqlite3.connect(home / FILE_NAME)) as connection, connection:
        return connection.execute(statement, values).fetchall()


def fault_of(call, *values, **named):
    with pytest.raises(SidekeepError) as refusal:
        call(*values, **named)
    return refusal.value.kind


def test_identical_text_gets_its_twin(store):
    first, again = store.add([(Typed(BOAT), NOW), (Typed(BOAT), NOW + 1)])
    assert first.new and again == (first.episode, False)
    assert store.add([(Typed(BOAT), NOW + 2)]) == [again]
    assert list(store) == [store.get(first.episode.id)]


def test_texts_that_share_a_code_are_not_twins(store):
    assert segment.code("plumless") == segment.code("buckeroo")
    assert add(store, "plumless") != add(store, "buckeroo")


@pytest.mark.parametrize(
    ("entry", "kind"),
    [
        ((BOAT, NOW), Fault.REFUSED),
        ((Outside("page", BOAT, "public"), NOW), Fault.REFUSED),
        ((Typed(" \n"), NOW), Fault.BAD_INPUT),
        ((Typed(BOAT), math.nan), Fault.BAD_INPUT),
        ((Typed("a" * (LONGEST + 1)), NOW), Fault.TOO_LARGE),
    ],
)
def test_one_bad_entry_refuses_all(store, entry, kind):
    assert fault_of(store.add, [(Typed(NUTS), NOW), entry]) is kind
    assert store.count() == 0


def test_recall_keeps_to_the_provenances_asked(store):
    (own, _), (note, _) = store.add([(Typed(BOAT), NOW), (AgentNote("The user's boat has a red sail."), NOW)])
    assert store.recall(QUESTION, 5, ["user"]) == [own]
    assert store.recall(QUESTION, 5, ["agent"]) == store.page(0, 5, Trait.NOTE) == [note]
    assert store.recall(QUESTION, 5, []) == []
    assert fault_of(store.update, note.id, provenance="user") is Fault.REFUSED


def test_recalls_an_indirect_link_and_nothing_irrelevant(store):
    diet, *_ = add(store, "I am vegetarian.", BOAT, "I work as a nurse.")
    assert store.recall("Suggest a dinner recipe", 5, BOTH) == [diet]
    assert store.recall("Explain how TCP congestion control works", 5, BOTH) == []


def test_sharing_a_language_is_not_relevance(store):
    kept = add(store, "ich wohne in Bonn.")
    assert store.recall("Wo wohne ich?", 5, BOTH) == kept
    assert store.recall("Wie funktioniert ein Motor?", 5, BOTH) == []


def test_a_superseded_episode_gives_way_and_returns(store):
    paris, lyon, nice = add(store, "I live in Paris.", "I moved to Lyon.", "I moved to Nice.")
    store.update(paris.id, superseded_by=lyon.id)
    store.update(lyon.id, superseded_by=nice.id)
    assert store.recall("Do I live in Paris?", 5, BOTH) == store.most_salient(5) == [nice]
    assert store.search("Do I live in Paris?", 1)[0].id == paris.id
    store.forget([lyon.id])
    assert store.get(paris.id).superseded_by == nice.id
    store.forget([nice.id])
    assert store.most_salient(5) == [paris]


def test_salience_pins_and_age_break_ties_only(store):
    old, nuts = add(store, BOAT, NUTS)
    (new,) = add(store, BOAT.lower(), at=NOW + 3e7)
    nuts = store.update(nuts.id, salience=1000, pinned=True, topic="diet")
    assert store.search(QUESTION, 3) == [new, old, nuts]
    old = store.update(old.id, salience=8)
    assert store.search(QUESTION, 3) == [old, new, nuts]
    assert store.most_salient(3) == [nuts, old, new]
    assert store.page(1, 5) == [nuts, old]
    assert store.with_topic("diet") == [nuts]


def test_a_date_in_the_query_picks_the_day(store):
    for day, dish in enumerate(["soup", "pasta", "curry"]):
        add(store, f"I cooked {dish}.", at=datetime(2023, 5, 1 + 10 * day, 12, tzinfo=UTC).timestamp())
    assert store.search("What did I cook on 11 May 2023?", 1)[0].text == "I cooked pasta."
    assert store.search("What did I cook on May 1st?", 1)[0].text == "I cooked soup."


def test_a_reply_is_found_through_its_question(store):
    for day, thing in enumerate(["garden", "piano", "marathon", "kitchen", "puppy", "thesis", "tent", "camera"]):
        add(store, *(f"{words} {thing}." for words in ["About the", "I like the", "More on the"]), at=NOW + day * 1e5)
    add(store, "Paris, for one day.", at=NOW - 1e5)
    asked, reply = add(store, "Where did you go on your honeymoon?", "Lisbon, for one week.", at=NOW - 2e5)
    assert store.search("honeymoon destination", 2) == [asked, reply]


@pytest.mark.parametrize("query", ["", "the", "?", "港", "on 31 February 2023", "word " * 50_000], ids=len)
def test_any_query_gets_every_episode(store, query):
    assert set(add(store, "...", "🙂")) == set(store.search(query, 10**30))
    assert store.search(query, 0) == []


def test_a_large_store_finds_by_meaning_by_word_and_deep_in_a_long_text(store, monkeypatch):
    monkeypatch.setattr(ranking, "_ALL_EXACT", 0)
    long = " ".join(chores(200)) + ". " + "My grandmother taught me to play the cello when I was small. " * 8
    texts = chores(700)
    kept = add(store, *texts[:600], NUTS, "Ticket ZX81Q is mine.", long, *texts[600:])[600:603]
    for query, wanted in zip(["Which nuts make me ill?", "zx81q", "musical instrument"], kept, strict=True):
        assert store.search(query, 10)[0] == wanted
    assert store.similar(NUTS, 2)[0] == (kept[0], pytest.approx(1, abs=0.01))
    assert store.recall("Which nuts make me ill?", 5, ["agent"]) == []
    assert len(store.search("fence on 14 November 2023", 200)) == 200


def test_another_host_reads_only_the_segment_that_changed(store, home, monkeypatch):
    first, *_ = add(store, *chores(segment.SIZE + 1))
    _, other = another_host(home)
    assert other.search(first.text, 1) == [first]
    (boat,) = add(store, BOAT)
    read, reading = [], stored_index.StoredIndex._segment
    monkeypatch.setattr(stored_index.StoredIndex, "_segment", lambda *given: read.append(given[1]) or reading(*given))
    assert other.search(QUESTION, 1) == [boat]
    assert other.search(first.text, 1) == [first]
    assert read == [1]
    assert store.forget_all() == segment.SIZE + 2
    assert other.search(QUESTION, 1) == []


def test_hosts_that_write_at_once_lose_and_double_nothing(store, home):
    texts = chores(24)

    def write(writer):
        for text in random.Random(id(writer)).sample(texts, len(texts)):
            assert add(writer, text)[0] in writer.search(text, 30)

    with ThreadPoolExecutor() as pool:
        list(pool.map(write, [store, store, another_host(home)[1]]))
    assert sorted(each.text for each in store) == sorted(texts)


@pytest.mark.parametrize("how", ["forget", "forget_all", "update"])
def test_even_the_key_finds_no_trace(store, vault, home, how):
    secret = "Zanzibar hides my quokka."
    (episode,) = add(store, secret)
    store.update(episode.id, topic="quokka")
    add(store, *chores(40))
    sealed = [row[0] for row in run(home, "SELECT sealed FROM records WHERE kind != 'episode' OR id = ?", episode.id)]
    traces = [b"Zanzibar", b"quokka", pack(load_embedder().documents([secret])[0])]
    traces += [segment.code(each).to_bytes(4, "little") for each in [secret, "quokka", *terms(secret)]]

    def found():
        kinds = [kind for (kind,) in run(home, "SELECT DISTINCT kind FROM records")]
        plain = msgspec.msgpack.encode([list(vault.table(kind, object).items()) for kind in kinds])
        return [each for each in traces if each in plain]

    def files():
        return b"".join(path.read_bytes() for path in home.iterdir() if path.name.startswith(FILE_NAME))

    assert found() == traces
    assert not any(each in files() for each in traces[:3])
    if how == "update":
        assert store.update(episode.id, text=BOAT, topic=None) == store.search(QUESTION, 1)[0]
    else:
        assert store.forget([episode.id]) if how == "forget" else store.forget_all()
    assert found() == []
    left = files()
    assert not any(each[at : at + 24] in left for each in sealed for at in range(0, len(each) - 24, 500))


@pytest.mark.parametrize("kind", ["episode-words", "episode-vectors", "episode-catalogue"])
def test_a_damaged_index_is_reported_and_made_again(store, home, kind):
    boat, _ = add(store, BOAT, NUTS)
    run(home, "UPDATE records SET sealed = randomblob(64) WHERE kind = ?", kind)
    vault, reopened = another_host(home)
    assert reopened.recall(QUESTION, 5, BOTH) == [boat]
    assert vault.damaged == 1
    add(reopened, "I row.")
    vault, reopened = another_host(home)
    assert reopened.count() == 3 and vault.damaged == 0


def test_a_swapped_record_is_reported_and_can_be_forgotten(store, vault, home):
    (boat, _), (note, _) = store.add([(Typed(BOAT), NOW), (AgentNote(NUTS), NOW)])
    run(home, "UPDATE records SET sealed = (SELECT sealed FROM records WHERE id = ?) WHERE id = ?", note.id, boat.id)
    assert store.search(QUESTION, 5) == [note]
    assert vault.damaged == 1
    assert store.forget([boat.id]) == store.count() == 1
    assert vault.damaged == 0


def test_a_locked_vault_answers_nothing_and_a_missing_one_is_empty(store, vault, tmp_path, monkeypatch):
    add(store, BOAT)
    vault.lock()
    assert fault_of(store.search, QUESTION, 1) is fault_of(store.count) is Fault.VAULT_LOCKED
    monkeypatch.setattr(stored_index, "embedder_named", pytest.fail)
    missing = EpisodeStore(Vault(tmp_path / "no vault"))
    assert missing.search(QUESTION, 1) == missing.recall(QUESTION, 1, BOTH) == missing.page(0, 1) == list(missing) == []
    assert missing.most_salient(1) == missing.with_topic("diet") == missing.similar(BOAT, 1) == []
    assert fault_of(add, missing, BOAT) is Fault.VAULT_MISSING


def test_a_change_of_model_can_be_interrupted_and_search_stays_right(store, home, monkeypatch):
    boat, doomed, *_ = add(store, BOAT, "I own a trumpet.", *chores(segment.SIZE))
    monkeypatch.setattr(stored_index, "chosen_model", lambda _: Mirrored.name)
    monkeypatch.setattr(stored_index, "chosen_embedder", lambda _: Mirrored())
    monkeypatch.setattr(stored_index, "embedder_named", {MODEL: load_embedder(), Mirrored.name: Mirrored()}.get)

    def stop(done, _total):
        if done >= segment.SIZE:
            raise SidekeepError(Fault.CANCELLED, "Stopped.")

    def vector_records():
        return len(run(home, "SELECT 1 FROM records WHERE kind = 'episode-vectors'"))

    assert fault_of(store.reembed, stop) is Fault.CANCELLED
    assert (vector_records(), store.pending()) == (3, 2)
    assert store.search("sailing vessel", 1) == [boat]
    store.forget([doomed.id])
    assert vector_records() == 2
    nuts = add(store, NUTS)
    store.reembed(lambda *_: None)
    assert store.pending() == 0
    monkeypatch.setattr(stored_index, "embedder_named", {Mirrored.name: Mirrored()}.get)
    assert vector_records() == 2
    assert store.search("sailing vessel", 1) == [boat]
    assert store.search("Which nuts make me ill?", 1) == nuts


def test_a_change_of_model_ends_though_another_host_keeps_writing(store, home, monkeypatch):
    [boat], other, written = add(store, BOAT), another_host(home)[1], []
    monkeypatch.setattr(stored_index, "chosen_model", lambda _: Mirrored.name)
    monkeypatch.setattr(stored_index, "chosen_embedder", lambda _: Mirrored())
    monkeypatch.setattr(stored_index, "embedder_named", {MODEL: load_embedder(), Mirrored.name: Mirrored()}.get)

    def write(*_):
        assert len(written) < 5
        written.extend(add(other, f"Shelf {len(written)}" if written else NUTS))

    store.reembed(write)
    assert store.pending() == 0
    assert store.search("sailing vessel", 1) == [boat]
    assert store.search("Which food makes me ill?", 1) == written[:1]
