"""API keys. They are 256 random bits, so a plain hash protects them as well as a slow one would."""

import hashlib
import hmac
import secrets
from collections.abc import Iterable


def new_key() -> str:
    return f"pco_{secrets.token_urlsafe(32)}"


def hash_of(key: str) -> str:
    return f"sha256:{hashlib.sha256(key.encode()).hexdigest()}"


def is_among(key: str, hashes: Iterable[str]) -> bool:
    """Compares with every hash, so the time taken does not tell which one matched."""
    offered = hash_of(key)
    return sum(hmac.compare_digest(offered, known) for known in hashes) > 0
