"""Lines that are carried over from one outline to the next."""

from hypothesis import given
from hypothesis import strategies as st

from native_host.assistant.agent.outline import lines_of
from native_host.protocol.methods.browser import OutlinedFrame, OutlineEntry

SITE = "https://shop.example"
ENTRIES = st.builds(
    OutlineEntry,
    ref=st.sampled_from(["", "a1"]),
    role=st.sampled_from(["link", "textbox"]),
    name=st.sampled_from("ab"),
    value=st.sampled_from(["", "typed"]),
    states=st.sampled_from([[], ["withheld"], ["offscreen"]]),
    options=st.sampled_from([[], ["one"]]),
    href=st.sampled_from(["", f"{SITE}/a", "https://other.example/a"]),
)


@given(st.lists(st.lists(ENTRIES, max_size=4), min_size=2, max_size=5))
def test_lines_carried_over_equal_those_written_afresh_and_none_outlives_its_entry(pages):
    written = {}
    for entries in pages:
        frames = [OutlinedFrame([f"{SITE}/", SITE], entries)]
        assert lines_of(frames, SITE, written) == lines_of(frames, SITE)
        assert len(written) <= len(entries)
