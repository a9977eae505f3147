"""The wording by which the capture recognises the signs that `exposure.py` judges. Each is for a folded label."""

from native_host.guards.wording import any_phrase

SIGN_WORDING = {
    "signOut": any_phrase(
        r"(?:sign|log) ?(?:me )?(?:out|off)(?! of date)|end session|switch (?:account|user)",
        r"deconnexion|deconnecter|fermer la session|abmelden|abmeldung|ausloggen",
        r"cerrar (?:la )?sesion|desconectar(?:se)?|salir|esci|disconnetti|sair|(?:terminar|encerrar) sessao",
        r"uitloggen|afmelden",
    ),
    "signIn": any_phrase(
        r"(?:sign|log) ?(?:in|on)|connexion|se connecter|identifiez vous|anmelden|einloggen",
        r"iniciar sesion|identificate|accedi|entrar|iniciar sessao|inloggen|aanmelden",
    ),
    "account": any_phrase(
        r"(?:account|user|profile) ?(?:menu|dropdown|nav[a-z]*|settings|switcher|manager|options)|current user",
        r"(?:my|your|google|microsoft) (?:account|profile|avatar)|^(?:account|profile)$|^(?:hello|hi|welcome back) \w+",
        r"(?:mon|votre) (?:compte|profil|espace)|menu (?:utilisateur|du compte)",
        r"(?:mein|ihr|dein) (?:konto|profil)|(?:benutzer|konto|profil)menu|(?:mi|tu|su) (?:cuenta|perfil)",
        r"menu de usuario|(?:mio|tuo) (?:account|profilo)|minha conta|meu perfil|mijn (?:account|profiel)",
    ),
    "avatar": any_phrase(r"(?:gr)?avatar|(?:profile|user|account) ?(?:photo|picture|pic|image)|profilbild"),
    "signedInAs": any_phrase(
        r"(?:signed|logged) (?:in|on) as|connectee? en tant que|(?:angemeldet|eingeloggt) als",
        r"(?:conectad[oa]|sesion iniciada) como|connesso come|(?:ingelogd|aangemeld) als",
    ),
    "signedInClass": any_phrase(r"(?<!not )(?<!no )(?:(?:logged|signed) ?in|authenticated)"),
    "mailbox": any_phrase(
        r"^(?:compose|inbox(?: \d+)?(?: unread)?|reply (?:to )?all|new (?:message|mail|e ?mail))$",
        r"^(?:boite de reception|nouveau message|posteingang|neue nachricht|bandeja de entrada|redactar)(?: \d+)?$",
        r"^(?:posta in arrivo|caixa de entrada|postvak in)(?: \d+)?$",
    ),
    "openForm": any_phrase(
        r"search|recherche[rz]?|suchen?|buscar|cerca|pesquisar|zoeken",
        r"comment(?:s|form|aires?|o)?|kommentar[a-z]*|comentarios?|reactie|review",
    ),
    # A bare "Buy" is left out: a broker's portfolio has one in each row.
    "buy": any_phrase(
        r"add (?:\w+ )?to (?:my |your )?(?:shopping )?(?:cart|basket|bag|trolley)|buy (?:it )?now|pre ?order now",
        r"ajouter (?:au|a mon) panier|acheter maintenant|in den (?:warenkorb|einkaufswagen)|(?:jetzt|sofort) kaufen",
        r"(?:anadir|agregar) (?:al carrito|a la (?:cesta|bolsa))|comprar (?:ahora|ya|agora)",
        r"aggiungi al carrello|(?:acquista|compra) (?:ora|subito)|adicionar (?:ao carrinho|ao cesto|a sacola)",
        r"(?:in|aan) (?:de |het |mijn )?winkel(?:wagen|mand)[a-z]*|nu kopen|koop nu",
    ),
    "offering": r"product|offer",
}
