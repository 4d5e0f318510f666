"""Drafts a policy's `fields` from a sample of a file. It quotes no value."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from presidio_co.batch.coverage import MOST_COLUMNS, shown_path
from presidio_co.entities import LONG_NUMBER
from presidio_co.masking.field import Path
from presidio_co.masking.scope import Scope
from presidio_co.tuning.review import Look

_SAMPLE = 2000
"""Values of the fullest column."""
_MOST_OF_A_CELL = 0.7


def suggested_fields(chunks: Iterable[Look], scope: Scope) -> Iterator[str]:
    values: Counter[Path] = Counter()
    matches: dict[Path, Counter[str]] = defaultdict(Counter)
    for fields, everything in chunks:
        values.update(field.path for field in fields if field.path and not field.is_key and field.text.strip())
        for seen in everything:
            field, found = seen.field, seen.finding
            if not (seen.is_a_doubt or field.is_key) and found.end - found.start >= _MOST_OF_A_CELL * len(
                field.text.strip()
            ):
                matches[field.path][found.entity_type] += 1
        if len(values) > MOST_COLUMNS or max(values.values(), default=0) >= _SAMPLE:
            break
    totals: Counter[str] = Counter()
    by_name: dict[str, Counter[str]] = defaultdict(Counter)
    for path, total in values.items():
        totals[name := shown_path(path, scope)] += total
        by_name[name] += matches[path]
    yield "fields:"
    for name, total in totals.items():
        # A key that is seen once among many records may be data.
        if total > 1 or max(totals.values()) == 1:
            yield _line(name, by_name[name], total)


def _line(name: str, types: Counter[str], total: int) -> str:
    is_plain = name.isidentifier() and name.lower() not in ("true", "false", "null", "yes", "no", "on", "off")
    key = name if is_plain else json.dumps(name, ensure_ascii=not name.isprintable())
    share = f"{100 * types.total() // total}% of {total:,} values matched"
    if not types or not name.strip("*."):
        return f"  # {key}: {share}"
    entity = max(types, key=lambda each: (each != LONG_NUMBER, types[each]))
    return f"  {'' if types.total() * 2 >= total else '# '}{key}: {{entity: {entity}}}  # {share}"
