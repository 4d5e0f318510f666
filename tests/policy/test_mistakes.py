"""A mistake is an error that names the file, the key and the likely fix, and never a personal value."""

import traceback

import pytest

from presidio_co import PolicyError, load_policy

MISTAKES = [
    ("entites: {}", "entites", "did you mean entities?"),
    ("entities: {CO_NITT: {}}", "entities.CO_NITT", "did you mean CO_NIT?"),
    ("entities: {PHONE: {}}", "entities.PHONE", "did you mean PHONE_NUMBER?"),
    ("entities: {CÉDULA: {}}", "entities", "without accents"),
    ("entities: {CO_NIT: {treshold: 1}}", "entities.CO_NIT.treshold", "did you mean threshold?"),
    ("entities: {CO_NIT: {operator: tokenise}}", "entities.CO_NIT.operator", "did you mean tokenize?"),
    ("entities: {CO_NIT: {operator: block}}", "entities.CO_NIT.operator", "write `action: block`"),
    ("entities: {CO_NIT: {action: mask}}", "entities.CO_NIT.action", "write `operator: mask`"),
    ("entities: {CO_NIT: {action: [a]}}", "entities.CO_NIT.action", "use one of: block,"),
    ("entities: {CO_NIT: block}", "entities.CO_NIT", "such as {action: block}"),
    ("entities: {CO_NIT: }", "entities.CO_NIT", "no value"),
    ("entities: [CO_NIT]", "entities", "must be a mapping"),
    ("entities: {CO_NIT: {threshold: 70}}", "entities.CO_NIT.threshold", "from 0 to 1"),
    ("entities: {CO_NIT: {threshold: nan}}", "entities.CO_NIT.threshold", "from 0 to 1"),
    ("entities: {CO_NIT: {threshold: }}", "entities.CO_NIT.threshold", "no value"),
    ("entities: {CO_NIT: {label: [NIT]}}", "entities.CO_NIT.label", "single quotes"),
    ("entities: {CO_NIT: {chars_to_mask: 4}}", "entities.CO_NIT.chars_to_mask", "write `operator: mask`"),
    ("entities: {CO_NIT: {operator: hash, salt: abc}}", "entities.CO_NIT.salt", "16 characters"),
    ("entities: {CONTACT: {label: X}}", "entities.CONTACT.label", "tokenize does not use it"),
    ("entities: {CO_NIT: {}, co_nit: {}}", "entities.co_nit", "given twice"),
    ("CO_NIT: {operator: ellipsis}", "CO_NIT", "under `entities`"),
    ("threshold: 0.5", "threshold", "under `defaults`"),
    ("recognizers: [email, fone]", "recognizers[1]", "did you mean phone?"),
    ("recognizers: email", "recognizers", "must be a list"),
    ("recognizers: []", "recognizers", "nothing would be detected"),
    ("use_model: maybe", "use_model", "true or false"),
    ("language: spanish", "language", "es, en, da or de"),
    ("version: 2", "version", "upgrade"),
    ("extends: defualt", "extends", "did you mean default?"),
    ("extends: sales.yaml", "extends", "did you mean sales?"),
    ("extends: acme", "extends", "did you mean acme.yaml?"),
    ("extends: base.yaml", "extends", "check the path"),
    ("extends: [default, sales]", "extends", "one bundled policy"),
    ("contacts: gone.csv", "contacts", "gone.csv is no file"),
    ("contacts:", "contacts", "no value"),
    ("allow:\n  - calle 10 # 5-20", "allow[0]", "single quotes"),
    ("patterns: [{entity: SOCIO}]", "patterns[0].regex", "is missing"),
    ("patterns: [{entity: SOCIO, regex: '(a'}]", "patterns[0].regex", "not a regular expression"),
    ("patterns: [{entity: SOCIO, regex: 'a*'}]", "patterns[0].regex", "matches empty text"),
    ('patterns: [{entity: SOCIO, regex: "\\bAC"}]', "patterns[0].regex", "single quotes"),
    ("patterns: [{entity: SOCIO, regex: a, contxt: []}]", "patterns[0].contxt", "did you mean context?"),
    ("patterns: [AC-1]", "patterns[0]", "must be a mapping"),
    ("contexts: {support: {entities: {NIT: {}}}}", "contexts.support.entities.NIT", "did you mean CO_NIT?"),
    ("contexts: {support: {guard: {enable: no}}}", "contexts.support.guard.enable", "did you mean enabled?"),
    ("contexts: {support: {contacts: a.csv}}", "contexts.support.contacts", "at the top level"),
    ("contexts: {support: {recognizers: []}}", "contexts.support.recognizers", "nothing would be detected"),
    ("service: {api_keys: [abc]}", "service.api_keys[0]", "hash"),
    ('label: "\\d"', "not YAML", "single quotes"),
    ("entities:\n\tCO_NIT: {}", "not YAML", "not tabs"),
    ("tenant: b", "tenant", "given twice"),
]


@pytest.mark.parametrize(("text", "key", "fix"), MISTAKES)
def test_a_mistake_names_the_file_the_line_the_key_and_the_fix(write, text, key, fix):
    path = write(f"tenant: acme\n{text}\n")
    with pytest.raises(PolicyError) as caught:
        load_policy(path)
    assert str(caught.value).startswith(f"{path}: line {2 + text.count(chr(10))}: {key}")
    assert fix in str(caught.value)


def test_mistakes_of_form_are_reported_together(write):
    with pytest.raises(PolicyError, match=r"(?s)line 1: use_model.*line 2: alow"):
        load_policy(write("use_model: maybe\nalow: []"))


@pytest.mark.parametrize("text", ["", "# nothing yet", "- default", "Ana Ruiz"])
def test_a_file_that_is_no_policy(write, text):
    with pytest.raises(PolicyError, match="the shortest is `extends: default`"):
        load_policy(write(text))


@pytest.mark.parametrize("source", ["defualt", "", "x" * 5000, None, 3])
def test_a_source_that_is_no_policy(source):
    with pytest.raises(PolicyError, match="bundled"):
        load_policy(source)


@pytest.mark.parametrize("value", ["3105550142", "Yamile Bocanegra", "Bocanegra", "yamile@example.com"])
@pytest.mark.parametrize(
    "text",
    [
        "{}: x",
        "allow: {}",
        "allow:\n  - {}: mine",
        "allow:\n  - *{}",
        "allow:\n  - !{}",
        "allow: [{}",
        "allow:\n  {0}: a\n  {0}: b",
        "contacts: {}",
        "contacts: [{}]",
        "extends: {}",
        "defaults: {{operator: {}}}",
        "defaults: {{threshold: {}}}",
        "recognizers: [{}]",
        "entities:\n  {}: {{}}",
        "patterns: [{{entity: AB, regex: '({}'}}]",
        "service: {{api_keys: [{}]}}",
    ],
)
def test_a_value_in_the_wrong_place_is_not_quoted(write, text, value):
    path = write(text.format(value))
    with pytest.raises(PolicyError) as caught:
        load_policy(path)
    assert caught.value.__context__ is None
    said = "".join(traceback.format_exception_only(caught.value)).replace(str(path.parent), "")
    assert value.split()[0].lower() not in said.lower()
