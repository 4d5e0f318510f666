"""What a vault keeps of each file that it helped to write, so that an unchanged one restores byte for byte.

The records travel as tokens whose prefix is in lower case, so every vault can hold them and no text can name them.
"""

import hashlib
import json
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterator
from typing import IO

from presidio_co.text.tokens import spell_token
from presidio_co.vault.token_map import Tokens

_SLICE = 24 * 1024
"""Deflate looks back 32 KB, and the two texts drift apart."""
_SLICES_IN_A_PART = 64
_KEEPS_RECORDS = "files"
_PART = "part"


class Original:
    """A file before it was tokenized, compressed against the masked file, which leaves little but the values."""

    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens
        self._slices: list[tuple[int, str]] = []
        self._parts: list[str] = []

    def add(self, masked: bytes, original: bytes) -> None:
        count = len(masked) // _SLICE + 1
        for new, old in zip(_cut(masked, count), _cut(original, count), strict=True):
            packer = zlib.compressobj(zdict=new)
            self._slices.append((len(new), b64encode(packer.compress(old) + packer.flush()).decode()))
            if len(self._slices) == _SLICES_IN_A_PART:
                self._store_part()

    def save(self, digest: str, name: str) -> None:
        """A file with no slices, such as a workbook, is only noted as this vault's."""
        self._store_part()
        record = json.dumps(self._parts)
        self._tokens.issue(_KEEPS_RECORDS, _KEEPS_RECORDS, _KEEPS_RECORDS)
        for prefix in _prefixes(digest, name):
            number, latest = _latest(self._tokens, prefix)
            if latest != record:
                self._tokens.issue(prefix, f"{prefix} {number} {_hash(record)}", record)

    def _store_part(self) -> None:
        if self._slices:
            part, self._slices = json.dumps(self._slices), []
            self._parts.append(self._tokens.issue(_PART, f"part {_hash(part)}", part))


def digest_of(file: IO[bytes]) -> str:
    file.seek(0)
    digest = hashlib.sha256()
    while block := file.read(2**20):
        digest.update(block)
    return digest.hexdigest()


def keeps_records(tokens: Tokens) -> bool:
    """A vault that an earlier release or Spark filled cannot tell which files are its own."""
    return tokens.lookup(spell_token(_KEEPS_RECORDS, 1)) is not None


def parts_of(tokens: Tokens, digest: str, name: str) -> list[str] | None:
    """None for a file that the vault did not write, and no parts if an erasure has taken any."""
    records = (_latest(tokens, prefix)[1] for prefix in _prefixes(digest, name))
    parts: list[str] | None = next((json.loads(record) for record in records if record), None)
    return [] if parts and not all(map(tokens.lookup, parts)) else parts


def holds_values(token: str) -> bool:
    return token.startswith(f"[{_PART}_")


def original_bytes(tokens: Tokens, parts: list[str], masked: IO[bytes]) -> Iterator[bytes]:
    masked.seek(0)
    for part in parts:
        for length, packed in json.loads(tokens.lookup(part) or ""):
            yield zlib.decompressobj(zdict=masked.read(length)).decompress(b64decode(packed))


def _prefixes(digest: str, name: str) -> tuple[str, str]:
    """Two files that differ only in a value's spelling are masked alike, and then their names tell them apart."""
    return f"file-{_hash(digest + name)}", f"file-{_hash(digest)}"


def _latest(tokens: Tokens, prefix: str) -> tuple[int, str | None]:
    number, latest = 0, None
    while (record := tokens.lookup(spell_token(prefix, number + 1))) is not None:
        number, latest = number + 1, record
    return number, latest


def _cut(data: bytes, count: int) -> list[bytes]:
    return [data[len(data) * at // count : len(data) * (at + 1) // count] for at in range(count)]


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:32]
