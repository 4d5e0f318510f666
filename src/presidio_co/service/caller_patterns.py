"""The patterns that come in a request. They share one deadline, and running out of it is an error, not a skip."""

import re
import time
from collections.abc import Iterator

import regex

from presidio_co.errors import InputError, LimitError
from presidio_co.recognizers.engine.findings import Finding
from presidio_co.service.presidio_shapes import MAX_PATTERNS, AnalyzeRequest

MAX_SECONDS = 1.0
MAX_MATCHES = 100_000
MAX_UNROLLED_LENGTH = 50_000
MAX_DENY_LIST_LENGTH = 20_000

_FLAGS = regex.IGNORECASE | regex.MULTILINE | regex.DOTALL
_ESCAPE = re.compile(r"\\.", re.DOTALL)
_UNSUPPORTED_GROUP = re.compile(r"\(\?(?![:=!<>]|P[<=]|[aimsu-]+[:)])")
_CLASS = re.compile(r"\[\^?+\]?+(?:\[:\^?\w+:\]|[^\]])*+\]")
_PIECE = re.compile(r"\{(?P<least>\d+)(?:,\d*)?\}|.", re.DOTALL)
# A number is written with separators, and half of one left in the text is still a leak.
_JOINED_DIGITS = re.compile(r"(?:[.'-]?\d)*+")
_JOINED_DIGITS_BEFORE = regex.compile(r"(?r)(?:\d[.'-]?)*+")


class CallerPatterns:
    def __init__(self, request: AnalyzeRequest) -> None:
        self._seconds_left, self._matches_left = MAX_SECONDS, MAX_MATCHES
        flags = request.regex_flags & _FLAGS if request.regex_flags else _FLAGS
        allow_list = [term for term in request.allow_list or () if term]
        allow_patterns = allow_list if request.allow_list_match == "regex" else []
        recognizers = request.ad_hoc_recognizers or []
        if len(allow_patterns) + sum(len(each.patterns or ()) for each in recognizers) > MAX_PATTERNS:
            raise LimitError(f"the request is over the limit of {MAX_PATTERNS} patterns; put them in the policy")
        if sum(len(term) for each in recognizers for term in each.deny_list or ()) > MAX_DENY_LIST_LENGTH:
            raise LimitError(f"the deny lists are over the limit of {MAX_DENY_LIST_LENGTH:,} characters; use contacts")
        _check_size(allow_patterns + [pattern.regex for each in recognizers for pattern in each.patterns or ()])
        self._allowed = frozenset(() if allow_patterns else allow_list)
        self._allow_patterns = [_compile(term, flags, f"allow_list[{at}]") for at, term in enumerate(allow_patterns)]
        self._finders: list[tuple[regex.Pattern[str], str, float, str]] = []
        for position, each in enumerate(recognizers):
            where = f"ad_hoc_recognizers[{position}]"
            sources = [(pattern.regex, pattern.score, pattern.name) for pattern in each.patterns or ()]
            if terms := sorted(filter(None, each.deny_list or ()), key=len, reverse=True):
                sources.append(
                    (rf"(?<!\w)(?:{'|'.join(map(re.escape, terms))})(?!\w)", each.deny_list_score, "deny_list")
                )
            self._finders += [
                (_compile(source, flags, where), each.entity, score, name) for source, score, name in sources
            ]

    def find(self, text: str) -> Iterator[Finding]:
        for pattern, entity_type, score, name in self._finders:
            reached = 0
            for start, end in self._spans(pattern, text):
                if start < end and end > reached:
                    start, reached = _whole_number(text, start, end, reached)
                    yield Finding(start, reached, entity_type, score, name)

    def allows(self, value: str) -> bool:
        return value in self._allowed or any(self._spans(pattern, value) for pattern in self._allow_patterns)

    def _spans(self, pattern: regex.Pattern[str], text: str) -> list[tuple[int, int]]:
        spans = []
        started = time.thread_time()
        try:
            for found in pattern.finditer(text, timeout=max(self._seconds_left, 1e-6), concurrent=True):
                spans.append(found.span())
                if len(spans) > self._matches_left:
                    raise LimitError(f"the request's patterns matched over the limit of {MAX_MATCHES:,} times")
            self._matches_left -= len(spans)
            self._seconds_left -= time.thread_time() - started
        except (TimeoutError, MemoryError):
            self._seconds_left = 0
        if self._seconds_left <= 0:
            raise LimitError(f"the request's patterns ran over the limit of {MAX_SECONDS:g} s; simplify them")
        return spans


def _check_size(patterns: list[str]) -> None:
    """Compiling writes repeats out, before any timeout applies: `((ab){1000}){1000}` takes 700 MB."""
    outlines = [_CLASS.sub("_", _ESCAPE.sub("_", pattern)) for pattern in patterns]
    if any(map(_UNSUPPORTED_GROUP.search, outlines)):
        raise InputError("a request's pattern cannot use recursion, conditions, comments or the verbose flag")
    if sum(map(_unrolled_length, outlines)) > MAX_UNROLLED_LENGTH:
        raise LimitError("the request's patterns repeat too much; use smaller counts and fewer nested repeats")


def _unrolled_length(outline: str) -> int:
    open_groups, last = [0], 0
    for piece in _PIECE.finditer(outline):
        if piece[0] == "(":
            open_groups.append(0)
            continue
        if piece[0] == ")" and len(open_groups) > 1:
            last = open_groups.pop()
        elif piece[0] == "+" or piece["least"]:
            last *= int(piece["least"] or 1)
        else:
            last = 1
        open_groups[-1] += last
    return sum(open_groups)


def _compile(pattern: str, flags: int, where: str) -> regex.Pattern[str]:
    try:
        # The module's cache would keep a deny list's names after the request.
        return regex.compile(pattern, flags, cache_pattern=False)
    except Exception:  # Besides its own error, the parser raises ValueError, RecursionError and others.
        raise InputError(f"{where}: not a regular expression") from None


def _whole_number(text: str, start: int, end: int, floor: int) -> tuple[int, int]:
    if start > floor and text[start].isdigit() and (before := _JOINED_DIGITS_BEFORE.match(text, floor, start)):
        start = before.start()
    if text[end - 1].isdigit() and (after := _JOINED_DIGITS.match(text, end)):
        end = after.end()
    return start, end
