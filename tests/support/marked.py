"""Examples that mark what must be hidden as ‹value›."""

import re

from native_host.detect.folding import Folded
from native_host.detect.spans import merged
from native_host.detect.values import find_all_but_names


def check(marked, exposure="private"):
    """Exactly the marked values are found, without the help of the name finder."""
    text = re.sub("[‹›]", "", marked)
    spans = merged(find_all_but_names(Folded(text), exposure))
    found, wanted = [text[span.start : span.end] for span in spans], re.findall("‹(.*?)›", marked, re.DOTALL)
    assert found == wanted, (
        f"missed {[v for v in wanted if v not in found]}, extra {[v for v in found if v not in wanted]}"
    )
    return spans
