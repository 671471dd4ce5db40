"""The page's own certificate, since browsers give the microphone only to HTTPS.

It vouches for nothing but itself, and is installed nowhere. It is kept, so that a phone that has accepted it
is not asked again at each start.
"""

import os
import tempfile
from collections.abc import Collection
from datetime import UTC, datetime, timedelta
from ipaddress import IPv4Address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

_LIFE = timedelta(days=365)
_MOST_NAMES = 50
_SPARE = timedelta(days=2)  # for a phone whose clock is off, and for a long night


def ensure(folder: Path, addresses: Collection[str]) -> Path:
    """A file that only this user can read, with a key and a current certificate for these addresses."""
    path = folder / "page-certificate.pem"
    wanted = [x509.DNSName("localhost"), *(x509.IPAddress(IPv4Address(each)) for each in addresses)]
    covered, current = _read(path)
    if current and set(wanted) <= set(covered):
        path.chmod(0o600)
        return path
    # With the earlier addresses, so that a laptop which moves between homes settles on one certificate.
    names = list(dict.fromkeys([*wanted, *covered]))[: max(_MOST_NAMES, len(wanted))]
    folder.mkdir(parents=True, exist_ok=True)
    handle, fresh = tempfile.mkstemp(dir=folder)  # private from its first byte
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(_made(names))
        return Path(fresh).replace(path)
    finally:
        Path(fresh).unlink(missing_ok=True)


def _read(path: Path) -> tuple[list[x509.GeneralName], bool]:
    """The names that the saved certificate has, and whether it can still be used."""
    try:
        saved = path.read_bytes()
        certificate, key = (
            x509.load_pem_x509_certificate(saved),
            serialization.load_pem_private_key(saved, None),
        )
        covered = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    except (FileNotFoundError, ValueError, TypeError, x509.ExtensionNotFound):
        return [], False
    return list(covered), (
        certificate.public_key() == key.public_key()
        and certificate.not_valid_before_utc < datetime.now(UTC) < certificate.not_valid_after_utc - _SPARE
    )


def _made(names: list[x509.GeneralName]) -> bytes:
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    us = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "MC Assistant table page")])
    certificate = (
        x509.CertificateBuilder(us, us, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - _SPARE)
        .not_valid_after(now + _LIFE)
        .add_extension(x509.SubjectAlternativeName(names), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return secret + certificate.public_bytes(pem)
