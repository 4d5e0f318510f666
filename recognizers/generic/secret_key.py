"""Secrets that show by their shape: API keys, JWTs, private keys, and passwords and tokens in URLs."""

import re
from collections.abc import Iterable, Iterator
from typing import Final

from presidio_co.entities import CREDENTIAL
from presidio_co.recognizers.engine.findings import Finding
from presidio_co.recognizers.engine.folded import FoldedText
from presidio_co.recognizers.engine.rule import Rule
from presidio_co.recognizers.engine.triggers import LONG_WORD

_KEY_BODY = r"[^-]{0,20000}+ (?: -(?!----) [^-]{0,20000}+ ){0,9} -----end[ ][a-z ]{0,50}-----"
_CUT_KEY_BODY = r"(?: (?:\s|\\n)*+ [a-z\d+/=]{16,}+ )*"
_API_KEY = r"""
    (?: [sprw]k | gh[pousr] | github_pat | glpat | xox[abeprs] | hf | npm | prv | pub | whsec | shp[a-z]{2} | app_usr )
        [_-] (?=[\w-]{0,80}\d) [\w-]{14,}+
    | (?: akia | asia ) [a-z\d]{16} (?!\w) | aiza [\w-]{30,}+ | sg\. [\w-]{16,}+ \. [\w-]{16,}+ | ya29\. [\w.-]{20,}+"""
_PARAMETER = r"[a-z_]{0,20} (?: token | key | secret | password | signature ) | pass | pwd | sig | otp | auth"
_SECRET: Final = re.compile(
    rf"""(?P<private_key> -----begin[a-z ]{{0,30}}private[ ]key[a-z ]{{0,10}}----- (?: {_KEY_BODY} | {_CUT_KEY_BODY} ) )
      | (?<![\w-]) (?: (?P<jwt> eyj[\w-]{{8,}}+ (?: \.[\w-]++ ){{1,4}} )
                     | (?P<api_key> {_API_KEY} )
                     | (?: bearer | basic ) [ ] (?=[\w.~+/=-]{{0,80}}[\d=]) (?P<header> [\w.~+/=-]{{12,}}+ ) )
      | :// [^\s:/@]{{0,100}}+ : (?P<url_password> [^\s/]{{1,200}} ) @
      | [?&] (?: {_PARAMETER} ) = (?P<url_token> [^\s&\#]{{4,}}+ )""",
    re.VERBOSE,
)
_RANDOM: Final = re.compile(r"(?<![\w/.=+%-])[\w+-][\w+/-]{23,}+={0,2}(?!\.\w|@)", re.ASCII)
_CHANGE: Final = re.compile(r"[a-z][A-Z\d]|\d[A-Za-z]|[A-Z]\d")


class SecretKeyRecognizer(Rule):
    ENTITIES = (CREDENTIAL,)

    def triggers(self) -> Iterable[str]:
        return [LONG_WORD, "private", "bearer", "basic"]

    def find(self, folded: FoldedText) -> Iterator[Finding]:
        for secret in _SECRET.finditer(folded.text):
            kind = secret.lastgroup or ""
            yield Finding(*secret.span(kind), CREDENTIAL, 0.95, f"credential: {kind.replace('_', ' ')}")
        for word in _RANDOM.finditer(folded.cased):
            # Order ids and hashes keep to one letter case. Keys do not.
            has_both_cases = not (word[0].islower() or word[0].isupper())
            if has_both_cases and 4 * len(_CHANGE.findall(word[0])) > len(word[0]):
                yield Finding(*word.span(), CREDENTIAL, 0.5, "credential: random characters")
