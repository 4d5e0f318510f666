"""The grammar of tokens: `[TEL_1]` for a value, `C-1` for a contact."""

import re

CONTACT_PREFIX = "C"
LITERAL = "LITERAL"
"""The type and prefix of the token that stands for someone's own `[TEL_1]`, once that one has a value."""

TOKEN = re.compile(r"\[[A-Z][A-Z0-9_]{0,63}_[0-9]{1,12}\]|(?<![^\W_])C-[0-9]{1,12}(?![^\W_])")
"""A token exactly as it is issued."""

STAND_IN = re.compile(rf"«[A-Z_]{{1,64}}»|(?=\[){TOKEN.pattern}")
"""A label, or a token in brackets."""

TOKEN_LIKE = re.compile(
    r"""
    (?<![^\W_]) (?: [A-Za-z][A-Za-z0-9]{0,31} \\?_ ){1,6} [0-9]{1,12} (?![^\W_])
    | (?<![^\W_]) [Cc] \\?[-‐‑–] [0-9]{1,12} (?![^\W_] | [.,][0-9])
    """,
    re.VERBOSE,
)
"""The core of a token, without its brackets, also after a model changed its case or escaped it."""


def spell_token(prefix: str, number: int) -> str:
    return f"{prefix}-{number}" if prefix == CONTACT_PREFIX else f"[{prefix}_{number}]"
