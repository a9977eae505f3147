"""A certificate for the loopback sites, made for one run of one browser."""

import base64
import hashlib
import ssl
from datetime import UTC, datetime, timedelta

from cryptography import x509
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, PublicFormat

_AUTHORITY = "CN=Test authority"


class Certificate:
    def __init__(self, folder, hosts):
        signer, key = (ec.generate_private_key(ec.SECP256R1()) for _ in range(2))
        authority = _signed(_AUTHORITY, signer, x509.BasicConstraints(ca=True, path_length=0), signer)
        leaf = _signed("CN=Test sites", key, x509.SubjectAlternativeName(list(map(x509.DNSName, hosts))), signer)
        file = folder / "sites.pem"
        private = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
        file.write_bytes(private + leaf.public_bytes(Encoding.PEM))
        self.context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.context.load_cert_chain(file)
        self.authority = base64.b64encode(authority.public_bytes(Encoding.DER)).decode()
        """What Firefox is told to trust."""
        public = key.public_key().public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo)
        self.key_hash = base64.b64encode(hashlib.sha256(public).digest()).decode()
        """What Chromium is told to trust."""


def _signed(subject, key, extension, signer):
    now, day = datetime.now(UTC), timedelta(days=1)
    issuer, name = map(x509.Name.from_rfc4514_string, (_AUTHORITY, subject))
    builder = x509.CertificateBuilder(issuer, name, key.public_key(), x509.random_serial_number(), now - day, now + day)
    return builder.add_extension(extension, critical=False).sign(signer, SHA256())
