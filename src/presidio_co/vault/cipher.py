"""Encrypts what a vault stores, and derives names that say nothing of it."""

import hmac
import json
import os

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from presidio_co.errors import VaultError

KEY_VARIABLE = "PRESIDIO_CO_VAULT_KEY"
SHORTEST_KEY = 32

_FORMAT = b"\x01"
_NONCE_LENGTH = 12
_HOW_TO_MAKE_A_KEY = "make one with `openssl rand -base64 32`"


class Cipher:
    """AES-256-GCM and HMAC-SHA-256, with keys derived from one secret: `key`, or else PRESIDIO_CO_VAULT_KEY."""

    def __init__(self, key: str | None = None) -> None:
        secret = (os.environ.get(KEY_VARIABLE, "") if key is None else key).strip()
        if not secret:
            raise VaultError(f"the vault needs a key in {KEY_VARIABLE}; {_HOW_TO_MAKE_A_KEY}")
        if len(secret) < SHORTEST_KEY:
            raise VaultError(f"the vault's key is shorter than {SHORTEST_KEY} characters; {_HOW_TO_MAKE_A_KEY}")
        keys = HKDF(SHA256(), 64, salt=None, info=b"presidio-co vault 1").derive(secret.encode(errors="surrogatepass"))
        self._aes, self._naming_key = AESGCM(keys[:32]), keys[32:]

    def encrypt(self, data: bytes, place: str = "") -> bytes:
        """A format byte, a nonce and the ciphertext. It decrypts only for the same `place`, so it cannot be moved."""
        nonce = os.urandom(_NONCE_LENGTH)
        return _FORMAT + nonce + self._aes.encrypt(nonce, data, _FORMAT + place.encode())

    def decrypt(self, sealed: bytes, place: str = "") -> bytes:
        if not sealed.startswith(_FORMAT):
            raise unknown_format()
        nonce, ciphertext = sealed[1 : 1 + _NONCE_LENGTH], sealed[1 + _NONCE_LENGTH :]
        try:
            return self._aes.decrypt(nonce, ciphertext, _FORMAT + place.encode())
        except (InvalidTag, ValueError):
            raise VaultError(f"the vault cannot be decrypted: {KEY_VARIABLE} is wrong or the data is damaged") from None

    def name(self, *parts: str) -> str:
        """The same parts give the same name. Unlike a plain hash, it cannot be tested against every phone."""
        return hmac.digest(self._naming_key, json.dumps(parts).encode(), "sha256")[:16].hex()

    def __repr__(self) -> str:
        return "Cipher()"


def unknown_format() -> VaultError:
    return VaultError("the vault's data is in a format that this release does not know; upgrade presidio-co")
