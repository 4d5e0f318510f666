"""The keys and columns that a policy declares under `fields`."""

from collections.abc import Mapping

from presidio_co.masking.batch import dotted, matching
from presidio_co.masking.field import Path
from presidio_co.masking.treatment import Treatment


class Declarations:
    def __init__(self, treatments: Mapping[str, Treatment]) -> None:
        self._names = list(treatments)
        self.by_rule = {_rule(name): treatment for name, treatment in treatments.items()}
        """A declared value's finding names its declaration as its rule."""

    def rule_for(self, path: Path) -> str:
        """Empty for an undeclared path. The name nearest to the value wins, then one without `*`, then the longest."""
        names = matching(self._names, dotted(path))
        for depth in range(len(path) - 1, 0, -1):
            if len(names) < 2:
                break
            above = matching(names, dotted(path[:depth]))
            names = [name for name in names if name not in above] or names
        return _rule(max(names, key=lambda name: ("*" not in name, len(name)))) if names else ""

    def treatment_for(self, path: Path) -> Treatment | None:
        return self.by_rule.get(self.rule_for(path))


def _rule(name: str) -> str:
    return f"field {name}"
