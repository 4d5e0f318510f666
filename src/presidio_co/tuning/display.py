"""Customers' text, made safe to show."""

_CONTROLS = [*range(9), *range(11, 32), *range(127, 160), 0x2028, 0x2029]
_DIRECTION_MARKS = [0x061C, 0x200E, 0x200F, *range(0x202A, 0x202F), *range(0x2066, 0x206A)]
_SURROGATES = range(0xD800, 0xE000)
_PRINTABLE = dict.fromkeys([*_CONTROLS, *_DIRECTION_MARKS, *_SURROGATES], "\ufffd") | {ord("\r"): " "}
_ONE_LINE = _PRINTABLE | {ord("\n"): "↵", ord("\t"): " "}
_REACH = 40


def printable(text: str) -> str:
    """Without what could steer a terminal or reorder a line. One character for one, so offsets hold."""
    return text.translate(_PRINTABLE)


def one_line(text: str) -> str:
    return text.translate(_ONE_LINE)


def excerpt(text: str, start: int, end: int) -> tuple[str, str, str]:
    """What stands before a span, the span and what follows, on one line."""
    before = ("…" if start > _REACH else "") + text[max(0, start - _REACH) : start]
    after = text[end : end + _REACH] + ("…" if end + _REACH < len(text) else "")
    return one_line(before.lstrip()), one_line(text[start:end]), one_line(after.rstrip())
