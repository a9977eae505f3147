"""Tells whether a statement repeats an older one, replaces it, or stands beside it. In doubt, it stands beside it."""

import re
import unicodedata
from datetime import date

from native_host.detect.names.lexicon import Trait, tokens_of, traits_of
from native_host.memory.phrases import UNREAL
from native_host.memory.prose import any_of

_NEGATION = re.compile(r"not?|never|pas|jamais|plus|nicht|kein(?:en?)?|nie|nunca")
_SMALL = re.compile(
    r"i|m|ve|am|an?|the|my|our|we|is|are|s|do|does|really|very|also|still|actually|now|just|so|much|to|in|at|of|anymore"
    r"|longer|any|more|have|has|got|je?|suis|ai|une?|l[ea]?s?|de?|du|des|mon|ma|mes|est|ne?|vraiment|aussi|beaucoup|en"
    r"|ich|bin|habe|ein(?:en?)?|der|die|das|meine?|ist|sehr|auch|mehr|jetzt|yo|soy|tengo|una|el|los|mis?|es|muy|mucho"
    r"|tambien|ya|ahora|me"
)
_NO_NAME = any_of(
    r"an?, my, our, une?, eine[mnr]?, una?, it, that, fear, hope, peace, town, couple, colocation, ville, appartement",
    r"pareja, paz, casa, miete, ruhe, home, night, nights, least, weekends, \w+days, fun, free, now, money, moi",
    r"management, sales, marketing, production, linux, windows, mac\w*, ubuntu, android, ios, iphone, python, rust",
    r"typescript, react, postgres\w*, mysql, aws, azure, docker, kubernetes, git\w*, slack, teams, notion, firefox",
    r"chrome, gmail, outlook, excel, (?:neo)?vim, emacs, vs ?code, signal, spotify, mastodon",
)
_THEN = any_of(
    r"now, last, this, recently, since, with, in, and, as, maintenant, depuis, avec, et, seit, mit, und, ahora, desde",
    r"hace, con, y, wohne, lebe",
)
_NAME = rf"(?!{_NO_NAME})(?:(?:the |der |la |el )?(?-i:[A-ZÀ-ÖØ-Þ])|(?:new |san )?[^\W\d]+(?=\W*$|,| {_THEN}))"
"""The start of a proper name. Typed in small letters, it is one word that ends its phrase."""
_PLACE = rf"{_NAME}(?!.*\b(?:at work|for (?:the|our|my) (?:\w+ )?(?:app|project|team|database|backend))\b)"
_NO_TRADE = any_of("terrible, awful, bad, poor, good, great, decent, keen, amateur, hobby, home, aspiring, former")
_SUBJECT = r"(?:\b(?:i|we)|^i\b.* and)(?:'m|'re|'ve| am| are| have)? "
_I = rf"(?:^|{_SUBJECT})(?:(?:just|now|recently|finally|currently|still|also) )?"
_TRADES = any_of(
    r"nurse, teacher, doctor, lawyer, engineer, developer, programmer, designer, accountant, manager, scientist, chef",
    r"analyst, architect, consultant, pharmacist, dentist, electrician, plumber, journalist, professor, librarian",
    r"infirmi\w+, professeure?, médecin, avocate?, ingénieure?, développeu\w+, comptable, lehrer(?:in)?, arzt, ärztin",
    r"ingenieur(?:in)?, entwickler(?:in)?, enfermer[oa], profesora?, médic[oa], abogad[oa], ingenier[oa]",
)
_ONE_AT_A_TIME = {
    "home": rf"{_I}(?:(?:live|living|based|reside|settled) in|(?:moved|relocated)(?: back| from [\w ]+?)? to) {_PLACE}"
    rf"|\b(?:j'habite|je vis|nous (?:habitons|vivons)|on habite|(?:ai|avons|a|de) [de][ém]+[mé]*nag(?:é|er))"
    rf"(?: maintenant| désormais)? (?:à|au|aux|en) {_PLACE}|\bj'habite (?-i:[A-ZÉ])"
    rf"|^(?:ich|wir) (?:jetzt )?in {_PLACE}.* (?:wohnen?|leben?)\W*$"
    rf"|\b(?:ich (?:wohne|lebe)|wir (?:wohnen|leben)|(?:wohne|lebe) ich)(?: jetzt| nun| seit \w+(?: \w+)?)? in {_PLACE}"
    rf"|\b(?:bin|sind) (?:\w+ ){{0,4}}nach \w[\w ]* (?:um)?gezogen"
    rf"|\b(?:(?:vivo|vivimos)(?: ahora)? en|(?:me mudé|nos mudamos|(?:he|hemos) mudado|de mudar(?:me)?) a) {_PLACE}",
    "employer": rf"{_I}(?:(?:work|working|started working)(?: as an? [\w ]+?)? (?:at|for) {_NAME}"
    r"|(?:started|got|took|accepted) a (?:new )?job at )|\bje travaille (?:maintenant |désormais )?(?:chez"
    rf"|pour) {_NAME}|\b(?:ich arbeite|arbeite ich) (?:jetzt |nun )?(?:bei|für) {_NAME}"
    rf"|\btrabajo (?:ahora )?(?:para {_NAME}|en (?-i:[A-Z]))",
    "trade": rf"{_I}(?:work|working) as an? |\bi(?:'m| am) (?:now )?an? (?!{_NO_TRADE})(?:\w+ )?{_TRADES}"
    r"|\bje travaille comme (?!une? |ça)"
    rf"|\barbeite (?:ich )?(?:jetzt )?als |\btrabajo (?:como|de) (?!noche|día)|\b(?:je suis|ich bin(?: jetzt)?"
    rf"|soy) {_TRADES}",
    "name": rf"^(?:my name is|je m'appelle|ich hei(?:ß|ss)e|mein name ist|me llamo|mi nombre es) (?:now )?{_NAME}",
    "address as": r"^(?:\w+ ){0,2}(?:call me|appelle-moi|nenn mich|llámame) ",
    "age": r"\bi(?:'m| am|(?: just)? turned) \d\d(?: years old| now|(?=\W*$))|\bj'ai \d\d ans(?! d)"
    r"|\bich bin \d\d(?: jahre alt|\W*$)|\btengo \d\d años(?! de)",
    "diet": r"\b(?:i'm|i am|i went|i became|i've gone|je suis(?: devenue?)?|ich bin|soy)(?: now| an?| jetzt| ahora)* "
    r"(?:v[eé]g[eé]ta[rl]\w+|v[eé]gan\w*|pesc[ae]tari\w+)\b(?!-)",
    "partner": r"\b(?:i'm|i am|i (?:just )?got|je suis|ich bin|estoy|soy)(?: now)? (?:single|married|divorced|engaged"
    r"|widowed|célibataire|mariée?|divorcée?|ledig|verheiratet|geschieden|solter[oa]|casad[oa]|divorciad[oa])\b",
    "car": r"\b(?:i (?:now )?drive an?|my (?:new )?car is an?|je conduis une?|ich fahre (?:jetzt )?einen|conduzco un) "
    rf"(?!(?:lot|bit|mess|peu|poco)\b)(?:\w+ )??{_NAME}",
}
_ONE_OF = any_of(
    r"favou?rite [\w ]{2,30}?(?= is), (?:phone|mobile|cell) number, (?:work |home |e-?mail )?address, e-?mail",
    r"birthday, boss, manager, dentist, doctor, gp, landlord, accountant, bank, employer, job, salary, rent, budget",
    r"time ?zone, (?:shoe|shirt) size, weight, phone, laptop, (?:main )?editor, \w+ préférée?",
    r"numéro(?: de téléphone)?, adresse, dentiste, médecin, banque, patron, loyer, lieblings\w+",
    r"(?:telefon|handy)nummer, zahnarzt, chef, miete, \w+ (?:favorit|preferid)[oa], teléfono, dirección, dentista",
    r"jef[ea], banco, alquiler",
)
_ATTRIBUTE = re.compile(
    rf"^(?:my|mon|ma|meine?|mi) (?:new |current |nouve\w+ |neue[rs]? |nuev[oa] )?({_ONE_OF}) (?:is|est|ist|lautet"
    rf"|es) (.+)",
    re.I,
)
_LIKES = re.compile(
    r"^(?:\w+ )?(?:i|je|j'|ich)? ?(?:(?:really|now|do not|don't|no longer|ne|n'|no|ya no) ?)*"
    r"(?:like|love|enjoy|adore|(?P<not>hate|dislike|can't stand|déteste|hasse|odio|detesto)|aime|mag|liebe"
    r"|me gustan?|me encantan?) (?P<what>.+)",
    re.I,
)
_COUNTS = re.compile(
    r"(?:(?:i|we) (?:now )?(?:have|own)|j'ai|nous avons|ich habe|wir haben|tengo|tenemos)(?: maintenant| jetzt)? "
    r"(\d+|one|two|three|four|five|six|deux|trois|quatre|cinq|zwei|drei|vier|fünf|dos|tres|cuatro|cinco) (.+)",
    re.I,
)
_RATHER = re.compile(r"\b(?:prefer|préfère|prefiero) (.+?) (?:to|over|au|à|al|a) (.+)", re.I)
_ENDS = re.compile(
    r"\b(?:i|we)(?:'ve| have)? (?:just |finally )?(?:quit|stopped|gave up|given up|sold|left|switched from) "
    r"(.+?)(?= to | last | in \d| yesterday| \w+ \w+ ago|$)|\bj'ai (?:arrêté|vendu|quitté) (.+)"
    r"|\bich habe (?:mit )?(.+?) (?:aufgehört|verkauft)|\b(?:dejé|he dejado|vendí) (.+)",
    re.I,
)
_NO_LONGER = re.compile(r"\b(?:no longer|any ?more|n[e'] ?\w+ plus|(?:nicht|kein\w*) (?:\w+ )?mehr|ya no)\b", re.I)
_LONG_AGO = re.compile(
    r"\b(?:years ago|when i was|as a (?:kid|child)|il y a \w+ ans|vor \w+ jahren|hace \w+ años)\b", re.I
)
_COMPOUND = re.compile(
    r"(?<!\b[DMS][rst])(?<!\bMrs)[.!?;] \w|(?:,| and| but| et| und| y) (?:i|je|ich|my|am|have|work|live|love|like"
    r"|play|drive|speak|j|travaille"
    r"|habe"
    r"|bin|arbeite|wohne|soy|tengo|trabajo|vivo)\b",
    re.I,
)
_OWN_SUBJECT = re.compile(r"(?:i|we|je|j|ich|wir|my \w+ is)\b|\w+[oy]\b(?<!my)", re.I)
_HAS = re.compile(r"(?:i(?: do not| don't| no longer)? have|i've|j'ai|je n'ai|ich habe|(?:ya )?(?:no )?tengo) ", re.I)
_IS = re.compile(r"(?:i am|i'm|je (?:ne )?suis|ich bin|(?:ya )?(?:no )?soy) ", re.I)
_CLAUSE_END = re.compile(r"[.,;:!?] | (?:and|but|et|mais|und|aber|y|pero) ", re.I)
_MOVED_TO = re.compile(r"\bmoved(?: back| from [\w ]{1,40}?)? to ([A-Z]\w++(?![ -][A-Z])|\w+(?=\W*$))")
BASICS = tuple(_ONE_AT_A_TIME)
"""The topics that say most about a person."""
_SLOTS = {topic: re.compile(pattern, re.I) for topic, pattern in _ONE_AT_A_TIME.items()}


def words_of(text: str) -> tuple[str, ...]:
    """The words that carry the meaning, in order, without case or accents."""
    plain = unicodedata.normalize("NFKD", text.casefold().replace("’", "'"))
    plain = re.sub(r"[\u0300-\u036f]", "", plain).replace("n't", " not")
    # "C++" is not "C", and "vitamin D" is not "vitamin A".
    words = re.findall(r"[\w+#]+", plain)
    return tuple(
        word for at, word in enumerate(words, 1) if not _SMALL.fullmatch(word) or (at == len(words) and len(word) == 1)
    )


def says_all_of(text: str, other: str) -> bool:
    words = set(words_of(other))
    return bool(words) and words <= set(words_of(text))


def restates(text: str, other: str) -> bool:
    """Whether a clause of the text begins with all that the other says. "My sister is vegan" is not "I'm vegan"."""
    words = words_of(other)
    starts = [0, *(found.end() for found in _CLAUSE_END.finditer(text))]
    return bool(words) and any(words_of(text[start:])[: len(words)] == words for start in starts)


def topics_of(text: str) -> list[str]:
    """The things that it settles, of which a person has one at a time."""
    if _is_negative(text) or UNREAL.search(text):
        return []
    topics = [topic for topic, pattern in _SLOTS.items() if pattern.search(text)]
    if "home" in topics and (moved := _MOVED_TO.search(text)) and _is_no_place(moved[1]):
        topics.remove("home")
    attribute = _ATTRIBUTE.match(text)
    # "My dentist is Dr Vale" names one; "my dentist is rude" does not.
    if attribute and re.search(r"favo|préf|prefer|liebling|[@\d]| (?-i:[A-Z])", attribute[0], re.I):
        topics.append(" ".join(words_of(attribute[1])).replace("our", "or"))
    return topics


def repeats(new: str, old: str) -> bool:
    new_words, old_words = words_of(new), words_of(old)
    if not new_words or _has_against_is(new, old):
        return False
    if new_words == old_words:
        return True
    # "I live in Lyon" adds nothing to "I live in Lyon with my wife".
    topics = topics_of(new)
    return bool(topics) and topics == topics_of(old) and new_words == old_words[: len(new_words)]


def supersedes(new: str, old: str) -> bool:
    if _is_history(new):
        return False
    topics = set(topics_of(old))
    # Replacing an episode that says several things would lose the others.
    if len(_COMPOUND.findall(old)) >= max(len(topics), 1):
        return False
    if topics and topics <= set(topics_of(new)):
        return True
    return not _has_against_is(new, old) and (_contradicts(new, old) or (len(topics) < 2 and _ends(new, old)))


def _is_no_place(name: str) -> bool:
    """One moves to a product, a firm or a department too."""
    traits = traits_of(tokens_of(name).keys)[0]
    if max(traits[Trait.EN_PRODUCT], traits[Trait.EN_COMPANY]) > max(traits[Trait.EN_PLACE], 7):
        return True
    return bool(traits[Trait.EN_COMMON] > 9 and max(traits[Trait.EN_PLACE], traits[Trait.DE_PLACE]) < 5)


def _has_against_is(one: str, other: str) -> bool:
    """Only small words tell "I have a doctor" from "I am a doctor"."""
    return any(_HAS.match(first) and _IS.match(second) for first, second in ((one, other), (other, one)))


def _contradicts(new: str, old: str) -> bool:
    if (liked := _LIKES.match(new)) and (before := _LIKES.match(old)):
        turned = (bool(liked["not"]) != _is_negative(new)) != (bool(before["not"]) != _is_negative(old))
        return turned and _stems(liked["what"]) == _stems(before["what"])
    if (counted := _COUNTS.match(new)) and (before := _COUNTS.match(old)):
        return counted[1] != before[1] and _stems(counted[2]) == _stems(before[2])
    if (rather := _RATHER.search(new)) and (before := _RATHER.search(old)):
        return (_stems(rather[1]), _stems(rather[2])) == (_stems(before[2]), _stems(before[1]))
    return _is_negative(new) != _is_negative(old) and _stems(new) == _stems(old)


def _ends(new: str, old: str) -> bool:
    ending = _ENDS.search(new)
    ended = _stems(ending[ending.lastindex or 0] if ending else new if _NO_LONGER.search(new) else "")
    if ending and _LIKES.match(old):
        return False
    if not ended or _is_negative(old) or _ENDS.search(old) or not _OWN_SUBJECT.match(old) or " and " in old:
        return False
    return ended <= _stems(old) and len(_stems(old)) <= len(ended) + 3


def _stems(text: str) -> set[str]:
    return {
        re.sub(r"(?<=...)(?:ing|e[nrs]?|ar|s|o)$", "", word) for word in words_of(text) if not _NEGATION.fullmatch(word)
    }


def _is_negative(text: str) -> bool:
    return any(map(_NEGATION.fullmatch, words_of(text)))


def _is_history(text: str) -> bool:
    years = re.findall(r"\b(?:in|en) ((?:19|20)\d\d)\b", text)
    return bool(_LONG_AGO.search(text)) or any(int(year) < date.today().year - 1 for year in years)
