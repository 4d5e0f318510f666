"""Verifies a reply as it arrives."""

from presidio_co.errors import InputError
from presidio_co.limits import check_text
from presidio_co.numeric_guard.evidence import Evidence
from presidio_co.numeric_guard.language import load_language
from presidio_co.numeric_guard.scanner import Scanner

# Not imported from the operator, which would load Presidio.
_ELLIPSIS = "…"


class StreamVerifier:
    """What `feed` and `close` return, joined, is the verified text, wherever the chunks were cut."""

    def __init__(self, evidence: Evidence, *, percent_from_fraction: bool = False) -> None:
        self.replaced = 0
        self._evidence = evidence
        self._percent_from_fraction = percent_from_fraction
        self._scanner = Scanner(load_language(evidence.language))
        self._held = ""
        self._last_removed_end = -1
        self._closed = False

    def feed(self, chunk: str) -> str:
        """The text that is now known to be safe."""
        if self._closed:
            raise InputError("the stream is closed")
        check_text(chunk)
        return self._release(chunk)

    def close(self) -> str:
        """The rest."""
        self._closed = True
        return self._release("")

    def _release(self, chunk: str) -> str:
        text, offset = self._held + chunk, self._scanner.settled
        pieces, at = [], 0
        for figure in self._scanner.feed(chunk, last=self._closed):
            if self._evidence.grounds(figure, percent_from_fraction=self._percent_from_fraction):
                continue
            start, end = figure.start - offset, figure.end - offset
            # A numeral longer than the scanner's window comes in touching pieces.
            if figure.start != self._last_removed_end:
                pieces += [text[at:start], text[start:end][figure.currency] if figure.currency else "", _ELLIPSIS]
                self.replaced += 1
            at, self._last_removed_end = end, figure.end
        settled = self._scanner.settled - offset
        self._held = text[settled:]
        return "".join(pieces) + text[at:settled]
