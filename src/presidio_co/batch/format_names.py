"""The formats by name. The command line imports this, so it imports nothing slow."""

from enum import StrEnum


class Format(StrEnum):
    TEXT = "text"
    CSV = "csv"
    JSON = "json"
    JSONL = "jsonl"
    XLSX = "xlsx"
    PARQUET = "parquet"
    WHATSAPP = "whatsapp"


SUFFIXES = {
    **dict.fromkeys([".txt", ".text", ".log", ".md"], Format.TEXT),
    **dict.fromkeys([".csv", ".tsv"], Format.CSV),
    **dict.fromkeys([".jsonl", ".ndjson"], Format.JSONL),
    ".json": Format.JSON,
    ".xlsx": Format.XLSX,
    ".parquet": Format.PARQUET,
}
GZIP, ZIP = ".gz", ".zip"
