"""Real local Spark, against the single-process result."""

import importlib.util
import os
import shutil
import sys
import uuid
from collections import Counter

import pytest

from presidio_co import Blocked, InputError, Protector, VaultError

TOKENIZING = {"extends": "sales", "defaults": {"operator": "tokenize"}}
SCHEMA = "id long, texto string, celular long, total long, chat array<struct<de: string, visto: boolean>>"
ROWS = [
    (number, f"Luz Ospina, cel {3105550000 + number % 7}", 3205550177, 79456123, [("María Peña", True), (None, None)])
    for number in range(40)
] + [(40, None, 12, None, None)]
CONTACTS = ["Luz Ospina", "María Peña"]


@pytest.fixture(scope="module")
def spark():
    if not importlib.util.find_spec("pyspark") or not (shutil.which("java") or os.environ.get("JAVA_HOME")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs Java and pip install 'presidio-co[spark]'")
    from pyspark.sql import SparkSession

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        patch.setenv("PYSPARK_PYTHON", sys.executable)
        patch.setenv("PRESIDIO_CO_VAULT_KEY", "a key for tests only " * 2)
        settings = {"spark.ui.enabled": False, "spark.sql.shuffle.partitions": 1}
        settings["spark.sql.execution.arrow.maxRecordsPerBatch"] = 8
        session = SparkSession.builder.master("local[2,2]").config(map=settings).getOrCreate()
        yield session
        session.stop()


@pytest.fixture(scope="module")
def anonymize_dataframe(spark):
    from presidio_co.batch.spark import anonymize_dataframe

    return anonymize_dataframe


def test_it_gives_what_one_process_gives(spark, anonymize_dataframe):
    frame, columns, events = spark.createDataFrame(ROWS, SCHEMA), ["texto", "celular", "chat"], []
    result = anonymize_dataframe(frame, columns, "sales", contacts=CONTACTS)
    records = [row.asDict(recursive=True) for row in frame.collect()]
    expected = list(
        Protector("sales", audit=events.append).anonymize_batch(records, contacts=CONTACTS, include=columns)
    )
    expected[-1]["celular"] = "12"
    assert [row.asDict(recursive=True) for row in result.dataframe.collect()] == expected
    assert expected[0]["celular"] == "«TEL»"
    assert result.counts == sum((Counter(event["pii_counts"]) for event in events), Counter())
    result.unpersist()


@pytest.mark.parametrize(
    ("schema", "row", "expected"),
    [
        ("tipo string, numero long, valor long", ("CE", 456789, 1549900), {"numero": "«DOC»", "valor": "1549900"}),
        ("tipo string, documento long, valor string", ("CC", 52123456, "1549900"), {"valor": "1549900"}),
        ("nota string, cedula long", ("sí, 456.789", 456789), {"nota": "sí, «DOC»", "cedula": "«DOC»"}),
        ("doc struct<tipo: string, no: long>", (("CE", 456789),), {"doc": {"tipo": "CE", "no": "«DOC»"}}),
        ("doc map<string, string>", ({"tipo": "CE", "no": "456789"},), {"doc": {"tipo": "CE", "no": "«DOC»"}}),
        (
            "nota string, datos map<string, long>",
            ("es 456789", {"cedula": 456789}),
            {"nota": "es «DOC»", "datos": {"cedula": "«DOC»"}},
        ),
    ],
)
def test_one_field_announces_another(spark, anonymize_dataframe, schema, row, expected):
    result = anonymize_dataframe(spark.createDataFrame([row], schema), list(expected), "sales")
    assert result.dataframe.select(*expected).first().asDict(recursive=True) == expected


def test_the_batch_api_takes_collected_rows(spark):
    rows = spark.createDataFrame([("CE", 456789, 1549900)], "tipo string, numero long, total long").collect()
    (masked,) = Protector("sales").anonymize_batch(rows)
    assert masked.asDict() == {"tipo": "CE", "numero": "«DOC»", "total": 1549900}


def test_a_worker_builds_its_engine_once(spark, anonymize_dataframe):
    def engines_built(batches):
        import pyarrow

        from presidio_co.batch.spark_worker import _engine

        for _ in batches:
            yield pyarrow.record_batch({"worker": [os.getpid()], "built": [_engine.cache_info().misses]})

    def census():
        return dict(spark.range(8, numPartitions=8).mapInArrow(engines_built, "worker long, built long").collect())

    before = census()
    anonymize_dataframe(spark.createDataFrame(ROWS, SCHEMA).repartition(8), ["texto"], "sales", contacts=["Ana Ruiz"])
    assert max(built - before.get(worker, 0) for worker, built in census().items()) == 1


def test_map_keys_are_masked_and_kept_apart(spark, anonymize_dataframe):
    frame = spark.createDataFrame([({"3105550142": 1, "3205550177": 1},)], "pedidos map<string, int>")
    assert anonymize_dataframe(frame, ["pedidos"], "sales").dataframe.first()[0] == {"«TEL»": "1", "«TEL» (2)": "1"}


def test_tokens_and_counts_are_right_when_tasks_are_retried(spark, anonymize_dataframe, redis_url, run, tmp_path):
    def failing_once(batches):
        from pyspark import TaskContext

        yield from batches
        if TaskContext.get().attemptNumber() == 0:
            (tmp_path / f"failed-{TaskContext.get().partitionId()}").touch()
            raise RuntimeError("the first attempt fails")

    frame = spark.createDataFrame(ROWS[:40], SCHEMA).select("id", "texto")
    job = str(uuid.uuid4())
    result = anonymize_dataframe(
        frame.mapInArrow(failing_once, frame.schema), ["texto"], TOKENIZING, vault=redis_url, vault_id=job
    )
    texts = [row.texto for row in result.dataframe.collect()]
    assert len(list(tmp_path.glob("failed-*"))) == 2
    assert result.counts == {"PHONE_NUMBER": 40}
    assert set(texts) == {f"Luz Ospina, cel [TEL_{number}]" for number in range(1, 8)}
    again = anonymize_dataframe(frame, ["texto"], TOKENIZING, vault=redis_url, vault_id=job)
    assert [row.texto for row in again.dataframe.collect()] == texts
    restored = run("restore", "--vault", redis_url, "--vault-id", job, stdin="\n".join(texts).encode())
    assert restored.out.decode().splitlines() == [row[1] for row in ROWS[:40]]


def test_a_blocked_value_raises_on_the_driver(spark, anonymize_dataframe):
    policy = {"extends": "sales", "entities": {"PHONE_NUMBER": {"action": "block"}}}
    with pytest.raises(Blocked, match="PHONE_NUMBER"):
        anonymize_dataframe(spark.createDataFrame(ROWS, SCHEMA), ["texto"], policy)


def test_mistakes_are_refused_before_any_work(spark, anonymize_dataframe):
    frame = spark.createDataFrame([], "texto string, foto binary")
    with pytest.raises(InputError, match="did you mean texto"):
        anonymize_dataframe(frame, ["txto"])
    with pytest.raises(InputError, match="cannot scan foto"):
        anonymize_dataframe(frame, ["foto"])
    with pytest.raises(VaultError, match="Redis URL"):
        anonymize_dataframe(frame, ["texto"], vault="tokens.vault")


def test_a_value_found_in_one_column_goes_in_all(spark, anonymize_dataframe):
    frame = spark.createDataFrame([("dijo Perrito77", "Perrito77")], "nota string, clave string")
    result = anonymize_dataframe(frame, ["nota", "clave"])
    assert list(result.dataframe.first()) == ["dijo «CLAVE»", "«CLAVE»"]
    result.unpersist()


def test_declared_columns_get_the_pseudonyms_of_any_other_run(spark, anonymize_dataframe, monkeypatch):
    monkeypatch.setenv("PRESIDIO_CO_PSEUDONYM_KEY", "a key that only the driver has, for tests")
    fields = {"No. ID": {"entity": "CO_CEDULA", "operator": "pseudonym"}, "Saldo": {"action": "off"}}
    policy = {"extends": "sales", "fields": fields}
    frame = spark.createDataFrame([(52123456, 15000000)], "`No. ID` long, Saldo long")
    (expected,) = Protector(policy).anonymize_batch([{"No. ID": "52.123.456", "Saldo": 15000000}])
    assert [row.asDict() for row in anonymize_dataframe(frame, ["Saldo"], policy).dataframe.collect()] == [expected]
