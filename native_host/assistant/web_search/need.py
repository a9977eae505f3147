"""A free rule for whether a question needs the web, in English, French, German and Spanish."""

import re
import unicodedata

from native_host.assistant.intake import speaks_of_the_page
from native_host.detect.spans import Kind

_LONGEST_READ = 2000
_FOLLOW_UP_WORDS, _SUBJECT_WORDS = 8, 20
_OF_TRADE = frozenset({Kind.COMPANY, Kind.AMOUNT})
_POLITE = (
    r"^\W*(?:(?:please|now|ok|can you|could you|would you|peux.tu|pouvez.vous|bitte|kannst du|por favor|puedes)\W+)*"
)
_FORBIDS = re.compile(
    r"\b(?:(?:don.?t|do not|never|without|no need to) (?:search|googl|look(?:ing)? (?:\w+ )?up|us\w+ the (?:web|inter))"
    r"|no (?:web|internet) ?search|ne (?:re)?cherche[sz]? pas|sans (?:(?:re)?cherche|internet)"
    r"|nicht (?:im \w+ |online )?(?:such|googel)|such\w* nicht|ohne (?:zu suchen|(?:web|internet)?suche|internet)"
    r"|no busques|sin (?:buscar|internet))"
)
_SEARCH_VERB = (
    r"(?:search|look up|google|(?:re)?cherche[rz]?|such(?:e|en sie)?|googel|busca(?:r|me)?|busque)"
    r"(?: (?:the |on the |on |sur (?:le )?|im |en (?:la |el )?)?(?:web|internet|online|netz|red|ligne))?"
)
_ORDER = re.compile(rf"{_POLITE}{_SEARCH_VERB}(?: (?:for|nach))?[ :]+", re.IGNORECASE)
_NAMES_THE_WEB = re.compile(
    r"\b(?:search|look|check|find|(?:re)?cherche|verifie|such|schau|pruf|busca|busque|mira)\w*\b.{0,60}"
    r"\b(?:the (?:web|internet)|online|(?:sur|im|en) (?:le |la )?(?:web|internet|netz|ligne|linea))\b"
    r"|\blook (?:it|this|that) up\b|\bweb ?search\b"
)
_OWN_WORK = re.compile(
    rf"{_POLITE}(?:remember|forget|translate|rewrite|rephrase|proofread|shorten|correct|fix|refactor|calculate"
    r"|(?:write|draft) (?:me )?an? (?:\w+ )?(?:poem|story|haiku|joke|e-?mail|letter|reply|function|script|test)"
    r"|tell me a joke|make (?:it|this|that)|souviens|retiens|oublie|traduis|reformule|corrige|raccourcis|calcule"
    r"|(?:ecris|redige)(?:.moi)? une? (?:poeme|histoire|e-?mail|lettre|reponse|fonction)"
    r"|merke?|vergiss|ubersetze?|korrigiere?|kurze|berechne|formuliere?"
    r"|schreibe? (?:mir )?eine?n? (?:gedicht|geschichte|e-?mail|brief|antwort|funktion)"
    r"|recuerda|olvida|traduce|reescribe|acorta|calcula"
    r"|(?:escribe|redacta)(?:me)? una? (?:poema|cuento|correo|carta|respuesta|funcion))\b"
)
_SMALL_TALK = re.compile(
    r"(?:\W*\b(?:hi|hello|hey|thanks?|you|a lot|ok(?:ay)?|yes|no|great|bye|good (?:morning|evening|night)|how are|today"
    r"|continue|go on|bonjour|salut|merci|beaucoup|oui|non|ca va|hallo|danke|vielen dank|ja|nein|weiter"
    r"|guten (?:morgen|tag|abend)|hola|(?:muchas )?gracias|si|vale|buen[oa]s (?:dias|tardes|noches))\b)*\W*"
)
_SUM = re.compile(
    r"\W*(?:what.?s|what is|combien font|was ist|cuanto es)?[\d\s.,()%=?x]*[-+*/^×÷x][-+*/^×÷\d\s.,()%=?x]*"
)
_PERSONAL = re.compile(r"\b(?:my|our|mon|ma|mes|notre|nos|mein\w*|unser\w*|mis?|nuestr[oa]s?)\b")
_FRESH = re.compile(
    r"\b(?:today|tonight|tomorrow|yesterday|right now|currently|latest|newest|recent(?:ly)?|news|weather|forecast"
    r"|(?:this|last|next) (?:week(?:end)?|month|year|night)|who won|(?:price|cost) of|(?:stock|share) price"
    r"|exchange rate|opening hours|release date|current (?:president|prime minister|ceo|version|price|champion)"
    r"|aujourd.hui|demain|ce soir|actuellement|en ce moment|actualites?|meteo|cette (?:semaine|annee)|qui a gagne"
    r"|dernieres? (?:version|nouvelles)|prix d[eu]s?|taux de change|horaires"
    r"|heute|gestern|aktuell\w*|neueste\w*|derzeit|nachrichten|wetter\w*|diese woche|dieses jahr|gewonnen|was kostet"
    r"|wechselkurs|offnungszeiten"
    r"|hoy|ayer|manana|actualmente|ahora mismo|noticias|pronostico|esta semana|este ano|quien gano|ultima version"
    r"|precio del?|cuanto cuesta|tipo de cambio|horarios?|que tiempo hace|20[2-9]\d)\b"
)
_OF_PEOPLE = re.compile(
    r"(?<!should )(?<!can )\bi\b|\b(?:me|we|us|he|she|his|her|him|je|j|moi|nous|ich|mich|mir|wir|uns|yo|nosotros)\b"
    r"|(?<!what)(?<!who)(?<!it)['’]s\b"
)
_OF_GOODS = re.compile(
    r"\b(?:reviews|review$|prices?|pricing|specs|specifications|vs|versus|alternatives? to|cheap(?:est)?|in stock|buy"
    r"|release date|manual|firmware|warranty|convert|exchange rate|prix|avis sur|acheter|pas cher|comparatif|convertir"
    r"|preise?|was kostet|kaufen|testbericht|umrechnen|precios?|cuanto cuesta|comprar|opiniones)\b"
    r"|\b(?:under|below|less than|up to|around|moins de|unter|bis|menos de|hasta) [$€£¥]? ?\d"
)
_LEANS_BACK = re.compile(
    r"^\W*(?:and|what about|how about|et|und|y)\b"
    r"|\b(?:it|its|he|his|she|her|they|their|them|that one|elles?|ils|ca|cela|er|dort|dazu|davon|ella|ellos|eso|alli)\b"
)


def needs_web(words: str, *, attached: bool) -> bool | None:
    """None where the words do not tell. `attached` says whether the conversation has other material to answer from."""
    words = " ".join(words[:_LONGEST_READ].split())
    folded = _folded(words)
    if _FORBIDS.search(folded):
        return False
    if _NAMES_THE_WEB.search(folded):
        return True
    if _OWN_WORK.match(folded) or _SMALL_TALK.fullmatch(folded) or _SUM.fullmatch(folded) or speaks_of_the_page(words):
        return False
    if attached or _PERSONAL.search(folded):
        # "What is my latest invoice?" and "Search for the total" are about the user's own things.
        return None
    return True if _ORDER.match(folded) or _FRESH.search(folded) else None


def subject_kinds(words: str) -> frozenset[Kind]:
    """The kinds of value that it asks to have looked up. For a person that takes an order, never a guess."""
    folded = _folded(" ".join(words[:_LONGEST_READ].split()))
    if len(folded.split()) > _SUBJECT_WORDS:
        return frozenset()
    order = _ORDER.match(folded)
    if order and (_NAMES_THE_WEB.search(order[0]) or not is_personal(words)):
        return _OF_TRADE | {Kind.PERSON}
    return _OF_TRADE if _OF_GOODS.search(folded.rstrip("?.! ")) and not is_personal(words) else frozenset()


def is_personal(words: str) -> bool:
    """Whether it tells of the user or of someone else, so that a name in it may be beside the point."""
    folded = re.sub(_POLITE, "", _folded(words[:_LONGEST_READ]))
    return bool(_PERSONAL.search(folded) or _OF_PEOPLE.search(folded))


def without_order(words: str) -> str:
    """An engine need not be told to search."""
    return _ORDER.sub("", words)


def is_follow_up(words: str) -> bool:
    """Whether its subject stands in the question before it, as in "And tomorrow?"."""
    return len(words.split()) <= _FOLLOW_UP_WORDS and bool(_LEANS_BACK.search(_folded(words)))


def _folded(words: str) -> str:
    return "".join(each for each in unicodedata.normalize("NFKD", words.lower()) if not unicodedata.combining(each))
