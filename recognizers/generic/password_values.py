"""Whether what follows a word such as `clave` is the secret, or a price, a date or the rest of the sentence."""

import re
from typing import Final

from presidio_co.recognizers.engine import labels, vocabulary
from presidio_co.recognizers.engine.folded import FoldedText
from presidio_co.recognizers.engine.lexicon import sections
from presidio_co.text.folding import words_of

WORDS: Final = sections("credential_words")
CODES: Final = WORDS["codes"] | WORDS["back of a card"]

_CODE: Final = re.compile(r"(?:[a-z]-|[#*])?\d(?:[ -]?\d){2,9}[#*]?")
NOT_SECRET: Final = re.compile(
    r"""\$[\d.,']* | \d{1,3} (?:[.,']\d{3})+                                           # a price
      | \d\d?[:.]\d\d (?:[ap]m)? | [0-3]?\d [/-] [01]?\d (?:[/-]\d{2,4})? | \d{4}-\d\d-\d\d  # a time or a date
      | \d+ (?: mil | k | [ap]m | h | min | gb | ghz | % | ra | da | do | er | fa | x\d+ )   # a measure
      | [\d.]+g | wpa\d                                                                 # a kind of network
      | https?:.* | www\..* | \w+\.com? | \S+@\S+\.[a-z]{2,3}                             # a site or a user""",
    re.VERBOSE,
)
_COUNTS: Final = re.compile(r" ?(?:veces|digitos|caracteres|minutos|min|segundos|horas|dias|intentos|mil)\b")
_NAMED: Final = re.compile(
    r"\b(?:(?:mi|palabra) clave|contrasena|clave del? wifi)(?: nueva| del? [a-z]+)? (?:es|era) \Z"
    r"|\b(?:password|passcode|passphrase)(?: for(?: [a-z]+){1,2})? (?:is|was) \Z"
)
_ENGLISH: Final = frozenset({"my", "the", "is", "was", "to", "be", "now", "you", "your", "please", "and", "for"})
_NOT_PASSWORDS: Final = WORDS["said of a password"] | sections("name_cues")["never"]


def is_a_secret(folded: FoldedText, cue: str, start: int, end: int, *, is_linked: bool, is_given: bool) -> bool:
    """A linked value follows its cue or a word such as `es`. A given one follows a colon, an equals sign or a quote."""
    value = folded.text[start:end]
    if len(value) < 3 or (value.isalpha() and not is_linked):
        return False
    if NOT_SECRET.fullmatch(value) or _COUNTS.match(folded.text, end):
        return False
    if cue == "clabe" and len(value) > 17:  # Mexico's account number, and no misspelling.
        return False
    is_ambiguous = cue in WORDS["ambiguous"]
    if _CODE.fullmatch(value):
        is_short = len(value) == 3 and WORDS["card codes"].isdisjoint([cue, *folded.words_before(start, 40)])
        is_amount = labels.label_after(folded.text, end).kind in labels.BUSINESS or value.endswith("000")
        return (is_linked or not (is_short or is_amount)) and not (is_amount and is_ambiguous)
    if any(map(str.isdigit, value)):
        return len(value) > (3 if is_linked else 5) and (is_linked or not is_ambiguous)
    if not is_linked or cue in CODES or cue in WORDS["card codes"] or len(value) < 4:
        return False
    is_loosely_linked = is_ambiguous or folded.text.endswith(("con ", "da ", " a ", "por "), 0, start)
    return (is_given or not is_loosely_linked) and _is_a_password_of_letters(folded, cue, start, end, is_given)


def _is_a_password_of_letters(folded: FoldedText, cue: str, start: int, end: int, is_given: bool) -> bool:
    text, value, written = folded.text, folded.text[start:end], folded.cased[start:end]
    if not (words := words_of(value)):
        return False
    if not value.strip("*!_").isalpha() or not (written.islower() or written.istitle() or written.isupper()):
        return True
    if is_given and (text[end : end + 1] in ("", "\n") or text.endswith('"', 0, start)):
        return True
    if _NAMED.search(text, max(0, start - 30), start):
        return value not in _NOT_PASSWORDS
    if folded.mentions(_ENGLISH):
        return False  # The lists of everyday words are Spanish, so any English word would pass for a password.
    is_listed = vocabulary.is_everyday_word(words[0]) or vocabulary.kind_of(words[0]) == vocabulary.Kind.PROPER
    is_an_adjective = text.endswith(f"{cue} ", 0, start) and value.endswith(("ble", "ica", "ico", "al", "ada"))
    return not (is_listed or is_an_adjective or vocabulary.is_derived_from_a_word(words[0]))
