"""Encrypts what a vault stores, and derives names that say nothing of it."""

import hmac
import json
import os
from collections.abc import Iterable
from contextlib import suppress

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from presidio_co.errors import VaultError

KEY_VARIABLE = "PRESIDIO_CO_VAULT_KEY"
OLD_KEYS_VARIABLE = "PRESIDIO_CO_VAULT_OLD_KEYS"
SHORTEST_KEY = 32

_FORMAT = b"\x01"
_NONCE_LENGTH = 12
_HOW_TO_MAKE_A_KEY = "make one with `openssl rand -base64 32`"


class Naming:
    """The half of a key that makes names. It decrypts nothing, so it can outlive the key for the names that it gave."""

    def __init__(self, secret: bytes) -> None:
        self.secret = secret
        self.check = self.name("key check")

    def name(self, *parts: str) -> str:
        """The same parts give the same name. Unlike a plain hash, it cannot be tested against every phone."""
        return hmac.digest(self.secret, json.dumps(parts).encode(), "sha256")[:16].hex()


class Cipher:
    """AES-256-GCM and HMAC-SHA-256, with keys derived from one secret: `key`, or else PRESIDIO_CO_VAULT_KEY."""

    def __init__(self, key: str | None = None) -> None:
        secret = (os.environ.get(KEY_VARIABLE, "") if key is None else key).strip()
        if not secret:
            raise VaultError(f"the vault needs a key in {KEY_VARIABLE}; {_HOW_TO_MAKE_A_KEY}")
        if len(secret) < SHORTEST_KEY:
            raise VaultError(f"the vault's key is shorter than {SHORTEST_KEY} characters; {_HOW_TO_MAKE_A_KEY}")
        keys = HKDF(SHA256(), 64, salt=None, info=b"presidio-co vault 1").derive(secret.encode(errors="surrogatepass"))
        self._aes, self.naming = AESGCM(keys[:32]), Naming(keys[32:])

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
            raise VaultError(
                f"the vault cannot be decrypted: {KEY_VARIABLE} is wrong or the data is damaged; "
                f"an earlier key goes in {OLD_KEYS_VARIABLE}"
            ) from None

    def __repr__(self) -> str:
        return "Cipher()"


class Keyring:
    """The key that encrypts, and the old ones that still decrypt: by default, those in PRESIDIO_CO_VAULT_OLD_KEYS."""

    def __init__(self, key: str | None = None, old_keys: Iterable[str] | None = None) -> None:
        self.current = Cipher(key)
        if old_keys is None:
            old_keys = filter(str.strip, os.environ.get(OLD_KEYS_VARIABLE, "").split(","))
        listed = [old_keys] if isinstance(old_keys, str) else list(old_keys)
        if any(len(old.strip()) < SHORTEST_KEY for old in listed):
            raise VaultError(f"an old key is shorter than {SHORTEST_KEY} characters; commas separate them")
        by_check = {cipher.naming.check: cipher for cipher in map(Cipher, listed)}
        self.old = [cipher for check, cipher in by_check.items() if check != self.current.naming.check]

    def encrypt(self, data: bytes, place: str) -> bytes:
        return self.current.encrypt(data, place)

    def decrypt(self, sealed: bytes, place: str) -> bytes:
        return self.opened(sealed, place)[1]

    def resealed(self, sealed: bytes, place: str) -> bytes:
        """Under the current key. What is so already comes back unchanged."""
        cipher, data = self.opened(sealed, place)
        return sealed if cipher is self.current else self.encrypt(data, place)

    def opened(self, sealed: bytes, place: str) -> tuple[Cipher, bytes]:
        """The key that fits, and the data."""
        *others, last = self.current, *self.old
        for cipher in others:
            with suppress(VaultError):
                return cipher, cipher.decrypt(sealed, place)
        return last, last.decrypt(sealed, place)


def unknown_format() -> VaultError:
    return VaultError("the vault's data is in a format that this release does not know; upgrade presidio-co")
