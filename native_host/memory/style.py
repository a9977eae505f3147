"""Tells a wish about writing from any other. It goes along with text bound for a page, so each word must be known."""

import re

from native_host.memory import phrases
from native_host.memory.prose import any_of

_WRITING = any_of(
    r"writ(?:e|es|ing|ten)s?, rewrit\w+, texts?, e-?mails?, messages?, letters?, repl(?:y|ies), answers?, responses?",
    r"posts?, drafts?, reports?, essays?, documents?, prose, language, words?, sentence, paragraph, lists?, points?",
    r"marks?, headings?, greetings?, punctuation, grammar, voice, lowercase, case, person, slang, clich[ée]s",
    r"buzzwords, filler, fluff, abbreviations, acronyms, adjectives, hyphens, markdown, formatting, numbers, oxford",
    r"serial, british, american, canadian, australian, english, french, german, spanish, sign(?:ing)? off, work",
    r"clients, colleagues, customers, écri\w+, textes?, courriels?, réponses?, mots, virgules?, schreib\w+, texten?",
    r"antwort\w*, nachrichten, wörter, kommas?, escrib\w+, textos?, correos, mensajes, respuestas, palabras, comas",
)
_QUALITY = any_of(
    r"short(?:er)?, long(?:er)?, plain, simple, clear, direct, warm, friendly, polite, professional, neutral, dry",
    r"light, relaxed, conversational, academic, technical, corporate, business, flowery, punchy, blunt, serious",
    r"playful, humorous, positive, confident, natural, respectful, inclusive, full, complete, active, passive, first",
    r"third, numbered, bold, (?:in)?formally, casually, briefly, concisely, plainly, courte?s?, longue?s?, simples",
    r"claire?s?, (?:in)?formel(?:le)?s?, amical, neutre, inclusive, kurz\w*, lang(?:e[nmrs]?)?, klar\w*, einfach\w*",
    r"locker\w*, sachlich\w*, freundlich\w*, höflich\w*, neue, alte, cort[oa]s?, larg[oa]s?, clar[oa]s?, breves?",
    r"sencill[oa]s?, direct[oa]s?, cercano, amable, profesional",
)
_GLUE = any_of(
    r"i'd, i'm, i, me, my, you, your, it, them, things, everything, a, an, the, and, or, but, not, no, do(?:n't)?",
    r"is, are, be, being, to, in, on, at, of, for, from, with, without, over, than, instead, when, that, as, so, too",
    r"very, more, less, most, few(?:er)?, many, much, all, any, fairly, really, generally, usually, overly, please",
    r"would, didn't, should, want, use, using, keep, kept, make, stay, sound, start, end, put, add, stick, under",
    r"\d\d?, j', l', d', n', je, le, la, les, un, une, des, de, et, ou, pas, ne, en, dans, avec, sans, plus, mes",
    r"utilise[rz]?, ich, mir, mich, meine?n?, der, die, das, den, eine?[nmr]?, und, oder, nicht, keine?n?, mit",
    r"ohne, im, zu, verwende, benutze, bitte, el, los, las, una, y, o, con, sin, más, mis?, usar?, uso",
)
_QUOTED_WORDING = r"(?<!\w)[\"“„«'‘][^\"“”«»'’]{1,40}[\"“”»'’]"
_KNOWN = re.compile(
    rf"{phrases.STYLE.pattern}|{phrases.PREFERS.pattern}|(?<!\w)(?:{_WRITING}|{_QUALITY}|{_GLUE})|{_QUOTED_WORDING}",
    re.I,
)


def is_style_wish(statement: str) -> bool:
    """Not so "I like casual restaurants", nor a wish that also tells of something else."""
    if not (phrases.STYLE.search(statement) and phrases.PREFERS.search(statement)):
        return False
    return not any(map(str.isalnum, _KNOWN.sub("", statement.replace("’", "'"))))
