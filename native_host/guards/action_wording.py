"""What a control's name says that it does, in English, French, German, Spanish, Italian, Portuguese and Dutch."""

import re

from native_host.guards.wording import any_phrase, fold

_PAY = any_phrase(
    r"pay|paypal|gpay|buy|purchase|checkout|donate|pre ?order|reorder",
    r"payer|payez|acheter|achetez|commander|commandez|precommander",
    r"(?:be)?zahlen|kaufen|(?:vor)?bestellen|spenden",
    r"pagar|paga|pague|comprar|compra|compre|donar|doar|encomendar",
    r"pagare|acquista(?:re)?|dona",
    r"betalen|betaal|kopen|koop|bestel|afrekenen|doneer|doneren",
)
_PAY_ALONE = r"check out|order|rent|ordina|ordinare|pedir|regler|kasse|kassa"
_AT_ONCE = (
    r"(?:it )?(?:now|today|again|securely|online)|maintenant|jetzt|sofort|ahora|ya|ora|adesso|subito|agora|ja|nu|direct"
    r"|(?:[a-z]{1,3} )?\d+(?: \d+)*(?: (?:[a-z]{3}|euros?|dollars?))?"
)
_MEANS = r"with|by card|via|using|as (?:a )?guest|avec|par carte|mit|con|com|met"
_PAYING_PHRASE = re.compile(
    any_phrase(
        r"(?:place|submit|confirm|complete|finish|finali[sz]e|authori[sz]e|make|send) (?:(?:your|my|the|an?|this) )?"
        r"(?:order|purchase|payment|donation|bid)",
        r"(?:pay|buy|order|purchase|donate|check ?out) (?:it )?now|(?:and|to) pay$|(?:1|one) click (?:buy|order)",
        r"(?:proceed|continue|go) to (?:secure )?(?:check ?out|payment)|(?:secure|guest|express) checkout",
        r"pay (?:(?:your|my|the|this) )?(?:bill|invoice|balance)|(?:start|confirm) (?:\w+ )?subscription",
        r"(?:subscribe|upgrade) (?:now )?for \d+",
        r"(?:passer|valider|confirmer|finaliser|je valide) (?:(?:la|ma|votre|le|mon|l) )?(?:commande|paiement|achat)",
        r"(?:proceder|passer) (?:au paiement|a la caisse)|obligation de paiement|achat immediat|faire un don",
        r"(?:zahlungs|kosten)pflichtig|zur (?:kasse|zahlung)|sofortkauf",
        r"(?:bestellung|kauf|zahlung) (?:abschliessen|aufgeben|absenden|abschicken|bestatigen)",
        r"(?:realizar|tramitar|confirmar|finalizar|completar|hacer|fazer|concluir|efetuar|fechar|enviar)"
        r" (?:(?:el|la|mi|tu|o|a) )?(?:pedido|compra|pago|pagamento|encomenda)|(?:proceder|ir) al pago",
        r"(?:conferma|effettua|completa|invia|concludi|procedi|vai) (?:(?:l|il|all|al|con l|con il) )?"
        r"(?:ordine|acquisto|pagamento)|(?:vai|procedi) alla cassa|ir para (?:o )?pagamento",
        r"(?:bestelling|betaling|aankoop) (?:plaatsen|afronden|bevestigen)|naar de kassa",
        r"(?:plaats|bevestig) (?:(?:je|uw|de) )?(?:bestelling|betaling)",
        # Polish, Czech, the Nordic languages, Turkish, Romanian, Hungarian and Indonesian. Folding drops ł and ø.
        r"kup teraz|(?:kupuje|zamawiam) i p ace|obowiazkiem zap aty|^zap ac(?: teraz)?$|zaplatit|zavazne objednat",
        r"koupit (?:nyni|hned)|kop nu|k b nu|kj p na|^betala(?: nu)?$|^betal(?: n[au])?$|slutfor kop(?:et)?",
        r"(?:fullf r kj p|gennemf r k b)(?:et)?|(?:osta|maksa) (?:nyt|heti)|vahvista tilaus",
        r"satin al$|odeme yap|siparisi (?:tamamla|onayla)|(?:cumpara|plateste) acum|(?:plaseaza|trimite) comanda",
        r"megrendeles elkuldese|fizetes most|(?:beli|bayar) sekarang",
    )
)
_PAYING_COMMAND = re.compile(
    rf"(?:(?:{_AT_ONCE}) )?(?:{_PAY}|{_PAY_ALONE})(?: (?:{_AT_ONCE})){{0,2}}(?: (?:{_MEANS})\b.*| for \d.*)?"
)
_PAYING_WORD = re.compile(_PAY)
# Here the word is a noun, or the control only arranges or explains.
_ABOUT_PAYING = re.compile(
    any_phrase(
        r"(?:(?:sort|sorted|order|filter) by|trier par|ordenar por|ordina per) \w+(?: date)?$|^how to \w+$",
        r"purchase (?:history|date|details)|pay (?:gap|slips?|stubs?|range|scale)",
        r"(?:de|la) compra",
    )
)
_CONSEQUENCE = any_phrase(
    r"send|submit|reply all|forward|publish|post|tweet|share|delete|erase|remove|discard|trash|deactivate|transfer",
    r"wire|withdraw|book|reserve|sign ?up|register|(?:un)?subscribe|upload|download|confirm|authori[sz]e|approve",
    r"(?:create|close|cancel) (?:(?:an?|my|your) )?(?:account|subscription|order|booking)",
    r"envoyer|soumettre|publier|partager|supprimer|effacer|transferer|virement|reserver|s inscrire|s abonner",
    r"televerser|telecharger|confirmer|valider|creer (?:un|mon) compte",
    r"(?:ab)?senden|abschicken|veroffentlichen|posten|teilen|loschen|entfernen|uberweisen|buchen|reservieren",
    r"registrieren|abonnieren|hochladen|herunterladen|bestatigen|kundigen|konto erstellen",
    r"enviar|publicar|compartir|eliminar|borrar|transferir|reservar|registrarse|registrate|suscribirse|subir",
    r"descargar|confirmar|crear (?:una )?cuenta",
    r"invia(?:re)?|pubblica|condividi|elimina|cancella|rimuovi|trasferisci|bonifico|prenota|registrati|iscriviti",
    r"carica|scarica|conferma|crea (?:un )?account",
    r"(?:com)?partilhar|excluir|apagar|remover|cadastr(?:ar|e)|regist(?:r)?ar|inscrever|carregar|baixar|criar conta",
    r"verzend(?:en)?|verstuur|versturen|publiceren|plaatsen|delen|verwijder(?:en)?|wissen|overmaken|overboeken",
    r"boek(?:en)?|reserveren|registreren|inschrijven|uploaden|downloaden|bevestig(?:en)?|account aanmaken",
)
_CONSEQUENT_WORD = re.compile(_CONSEQUENCE)
_CONSEQUENT_COMMAND = re.compile(rf"{_CONSEQUENCE}(?! (?:reviews?|club|office)\b)(?: \w+){{0,3}}|\w+ {_CONSEQUENCE}")
# Alone, these are also the names of folders, so a link needs more words.
_REMOVAL = (
    r"archive|block|ban|unfollow|unfriend|revoke|disconnect|unlink|(?:report )?(?:spam|junk)"
    r"|archiver|bloquer|revoquer|archivar|bloquear|revocar|archivia|blocca|revoca|arquivar|revogar"
    r"|archiveer|blokkeer"
)
_REMOVED = (
    r"(?:this|these|all|selected|ce|cet|cette|tout|este|esta|todo|questo|questa|tutto|deze|dit|alles)(?: \w+){0,2}"
    r"|(?:\w+ )?(?:messages?|e ?mails?|conversations?|chats?|threads?|senders?|users?|contacts?|access|expediteur"
    r"|remitente|mittente|remetente|afzender)"
)
_REMOVING_PHRASE = re.compile(
    rf"(?:{_REMOVAL}|mute) (?:{_REMOVED})|report (?:as )?(?:spam|junk|phishing|abuse)"
    r"|(?:mark|flag) (?:\w+ ){0,2}as (?:spam|junk|phishing)"
    r"|move (?:\w+ ){0,2}to (?:the )?(?:trash|bin|spam|junk|archive)"
    r"|empty (?:the )?(?:bin|spam|junk|folder)|clear (?:\w+ )?history|leave (?:\w+ )?(?:group|channel|team|workspace)"
    r"|(?:mettre|placer|deplacer|vider) (?:\w+ )?la corbeille|(?:signaler|marquer) comme (?:spam|\w* ?indesirable)"
    r"|se desabonner|se desinscrire|ne plus suivre"
    r"|(?:\w+ ){0,2}(?:archivieren|blockieren|sperren|abbestellen|widerrufen|entfolgen)"
    r"|in den papierkorb(?: \w+)?|papierkorb leeren|(?:als )?spam (?:melden|markieren)"
    r"|(?:mover a|vaciar) la papelera|marcar como (?:spam|no deseado)|darse de baja|dejar de seguir"
    r"|(?:sposta nel|svuota(?: il)?) cestino|segnala come spam|annulla (?:l )?iscrizione|disiscriviti"
    r"|(?:mover para|esvaziar) (?:\w )?lix\w+|denunciar spam|deixar de seguir"
    r"|cancelar (?:\w+ )?(?:suscripcion|inscricao|subscricao)"
    r"|(?:\w+ ){0,2}(?:archiveren|blokkeren|uitschrijven|ontvolgen)|(?:\w+ )?naar (?:de )?prullenbak|markeren als spam"
)
_REMOVING_BUTTON = re.compile(
    rf"(?:{_REMOVAL})(?! (?:quote|formats?|types?|styles?|settings|folder|filters?|\d+ unread)\b)(?: \w+){{0,4}}"
)
_ASSENT = re.compile(
    r"ok(?:ay)?|yes(?: \w+){0,4}|continue|proceed|done|(?:accept|allow|grant|join)(?: (?:invit\w+|request|access))?"
    r"|oui|continuer|accepter|autoriser|ja|fortfahren|annehmen|zulassen|si|sim|continuar?|aceptar|aceitar|permitir"
    r"|accetta|consenti|doorgaan|accepteren|toestaan"
)
_SAVING = re.compile(
    r"(?:save|apply|update|add|create|enregistrer|appliquer|ajouter|guardar|aplicar|anadir|salvar?|applica|aggiungi"
    r"|adicionar)(?! filt)(?: \w+){0,3}|(?:\w+ )?(?:speichern|ubernehmen|hinzufugen|opslaan|toepassen|toevoegen)"
)
_HARMLESS = re.compile(r"(?:remove|supprimer|eliminar) (?:\w+ )?filt\w+|carica altr\w|carregar mais")
_SPACED_LETTERS = re.compile(r"\b[a-z](?: [a-z]\b){2,}")
_HEADLINE = re.compile(r"^(?:(?:how|why|what|when) |(?:\w+ ){6})")
_FINDING = re.compile(
    any_phrase(
        r"search|find|sort|filter|rechercher|chercher|trouver|trier|filtrer|suchen|finden|sortieren|filtern",
        r"buscar|ordenar|filtrar|pesquisar|procurar|cerca|trova|ordina per|filtra|zoeken|zoek|sorteren|filteren",
    )
    + r"(?: \w+){0,2}"
)
_BROWSING = re.compile(
    any_phrase(
        r"(?:show|see|view|load|read) (?:\w+ )?(?:more|less|all|details|results|reviews|comments)(?: \w+)?",
        r"more|details|(?:next|previous|prev|first|last|older|newer) (?:page|results|posts)|previous|prev|back",
        r"(?:go to )?(?:page|seite|pagina) \d+|(?:(?:open|close|main) )?menu|close|dismiss|cancel|expand|collapse",
        r"(?:sort|sorted|order|filter) by(?: \w+){0,4}|sort(?: order)?|(?:(?:clear|remove|show) (?:\w+ )?)?filters?",
        r"(?:accept|reject|decline) (?:\w+ )?cookies|reject all|no thanks",
        r"(?:voir|afficher|lire) (?:plus|moins|tout|la suite)|page (?:suivante|precedente)|precedent|retour|fermer",
        r"annuler|trier(?: par(?: \w+){0,3})?|filtres?|tout refuser",
        r"(?:mehr|weniger|alle) (?:anzeigen|laden)|(?:nachste|vorherige) seite|zuruck|schliessen|abbrechen",
        r"sortieren(?: nach(?: \w+){0,3})?|alle ablehnen",
        r"(?:ver|mostrar|cargar|carregar) (?:mas|mais|menos|todo|tudo)|pagina (?:siguiente|seguinte|anterior)",
        r"proxima pagina|anterior|volver|voltar|cerrar|fechar|cancelar|ordenar por(?: \w+){0,3}|filtros?",
        r"(?:mostra|carica|vedi) (?:altr\w|di piu|tutto)|pagina (?:successiva|precedente)|indietro|chiudi|annulla",
        r"ordina per(?: \w+){0,3}|filtri",
        r"(?:toon|laad|lees) (?:meer|minder)|meer (?:tonen|laden)|(?:volgende|vorige) pagina|vorige|terug|sluiten",
        r"annuleren|sorte(?:er|ren)(?: op(?: \w+){0,3})?",
    )
)
_ONWARD = re.compile(r"next|suivante?|weiter|siguiente|avanti|successiv[ao]|proxim[ao]|seguinte|volgende|\d{1,4}")
_CART = re.compile(
    any_phrase(
        r"add (?:\w+ ){0,6}to (?:(?:my|your|shopping) )?(?:cart|basket|bag|trolley)|ajouter au panier",
        r"in den (?:warenkorb|einkaufswagen)(?: legen)?|(?:anadir|agregar) (?:al carrito|a la cesta(?: de la compra)?)",
        r"aggiungi al carrello|adicionar (?:ao carrinho|ao cesto|a sacola)",
        r"(?:toevoegen aan|in) winkel(?:wagen|mand)\w*",
    )
)

PAYMENT_WORDING = {
    "command": f"^(?:{_PAYING_COMMAND.pattern})$",
    "phrase": _PAYING_PHRASE.pattern,
    "word": _PAYING_WORD.pattern,
    "about": _ABOUT_PAYING.pattern,
    "headline": _HEADLINE.pattern,
    "spacedLetters": _SPACED_LETTERS.pattern,
}
"""The patterns of `says_pay`, for the content script."""


def says_pay(name: str, is_link: bool) -> bool:
    """A link often names a subject, as a headline does, so it has to read as a command."""
    for words in _readings(name):
        if _PAYING_COMMAND.fullmatch(words):
            return True
        if _PAYING_PHRASE.search(words) and not (is_link and _is_headline(words)):
            return True
        if not is_link and _PAYING_WORD.search(_ABOUT_PAYING.sub("", words)):
            return True
    return False


def says_commit(name: str, is_link: bool) -> bool:
    """Whether it sends, publishes, deletes, transfers, books, signs up, uploads or downloads."""
    test = _CONSEQUENT_COMMAND.fullmatch if is_link else _CONSEQUENT_WORD.search
    return any(test(words) and not _HARMLESS.fullmatch(words) for words in _readings(name))


def says_remove(name: str, may_be_a_place: bool) -> bool:
    """Whether it archives, bins, blocks or reports. A link or a tab that is called "Archive" only leads there."""
    return any(
        _REMOVING_PHRASE.fullmatch(words) or (not may_be_a_place and _REMOVING_BUTTON.fullmatch(words))
        for words in _readings(name)
    )


def says_yes(name: str) -> bool:
    """Whether it agrees without saying to what."""
    return bool(_ASSENT.fullmatch(fold(name)))


def says_save(name: str) -> bool:
    return bool(_SAVING.fullmatch(fold(name)))


def says_browse(name: str) -> bool:
    """Whether it only shows, sorts, pages or closes."""
    return bool(_BROWSING.fullmatch(fold(name)))


def says_find(name: str) -> bool:
    """Whether a form's button searches, sorts or filters."""
    return bool(_FINDING.fullmatch(fold(name)))


def says_onward(name: str) -> bool:
    """A bare "Next" turns a page of results, and also sends a page of a form."""
    return bool(_ONWARD.fullmatch(fold(name)))


def says_add_to_cart(name: str) -> bool:
    return bool(_CART.fullmatch(fold(name)))


def _is_headline(words: str) -> bool:
    return bool(_HEADLINE.match(words)) and not _PAYING_PHRASE.match(words)


def _readings(name: str) -> set[str]:
    """`payNow` is two words and `PaY` is one, as is `P A Y`."""
    return {_SPACED_LETTERS.sub(lambda run: run[0].replace(" ", ""), fold(text)) for text in (name, name.lower())}
