import inspect
import json

import pytest
from presidio_analyzer import predefined_recognizers
from presidio_anonymizer import AnonymizerEngine
from presidio_anonymizer.services.app_entities_convertor import AppEntitiesConvertor

TEXT = "CC 79.456.123, NIT 800.197.268-4, cel 310 555 0142, total $1.500.000"
MASKED = "CC «DOC», NIT «NIT», cel «TEL», total $1.500.000"
CARD = "tarjeta 4111 1111 1111 1111"


def found(server, text=TEXT, tenant=None, **fields):
    results = server.ok("/analyze", {"text": text, "language": "es", **fields}, tenant=tenant)
    return [(result["entity_type"], text[result["start"] : result["end"]]) for result in results]


def span(start, end, entity_type="PERSON", score=0.8):
    return {"start": start, "end": end, "entity_type": entity_type, "score": score}


def own(regex, entity="SKU", **more):
    patterns = [{"name": "own", "regex": regex, "score": 0.9}]
    return {"name": "own", "supported_language": "en", "supported_entity": entity, "patterns": patterns, **more}


@pytest.mark.parametrize("language", ["es", "en", "xx", None])
def test_analyze_then_anonymize_whatever_the_language(server, language):
    results = server.ok("/analyze", {"text": TEXT, "language": language, "a_later_field": 1})
    assert set(results[0]) == {"entity_type", "start", "end", "score", "analysis_explanation"}
    assert server.ok("/anonymize", {"text": TEXT, "analyzer_results": results})["text"] == MASKED


def test_anonymize_scans_only_when_it_is_given_no_results(server):
    assert server.ok("/anonymize", {"text": TEXT})["text"] == MASKED
    assert server.ok("/anonymize", {"text": TEXT, "analyzer_results": []}) == {"text": TEXT, "items": []}


def test_a_list_of_texts_gets_a_list_of_results(server):
    texts = ["cel 3105550142", "", "gracias"]
    results = server.ok("/analyze", {"text": texts, "language": "es"})
    masked = server.ok("/anonymize", {"text": texts, "analyzer_results": results})
    assert [each["text"] for each in masked] == ["cel «TEL»", "", "gracias"]
    assert server.post("/anonymize", {"text": texts, "analyzer_results": results[:2]}).status_code == 422
    assert server.post("/anonymize", {"text": texts[:1], "analyzer_results": results[0]}).status_code == 422


@pytest.mark.parametrize(
    "operator",
    [
        {"type": "replace"},
        {"type": "replace", "new_value": "alguien"},
        {"type": "redact"},
        {"type": "keep"},
        {"type": "mask", "masking_char": "#", "chars_to_mask": 4, "from_end": True},
        {"type": "hash", "hash_type": "sha512", "salt": "sixteen letters or more"},
    ],
)
def test_the_response_equals_that_of_presidios_engine(server, operator):
    text, results = "😀 soy Ana Ruiz, cel 3105550142.", [span(20, 30, "PHONE_NUMBER", 0.5), span(6, 14)]
    expected = AnonymizerEngine().anonymize(
        text,
        AppEntitiesConvertor.analyzer_results_from_json(results),
        AppEntitiesConvertor.operators_config_from_json({"DEFAULT": dict(operator)}),
    )
    body = {"text": text, "analyzer_results": results, "anonymizers": {"DEFAULT": operator}}
    assert server.ok("/anonymize", body) == json.loads(expected.to_json())


def test_the_tenants_operators_apply_where_the_request_names_none(server):
    body = {"text": TEXT + ", otro cel 3205550199", "anonymizers": {"CO_NIT": {"type": "ellipsis"}}}
    masked = server.ok("/anonymize", body, tenant="acme")["text"]
    assert masked == "CC «ACME-DOC», NIT …, cel [TEL_1], total $1.500.000, otro cel [TEL_2]"


def test_a_typed_token_is_not_issued_again(server):
    assert server.ok("/anonymize", {"text": "[TEL_1] o 3105550142"}, tenant="acme")["text"] == "[TEL_1] o [TEL_2]"


def test_encrypt_is_undone_by_deanonymize_with_the_same_key(server):
    key = "k" * 16
    sealed = server.ok("/anonymize", {"text": TEXT, "anonymizers": {"DEFAULT": {"type": "encrypt", "key": key}}})
    assert "0142" not in sealed["text"]
    body = {"text": sealed["text"], "anonymizer_results": sealed["items"]}
    assert (
        server.ok("/deanonymize", body | {"deanonymizers": {"DEFAULT": {"type": "decrypt", "key": key}}})["text"]
        == TEXT
    )
    wrong = {"DEFAULT": {"type": "decrypt", "key": "w" * 16}}
    assert server.post("/deanonymize", body | {"deanonymizers": wrong}).status_code == 422
    assert server.post("/deanonymize", body).status_code == 422


@pytest.mark.parametrize(
    ("operator", "status", "words"),
    [
        ({"type": "custom", "lambda": "lambda x: x"}, 400, "custom"),
        ({"type": "replce"}, 422, "did you mean replace"),
        ({"type": "mask"}, 422, "masking_char"),
        ({"type": "encrypt", "key": "short"}, 422, "128"),
        ({"type": "replace", "new_value": "x" * 201}, 413, "200"),
    ],
)
def test_a_bad_operator_is_refused(server, operator, status, words):
    response = server.post("/anonymize", {"text": TEXT, "anonymizers": {"DEFAULT": operator}})
    assert response.status_code == status
    assert words in response.json()["error"]


@pytest.mark.parametrize(
    ("results", "expected"),
    [
        ([span(2, 6, "A"), span(4, 9, "B")], "01<B>9"),
        ([span(2, 8, "A", 0.1), span(3, 4, "B", 1)], "01<A>89"),
        ([span(2, 4, "A", 0.1), span(2, 4, "B", 0.2), span(2, 4, "B", 0.2)], "01<B>456789"),
        ([span(2, 4, "A"), span(4, 6, "B"), span(8, 8, "A")], "01<A><B>6789"),
        ([span(0, 10, "KEPT"), span(4, 6, "B")], "<B>"),
    ],
)
def test_overlapping_results_are_masked_once_and_whole(server, results, expected):
    body = {"text": "0123456789", "analyzer_results": results, "anonymizers": {"KEPT": {"type": "keep"}}}
    assert server.ok("/anonymize", body)["text"] == expected


@pytest.mark.parametrize("result", [span(2, 11), span(-1, 4), span(5, 4), span(0, 10**30), {"start": 1}])
def test_a_result_that_does_not_fit_the_text_is_refused(server, result):
    response = server.post("/anonymize", {"text": "0123456789", "analyzer_results": [result]})
    assert response.status_code == 422
    assert "analyzer_results" in response.json()["error"]


def test_dense_text_is_masked_whole(server):
    results = [span(at, at + 10, "PHONE_NUMBER") for at in range(0, 220_000, 11)]
    masked = server.ok("/anonymize", {"text": "3105550142 " * 20_000, "analyzer_results": results})
    assert masked["text"] == "«TEL» " * 20_000


def test_litellms_separator_survives(server):
    text = "cel 3105550142\ue0003205550199\ue000ana@example.com\ue000310\ue0005550142"
    masked = server.ok("/anonymize", {"text": text, "analyzer_results": server.ok("/analyze", {"text": text})})["text"]
    assert masked.split("\ue000")[:3] == ["cel «TEL»", "«TEL»", "«EMAIL»"]
    assert masked.count("\ue000") == 4
    across = server.ok("/anonymize", {"text": "ab\ue000cd", "analyzer_results": [span(0, 5, "X")]})
    assert across["text"] == "<X>\ue000<X>"


def test_half_an_emoji_is_no_error(server):
    response = server.post("/anonymize", content=json.dumps({"text": "cel 3105550142 \\\ud83d"}))
    assert response.json()["text"] == "cel «TEL» \\\ud83d"


def test_every_stock_entity_name_is_accepted(server):
    classes = [each for each in vars(predefined_recognizers).values() if inspect.isclass(each)]
    parameters = [inspect.signature(each).parameters.get("supported_entity") for each in classes]
    names = {each.default for each in parameters if each and isinstance(each.default, str)}
    assert "US_SSN" in names
    assert ("PHONE_NUMBER", "310 555 0142") in found(server, entities=[*names, "LOCATION", "NRP", "PHONE_NUMBER"])
    assert found(server, entities=["US_SSN"]) == []


@pytest.mark.parametrize(("name", "meant"), [("CO_NITT", "CO_NIT"), ("CEDULA", "CO_CEDULA"), ("ES_NIFF", "ES_NIF")])
def test_a_misspelt_entity_is_an_error_with_a_suggestion(server, name, meant):
    response = server.post("/analyze", {"text": TEXT, "entities": ["PERSON", name]})
    assert response.status_code == 422
    assert response.json() == {"error": f"entities[1]: unknown entity type; did you mean {meant}?"}


def test_asking_for_people_finds_contacts(server):
    assert found(server, "habla zulema quintanar", "acme", entities=["PERSON"]) == [("CONTACT", "zulema quintanar")]


def test_a_filter_never_leaves_part_of_a_number(server):
    assert found(server, "amex 378282246310005", entities=["PHONE_NUMBER"]) == []
    assert found(server, entities=["SKU"], ad_hoc_recognizers=[own("555")]) == [("SKU", "310 555 0142")]
    assert found(server, "lote 12.345 listo", ad_hoc_recognizers=[own("34")]) == [("SKU", "12.345")]


def test_threshold_allow_list_and_explanations(server):
    phone, nit = ("PHONE_NUMBER", "310 555 0142"), ("CO_NIT", "800.197.268-4")
    assert {phone, nit} & set(found(server, allow_list=["310 555 0142"])) == {nit}
    assert {phone, nit} & set(found(server, allow_list=["^800", ""], allow_list_match="regex")) == {phone}
    assert found(server, "x 98765432109876543", score_threshold=1) == []
    explained = server.ok("/analyze", {"text": TEXT, "return_decision_process": True})
    assert explained[0]["analysis_explanation"]["score"] == explained[0]["score"]


def test_context_words_make_a_number_personal_and_never_spare_one(server):
    assert found(server, "79.456.123", context=["cédula"]) == [("CO_CEDULA", "79.456.123")]
    assert found(server, "3105550142", context=["precio"]) == [("PHONE_NUMBER", "3105550142")]


def test_a_callers_own_patterns_and_deny_lists(server):
    recognizers = [own(r"\p{L}{2}-\d{2}"), {"supported_entities": ["PROJECT"], "deny_list": ["plan (b)", "plan"]}]
    text = "el ab-12 del PLAN (B), no el planeta"
    assert found(server, text, ad_hoc_recognizers=recognizers) == [("SKU", "ab-12"), ("PROJECT", "PLAN (B)")]
    assert found(server, text, ad_hoc_recognizers=recognizers, regex_flags=8) == [("SKU", "ab-12")]
    assert found(server, text) == []


@pytest.mark.parametrize(
    ("recognizers", "status"),
    [
        ([own("(a|aa)+$")], 413),
        ([own("((ab){1000}){1000}")], 413),
        ([own("a{900000}")], 413),
        ([own("(" * 20 + "[)]" + ")+" * 20)], 413),
        ([own("a" * 1001)], 413),
        ([own("a")] * 51, 413),
        ([{"supported_entity": "X", "deny_list": ["word"] * 6000}], 413),
        ([own("(?R)")], 422),
        ([own("(?x)(a) {9}")], 422),
        ([own("(" * 900)], 422),
        ([own("[")], 422),
        ([{"supported_entity": "X"}], 422),
    ],
)
def test_a_callers_bad_pattern_is_an_error_and_never_skipped(server, recognizers, status):
    assert server.post("/analyze", {"text": "a" * 80 + "!", "ad_hoc_recognizers": recognizers}).status_code == status


def test_many_repeats_side_by_side_are_within_the_limits(server):
    pattern = "|".join(rf"(?:x{letter}){{2}}(?:-[0-9(]{{3}})+" for letter in "abcdefghijklmnopqrst")
    assert found(server, "el xtxt-123", ad_hoc_recognizers=[own(pattern)]) == [("SKU", "xtxt-123")]


def test_blocked_data_is_masked_and_audited_whatever_the_request_says(server):
    filters = {"entities": ["PHONE_NUMBER"], "allow_list": [CARD[8:]], "correlation_id": "call-7"}
    results = server.ok("/analyze", {"text": CARD, **filters}, tenant="acme")
    for body in ({"analyzer_results": results, "anonymizers": {"DEFAULT": {"type": "keep"}}}, {}):
        assert server.ok("/anonymize", {"text": CARD, **body}, tenant="acme")["text"] == "tarjeta «TARJETA»"
    events = [json.loads(line) for line in server.audit.splitlines()[-3:]]
    assert events[0]["request_id"] == "call-7"
    assert [(each["operation"], each["policy_decision"], each["redaction_applied"]) for each in events] == [
        ("analyze", "block", False),
        ("anonymize", "block", True),
        ("anonymize", "block", True),
    ]


def test_the_lists(server):
    assert server.http.get("/health").text.startswith("presidio-co service is up")
    assert {"CO_NIT", "CO_CEDULA"} < set(server.http.get("/supportedentities?language=en").json())
    assert "NitRecognizer" in server.http.get("/recognizers").json()
    assert {"replace", "ellipsis", "custom"} & set(server.http.get("/anonymizers").json()) == {"replace", "ellipsis"}
    assert "decrypt" in server.http.get("/deanonymizers").json()
