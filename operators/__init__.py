"""Presidio operators. For `replace` the pack uses Presidio's own, with a label such as `«TEL»`."""

from presidio_co.operators.detokenize import DetokenizeOperator, find_tokens
from presidio_co.operators.ellipsis import EllipsisOperator
from presidio_co.operators.fake import FakeOperator
from presidio_co.operators.pseudonym import PseudonymOperator
from presidio_co.operators.tokenize import TokenizeOperator
from presidio_co.vault.token_map import TokenMap

__all__ = [
    "DetokenizeOperator",
    "EllipsisOperator",
    "FakeOperator",
    "PseudonymOperator",
    "TokenMap",
    "TokenizeOperator",
    "find_tokens",
]
