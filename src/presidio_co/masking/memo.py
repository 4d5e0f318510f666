"""A client sends its whole history on each turn, so what was found in a message is kept for the next."""

import os
from collections.abc import Sequence
from hashlib import blake2b

from presidio_co.recognizers.engine.findings import Finding, Scan
from presidio_co.recognizers.names.directory import Directory

_MOST_TEXTS = 16_384
_MOST_FINDINGS = 20


class Memo:
    """It holds places and types under a keyed hash, and no text. Threads can share it."""

    def __init__(self) -> None:
        self._secret = os.urandom(32)
        self._scans: dict[bytes, tuple[tuple[Finding, ...], tuple[Finding, ...]]] = {}

    def key_of(self, text: str, key: list[str], question: list[str], directories: Sequence[Directory]) -> bytes:
        """Of all that a scan depends on. No word holds a line break."""
        parts = [" ".join(key), " ".join(question), " ".join([directory.serial for directory in directories]), text]
        return blake2b("\n".join(parts).encode(errors="surrogatepass"), digest_size=20, key=self._secret).digest()

    def recall(self, key: bytes) -> Scan | None:
        kept = self._scans.get(key)
        return Scan(list(kept[0]), list(kept[1])) if kept else None

    def keep(self, key: bytes, scan: Scan) -> None:
        if len(self._scans) >= _MOST_TEXTS:
            self._scans.clear()
        if len(scan.findings) + len(scan.doubts) <= _MOST_FINDINGS:
            self._scans[key] = tuple(scan.findings), tuple(scan.doubts)
