"""The signs that a clause about oneself will still matter in a later conversation. Without one, it is not kept."""

import re

from native_host.memory.prose import any_of

_BEING = any_of(
    r"i'?m, am, we're, we are, i was, (?:i|we)(?:'ve| have)(?! been \w+ing)(?! \w+ed\b)",
    r"(?:i|we) (?:do not|don't) have, suis, sommes, j'ai (?:une?|des|deux|trois|quatre|\d+|peur|horreur|d[ue])",
    r"n'ai (?:pas|plus) de, avons, on a, bin, sind, (?:ich habe?|wir haben|habe? ich|haben wir), soy, somos, estoy",
    r"estamos, tengo, tenemos",
)
_LIKING = any_of(
    r"like, love, enjoy, adore, prefer\w*, rather, hate, dislike, stand, avoid, fan, into, favou?rite, support",
    r"believe, aime, aimons, adorons, préf[èé]r\w+, déteste, évite, supporte, mag, mögen, liebe[nr]?, liebsten",
    r"lieblings\w+, hasse, bevorzuge, vertrage, gerne?, interessiere, gustan?, encantan?, apasiona, interesan?",
    r"prefiero, odio, detesto, adoro, amo, soporto, evito, favorit[oa]s?, miedo",
)
_LIVING = any_of(
    r"liv(?:e|ed|ing), work(?:ed|ing)?, stud(?:y|ied|ying), teach\w*, learn\w*, train(?:ing)?(?= for), speak, own",
    r"rent, drive, ride, commute, cycle, bike, run, swim, climb, hike, play\w*, sing, paint, cook, bake, knit",
    r"garden, collect, eat, drink, smoke, take, taking, wear, use, write, read, watch, listen, code, program",
    r"practi[cs]e, follow, keep, volunteer, manage, lead, coach, earn, make, pay, weigh, suffer, struggle, sleep",
    r"wake, go, do, travel\w*, attend, come from, grew up, know, belong, identify, speciali[sz]e, care for",
    r"look after, raise, meditate, fast, vote, see, habit\w+, vis, vivons, vit, travaill\w+, étudie, enseigne",
    r"apprends, parle, possède, conduis, roule, cours, nage, joue, chante, cuisine, mange\w*, bois, fume, prends",
    r"porte, utilise, écris, lis, écoute, pratique, fais, dirige, gagne, souffre, dors, vais, viens d[eu']\w*",
    r"appelle, mesure, pèse, wohne?n?, leben?, arbeiten?, studiere, lerne, unterrichte, spreche, besitze, fahren?",
    r"laufe, jogge, schwimme, spielen?, singe, koche, essen?, trinke, rauche, nehme, trage, (?:be)?nutze, verwende",
    r"schreibe, lese, höre, mache, leite, verdiene, leide, schlafe, gehe, komme aus, heiße, heisse, sammle, ernähre",
    r"programmiere, wiege, trainiere, vivo, vivimos, trabajo, estudio, enseño, aprendo, hablo, conduzco, manejo",
    r"corro, nado, juego, toco, canto, cocino, como, bebo, fumo, tomo, uso, utilizo, escribo, leo, escucho",
    r"practico, hago, dirijo, gano, padezco, sufro, duermo, voy, llamo, mido, peso, suelo, llevo, dedico, entreno",
    r"colecciono, viajo, programo, sigo, cumplo, doy, cuido",
)
_CHANGING = any_of(
    r"mov(?:ed|ing), relocat\w+, bought, sold, adopted, married, engaged, divorced, born, graduated, retired?, quit",
    r"left, started, began, joined, launched, founded, finished, completed, passed, won, lost, signed, booked",
    r"accepted, became, decided, chose, chosen, picked, settled, switched, stopped, gave up, given up, plan, intend",
    r"want, turned, hired, promoted, diagnosed, broke, injured, visited, went, met, published, enrolled, first, new",
    r"surgery, laid off, fired, job, degree, baby, licen[cs]e, [de]\w{2,3}ménag\w+, acheté, vendu, adopté",
    r"mariée?s?, née?, obtenu, commencé, réussi, décidé, choisi, arrêté, quitté, démissionné, signé, gagné, perdu",
    r"terminé, visité, compte, prévois, pars, première?, \w*gezogen, ziehen?, gekauft, verkauft, geheiratet",
    r"geboren, bestanden, angefangen, entschieden, beschlossen, plane, aufgehört, gekündigt, fliege, mud\w+",
    r"compr[éa]\w*, vend[íi]\w*, adopt\w+, cas[éa]\w*, nací, aprobé, gradué, empe[cz]\w+, decid\w+, eleg\w+",
    r"dej[éa]\w*, renuncié, firm\w+, gané, perdí, termin[éa]\w*, corrí, acab\w+ de, jubilé, conseguí",
)
_WHEN = any_of(
    r"always, never, usually, every, each, twice, daily, since, years?, months?, weeks?, weekends?, ago, \w+days",
    r"\d+\w*, toujours, jamais, chaque, tous les, depuis, ans?, mois, semaine, immer, nie, jede[nrs]?, seit",
    r"jahr\w*, monat\w*, woche\w*, siempre, nunca, cada, todos los, desde, años?, mes(?:es)?, semanas?",
)
_PEOPLE = any_of(
    r"wife, husband, partner, \w*friend, fiancée?, sons?, daughters?, kids?, child(?:ren)?, twins, m[ou]m, dad",
    r"parents, \w*mother, \w*father, sisters?, brothers?, grand\w+, aunt, uncle, niece, nephew, cousin, family",
    r"boss, dogs?, cats?, puppy, pets?, femme, mari, copine?, copain, compagn\w+, fils, filles?, enfants?, mère",
    r"père, s(?:œ|oe)ur, frère, chien\w*, chat\w*, frau, mann, freund(?:in)?, sohn, tochter, kinder, mutter, vater",
    r"eltern, schwester, bruder, oma, opa, hund, katze, espos[oa], marido, mujer, pareja, novi[oa], hij[oa]s?",
    r"madre, padres?, herman[oa]s?, abuel[oa]s?, perr[oa]s?, gat[oa]s?",
)
_IS = r"^(?:my|our|mon|ma|mes|notre|nos|meine?|unsere?|mis?|nuestr\w+) .*\b(?:is|are|est|sont|ist|sind|heißt|es|son)\b"
_IS_MINE = r"\b(?:is|are|est|ist|es) (?:my|mon|ma|meine?|mi)\b"
_GERMAN = re.compile(r"\b(?:ich|wir|meine?|unsere?)\b", re.I)
_SIGN = re.compile(rf"(?<!\w)(?:{_BEING}|{_LIKING}|{_LIVING}|{_CHANGING}|{_WHEN}|{_PEOPLE})|{_IS}|{_IS_MINE}", re.I)
_HABIT = re.compile(
    r"(?:i|we) (?:(?:do not|don't|no longer|also|only|often|sometimes|mostly|still|\w+ly) )?+"
    r"(?!\w*(?:ed|ght)\b|(?:just|got|was|were|did\w*|had|ran|saw|took|made|put|sent|set|hit|gave|came|ate|can|will"
    r"|won)\b)"
    r"\w+\b(?!')",
    re.I,
)
"""In English, the simple present alone says that something is a habit."""
_NAMES = re.compile(r"\w (?!I\b)[A-Z]")
_POINTS = re.compile(
    r"\b(?:(?:the|that) (?:\w+ )?ones?|the (?:first|second|third|last|other|former|latter) (?:option|version|part|\W*$)"
    r"|(?:is|are)(?:n't| not)? (?:still )?(?:fail|crash|hang|load|leak|freez|act|throw|return|show)ing"
    r"|(?:le|la) (?:deuxième|derni[eè]re?|seconde?)\W*$|(?:das|den|die) (?:erste|zweite|letzte)n?\W*$"
    r"|(?:el|la) (?:primer[oa]|segund[oa]|últim[oa])\W*$)",
    re.I,
)
"""What only this conversation explains: one of its options, or a thing that is acting up."""


def is_lasting(clause: str) -> bool:
    # German capitalises every noun, so there a capital is no sign of a name.
    named = _NAMES.search(clause) and not _GERMAN.search(clause)
    return bool(_SIGN.search(clause) or _HABIT.match(clause) or named) and not _POINTS.search(clause)
