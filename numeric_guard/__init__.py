"""Removes the figures that a model invented."""

from typing import TYPE_CHECKING

from presidio_co.numeric_guard.verdicts import CheckedFigure
from presidio_co.numeric_guard.verification import Verified, verify

if TYPE_CHECKING:
    from presidio_co.numeric_guard.recognizer import UngroundedFigureRecognizer

__all__ = ["CheckedFigure", "UngroundedFigureRecognizer", "Verified", "verify"]


def __getattr__(name: str) -> object:
    # Importing Presidio takes seconds, and `verify` does not need it.
    if name == "UngroundedFigureRecognizer":
        from presidio_co.numeric_guard.recognizer import UngroundedFigureRecognizer

        return UngroundedFigureRecognizer
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
