"""Finds what users state about themselves, in their own words and with no model."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from native_host.memory import phrases
from native_host.memory.lasting import is_lasting
from native_host.memory.prose import own_sentences, unquoted
from native_host.memory.style import is_style_wish

LONGEST_STATEMENT = 400
_READ = 4000
"""Characters of a message that are searched. People speak of themselves first, and paste what follows."""
_MOST = 12

_FILLERS = re.compile(rf"(?:[\s¡(]|{phrases.FILLER}[,!:]?)*", re.I)
_BECAUSE = (
    r"(?:because|since|(?:given|considering)(?: that)?|as(?= i\b| my (?:\w+ ){1,2}(?:is|are|has|have|was)\b)"
    r"|parce que|puisque|vu que|sachant que|car|porque|ya que) (?=i\b|my |j'|je |soy |tengo |vivo )"
)
_BREAK = re.compile(
    r"; | [–—-] |—| ?\(|\)|,? (?=¿)"
    rf"|,(?: (?:so|and|but|donc|alors|et|also|und|y|así que))? (?={phrases.REQUEST})"
    r"|,? (?<!'m )(?<!am )(?<!is )(?<!are )(?:so|donc|alors|deshalb|daher|así que) (?!much|many|far|long)"
    r"|, (?!(?:are|is|do|did)n't|(?:don't|am|do) i\?|n'est-ce|nicht wahr)(?=[^ ,]+ [^,]{1,200}\?$)"
    rf"|,? (?={_BECAUSE})"
    r"|(?:,? (?:and|but|et|mais|und|aber)|,) (?=(?:i|je|ich|my|mon|ma|meine?)\b(?! (?:are|have both))|j')"
    r"(?<!wife and )(?<!husband and )(?<!partner and )(?<!Frau und )(?<!Mann und )"
    r"|,? (?:y|pero) (?=(?:no )?(?:soy|tengo|vivo|trabajo|me|quiero|necesito|busco|estoy) )"
    r"| and (?=(?:need|want|would|am looking|wonder)\b)| und (?=suche|brauche|möchte)"
    r"| (?=(?:what|how|which|where) (?:\w+ )?(?:should|can|do|would) (?:i|you)\b|(?:can|could) you\b|any (?:tips"
    r"|ideas))",
    re.I,
)
_ASKS = re.compile(rf"¿|{phrases.REQUEST}", re.I)
_GIVEN = re.compile(_BECAUSE, re.I)
_REPORTS = re.compile(
    r"\b(?:sa(?:id|ys|ying)|told me|wrote(?= that|$)|dit|disant|a écrit|sagte?|meinte?|behauptet|schreibt"
    r"|dijo|dice|diciendo)\b",
    re.I,
)
_YOU = re.compile(r"\b(?:you|tu|vous|du|puedes|podrías|me|moi|mich)\b", re.I)
_CONDITION = re.compile(r"(?:if|unless|when|si|wenn|falls|cuando|quand)\b", re.I)
_SUM = re.compile(r"\bhow (?:many|much) .{0,40}\b(?:left|remain|in total|altogether)\b", re.I)


def stated(message: str) -> list[str]:
    """The facts, preferences, decisions and events in a message, without the questions and tasks around them."""
    sentences = own_sentences(message[:_READ])
    if len(message) > _READ:
        sentences = sentences[:-1]
    if _SUM.search(message[:_READ]):
        return []
    return list(dict.fromkeys(each for sentence in sentences for each in _in_sentence(sentence)))[:_MOST]


def style_preferences(message: str, statements: Sequence[str]) -> list[str]:
    """Of a message's statements, the wishes about writing that open it. What follows may be the text to rewrite."""
    opening = next(iter(own_sentences(message[:_READ])), "")
    return [each for each in statements if each in opening and is_style_wish(each)]


def _in_sentence(sentence: str) -> Iterator[str]:
    bare = unquoted(sentence)
    if _CONDITION.match(bare, _past_fillers(bare, 0)):
        return
    cuts = [(0, 0), *(found.span() for found in _BREAK.finditer(bare)), (len(bare), len(bare))]
    asking = False
    for (_, begin), (end, _) in pairwise(cuts):
        given = _GIVEN.match(bare, begin, end)
        start = min(_past_fillers(bare, given.end() if given else begin), end)
        clause = bare[start:end].rstrip(" ,")
        question = clause.rstrip("!").endswith("?") and not (asking and given)
        if phrases.STANDING.match(clause) and not question and _is_wish(bare[start:]):
            yield sentence[start:].strip()[:LONGEST_STATEMENT]
            return
        if _REPORTS.search(clause):
            return
        if _ASKS.match(clause):
            asking = True
            continue
        # Inside a task, only an aside is the user's own: "Write that I'm ill and I live far away" states nothing.
        aside = given or bare[:begin].endswith(("(", ", ", "; ", "—", "– ", "- "))
        if not question and (aside or not asking) and (_is_role(clause, bare[end:]) or _is_statement(clause)):
            yield sentence[start : start + len(clause)].rstrip(" ?")


def _past_fillers(text: str, start: int) -> int:
    found = _FILLERS.match(text, start)
    return found.end() if found else start


def _is_wish(rest: str) -> bool:
    """Not so "In the future, what will cars run on?"."""
    return len(rest.split()) > 2 and (not rest.endswith("?") or bool(_YOU.search(rest)))


def _is_role(clause: str, rest: str) -> bool:
    """As in "As a nurse, what should I know?"."""
    speaks = re.search(r"\b(?:i|me|my|je|ich|mir|mi)\b", rest, re.I) or clause.lower().startswith("étant")
    return bool(speaks and phrases.ROLE.match(clause) and not phrases.NO_ROLE.search(clause))


def _is_statement(clause: str) -> bool:
    if len(clause) > LONGEST_STATEMENT or len(re.findall(r"\w+", clause)) < 2 or not phrases.SELF.match(clause):
        return False
    if phrases.UNREAL.search(clause) or phrases.IN_PROGRESS.search(clause):
        return False
    if phrases.ABOUT_THE_TASK.search(phrases.OF_TIME.sub("", clause)):
        return False
    if not is_lasting(clause):
        return False
    passing = phrases.PASSING.search(clause) or phrases.TODAY.search(clause)
    return not passing or bool(phrases.MILESTONE.search(clause))
