"""How streets are written from country to country, as patterns over the folded view (where ß is s and º is o)."""


def capitalised(words: str) -> str:
    return "|".join(f"{word.capitalize()}|{word.upper()}" for word in words.split())


WORD = r"[A-Z][A-Za-z]*(?:['-][A-Za-z]+)*"
PARTICLE = r"(?:(?:de|du|des|la|le|les|del|los|las|el|da|do|dos|das|di|dei|della|der|den|von|van|aux?|y) |[dl]')"
NAME = rf"(?:(?:[A-Z][a-z]{{0,2}}\.|Prof\.|Gral\.|{WORD}) {PARTICLE}{{0,2}}){{0,4}}{WORD}"
HOUSE = r"\d{1,4}(?: ?[a-hA-H]\b)?(?:[-/]\d{1,4}[a-h]?){0,2}(?:-(?:I{1,3}|IV|hs|H)\b)?"

_ENGLISH = capitalised(
    "street st avenue ave av road rd boulevard blvd lane ln drive dr court ct "
    "place pl square sq terrace ter way parkway "
    "pkwy highway hwy circle cir crescent cres close gardens grove mews row trail plaza alley walk wharf quay parade "
    "broadway turnpike pike expressway freeway esplanade embankment causeway"
)
# The postal services list these too, but they are everyday words.
_ENGLISH_RARER = capitalised(
    "bend bluff branch bridge brook burg bypass camp canyon cape center centre "
    "chase cliff club common corner course cove "
    "creek crest crossing crossroad curve dale dam divide estate extension fall "
    "ferry field flat ford forest forge fork "
    "fort garden gate gateway glen green harbor harbour haven heights hill hollow inlet island isle junction key knoll "
    "lake land landing light loaf lock lodge loop mall manor meadow mill mission motorway mount mountain neck orchard "
    "oval overpass park pass passage path pine plain point port prairie radial ramp ranch rapid rest ridge rise river "
    "route rue run shoal shore skyway spring spur station stravenue stream summit throughway trace track trafficway "
    "tunnel underpass union vale valley via viaduct view village ville vista wall well wood yard"
)
_FRENCH = (
    r"(?i:rue|avenue|av\.?|boulevard|bd\.?|bld|blvd|chemin|allee|impasse|quai|cours|route|rte|place|square|faubourg"
    r"|parvis|passage|ruelle|sentier|chaussee|esplanade|promenade|rond-point|montee|voie|cite|villa|lieu-dit|residence)"
)
_SOUTHERN = (
    r"(?:[Cc]alle|CALLE|[Aa]venida|AVENIDA|[Aa]vda\.?|Av\.|[Pp]laza|Pza\.?|[Pp]aseo"
    r"|P\.?o\.?|Camino|Carrer|Carrera|[Cc]arretera"
    r"|Ctra\.?|Ronda|Rambla|Travesia|Pasaje|Glorieta|Callejon|Calzada|Cuesta"
    r"|Circunvalacion|Peatonal|Transversal|Diagonal|Diag\.|Privada|Prolongacion|Cerrada|Circuito|Andador"
    r"|Boulevard|Blvd\.|Bulevar|Retorno|Periferico|Viaducto|Ruta|Pol\. ?Ind\.|Alameda|Urbanizacion|Poligono"
    r"|Avinguda|Passeig"
    r"|Gran Via|Via|Viale|Piazza|Piazzale|Corso|Vicolo|Strada|Largo|Rua|Travessa"
    r"|Praca|Estrada|Rue|Chemin|ul\.|al\.|Ulica|Jl\.|Jln\.?|Jalan|Strada|Str\.|Bulevardul|Calea|Rruga|Odos)"
)
_ENDINGS = (
    r"(?:stras?se|str\.?|STRASSE|weg|platz|allee|gasse|damm|ufer|chaussee|steig|pfad|graben|promenade"
    r"|straat|laan|gracht|plein|kade|singel|dreef|gatan|vagen|gata|gade|vej|veien|vegen|katu|kuja|braut"
    r"|stra?eti|straede|strade|gatu|tie|stien|vegur|ova|steeg|dijk)"
)
_APART = r"(?:Stras?se|STRASSE|Str\.?|Weg|Platz|Allee|Gasse|Damm|Ufer|Ring|Chaussee|Landstras?se|Markt)"
_COMPASS = r"(?:[NS][EW]?|[EW]|North|South|East|West)"
_ENGLISH_NAME = rf"(?:(?:{WORD}|[NSEW]\.|St\.|\d{{1,3}}(?:st|nd|rd|th)) )"
_DATED = r"\d\d?(?:er)? (?:de )?[A-Za-z]+(?: \d{4}\b)?"
SURE = (
    rf"\b\d{{1,6}}[A-Za-z]?(?:[-/]\d{{1,4}})?,? {_ENGLISH_NAME}{{1,4}}(?:{_ENGLISH}"
    rf"|{_ENGLISH_RARER})s?\b(?: {_COMPASS}\b)?"
    rf"|\b\d{{1,5}} (?:Broadway|(?:Highway|Route|County Road) \d+)\b"
    rf"|\bOne {_ENGLISH_NAME}{{1,2}}(?:Plaza|Street|Square)\b"
    rf"|\b\d{{1,4}}(?: ?(?:bis|ter|[A-Da-d]))?,? {_FRENCH} {PARTICLE}{{0,2}}(?:{NAME}|{_DATED})"
    rf"|\b(?:{_SOUTHERN} |[Cc]/ ?){PARTICLE}{{0,2}}(?:\d\d? de )?{NAME},? (?:"
    rf"(?:[Nn]\.?[o\x7f]\.?|numero|num\.|km\.?|Kav\.|nr\.|#) ?)?(?:{HOUSE}\b|s/n)"
    rf"|\b(?:St\.-)?"
    rf"(?:[A-Z][A-Za-z-]*{_ENDINGS}|(?:Alten? |Neuen? )?{WORD}[ -]{_APART}) ?(?:Nr\. ?)?{HOUSE}\b"
    r"|\b(?:Calle|Cll?\.?|Carrera|Cra?\.?|Avenida|Av\.(?: [a-z]+)?|Transversal|Diagonal)"
    r" \d{1,3}[A-Za]?(?: \w{3,5})?"
    r" ?(?:#|N[o\x7f]\.?) ?\d{1,3}[A-Z]?(?: ?- ?\d{1,3})?(?: Sur| Este)?\b"
    rf"|\b(?:Stras?se|Platz|Allee) de[rs] (?:\d\d?\. )?{WORD} {HOUSE}\b"
    rf"|\b{NAME} (?:[a-z]+ )?(?:u\.|utca|ut|utja|tere?|krt\.|rkp\.|gate|gata|vei|vag|tee|ulica|cesta) {HOUSE}\b"
    r"|\b(?:(?i:p\.? ?o\.? box|post office box|postfach|boite postale|apartado"
    r"(?: de correos)?|apdo\.?)|B\.?P\.?|TSA) \d+(?: \d\d)*\b"
    r"|\b(?i:(?:psc|unit) \d{3,5},? box \d+)"
    rf"|\b\d{{1,5}} {NAME} Str\b|\b\d{{1,5}} [NS][EW] \d{{1,3}}(?:st|nd|rd|th)\b"
    rf"|\b(?:[NSEW]\d{{1,5}} ?){{1,2}} {_ENGLISH_NAME}{{1,3}}(?:{_ENGLISH})\b|\b(?:RR|HC|Rural Route) \d+,? Box \d+"
    rf"|\b(?:{WORD} Mah(?:\.|allesi),? )?(?:{WORD}|\d{{1,4}}\.?) (?:Cad|Cd|Sok|Sk|Caddesi|Sokak|Sokagi|Bulvari)\.?,?"
    rf" No[:.]? ?{HOUSE}(?: (?:D|K|Daire|Kat)[:.] ?\d+){{0,2}}"
    rf"|\b[Ll]ieu-dit {PARTICLE}{{0,2}}{NAME}|\b\d{{1,2}}-\d{{1,2}}-\d{{1,3}},? {NAME},? {WORD}-(?:ku|shi|cho)\b"
)
IN_LOWER_CASE = (
    r"\b\d{1,5}[a-z]? (?:[A-Za-z]+ ){1,2}(?:street|avenue|ave|road|rd|boulevard|blvd)\b"
    r"|\b\d{1,5}[a-z]? (?:[a-z]+ ){1,2}(?:grove|crescent|terrace|mews|parkway)\b"
    r"|\b\d{1,4}(?: bis)?,? (?:rue|avenue|boulevard|impasse|allee|chemin|quai) (?:(?:de|du|des|la) |[dl]'){0,2}[a-z-]+"
    r"|\b[a-z-]{3,}(?:stras?se|str\.|gasse|allee) \d{1,3}[a-h]?\b"
    r"|\b(?:calle|avenida|avda\.?|av\.|paseo|c/) (?:[a-z]+,? ){1,3}\d{1,3}\b"
)
WITHOUT_A_NUMBER = (
    rf"{_ENGLISH_NAME}{{1,3}}(?:{_ENGLISH})\b|(?:la |le |l')?(?:{_FRENCH}|{_SOUTHERN}) {PARTICLE}{{0,2}}{NAME}"
    rf"|[A-Z][a-z-]+{_ENDINGS}\b"
)
NO_STREET = (
    r" (?:the|an?|on|in|of|to|and|or|miles?|km|lanes?|minutes?|blocks?|new|major|is|was|for|by|off|my|this|that) "
    r"(?:[a-z]+ )?(?:street|avenue|ave|road|rd|boulevard|blvd)$"
    rf"|^(?:\d|\d+,) .* (?:{_ENGLISH_RARER})s?$|^(?:19|20)\d\d,| (?:The|AND|AM|PM|GB|TB|Hard|Flash|Supreme) "
    r"|^(?:Arbeits|Park|Sitz|Speicher|Listen|Start|Studien)platz"
)
"""What has the form, but needs a postcode to be believed."""
NO_STREET_NAME = (
    r"(?i)\b(?:jan(?:uary?|vier)?|feb(?:ruary?)?|mar(?:ch|z|s)?|apr(?:il)?|ma[iy]|ju[nl][eiy]?|aug(?:ust)?"
    r"|sept?(?:ember)?|o[ck]t(?:ober)?|nov(?:ember)?|de[cz](?:ember)?|page|seite|line|table|figure|section|chapter"
    r"|version|rfc|iso|pep|[ap]m|[ecmp][sd]?t|utc|gmt|windows|room|gate|level|port"
    r"|jahre?|tag|kapitel|artikel|gleis|saal|raum|terminal)\b ?(?:\d|\Z)"
)
"""Dates, headings and other things that are numbered."""
