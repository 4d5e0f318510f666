import json
import pickle
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from presidio_analyzer import AnalyzerEngine, BatchAnalyzerEngine, Pattern, PatternRecognizer, RecognizerRegistry
from presidio_analyzer.nlp_engine import NoOpNlpEngine, SpacyNlpEngine
from presidio_analyzer.recognizer_registry import RecognizerRegistryProvider
from presidio_anonymizer import AnonymizerEngine, BatchAnonymizerEngine, DeanonymizeEngine
from presidio_anonymizer.entities import OperatorConfig

from presidio_co import Blocked, PolicyError, Protector, install, recognizers
from presidio_co.operators import DetokenizeOperator, TokenMap, find_tokens

MODELS = [{"lang_code": "es", "model_name": "es_core_news_md"}]
CHAT = Path(__file__).parent.parent / "data" / "chat.jsonl"
EXAMPLE = "mándamelo al 310 555 1234, mi cédula es 1.020.345.678, son 1.500.000"


class Engines:
    def __init__(self, nlp_engine, *own, **options):
        nlp_engine.load()
        registry = RecognizerRegistry(supported_languages=["es"])
        registry.load_predefined_recognizers(languages=["es"], nlp_engine=nlp_engine)
        registry.recognizers += own
        self.analyzer = AnalyzerEngine(registry, nlp_engine, supported_languages=["es"])
        self.anonymizer = AnonymizerEngine()
        self.operators = install(self.analyzer, self.anonymizer, **options)

    def __call__(self, text, operators=None, **options):
        results = self.analyzer.analyze(text, "es", **options)
        return self.anonymizer.anonymize(text, results, operators or self.operators).text


def without_model(*own, **options):
    return Engines(NoOpNlpEngine(MODELS), *own, **options)


@pytest.fixture(scope="module")
def with_model(spanish_model):
    return Engines(SpacyNlpEngine(MODELS), policy="sales")


def test_hides_the_data_and_keeps_the_price(with_model):
    for engines in (with_model, without_model()):
        assert engines(EXAMPLE) == "mándamelo al «TEL», mi cédula es «DOC», son 1.500.000"


@pytest.mark.parametrize("policy", ["default", "sales", "assistant"])
def test_gives_the_same_text_as_the_protector(policy):
    records = [json.loads(line) for line in CHAT.read_text("utf-8").splitlines()]
    contacts = sorted({name for record in records for name in record["contacts"]})
    analyzer = AnalyzerEngine(
        RecognizerRegistry(
            [PatternRecognizer("NONE", deny_list=["zzz"], supported_language="es")], supported_languages=["es"]
        ),
        NoOpNlpEngine(MODELS),
        supported_languages=["es"],
    )
    anonymizer, protector = AnonymizerEngine(), Protector(policy)
    operators = install(analyzer, anonymizer, policy, contacts)
    for text in [record["text"] for record in records] + ["3105550142 3205550177", "[TEL_1] o 3105550142"]:
        got = anonymizer.anonymize(text, analyzer.analyze(text, "es"), operators.with_tokens(TokenMap()))
        assert got.text == protector.anonymize(text, contacts=contacts).text


@pytest.mark.parametrize(
    "text", ["son 3.105.551.234 pesos", "vale 1.500.000.Pago mañana", "$ 3.200.000.000", "Hola C-7, su «TEL» quedó"]
)
def test_stock_recognizers_take_no_price_and_no_stand_in(with_model, text):
    assert with_model(text) == text


def test_a_document_inside_a_kept_organization_is_still_masked(with_model):
    operators = {**with_model.operators, "DEFAULT": OperatorConfig("keep")}
    assert with_model("Factura de Inversiones Andinas CC 79.456.123", operators).endswith("CC «DOC»")


@pytest.mark.parametrize("lead", ["cc", "C.C. ", "hola, envío a San Andrés con la cédula "])
def test_the_announcing_word_stays(with_model, lead):
    operators = {**with_model.operators, "LOCATION": OperatorConfig("keep")}
    assert with_model(f"{lead}52123456", operators) == f"{lead}«DOC»"


def test_the_stock_model_still_finds_what_the_policy_does_not(with_model):
    assert "Gustavo" not in with_model("Ayer hablé con Gustavo Rendón en la oficina.")


def test_the_teams_own_recognizers_keep_working():
    member = PatternRecognizer("MEMBER", patterns=[Pattern("member", r"SOC-\d{7}", 0.6)], supported_language="es")
    assert without_model(member)("soy SOC-1234567, cel 3105550142") == "soy <MEMBER>, cel «TEL»"


def test_a_stock_recognizer_covers_what_the_policy_lacks():
    assert not any(map(str.isdigit, without_model(policy="sales")("a ES91 2100 0418 4502 0005 1332")))


def test_asking_for_some_types_splits_no_number():
    assert without_model()("378282246310005 o 3105550142", entities=["PHONE_NUMBER"]) == "378282246310005 o «TEL»"


def test_a_misspelt_type_is_an_error():
    with pytest.raises(PolicyError, match="CO_NITT; did you mean CO_NIT"):
        without_model()(EXAMPLE, entities=["PHONE_NUMBER", "CO_NITT"])


def test_tokens_are_reversed_by_the_deanonymize_engine():
    engines, tokens = without_model(policy="assistant", contacts=["Ana Ruiz"]), TokenMap()
    masked = engines("ana ruiz: 3105550142 3205550177", engines.operators.with_tokens(tokens))
    assert masked == "C-1: [TEL_1] [TEL_2]"
    deanonymizer, reply = DeanonymizeEngine(), "C-1, llamo al [TEL_2] y no al [TEL_9]"
    deanonymizer.add_deanonymizer(DetokenizeOperator)
    operators = {"DEFAULT": OperatorConfig("detokenize", {"token_map": tokens})}
    restored = deanonymizer.deanonymize(reply, find_tokens(reply), operators)
    assert restored.text == "Ana Ruiz, llamo al 3205550177 y no al [TEL_9]"


def test_without_a_map_tokenize_replaces():
    assert without_model(policy="assistant")("cel 3105550142") == "cel «TEL»"


def test_actions_apply():
    policy = {"entities": {"CREDIT_CARD": {"action": "block"}, "PHONE_NUMBER": {"action": "monitor"}}}
    engines = without_model(policy=policy)
    assert engines("cel 3105550142") == "cel 3105550142"
    with pytest.raises(Blocked, match="CREDIT_CARD"):
        engines("tarjeta 4111 1111 1111 1111")


def test_installing_again_replaces_the_policy():
    engines = without_model()
    engines.operators = install(engines.analyzer, engines.anonymizer, "sales")
    assert engines("soy leidy mosquera, 3105550142") == "soy leidy mosquera, «TEL»"


def test_an_analyzer_without_spanish_is_refused():
    with pytest.raises(PolicyError, match="does not support 'en'"):
        without_model(language="en")


def test_batch_engines_use_keys_as_context():
    engines = without_model()
    record = {"cedula": "1.020.345.678", "total": "1500000", "notas": ["cel 3105550142", "hola"]}
    results = BatchAnalyzerEngine(engines.analyzer).analyze_dict(record, "es")
    masked = BatchAnonymizerEngine(engines.anonymizer).anonymize_dict(results, operators=engines.operators)
    assert masked == {"cedula": "«DOC»", "total": "1500000", "notas": ["cel «TEL»", "hola"]}


def test_threads_share_the_engines():
    engines = without_model(policy="assistant")

    def restored(number):
        tokens = TokenMap()
        return tokens.lookup(engines(f"31055{number:05}", engines.operators.with_tokens(tokens)))

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(restored, range(1, 200))) == [f"31055{number:05}" for number in range(1, 200)]


def test_every_class_loads_from_registry_yaml(tmp_path):
    names = [name for name in recognizers.__all__ if name != "ModelNameRecognizer"]
    entries = "".join(f"  - {{name: {name}, type: predefined, supported_languages: [es]}}\n" for name in names)
    path = tmp_path / "registry.yaml"
    path.write_text(f"supported_languages: [es]\nglobal_regex_flags: 26\nrecognizers:\n{entries}")
    registry = RecognizerRegistryProvider(conf_file=path).create_recognizer_registry()
    assert sorted(type(recognizer).__name__ for recognizer in registry.recognizers) == names
    analyzer = AnalyzerEngine(registry, NoOpNlpEngine(MODELS), supported_languages=["es"])
    assert {result.entity_type for result in analyzer.analyze("nit 900.123.456-7", "es")} >= {"CO_NIT"}


def test_installed_engines_can_be_pickled_as_spark_does():
    engines = without_model(policy={"extends": "assistant", "allow": ["601 555 0142"]}, contacts=["Ana Ruiz"])
    engines.analyzer, engines.operators = pickle.loads(pickle.dumps((engines.analyzer, engines.operators)))
    assert engines("Ana Ruiz, 310 555 0142, no el 601 555 0142") == "«CONTACTO», «TEL», no el 601 555 0142"


@pytest.mark.parametrize(
    ("entities", "masked"),
    [(["PERSON", "LOCATION"], "«CONTACTO», «DIRECCION»"), (["LOCATION"], "Ana Ruiz, «DIRECCION»")],
)
def test_presidios_wider_names_cover_the_packs_types(entities, masked):
    assert without_model(contacts=["Ana Ruiz"])("Ana Ruiz, cra 15 # 93-47", entities=entities) == masked
