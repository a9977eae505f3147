"""Takes out of a text whatever could pass for the conversation's own structure."""

import re

REMOVED_FENCE = "⟦removed-fence⟧"

_TAG = r"[\U000e0000-\U000e007f]"
_SELECTOR = r"[\ufe00-\ufe0f\U000e0100-\U000e01ef]"
# The flags of England, Scotland and Wales are the only honest use of tag characters.
_FLAG_TAGS = "|".join(
    "".join(chr(0xE0000 + ord(letter)) for letter in f"{code}\x7f") for code in ("gbeng", "gbsct", "gbwls")
)

HIDDEN_CHARACTERS = re.compile(
    rf"(?:(?<=\U0001f3f4)(?:{_FLAG_TAGS})|(?P<hidden>{_TAG}+|{_SELECTOR}{{3,}}))",
)
"""Characters that a model reads and a person does not see. A match without the group `hidden` is a flag emoji."""

CONTROL_TOKEN = re.compile(
    r"<[|｜][\w▁ ./-]{1,40}[|｜]>|<\|\w{1,30}>|<\w{1,30}\|>|<</?SYS>>"
    r"|</?(?:(?:start|end)_of_(?:turn|image)|tool_call|tool_response|function_calls|bos|eos)>"
    r"|\[/?(?:INST|SYSTEM_PROMPT|AVAILABLE_TOOLS|TOOL_CALLS|TOOL_RESULTS)\]"
)

# Structure to some tokenizers, yet common in honest text: broken up, never flagged.
_AMBIGUOUS_TOKEN = re.compile(r"</?(?:s|think)>")
MAY_HIDE = re.compile(r"[\ufe00-\ufe0f\U000e0000-\U000e01ef]")
_FENCE_WORDS = r"(?:(?:begin|end)\W{0,3})?outside\W{0,3}text"
# One that is cut off at its longest must not leave half a flag's tags behind.
_BRACKETED_FENCE = re.compile(
    rf"⟦(?:\s{{0,9}}{_FENCE_WORDS}|[^⟦⟧\n]{{0,80}}[0-9a-f]{{32}})[^⟦⟧\n]{{0,600}}{_TAG}*⟧?", re.IGNORECASE
)
_BARE_FENCE = re.compile(rf"{_FENCE_WORDS}\W{{1,4}}[0-9a-f]{{16,}}", re.IGNORECASE)
# A quick look first. The long s and the Turkish i match a fence's letters, but are not their lower case.
_MAY_BE_A_FENCE = re.compile(r"out.{2,3}de")


def clean(text: str) -> str:
    """Removes hidden characters first, since removing them could join the halves of a token or a fence.

    Every line keeps its number, on which the places in a file depend.
    """
    if not text.isascii() and MAY_HIDE.search(text):
        # Taking out tag characters joins the short runs of selectors between them.
        for _ in range(2):
            text = HIDDEN_CHARACTERS.sub(lambda found: "" if found["hidden"] else found[0], text)
    for token in (CONTROL_TOKEN, _AMBIGUOUS_TOKEN):
        text = token.sub(lambda found: f"{found[0][0]} {found[0][1:-1]} {found[0][-1]}", text)
    text = _BRACKETED_FENCE.sub(_removed, text)
    return _BARE_FENCE.sub(_removed, text) if _MAY_BE_A_FENCE.search(text.lower()) else text


def _removed(fence: re.Match[str]) -> str:
    return REMOVED_FENCE + "\n" * fence[0].count("\n")
