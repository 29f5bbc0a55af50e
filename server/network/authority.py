"""This machine's own certificate authority.

A tablet trusts it fully, so it is made unable to vouch for anything but this machine's name and private addresses.
"""

import os
import tempfile
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from ipaddress import IPv4Address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from touchplot.server.network.addresses import PRIVATE, is_private

AUTHORITY_LIFETIME = timedelta(days=20 * 365)
# Apple's devices refuse a server's certificate that lasts much longer.
SERVER_LIFETIME = timedelta(days=390)
# For a tablet whose clock is behind.
BACKDATE = timedelta(days=2)
OTHER_USES = ("content_commitment", "key_encipherment", "data_encipherment", "key_agreement", "crl_sign")


class Authority:
    def __init__(self, folder: Path, name: str) -> None:
        """There is one for each name that the machine has had, so a name that comes back is still trusted."""
        self.name = name
        path = folder / f"authority-{name}.pem"
        if not path.exists():
            write_private(path, create_authority(name))
        pem = path.read_bytes()
        key = serialization.load_pem_private_key(pem, None)
        if not isinstance(key, ec.EllipticCurvePrivateKey):
            raise ValueError(f"{path} was not made by Touchplot")  # noqa: TRY004 (the file is at fault, not a caller)
        self.key = key
        self.certificate = x509.load_pem_x509_certificate(pem)

    @property
    def der(self) -> bytes:
        return self.certificate.public_bytes(serialization.Encoding.DER)

    @property
    def fingerprint(self) -> str:
        return self.certificate.fingerprint(hashes.SHA256()).hex(" ").upper()

    def issue(self, names: Sequence[str], addresses: Sequence[str]) -> bytes:
        """A server's key and certificate, in PEM. One address outside the constraints would spoil it all."""
        key = ec.generate_private_key(ec.SECP256R1())
        subjects: list[x509.GeneralName] = [x509.DNSName(name) for name in names]
        subjects += [x509.IPAddress(IPv4Address(address)) for address in addresses if is_private(address)]
        builder = (
            draft("Touchplot server", key, SERVER_LIFETIME, is_authority=False)
            .issuer_name(self.certificate.subject)
            .add_extension(x509.SubjectAlternativeName(subjects), critical=False)
            .add_extension(x509.AuthorityKeyIdentifier.from_issuer_public_key(self.key.public_key()), critical=False)
        )
        return as_pem(key, builder.sign(self.key, hashes.SHA256()))


def create_authority(name: str) -> bytes:
    key = ec.generate_private_key(ec.SECP256R1())
    title = f"Touchplot on {name}"[:64]
    permitted = [x509.DNSName(name), *map(x509.IPAddress, PRIVATE)]
    builder = (
        draft(title, key, AUTHORITY_LIFETIME, is_authority=True)
        .issuer_name(named(title))
        .add_extension(x509.NameConstraints(permitted_subtrees=permitted, excluded_subtrees=None), critical=True)
    )
    return as_pem(key, builder.sign(key, hashes.SHA256()))


def draft(
    title: str, key: ec.EllipticCurvePrivateKey, lifetime: timedelta, is_authority: bool
) -> x509.CertificateBuilder:
    now = datetime.now(UTC)
    unused = dict.fromkeys((*OTHER_USES, "encipher_only", "decipher_only"), False)
    return (
        x509.CertificateBuilder()
        .subject_name(named(title))
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(now - BACKDATE)
        .not_valid_after(now + lifetime)
        .add_extension(x509.BasicConstraints(is_authority, 0 if is_authority else None), critical=True)
        .add_extension(x509.KeyUsage(digital_signature=True, key_cert_sign=is_authority, **unused), critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), critical=False)
    )


def named(title: str) -> x509.Name:
    return x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, title)])


def as_pem(key: ec.EllipticCurvePrivateKey, certificate: x509.Certificate) -> bytes:
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return certificate.public_bytes(pem) + private


def write_private(path: Path, content: bytes) -> None:
    """Whole or not at all, and readable by this user alone."""
    with tempfile.TemporaryDirectory(prefix=".touchplot-", dir=path.parent) as folder:
        descriptor, draft_path = tempfile.mkstemp(dir=folder)
        with os.fdopen(descriptor, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(descriptor)
        os.replace(draft_path, path)
