"""Verifies a reply as it arrives."""

from dataclasses import dataclass, field
from typing import Literal

from presidio_co.errors import InputError
from presidio_co.limits import check_text
from presidio_co.numeric_guard.language import load_language
from presidio_co.numeric_guard.scanner import Scanner
from presidio_co.numeric_guard.shop.judge import ShopJudge
from presidio_co.numeric_guard.sources import Passage
from presidio_co.numeric_guard.verdicts import CheckedFigure, Judge, StrictJudge

Action = Literal["replace", "monitor", "block"]
ENTITY = "UNGROUNDED_FIGURE"

# Not imported from the operator, which would load Presidio.
_ELLIPSIS = "…"


@dataclass(frozen=True, slots=True)
class Options:
    language: str = "es"
    percent_from_fraction: bool = False
    kinds: bool = False
    arithmetic: bool = False
    action: Action = "replace"
    allow: tuple[str, ...] = field(default=(), repr=False)


class StreamVerifier:
    """What `feed` returns, joined, is the verified text, wherever the chunks were cut."""

    def __init__(self, passages: list[Passage], options: Options) -> None:
        self.figures: list[CheckedFigure] = []
        self.replaced = 0
        self._options = options
        self._judge = _judge(options)
        self._judge.add(passages)
        self._scanner = Scanner(
            load_language(options.language), allow=options.allow, with_settings=self._judge.reads_settings
        )
        self._held = ""
        self._shift = 0  # from a place in the reply to the same place in the verified text
        self._last_removed_end = -1
        self._closed = False

    @property
    def blocks(self) -> bool:
        """Whether the caller must raise, and not show what was last returned."""
        return self._options.action == "block" and self.replaced > 0

    def learn(self, passages: list[Passage]) -> None:
        """Evidence that arrives in the middle of the reply."""
        self._judge.add(passages)

    def feed(self, chunk: str, *, last: bool = False) -> str:
        """The text that is now known to be safe."""
        if self._closed:
            raise InputError("the stream is closed")
        check_text(chunk)
        self._closed = last
        return self._release(chunk)

    def _release(self, chunk: str) -> str:
        text, offset = self._held + chunk, self._scanner.settled
        pieces: list[str] = []
        at = 0
        for figure in self._scanner.feed(chunk, last=self._closed):
            if not (verdict := self._judge.verdict(figure)):
                continue
            start, end = figure.start, figure.end
            shown = written = text[start - offset : end - offset]
            is_invented = verdict[0] == "invented"
            # A numeral longer than the scanner's window comes in touching pieces.
            goes_on = is_invented and start == self._last_removed_end
            if is_invented:
                self.replaced += not goes_on
                self._last_removed_end = end
                if self._options.action != "monitor":
                    shown = written[figure.currency] + _ELLIPSIS if figure.currency else _ELLIPSIS
                    shown = "" if goes_on else f'"{shown}"' if figure.is_json_value else shown
                    pieces += text[at : start - offset], shown
                    at = end - offset
            place = start + self._shift
            self._shift += len(shown) - len(written)
            if goes_on:
                self.figures[-1] = self.figures[-1]._replace(end=place + len(shown))
            else:
                self.figures.append(CheckedFigure(written, place, place + len(shown), *verdict))
        settled = self._scanner.settled - offset
        self._held = text[settled:]
        return "".join(pieces) + text[at:settled]


def _judge(options: Options) -> Judge:
    if options.kinds or options.arithmetic:
        return ShopJudge(
            options.language, percent_from_fraction=options.percent_from_fraction, arithmetic=options.arithmetic
        )
    return StrictJudge(options.language, percent_from_fraction=options.percent_from_fraction)
