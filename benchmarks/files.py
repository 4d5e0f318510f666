"""How `presidio-co anonymize` scales: two jobs against one, and memory against the size of the file.

    python benchmarks/files.py jobs
    python benchmarks/files.py memory
    python benchmarks/files.py declared --messages 20000

Each run is the whole command in a process of its own, start-up included. It needs Linux or macOS.
"""

import argparse
import csv
import filecmp
import json
import os
import random
import re
import secrets
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

CHAT = Path(__file__).parent.parent / "tests" / "data" / "chat.jsonl"
SENDERS = ["Luz Ospina", "Iván Cuéllar", "Marcela Quintero", "+57 315 5550119"]
FILES = {"jsonl": "chat.jsonl", "csv": "chat.csv", "text": "chat.txt", "whatsapp": "whatsapp.txt", "xlsx": "chat.xlsx"}
FILES["parquet"] = "chat.parquet"
COLUMNS = {
    "Cédula": "CO_CEDULA",
    "Nombre": "PERSON",
    "Celular": "PHONE_NUMBER",
    "Correo": "EMAIL_ADDRESS",
    "Dirección": "ADDRESS",
}
MOBILE = re.compile(r"(?<=\b3\d\d)\d{7}\b")


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    """Of all its processes."""
    megabytes: float
    """The peak of its largest process."""


def messages(count: int) -> Iterator[tuple[int, str, str]]:
    """The development set, shuffled, with new phones so that the token map keeps growing."""
    texts = [json.loads(line)["text"] for line in CHAT.read_text(encoding="utf-8").splitlines()]
    chance = random.Random(1)
    for number in range(count):
        text = MOBILE.sub(lambda _: f"{chance.randrange(10**7):07}", chance.choice(texts))
        yield number, chance.choice(SENDERS), text


def write_sample(folder: Path, format: str, count: int) -> Path:
    path = folder / FILES[format]
    if format == "parquet":
        import pyarrow
        from pyarrow import parquet

        schema, rows = pyarrow.schema({"id": "int64", "remitente": "string", "mensaje": "string"}), messages(count)
        with parquet.ParquetWriter(path, schema) as writer:
            while group := list(islice(rows, 100_000)):
                writer.write_table(pyarrow.table(list(map(list, zip(*group, strict=True))), schema))
        return path
    if format == "xlsx":
        from openpyxl import Workbook

        workbook = Workbook(write_only=True)
        sheet = workbook.create_sheet()
        sheet.append(["id", "remitente", "mensaje"])
        for row in messages(count):
            sheet.append(row)
        workbook.save(path)
        return path
    with path.open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file, delimiter=";")
        if format == "csv":
            table.writerow(["id", "remitente", "mensaje"])
        for number, sender, text in messages(count):
            if format == "csv":
                table.writerow([number, sender, text])
            elif format == "jsonl":
                file.write(json.dumps({"id": number, "role": "user", "text": text}, ensure_ascii=False) + "\n")
            else:
                file.write(f"3/9/2026, 9:41 a. m. - {sender}: {text}\n" if format == "whatsapp" else f"{text}\n")
    return path


def anonymize(source: Path, name: str, policy: str, jobs: int, vault: bool) -> tuple[Run, Path]:
    output = source.with_stem(name)
    command = [sys.executable, "-m", "presidio_co", "anonymize", str(source), "-o", str(output)]
    command += ["--policy", policy, "--mask-blocked", "--jobs", str(jobs)]
    command += ["--vault", f"{output}.vault"] if vault else []
    environment = {**os.environ, "PRESIDIO_CO_VAULT_KEY": secrets.token_hex(32)}
    start = time.perf_counter()
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as process:
        messages = process.stderr.read() if process.stderr else ""
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(messages)
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Run(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, megabytes), output


def report(title: str, run: Run, count: int) -> None:
    print(
        f"{title:<42} {run.seconds:6.1f} s {run.cpu_seconds:6.1f} s of CPU"
        f" {count / run.seconds:8,.0f} messages/s {run.megabytes:5.0f} MB",
        flush=True,
    )


def ceiling() -> float:
    """What two unrelated processes gain over one: under 2 on a busy machine, or where two CPUs share a core."""
    command = [sys.executable, "-c", "for number in range(10**7): f'a {number}'.split()"]
    seconds = []
    for count in (1, 2):
        start = time.perf_counter()
        for process in [subprocess.Popen(command) for _ in range(count)]:
            process.wait()
        seconds.append(time.perf_counter() - start)
    return 2 * seconds[0] / seconds[1]


def compare_jobs(source: Path, count: int, policy: str, vault: bool) -> None:
    title = f"{source.name}, {policy}{', --vault' if vault else ''}"
    (one, first), (two, second) = (anonymize(source, f"jobs-{jobs}", policy, jobs, vault) for jobs in (1, 2))
    report(f"{title}, 1 job", one, count)
    report(f"{title}, 2 jobs", two, count)
    if not filecmp.cmp(first, second, shallow=False):
        sys.exit("the two outputs differ")
    print(f"two jobs: {one.seconds / two.seconds:.2f} times one (target 1.7), with the same bytes")
    print(f"two unrelated processes on this machine: {ceiling():.2f} times one")


def compare_declared(folder: Path, count: int, policy: str) -> None:
    """In this process and in CPU time, so without start-up."""
    from presidio_co.batch.anonymizing import Anonymizing
    from presidio_co.batch.masking_editor import MaskingOptions
    from presidio_co.batch.transfers import plan
    from presidio_co.policy.loader import load_policy

    chance, source = random.Random(1), folder / "customers.csv"
    with source.open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file, delimiter=";")
        table.writerow(COLUMNS)
        for number in range(count):
            document, phone = chance.randrange(10**7, 10**8), 3100000000 + chance.randrange(10**7)
            address = f"Calle {chance.randrange(1, 150)} # {chance.randrange(1, 99)}-{chance.randrange(10, 99)}"
            table.writerow([document, chance.choice(SENDERS[:3]), phone, f"cliente{number}@example.com", address])
    seconds = []
    for fields in ({}, {title: {"entity": entity} for title, entity in COLUMNS.items()}):
        options = MaskingOptions(load_policy({"extends": policy, "fields": fields}))
        job = Anonymizing(plan(source, folder / "masked.csv"), None, options, None, None, 1, lambda _: None)
        start = time.process_time()
        if failures := job.run().failures:
            sys.exit(failures[0].message)
        seconds.append(time.process_time() - start)
    print(f"{count:,} rows: scanned {seconds[0]:.2f} s, declared {seconds[1]:.2f} s")
    print(f"declared: {seconds[0] / seconds[1]:.1f} times as fast (target 5)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("measure", choices=["jobs", "memory", "declared"])
    parser.add_argument("--messages", type=int, default=1_000_000)
    parser.add_argument("--formats", nargs="+", choices=FILES, default=["jsonl"])
    parser.add_argument("--policy", default="default")
    parser.add_argument("--vault", action="store_true", help="keep the tokens in a vault file")
    options = parser.parse_args()
    for format in options.formats:
        with tempfile.TemporaryDirectory() as folder:
            if options.measure == "declared":
                compare_declared(Path(folder), options.messages, options.policy)
                continue
            if options.measure == "jobs":
                source = write_sample(Path(folder), format, options.messages)
                compare_jobs(source, options.messages, options.policy, options.vault)
                continue
            for count in (options.messages // 100, options.messages):
                source = write_sample(Path(folder), format, count)
                run, _ = anonymize(source, f"masked-{count}", options.policy, 1, options.vault)
                report(f"{source.name}, {count:,} messages", run, count)


if __name__ == "__main__":
    main()
