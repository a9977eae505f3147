"""What makes a form field sensitive. The content script applies the same table, generated from this one."""

import re
from dataclasses import dataclass
from typing import Literal

from native_host.guards.wording import any_phrase, fold

FieldKind = Literal["password", "card", "code", "secret", "identity"]


@dataclass(frozen=True, slots=True)
class FieldRule:
    kind: FieldKind
    types: tuple[str, ...]
    autocomplete: tuple[str, ...]
    wording: str
    """A pattern for the folded name, id, placeholder, label or nearby question."""


SENSITIVE_FIELDS = (
    FieldRule(
        "password",
        ("password",),
        ("current-password", "new-password"),
        any_phrase(
            r"[a-z]*pass ?(?:word|wd|phrase|code)\d*|pwd\d*|^(?:user )?(?:pass|pw)\d*$|pin",
            r"mot de passe|mdp|code (?:secret|confidentiel)|[a-z]*(?:passwort|kennwort)|geheimzahl",
            r"contrasena|clave (?:de acceso|secreta)|parola d ordine|senha|palavra passe|[a-z]*wachtwoord|pincode",
        ),
    ),
    FieldRule(
        "card",
        (),
        ("cc-number", "cc-csc", "cc-exp", "cc-exp-month", "cc-exp-year"),
        any_phrase(
            r"(?:credit|debit|payment|bank) ?card|card ?(?:number|num|no|code|verification|security|expir[a-z]*)",
            r"cc ?(?:number|num|no|exp[a-z]*|csc)|cv[vcn]2?|ccv|csc|mm yy(?:yy)?(?<!dd mm yy)(?<!dd mm yyyy)",
            r"digits (?:on|from) the back|numero de (?:la |votre )?carte|carte (?:bancaire|de credit)|cryptogramme",
            r"(?:kredit)?karten ?(?:nummer|pruf[a-z]*)|kreditkarte|pruf(?:nummer|ziffer)",
            r"numero de (?:la )?tarjeta|tarjeta de (?:credito|debito)|numero (?:della |di )?carta|carta di credito",
            r"numero do cartao|cartao de (?:credito|debito)|(?:credit)?(?:kaart|card)nummer",
        ),
    ),
    FieldRule(
        "code",
        (),
        ("one-time-code",),
        any_phrase(
            r"[th]?otp\d*|2fa|mfa|m?tan nummer|^m?tan$|one ?time (?:code|pin|token)|two (?:factor|step)",
            r"(?:verification|security|authentication|authenticator|auth|sms) ?codes?",
            r"(?:login|sign in|access|backup|recovery) ?codes?|(?:\d|four|six|eight) digit code",
            r"code (?:that )?(?:we (?:just )?(?:sent|texted|emailed)|sent to|from your)",
            r"code (?:de (?:verification|securite|validation|connexion)|a usage unique|recu|a \d chiffres)",
            r"(?:bestatigungs|sicherheits|verifizierungs|einmal|anmelde) ?code|\d stelligen? code",
            r"codigo de (?:verificacion|seguridad|un solo uso|verificacao|seguranca|uso unico|\d digitos)",
            r"codice (?:di (?:verifica|sicurezza)|monouso)|(?:verificatie|beveiligings|eenmalige) ?code",
        ),
    ),
    FieldRule(
        "secret",
        (),
        (),
        any_phrase(
            r"(?:api|secret|private|access|recovery) ?key|(?:api|access|auth|bearer|refresh) ?token|^token$",
            r"(?:client|app|api|webhook) secret|^secret$|(?:seed|recovery|secret) (?:phrase|words)|mnemonic",
            r"(?:security|secret) (?:question|answer)|memorable (?:word|information)|maiden name|first pet",
            r"question (?:secrete|de securite)|nom de jeune fille|sicherheits(?:frage|antwort)|madchenname",
            r"pregunta (?:secreta|de seguridad)|domanda (?:segreta|di sicurezza)|pergunta (?:secreta|de seguranca)",
            r"beveiligingsvraag|geheime vraag",
        ),
    ),
    FieldRule(
        "identity",
        (),
        (),
        any_phrase(
            r"ssn|social (?:security|insurance)|national (?:insurance|id)|tax ?(?:payer )?(?:id|identification|number)",
            r"(?:passport|licen[cs]e|account|routing) ?(?:number|num|no)|iban|sort code|bank account",
            r"securite sociale|numero (?:fiscal|de passeport|de compte)|steuer ?(?:id|nummer|identifikationsnummer)",
            r"(?:sozialversicherungs|(?:personal)?ausweis|(?:reise)?pass|konto)nummer",
            r"dni|nif|seguridad social|numero de (?:pasaporte|cuenta)|codice fiscale|numero (?:di|do) passaport[oe]",
            r"cpf|bsn|(?:burgerservice|paspoort|rekening)nummer",
        ),
    ),
)


def sensitive_kind(input_type: str, autocomplete: str, *labels: str) -> FieldKind | None:
    """The first kind that the field's type, autocomplete tokens or any of its labels give it."""
    tokens = set(autocomplete.lower().split())
    folded = [fold(label) for label in labels]
    for rule in SENSITIVE_FIELDS:
        declared = input_type.strip().lower() in rule.types or tokens.intersection(rule.autocomplete)
        if declared or any(re.search(rule.wording, label) for label in folded):
            return rule.kind
    return None
