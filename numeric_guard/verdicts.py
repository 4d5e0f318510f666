"""What the guard says of each figure, and the strict way to decide it."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, Protocol

from presidio_co.numeric_guard.evidence import Evidence
from presidio_co.numeric_guard.figures import Figure
from presidio_co.numeric_guard.sources import Passage, Source

Status = Literal["quoted", "derived", "invented"]


class CheckedFigure(NamedTuple):
    """One figure of a reply."""

    text: str
    """As the model wrote it, without its currency, unit or scale word."""
    start: int
    end: int
    """Its place, or that of its `…`, in the text that was returned."""
    status: Status
    source: Source | None = None
    """Who gave a quoted figure."""
    calculation: str | None = None
    """What gives a derived one, such as `89900 × 2`."""

    def __repr__(self) -> str:
        return f"CheckedFigure(start={self.start}, end={self.end}, status={self.status!r}, source={self.source!r})"


Verdict = tuple[Status, Source | None, str | None]
INVENTED: Verdict = "invented", None, None


class Judge(Protocol):
    """Serves one reply, and is shown its figures in order."""

    reads_settings: bool

    def add(self, passages: Iterable[Passage]) -> None: ...

    def verdict(self, figure: Figure) -> Verdict | None:
        """None for a number that states nothing, such as the `dos` of `los dos`."""


class StrictJudge:
    """A figure stands if the evidence holds its very value."""

    reads_settings = False

    def __init__(self, language: str, *, percent_from_fraction: bool = False) -> None:
        self._language = language
        self._percent_from_fraction = percent_from_fraction
        self._evidence: dict[Source, Evidence] = {}

    def add(self, passages: Iterable[Passage]) -> None:
        for passage in passages:
            self._evidence.setdefault(passage.source, Evidence(self._language)).add_each(passage.value)

    def verdict(self, figure: Figure) -> Verdict:
        for source, evidence in self._evidence.items():
            if evidence.grounds(figure, percent_from_fraction=self._percent_from_fraction):
                return "quoted", source, None
        return INVENTED
