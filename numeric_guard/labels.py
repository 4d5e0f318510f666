"""Digits that name something: tokens, identifiers, durations, versions and list markers."""

from presidio_co.numeric_guard.language import GAP, LETTER
from presidio_co.numeric_guard.rule import Rule
from presidio_co.numeric_guard.window import Window
from presidio_co.text.tokens import TOKEN_LIKE

_LONGEST_TOKEN = 64

_REST = r"[\p{L}0-9]* (?: [-_./] [\p{L}0-9]+ | \\_ [\p{L}0-9]+ )*"
_NOT_AN_AMOUNT = r"(?! [0-9]{1,3} (?: [.,'][0-9]{3} )+ (?![0-9]) )"
_LINE_START = r"\n [ >]{0,16} (?: [-+*•][ ]{1,3} | \#{1,6}[ ]{1,3} )? [*_]{0,3}"
_IN_A_HEADING = r"(?<= \n\#{1,6}[ ] [*]{0,2} | \n [*]{2} (?=[0-9]{1,2}\.) )"
_TITLE_FOLLOWS = r"(?= :?[ ] (?: \p{Lu} | [-–—] ) )"


def token(window: Window) -> int | None:
    """Where one of our tokens ends, however the model mangled it."""
    for match in TOKEN_LIKE.finditer(window.cased, max(0, window.at - _LONGEST_TOKEN)):
        if match.end() > window.at:
            is_whole = match.start() <= window.at and not window.match(r"(?<=[0-9]) [.,'_]? [0-9]", match.end())
            return match.end() if is_whole else None
    return None


def labelled_cell(window: Window) -> int | None:
    """Where a table cell ends that its heading calls a week, a row number or the like."""
    if window.heading not in window.language.words["id_column"]:
        return None
    cell = window.match(r"(?<= \| [ *]{0,8} ) [0-9]+ (?= \.? [ *]{0,40} (?: [|\n] | \Z ) )")
    return cell.end() if cell else None


IDENTIFIERS = (
    # P7D, PT1,5H
    Rule(r"(?<= \bPT? ) (?: [0-9]+ (?: [.,][0-9]+ )? [YMWDHS] T? )+ \b", cased=True),
    # Q1'25, FY'26
    Rule(r"(?<= \b[qhtk] ) [1-4] ' [0-9]{2} | (?<= \bfy[ '] ) [0-9]{2}"),
    # PR0017, OC-2026-0318, v3.0.2, but not COP1500 or the 10 of 5kg-10kg
    Rule(
        rf"""(?<= (?<![\p{{L}}\p{{M}}0-9]) (?! (?: <currency> | <number_prefix> ) -? [0-9] ) {LETTER}+ (?: - | \\?_ )? )
             (?<! [0-9][ ] (?: <unit> | <scale> ) - ) {_NOT_AN_AMOUNT} {_REST}"""
    ),
    # the 2 of 80m2
    Rule(r"(?<= [0-9] (?: [ck]?m | ft ) ) [23] \b"),
    # #3, &#91;
    Rule(rf"(?<= \# | [^\n\#][ ]\#[ ] ) {_NOT_AN_AMOUNT} {_REST}"),
    # 550e8400-e29b, 12-AB-34, but not 80m2, 120x60, 1h30min or 5kg-10kg
    Rule(
        rf"""(?! [0-9]+ (?: <unit> | k | e[0-9]{{1,2}}\b ) (?: [0-9]{{0,4}} \b | (?: [0-9]+ <unit> )+ ) )
             [0-9]+ (?: -? [a-z]+ [0-9] | _[a-z0-9] | -[a-z]{{1,4}}-[0-9] | -[0-9a-f]{{4}}-[0-9a-f]{{4}}- ) {_REST}"""
    ),
    # 5W-30, 12345-A, seat 14C, but not the ranges 5K-10K and 40W-60W
    Rule(
        rf"""[0-9]+ (?! [KM] - ) [A-Z]{{1,2}} - [0-9]+ (?! {LETTER} ) | [0-9]{{3,}} - [A-Z] (?! {LETTER} | - )
           | (?<= (?i: <place> ) \.? [ ] ) [0-9]{{1,4}} -? [A-J] (?! {LETTER} )""",
        unless=lambda window, end: window.is_priced() or bool(window.match(r"[ ]? <unit>", end)),
        cased=True,
    ),
    # 0017, 2026-0318
    Rule(rf"(?: [0-9]+ - )? 0[0-9]{{2,}} (?: -[0-9]+ )* (?!{LETTER})", unless=Window.measures),
    # 123@example.com, 2026.xlsx
    Rule(r"[0-9] [\w.+-]{0,64} @ [a-z0-9] | [0-9]+ \. (?: pdf | csv | xlsx? | docx? | json | txt | png | jpg ) \b"),
    # N.º 45, ref. 8812, versión 2.4, 3.0.2, 10.0.0.1
    Rule(rf"(?<= <id_label> \.? :? {GAP}? ) [0-9]+ (?: [-/][0-9]+ )* (?!{LETTER})", unless=Window.measures),
    Rule(rf"(?<= <version_label> :? {GAP} ) [0-9]+ (?: \.[0-9]+ )*", unless=Window.measures),
    Rule(r"[0-9]{1,3} (?! (?: \.[0-9]{3} )+ (?!\.?[0-9]) ) (?: \.(?!00)[0-9]{1,3} ){2,3}", unless=Window.measures),
    Rule(r"<fixed_name> (?![0-9])", unless=lambda window, end: window.is_priced() or window.cased[end - 1] == "g"),
)

LIST_MARKERS = (
    # 1. and 2.1. and 1) at the start of a line, also in bold or in a heading
    Rule(
        rf"(?<= {_LINE_START} \(? ) [0-9]{{1,3}} (?: \.[0-9]{{1,2}} ){{0,3}} [*_]{{0,2}} (?: \.-? | \.?\) ) (?=[ *_])"
    ),
    # ## 2.1 Norte, but not ## 25 Clientes nuevos
    Rule(rf"{_IN_A_HEADING} [0-9]{{1,2}} (?: \.[0-9]{{1,2}} )+ {_TITLE_FOLLOWS}", unless=Window.measures, cased=True),
    Rule(rf"{_IN_A_HEADING} [0-9]{{1,2}} {_TITLE_FOLLOWS}", unless=Window.counts, cased=True),
    # 2.1 Norte and 1 - Norte at the start of a line
    Rule(
        rf"(?<= {_LINE_START} ) [1-9] (?: \.[1-9] (?=[ ]) | (?<! [-+*•][ ]. ) [ ][-–] ) (?= [ ] \p{{Lu}}\p{{Ll}} )",
        unless=lambda window, end: window.measures(end) or (window.language.code == "en" and window.counts(end)),
        cased=True,
    ),
    # Paso 2, Option 1
    Rule(rf"(?<= {_LINE_START} <step> [ ] ) [0-9]{{1,2}} (?= [*]{{0,2}} [:.)\n] | [ ][-–—(] )"),
    Rule(rf"(?<= <step> [ ] ) [0-9]{{1,2}} (?: \.[0-9]{{1,2}} )+ (?!{LETTER})", unless=Window.measures),
    Rule(rf"(?<= <step> [ ] ) [0-9]{{1,2}} (?!{LETTER})", unless=Window.counts),
    # … necesito: 1) el mes y (2) la sede
    Rule(
        rf"""(?<= (?: [:,;.] | <to> ) [ ] (?: \( | (?<! \( [^)\n]{{0,100}} ) ) )
             [1-9] (?= \) [ ] [*]{{0,2}} {LETTER} )"""
    ),
    # [1], [^2], and the keycap emoji
    Rule(r"(?<= \[\^? ) [0-9]{1,2} (?=\]) | [0-9] \uFE0F? \u20E3"),
)
