"""One way for digits not to be a figure."""

from collections.abc import Callable
from dataclasses import dataclass

from presidio_co.numeric_guard.window import Window

# No rule may stop in the middle of a number, or `1.500` could pass as the list marker `1.`.
_NUMBER_ENDS = r"(?! (?<=[0-9]) [.,']? [0-9] )"


@dataclass(slots=True)
class Rule:
    """A pattern that starts at the number's first digit and looks behind for its context."""

    pattern: str
    unless: Callable[[Window, int], bool] | None = None
    cased: bool = False

    def __post_init__(self) -> None:
        self.pattern = f"(?:{self.pattern}\n){_NUMBER_ENDS}"

    def __call__(self, window: Window) -> int | None:
        """Where the non-figure ends, if it is one."""
        match = window.language.pattern(self.pattern).match(window.cased if self.cased else window.text, window.at)
        # An empty match would leave the scanner where it is, for ever.
        if not match or not match[0] or (self.unless and self.unless(window, match.end())):
            return None
        return match.end()


class FirstOf:
    """Rules tried in order. One joint pattern skips those that cannot match, which at a figure is nearly all."""

    def __init__(self, *rules: Rule) -> None:
        self._rules = rules
        self._names = [f"rule_{number}" for number in range(len(rules))]
        self._joint = "|".join(
            f"(?P<{name}>(?{'i' if rule.cased else ''}:{rule.pattern}))"
            for name, rule in zip(self._names, rules, strict=True)
        )

    def __call__(self, window: Window) -> int | None:
        if not (match := window.match(self._joint)):
            return None
        first = match.group(*self._names).index(match[0])
        return next(filter(None, (rule(window) for rule in self._rules[first:])), None)
