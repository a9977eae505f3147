"""Finds the sentences of a message in which users speak for themselves: no quotation, role or material."""

import re
import unicodedata
from collections.abc import Iterator

BORROWED = "\ufffc"
"""Stands where the user pasted something. A statement with this in it is not all theirs."""


def any_of(*lists: str) -> str:
    """A pattern for whole words, from patterns with a comma and a space between them."""
    words = (word for listed in lists for word in listed.split(", "))
    return rf"(?:{'|'.join(words)})(?:(?<=['-])|(?![\w]))"


SENTENCE_END = re.compile(
    r"(?<=[.!?…])(?<!\b[A-Z]\.)(?<!\b(?:Dr|Mr|Ms|St|Sr|Mt)\.)(?<!\b(?:Mrs|Sra|Dra|Mme)\.)(?<!\b[ei]\.[ge]\.)"
    r"(?<!\b\d\.)(?<!\bam \d\d\.) |(?<=\b\d\.) (?=I\b|My |Je |J'|Ich |Mein|Wh|How )"
)
QUOTED = re.compile(
    r"\"[^\"]*(?:\"|$)|[“„][^“”]*(?:[“”]|$)|«[^»]*(?:»|$)|»[^«]*«|(?<!\w)['‘][^\n]{1,400}?'(?!\w)|`[^`]*`"
)
_WORK_ON = any_of(
    r"translat\w+, re-?writ\w+, rephrase, reword, paraphrase, proof-?read, correct, fix, edit, improve, polish",
    r"shorten, summari[sz]e, check, review, reply, respond, analy[sz]e, classify, continue, complete, rate, grade",
    r"sounds?, grammar, grammatical\w*, typos?, mean, make (?:this|it|that), how do (?:you|i) say, what does",
    r"tradui\w+, corrige\w*, reformule\w*, réécri\w+, améliore\w*, résume\w*, reli[st]\w*, répond\w+, comment dit-on",
    r"übersetz\w+, korrigier\w*, verbesser\w*, formulier\w*, umformulieren, kürze\w*, fasse?, prüfe?n?, antworte\w*",
    r"tradu[cz]\w+, corr[ií]ge\w*, corregir\w*, reescrib\w+, mejora\w*, revisa\w*, responde\w*, cómo se dice",
)
_THIS = any_of(
    r"this, these, that, it, following, below, above, (?:my|the) (?:\w+ )?(?:text|draft|e-?mail|letter|message|essay)",
    r"(?:my|the) (?:bio|sentence|paragraph|post|grammar|spelling), (?:in)?to (?-i:[A-Z])\w+",
    r"ceci, cela, ça, ce, cette?, suivante?s?, ci-dess\w+, mon (?:texte|mail|message), en (?:anglais|allemand)",
    r"das, dies\w*, folgende\w?, meinen text, ins \w+, auf (?:englisch|französisch|spanisch)",
    r"est[aeo], eso, siguiente, mi (?:texto|correo|mensaje), al (?:inglés|francés|alemán)",
)
_HANDS_OVER = re.compile(rf"\b{_WORK_ON}.{{0,40}}?\b{_THIS}|\b{_THIS} (?:\w+ ){{0,2}}{_WORK_ON}", re.I)
_COMMAND = re.compile(
    r"\W*(?:please |bitte )?(?:translate|proofread|rewrite|rephrase|traduis|übersetze|traduce)\b", re.I
)
_SUPPOSES = re.compile(
    r"\b"
    + any_of(
        r"pretend\w*, imagin\w+, suppos(?:e|ing|ons|ez), assum(?:e|ing), let'?s say, say (?:that )?i, hypothetical\w*",
        r"role-?play\w*, act as, you are an?, you're an?, in (?:my|this|the|a) (?:story|novel|game|scenario|dream)",
        r"what if, for the sake of, in character, riddle, word problem, admettons, disons que, fais comme si, et si",
        r"jeu de rôle, angenommen, stell dir vor, nehmen wir (?:mal )?an, tu so, was wäre, rollenspiel, sagen wir",
        r"sup[oó]n\w*, digamos que, finge, haz como si, hipotétic\w+, y si",
    ),
    re.I,
)
_PRESENTS = re.compile(
    any_of(
        r"(?:here(?:'s| is| are)|below is|this is) (?:my|an?|the|what) (?:\w+ )?(?:draft|text|e-?mail|letter|message)",
        r"voici, hier ist (?:mein|der|die|ein)\w*, aquí (?:está|tienes|va)",
        r"(?:dear|chère?|liebe[rs]?|sehr geehrte[rs]?|estimad[oa]s?|querid[oa]s?) \w+, to whom it may",
        r"(?:hi|hello|hey|bonjour|salut|hallo|hola) (?!sidekeep|there|again|i\b|je\b|ich\b|soy\b)\w+(?=,)",
    ),
    re.I,
)
_OWNER = re.compile(r"(?:(?:my|i|je|mon|ma|mes|ich|meine?|mis?|tengo) |j')", re.I)
_INTRODUCES_SELF = re.compile(
    r"(?:.{0,30}\b(?:about me|context|background|fyi|btw|ps|update|news|note|fact|reference|quick (?:one|question)"
    r"|heads.up|contexte|info|moi|über mich|kontext|übrigens|contexto|sobre mí|dato)"
    rf"|{_OWNER.pattern}.{{0,40}}"
    r"\b(?:allerg\w+|kids|children|pets|cats|dogs|hobbies|languages|enfants|kinder|hijos|name|nom|nombre)) ?",
    re.I,
)
_COLON = re.compile(r" ?:(?: |$)")
_BULLET = re.compile(r"^(?:[-*•]|\d{1,2}[.)]) ")


def own_lines(message: str) -> Iterator[str]:
    """The lines outside code blocks and block quotes, with single spaces."""
    for prose in unicodedata.normalize("NFC", message).replace("’", "'").split("```")[::2]:
        for line in prose.splitlines():
            if not line.lstrip().startswith(">"):
                yield " ".join(line.split())


def without_bullet(line: str) -> str:
    return _BULLET.sub("", line)


def unquoted(text: str) -> str:
    """The same length, with each quotation blanked out."""
    return QUOTED.sub(lambda found: "_" * len(found[0]), text)


def own_sentences(message: str) -> list[str]:
    """The sentences up to where the user hands a text over or takes on a role."""
    sentences = list(_sentences("\n".join(map(without_bullet, own_lines(message)))))
    own: list[str] = []
    for position, (sentence, bare) in enumerate(sentences):
        if _PRESENTS.match(bare):
            return own
        if supposing := _SUPPOSES.search(bare):
            return [*own, sentence[: max(bare.rfind(",", 0, supposing.start()), 0)]]
        colon = _COLON.search(bare)
        if colon and _INTRODUCES_SELF.fullmatch(bare, 0, colon.start()) and not _HANDS_OVER.search(bare):
            own.append(sentence if _OWNER.match(bare) else sentence[colon.end() :])
        elif colon:
            # "I have this sentence:" says nothing, but "I'm a nurse, reword this:" does.
            return [*own, sentence[: max(bare.rfind(",", 0, colon.start()), 0)]]
        elif work := _COMMAND.match(bare) or _HANDS_OVER.search(bare):
            lead = sentence[: max(bare.rfind(",", 0, work.start() + 1), 0)]
            points_back = position == len(sentences) - 1 and not lead and bare == sentence
            return [] if points_back else [*own, lead]
        else:
            own.append(sentence)
    return own


def _sentences(text: str) -> Iterator[tuple[str, str]]:
    """Each sentence, as it is and with quotations blanked out, so that none ends inside a quotation."""
    bare, start = unquoted(text), 0
    for end in [*(found.start() for found in re.finditer(rf"\n|{SENTENCE_END.pattern}", bare)), len(text)]:
        if end > start:
            yield text[start:end], bare[start:end]
        start = end + 1
