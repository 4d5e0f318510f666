"""The grammar of tokens: `[TEL_1]` for a value, `C-1` for a contact."""

import re

from presidio_co.entities import CONTACT_PREFIX

TOKEN = re.compile(r"\[[A-Z][A-Z0-9_]{0,63}_[0-9]{1,12}\]|(?<![^\W_])C-[0-9]{1,12}(?![^\W_])")
"""A token exactly as it is issued."""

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
