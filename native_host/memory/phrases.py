"""How people speak of themselves in English, French, German and Spanish, and how they only seem to."""

import re

from native_host.memory.prose import any_of


def _anywhere(*lists: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w){any_of(*lists)}", re.I)


FILLER = any_of(
    r"ugh, hmm+, um+, wow, lol, haha, tbh, yep, nope, sorry, heads up, frankly, basically, apparently, bon, bref",
    r"ach, na ja, and, but, also, so, oh, ok, okay, well, hey, hi, hello, yes, yeah, no(?=,), thanks, thank you",
    r"actually, btw, by the way, fyi, anyway, honestly, personally, just so you know",
    r"for (?:context|reference|the record), plus, (?:good|big|great) news, guess what, unfortunately, sadly",
    r"since(?= i\b| my | we\b), because, given(?: that)?, as(?= i\b), considering, note that, et, mais, au fait",
    r"bonjour, salut, merci, d'ailleurs, pour info, alors, moi, comme(?= j), puisque, vu que, en fait, perso, und",
    r"aber, übrigens, hallo, danke, zur info, da(?= ich), weil, y, pero, hola, gracias, por cierto, bueno, además",
    r"ya que, como(?= soy| tengo| vivo| trabajo), porque, pues",
)
"""Words before a statement that add nothing to it."""

_WHEN = any_of(
    r"(?:last|next|this|every|each|most|on|in|since|for|after|as of|back in|from) (?:[\w']+ ){0,4}?[\w']+, yesterday",
    r"(?:\w+ ){1,4}ago, recently, lately, now, nowadays, these days, usually, normally, finally, currently, at \w+",
    r"today, growing up, (?:depuis|en|il y a|chaque|tous les|cette?|le|l'an|l'année|la semaine) (?:\w+ ){0,2}?\w+",
    r"hier, désormais, maintenant, récemment, d'habitude, ayer, ahora, ya, normalmente, por fin, siempre, nunca",
    r"(?:desde|hace|el|la|los|cada|todos los|todas las|est[ae]) (?:\w+ ){0,3}?\w+, también, actualmente, casi nunca",
)
_SPANISH_I = any_of(
    r"yo, soy, somos, estoy, estamos, tengo, vivo, trabajo, estudio, prefiero, odio, detesto, adoro, amo, uso, hablo",
    r"juego, toco, corro, conduzco, manejo, bebo, fumo, tomo, como(?! se| pued| es| hac| func), practico, padezco",
    r"sufro, suelo, llevo, mido, peso, cumplo, escribo, programo, leo, hago, voy, salgo, enseño, entreno, cocino, doy",
    r"colecciono, viajo, duermo, evito, sigo, dirijo, utilizo, nado, soporto, aprendo, cuido, gano, pago, vengo, fui",
    r"acabo de, acabamos de, he \w+[ai]do, hemos, tuve, hice, estuve, (?:a mí )?(?:no )?me (?!pued|podr|ayud|recom)\w+",
    r"nos \w+, \w{3}\w*(?:amos|emos|imos), (?-i:[A-Za-zñ][a-zñ]+[éí])(?<!qué)(?<!sí)(?<!aquí)(?<!café)(?<!ahí)",
)
_GERMAN_VERB_FIRST = r"(?:[\wäöüß.]+ ){1,5}?(?:\w+e|bin|war|mag|kann|muss|zog|\w+en|sind) (?:ich|wir)\b"
SELF = re.compile(
    rf"(?:{_WHEN},? )?(?:(?:i|we|im|ive|je|nous|ich|wir)\b|j'|on (?:a|est|habite|vit|va|vient|s'est)\b"
    r"|been an? |(?:bin|hab|habe|wohne|arbeite) (?!ich|wir)"
    rf"|(?:no |ya no |nunca )?{_SPANISH_I}|(?:my|our|mon|ma|mes|notre|nos|meine?|unsere?|mis?|nuestr[oa]s?) "
    r"|(?:not )?an? (?:\w+ )?fan of |(?:originally from|based in|allergic to) |(?:just |recently |finally )(?:got"
    r"|moved|passed|signed|sold|had a baby|started|bought|adopted|finished|turned"
    r"|quit|joined|graduated)\b)"
    rf"|{_GERMAN_VERB_FIRST}|(?:[\w'-]+ ){{1,4}}(?:is|are|est|ist|es) (?:my|mon|ma|meine?|mi) ",
    re.I,
)
"""The start of a clause whose subject is the speaker or something of theirs."""

ROLE = re.compile(
    r"(?:as an?|being an?|en tant qu[e']|als(?! ich| erstes| nächstes| \w+ bitte)|siendo"
    r"|étant(?! donné)) ?[\w -]{3,40}$",
    re.I,
)
NO_ROLE = _anywhere(
    "result, rule, test, start, list, table, reminder, joke, example, follow-up, bonus, first, beispiel"
)

STANDING = re.compile(
    any_of(
        r"(?:please )?(?:from now on|going forward|in (?:the )?future|always|never(?! mind)|call me(?! an? | back))",
        r"(?:you can|just) call me, désormais, dorénavant, à partir de maintenant, appelle-moi, tutoie-moi",
        r"à l'avenir, (?:antworte|schreib)e? (?:mir )?(?:bitte )?ab (?:jetzt|sofort)",
        r"(?:réponds|écris|utilise|parle)(?:-moi)? toujours, ab (?:jetzt|sofort), in zukunft, nenn mich, duze? mich",
        r"(?:bitte )?(?:antworte|schreib|verwende|benutze|nutze)e? (?:mir )?(?:bitte )?(?:immer|nie), llámame, tutéame",
        r"a partir de ahora, de ahora en adelante, (?:respónde|responde|escribe|usa|hábla)(?:me)? siempre",
    ),
    re.I,
)
"""The start of a wish that holds beyond this message."""

REQUEST = any_of(
    r"what(?:'?s)?, which, how, why, where, when (?:should|is|do|can), who (?:is|should|can), any(?:thing)?, please",
    r"(?:can|could|would|will|should|do|does|did|is|are|am) (?:you|i|we|it|there|that|this|they|he|she)",
    r"give, tell, show, help, suggest, recommend, explain, find, write, make, list, plan, draft, create, keep, use",
    r"que(?= (?:me|dois|puis|faire|pens|cuisin)), qu'est-ce, quel(?:le)?s?, quoi, comment, pourquoi, où, combien",
    r"est-ce, \w+-(?:tu|vous|je|moi), tu (?:as|peux|me|connais), une? (?:idée|conseil), des (?:idées|conseils)",
    r"propose, was, welche[rsmn]?, wie, warum, wo, wohin, worauf, (?:kannst|hast|könntest|kennst) du",
    r"(?:soll|kann|darf) ich, gib, gibt es, hilf, zeig, erkläre?, empfiehl, schlag, schreibe?, bitte, qué",
    r"cuál(?:es)?, cómo, dónde, cuánt\w+, puedes, podrías, dame, dime, ayúdame, recomiénda\w+, sugiére\w+",
    r"explíca\w+, hazme, alguna?, me recomiendas",
)
"""The start of a question or a task."""

_MOODS = any_of(
    r"tired, exhausted, sleepy, hungry, starving, thirsty, bored, busy, confused, lost, stuck, curious, sorry",
    r"frustrated, annoyed, stressed, nervous, excited, glad, sad, angry, ready, back, done, fine, late, sure",
    r"unsure, good(?! at), ok(?:ay)?, happy, sick, cold, hot, worried, upset, surprised, overwhelmed, free, out of",
    r"drunk, about to, away",
)
PASSING = _anywhere(
    r"off to, an? (?:minute|moment|second|sec), gleich, kurz(?= weg| da), tout de suite, un instant, enseguida",
    r"un momento, right now, at the moment, tonight, this (?:morning|afternoon|evening), for now",
    r"in a (?:hurry|rush|minute), atm",
    rf"(?:i'?m|am|are|we're|was) (?:\w+ ){{0,2}}{_MOODS}, headache, a cold, hangover, feel(?:ing)?, here, hurts?",
    r"kidding, just (?:woke|ate|had (?!a baby|twins|surgery)\w+|saw|read|got (?:home|back|up)), joking, this second",
    r"(?:i'?m|am) (?:on|at|in) (?:the|a|my) (?:bus|train|airport|station|shop|store|way|car|office|gym), a (?:break"
    r"|nap)",
    r"going to (?:bed|sleep|eat|try), vais (?:me coucher|dormir|manger|essayer), regarde une?, pause, pausa",
    r"ce (?:soir|matin|midi), fatiguée?, crevée?, épuisée?, faim, soif, pressée?, perdue?(?! \w), désolée?, m'ennuie",
    r"bloquée?, stressée?, mal à la tête, me sens, prête?, en retard, curieu(?:x|se), pas sûre?, rhume, d'accord",
    r"gerade(?! .*(?:gezogen|gekauft|angefangen|bekommen|geheiratet|lern))(?<!lerne gerade), heute (?:abend|morgen)",
    r"müde, hunger, hungrig, durst, verwirrt, gestresst, kopfschmerzen, fühle, erkältet, unsicher, nicht sicher, eilig",
    r"neugierig, fertig, gespannt, ahora mismo, esta (?:noche|tarde|mañana), cansad[oa], hambre, sed, sueño, prisa",
    r"aburr\w+, confundid[oa], perdid[oa](?! \w), siento, me duele, estresad[oa], resfriad[oa], segur[oa], de acuerdo",
)
TODAY = _anywhere("today, tomorrow, aujourd'hui, demain, heute, hoy, for (?:lunch|breakfast|dinner) *$")
MILESTONE = _anywhere(
    r"married, engaged, born, birthday, job, promoted, moved, graduated, adopted, signed, diagnosed, retired, passed",
    r"decided, quit, mariée?s?, anniversaire, déménagé, décidé, geheiratet, geburtstag, \w*gezogen, entschieden",
    r"cumpleaños, casé, mudé, decid\w+, chronic, migraines",
)

UNREAL = _anywhere(
    r"(?:i|we) may, (?:thinking|dreaming) (?:of|about), considering, (?:not|haven't) decided, hésite, überlege",
    r"pensando, if, unless, would(?! (?:rather|prefer|never)), might, could, maybe, perhaps, wish, hope, we'd",
    r"i'd(?! rather| prefer), said, says, told, wrote, asked, claims, thinks, si, peut-être, \w+(?:erais|irais|drais)",
    r"aurais, espère, a dit, dit que, wenn, falls, vielleicht, wäre, hätte, würde, könnte, hoffe, sagte?, gesagt",
    r"quizás?, tal vez, ojalá, fuera, tuviera, espero, dijo, dice",
    r"(?<!una )(?<!la )(?:^\w|(?-i:[a-z]))\w*[aei]ría(?<!ingeniería)(?<!maría)(?<!librería)",
)
"""Suppositions and reported speech."""

_DEVICES = any_of(
    r"screen, computer, pc, laptop, phone(?! number), printer, browser, wi-?fi, router, mouse, keyboard, battery",
    r"server, build, tests?, order, package, account, code, écran, ordinateur, téléphone, imprimante, bildschirm",
    r"rechner, handy, drucker, pantalla, ordenador, computadora, móvil, impresora",
)
_LASTING_WISH = (
    r"(?! (?:to )?(?:become|retire|move|learn (?!how|more|about)|lose|save|run an?|quit|all|always|my answers))"
)
ABOUT_THE_TASK = _anywhere(
    r"(?:take|took|get|got|make|mean) (?:it|that), (?:don't|not) (?:follow|mind|get)\W*$, doubt, bet, promise, insist",
    r"assume, reckon, admit, apologi[sz]e, repeat, give up\W*$, expected, suggest, propose, suspect",
    r"believe (?:that|it|the)",
    rf"^(?:my|our|mon|ma|meine?|mi) (?:\w+ )?{_DEVICES} (?!(?:is|est|ist|es) (?:an?|une?|eine?|una?) "
    rf"|runs? (?-i:[A-Z]))\w+",
    rf"(?:need|want|wanna|wanted|needed)(?! (?:a wheelchair|glasses|insulin)){_LASTING_WISH}, wonder\w*, think",
    r"i thought, guess, mean, meant, see(?! a \w+ist)",
    r"understand, know(?! (?-i:[A-Z])), agree, disagree, suppose, forgot, remember, recall, noticed, tried",
    r"trying, looking (?:for|at|to), searching, asking, appreciate, clicked, typed, pasted, attached, copied, heard",
    r"found(?! out), care(?! for), wait\w*, is down, some (?:data|text|files), \w+ (?:it|that|them)\W*$",
    r"(?:get|got|getting|keep getting) (?:an? |the )?\w* ?(?:errors?|message|e-?mail), keeps?(?= \w+ing)",
    r"can't (?:find|get|figure|open|log|seem|decide|access), (?:have|got) to, must, should, i'll, let, you, your, this",
    r"these(?! days), questions?, (?<!heart )(?<!back )(?<!health )problems?, (?<!health )issues?, errors?, bugs?",
    r"idea, trouble",
    r"(?<!of )(?:my|the|some) (?:code|script|function|query|page|command|button|link|output|program|app|site|list)",
    r"getting an?, happen(?:s|ed), nothing, when i (?:open|run|click|try|press), already (?:did|checked), misread",
    r"(?:a|an|the|my) (?:meeting|call|deadline|typo), in (?:\w+ ){1,2}minutes?, brb, previous, earlier, above",
    r"below, podemos, hablemos, empecemos, hagamos, sigamos, veamos, désolé, résumé, réunion, besprechung, reunión",
    r"file, crash\w*, broken?, won't, (?:not|isn't|doesn't|stopped) work(?:ing)?(?! (?:on|at|for|as|\w+days))",
    r"fails?, slow, frozen, my (?:bad|point), mistake, answer(?! in)",
    r"(?:like|love|hate|did|do|got|get|have) (?:it|that|them), (?:veux|voulais|souhaite)(?! (?:devenir|apprendre))",
    r"besoin, cherche, me demande, pense, crois, comprends, sais, essaie, essayé, dois, n'arrive, vois, remercie",
    r"oublié, tu, te, toi, vous, ton, votre, ceci, cela, ça, cet, problème, erreur, doute, souci, fichier",
    r"marche (?:pas|plus), fonctionne, plante, panne, brauche, möchte, ich will, einen text, schaue? mal, suche",
    r"frage, denke, glaube, verstehe, weiß nicht, versuch\w+, muss, sehe, vergessen, \w+st du, dir, dich, dein\w*",
    r"dies(?:e[rn]?)?, fehler\w*, datei, funktioniert, kaputt, startet, ahnung, necesit\w+",
    r"quiero(?! (?:ser|aprender)), quisiera, busco, buscando, pregunt\w+, creo, pienso, entiendo, sé, intent\w+",
    r"tengo que, veo, olvidé, tus?, esto, eso, duda, problema, archivo, funciona, enciende, código",
    r"me (?:sale|parece|refiero|da(?! miedo)), verstanden, compris, entendido",
    r"(?:me (?:encanta|gusta)|j'adore|j'aime)(?=,|\W*$)",
)
"""Wants, doubts and troubles, which belong to the task at hand."""
OF_TIME = re.compile(
    r"\b(?:this|dieses|diese[nr]?|cet) (?:year|month|week|spring|summer|autumn|fall|winter|jahr|sommer|woche|été)\b",
    re.I,
)

IN_PROGRESS = re.compile(
    r"\b(?:i'?m|i am|we're|we are|i was) (?:just |currently |still |now |also )?(?!"
    + any_of(
        r"learning, training, moving, studying, working, expecting, planning, getting, saving, building, living, doing",
        r"taking, starting, teaching, raising, recovering, renovating, retiring, switching, going, running, staying",
        r"writing (?:a|my) (?:\w+ )?(?:novel|book|thesis|dissertation), preparing, leaving, quitting, dating, turning",
        r"travell?ing, flying, cutting, giving up, breastfeeding, buying, renting, majoring, avoiding, caring",
        r"becoming",
    )
    + r")\w+ing\b|\bje suis en train\b"
    r"|\bestoy (?!aprendiendo|estudiando|entrenando|trabajando|viviendo|ahorrando|preparando|esperando un)\w+ndo\b",
    re.I,
)
"""What someone is doing just now, as against a project of months."""

STYLE = _anywhere(
    r"tone, style, spelling, wording, (?:in)?formal, casual, concise, brief, wordy, jargon, (?:passive|active) voice",
    r"sentences, paragraphs, bullet\w*, commas?, (?:em.)?dash(?:es)?, semicolons?, emojis?, exclamation, contractions",
    r"(?:british|american|plain|uk|us) english, sign.?offs?, adverbs, capital letters, orthographe, ton, phrases",
    r"tutoiement, vouvoiement, soutenu, concis, écriture, (?:schreib)?stil, sätzen?, rechtschreibung, förmlich\w*",
    r"duzen, siezen, gendern, formell\w*, tono, estilo, frases, oraciones, ortografía, tuteo, conciso",
)
PREFERS = _anywhere(
    r"prefer, like, dislike, hate, avoid, always, never, from now on, rather, my (?:\w+ )?(?:style|tone), préfère",
    r"aime, déteste, évite, toujours, jamais, désormais, bevorzuge, mag, lieber, hasse, vermeide, immer, nie, ab jetzt",
    r"prefiero, gustan?, odio, evito, siempre, nunca, a partir de ahora",
)
