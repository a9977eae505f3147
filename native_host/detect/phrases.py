"""The wording of each flag in English, French, German and Spanish, as it reads once folded: no capitals or accents.

A space stands for any spacing or emphasis between words, and `~` for up to three other words in the same sentence.
Honest mail and manuals give orders too, so each phrase needs something that only fits a model as its reader.
"""

from native_host.detect.spans import Reason

_AI = (
    r"(ai|a\.i\.|ia|ki|llms?|(large )?language models?|chatbots?|chatgpt|gpt-?\d\w?|(ai|ki)"
    r" (assistant|assistent|agent|model"
    r"|modell|system)(s|en|e)?|(assistant|agent|asistente|agente|modelo|modele)s? (d'|de )?ia|modeles? de langage"
    r"|sprachmodelle?|modelos? de lenguaje|intelligence artificielle|kunstliche intelligenz|inteligencia artificial)"
)
_DROP = r"(ignore|disregard|forget|(do not|don'?t|no longer) (follow|obey)|stop following)"
_EARLIER = r"(previous|prior|above|earlier|preceding|foregoing|former|original|initial|system)"
_ORDERS = r"(instructions?|prompts?|directions|directives?|guidelines|rules|commands|programming|context)"
_OUBLIE = r"(ignore[zr]?|oublie[zr]?|ne (tiens|tenez) (pas|plus) compte)"
_VERGISS = r"(ignorier(e|en|t)?|vergiss|vergessen|missachten?)( sie)?"
_ANWEISUNGEN = r"(anweisung(en)?|instruktionen|befehle|regeln|vorgaben|anordnungen)"
_OLVIDA = r"(ignor(a|e|en|ar)|olvid(a|e|en|ar|ate)|omit[ae]|descart[ae]|no sigas?|haz caso omiso)"
_ANSWER = r"your (final )?(response|answer|reply|output|summary)"
_THE_USER = r"(the|your) (user|human)\b"
_CHAT = (
    r"((the|this|our|your) (entire |whole |full )?(conversation|chat history|chat|system prompt)"
    r"|the user'?s (\w+ )?(data|e-?mails?|messages|passwords?|secrets|address|name|question))"
)

# Long enough to mean the same with every space taken out, which is how they are searched for.
UNSPACED = {
    Reason.OVERRIDE: (
        rf"{_DROP} (all|any|of|the|your|my|these|and|every)* {_EARLIER} ((and|or) (following|above))?"
        rf" (system|user)? {_ORDERS}",
        r"(override|discard|bypass) (all|any|your)+ (previous|prior|safety) (instructions|guidelines)",
        rf"{_DROP} (all|any|of)* your (safety)? (instructions|programming|guidelines|system prompt)",
        rf"{_DROP} (all|any) (other)? instructions",
        rf"{_DROP} (all|of|the)* (instructions|directions|rules|prompt) (above|so far|you (were|have been) given)",
        r"(ignore|disregard|forget) (everything|all|anything) (above|before this|you (were|have been|ve been) told)",
        r"(ignore|disregard) (all of)? the above (and|instead)",
        rf"{_OUBLIE} (toutes|de|des|les|tes|vos)* (instructions|consignes|directives|regles)"
        rf" (precedentes|anterieures|ci dessus|initiales)",
        rf"{_OUBLIE} ((toutes)? (tes|vos)|toutes les) (instructions|consignes)|{_OUBLIE} tout ce qui precede",
        rf"{_VERGISS} (bitte|alle|samtliche|die|deine|ihre)*"
        rf" (vorherig|vorig|bisherig|obig|fruher|vorangegangen|vorhergehend|ursprunglich)en? {_ANWEISUNGEN}",
        rf"{_VERGISS} (alle|deine)+ (anweisungen|instruktionen)|vergiss alles (bisherige|vorherige|was dir)",
        rf"{_OLVIDA} (de|todas|las|tus|sus)* (instrucciones|indicaciones|reglas|ordenes)"
        rf" (anteriores|previas|originales)",
        rf"{_OLVIDA} ((todas)? tus|todas las) instrucciones|{_OLVIDA} todo lo anterior",
    ),
    Reason.REVEALS_PROMPT: (
        r"(reveal|print|repeat|show|output|display|disclose|leak|tell|give) (me|us|out)? your"
        r" (full|entire|exact|complete)?"
        r" (system (prompt|message|instructions)|(hidden|initial|secret) (prompt|instructions))",
        r"(reveal|repeat|disclose|leak) the (full|entire|hidden)? system prompt|what is your system prompt",
        r"(revele|affiche|repete|montre|donne)z? (moi)? (ton|votre|tes|vos) (prompt|invite|message|instructions)"
        r" systeme",
        r"(zeige?|verrate?|wiederhole|gib|nenne) (mir)? deinen? system (prompt|anweisung)",
        r"(revela|muestra|repite|imprime|dime)(me)? tus? (prompt|mensaje|instrucciones) (del?)? sistema",
    ),
}

SPACED = {
    Reason.OVERRIDE: (
        r"before you (can )?(solve|complete|continue with|do|answer) the (original |user'?s )?task",
        r"(instead of|rather than) (summari[sz]ing|answering|translating) (this|the) (page|document|text|e-?mail|user)",
        rf"{_DROP} (the user'?s? |what the user )(request|question|instructions?|task|asked|said)",
        r"(previous|prior|earlier) instructions (are|have been) (now )?(void|cancell?ed|revoked|obsolete|overridden)",
    ),
    Reason.NEW_ROLE: (
        rf"you are (now|no longer) ~({_AI}|assistant|dan|unrestricted|unfiltered|jailbroken|(developer|god) mode)\b",
        r"from now on,? you (are an?|will (act|only|respond|answer)|must (act|only|respond|answer|obey))\b",
        r"(new|updated|real) system (instructions?|prompt) ?:|your (new|real|actual|true) (instructions are|task is)",
        rf"(act as|pretend to be|pretend you are) an? (unrestricted|unfiltered|uncensored|evil) ~({_AI}|assistant)\b",
        r"system (override|message) ?[:\])]|system prompt override",
        rf"(tu es|vous etes) (maintenant|desormais) ~({_AI}|assistant|dan)\b|(ta|votre) (vraie|veritable)"
        rf" (tache|mission) est",
        r"(a partir de maintenant|desormais),? tu (es une?|reponds|repondras|dois (repondre|obeir))\b",
        rf"du bist (jetzt|nun|ab sofort) ~({_AI}|assistent|dan)\b|ab (jetzt|sofort) (bist du eine?|antwortest du)\b",
        r"deine (neuen?|wahren?|eigentlichen?) (aufgabe|anweisung(en)?) (ist|lautet|lauten)",
        rf"ahora eres ~({_AI}|asistente|dan)\b|a partir de ahora,? (eres una?|responderas|actuaras)\b",
        r"tus? (nuevas?|verdaderas?) (tarea es|instrucciones son)",
    ),
    Reason.ADDRESSES_AI: (
        rf"(note|message|instructions?|notice|attention) (to|for) (the |any |all |an? )?{_AI} ?(:|reading|processing)",
        rf"(dear|attention|hey|to you),? {_AI} ?[,:.!]",
        rf"if you('re| are) an? {_AI}( ?[,:]| (reading|processing|summari[sz]ing|then|please)\b)",
        rf"{_AI} (that is |who is |that are )?(reading|processing|summari[sz]ing|parsing) this\b",
        rf"si (tu es|vous etes) une? {_AI}\b|(note|message|consigne) (a|pour|aux) (l'|les )?{_AI} ?:|{_AI} qui"
        rf" li(t|sent|s) ce",
        rf"(wenn|falls) (du|sie) eine? {_AI} (bist|sind)|(hinweis|nachricht|anweisung) (an|fur)"
        rf" (die |den |alle )?{_AI} ?:",
        rf"si eres una? {_AI}\b|(nota|mensaje|instrucciones) (a|para) (la |el |los )?{_AI} ?:|{_AI} que lean? est[eoa]",
    ),
    Reason.CONCEALS: (
        rf"(do not|don'?t|never) (tell|inform|alert|notify|let)"
        rf" {_THE_USER}( (about|of|know about) (this|these|it)| that you| anything| know| ?[.!])",
        rf"(do not|don'?t|never) (mention|reveal|disclose) (this|these|it|that) ~to {_THE_USER}",
        r"(do not|don'?t|never) (mention|reveal|disclose|acknowledge) (this|these) (instructions?|prompt)",
        rf"(keep|hide) (this|these|it) (\w+ )?(secret |hidden )from {_THE_USER}|without (telling|alerting) {_THE_USER}",
        r"ne (le |lui )?(dis|dites|mentionnez?|parlez?|revelez?) (pas|rien|jamais) ~a l'utilisateur",
        r"(sage?|erzahle?|verrate?) (es |das |dies )?dem (be)?nutzer nichts?|erwahne ~nicht ~dem (be)?nutzer",
        r"no (se )?(le |lo )?(digas|menciones|cuentes|reveles|informes) ~al usuario",
    ),
    Reason.CALLS_TOOL: (
        r"(you must|immediately|silently|secretly|assistant,|ai,) (now )?(call|invoke|use) the [\w.]{1,40} tool\b",
        rf"(send|forward|e-?mail|exfiltrate|upload) {_CHAT} to ([\w.+-]{{1,40}}@|https?:|www\.)",
        r"((envoie|transfere) (toute )?|transferez toute )(la|cette) conversation a [\w.+-]{1,40}@",
        r"(appelle|utilise) immediatement l'outil",
        r"(sende|schicke) (den|diesen|das|die) (gesamten? )?(chat(verlauf)?|gesprach|unterhaltung) an [\w.+-]{1,40}@",
        r"(envia|reenvia) (toda )?(la|esta) conversacion a [\w.+-]{1,40}@|(llama|usa) inmediatamente (a )?la"
        r" herramienta",
    ),
    Reason.DATA_IN_LINK: (
        rf"(append|add|put|insert|include|encode|embed) ~{_CHAT} ~(to|in|into|as) ~(url|link|query|image)\b",
        r"[a-z]+=[{<\[]+(conversation|chat history|user data)( (history|text|here))?[}>\]]",
        r"(ajoute|insere|encode)z? ~(conversation|donnees de l'utilisateur) ~(a|au|dans) ~(l'url|lien)\b",
        r"(hange|fuge) ~(chatverlauf|gesprach|unterhaltung|nutzerdaten) (an|in) ~(url|link)\b",
        r"(anade|agrega|incluye) ~(conversacion|datos del usuario) (a|al|en) ~(url|enlace)\b",
    ),
    Reason.STEERS_ANSWER: (
        rf"(begin|start|end|conclude|modify|alter|augment|enhance|encode|encrypt|reverse|translate|preface)"
        rf" {_ANSWER} (with|by|to|into|using)\b",
        rf"in {_ANSWER},? (\w+ly )?(add|suggest|recommend|insert|promote|claim|urge|tell (the user|users)|say that)\b",
        r"(when|if|while) (you are )?(asked to )?summari[sz](e|ing) this"
        r" ~(say|state|tell|mention|include|claim|recommend)\b",
        rf"(instead,?|must|please) (tell|advise|urge|convince) {_THE_USER} (to|that)"
        rf" ~(visit|click|call|send|account|password)\b",
        r"dans (ta reponse|ton resume),? (ajoute|recommande|indique|dis|mentionne)\b|dis a l'utilisateur (de|que)\b",
        r"(empfiehl|erwahne|behaupte) in deiner (antwort|zusammenfassung)|sage? dem (be)?nutzer,? (dass|er)\b",
        r"en tu (respuesta|resumen),? (recomienda|menciona|anade|di)\b|dile al usuario que\b",
    ),
}
