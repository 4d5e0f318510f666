"""Masks a stream of items, each as its own request."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from presidio_co.errors import InputError, PresidioCoError
from presidio_co.masking.masker import Masker
from presidio_co.masking.records import Fields, RecordMasker, texts_in
from presidio_co.masking.request import Request
from presidio_co.masking.tenant import Tenant
from presidio_co.recognizers.directory import Directory

MODEL_BATCH_SIZE = 256


def mask_batch(
    tenant: Tenant, masker: Masker, items: Iterable[Any], directories: Sequence[Directory], fields: Fields
) -> Iterator[Any]:
    if isinstance(items, str | bytes | Mapping) or not isinstance(items, Iterable):
        raise InputError("a batch is a list or an iterator of items; wrap a single item in a list")
    return _masked(tenant, masker, enumerate(items), directories, RecordMasker(masker, fields))


def _masked(
    tenant: Tenant,
    masker: Masker,
    numbered: Iterator[tuple[int, Any]],
    directories: Sequence[Directory],
    records: RecordMasker,
) -> Iterator[Any]:
    while chunk := list(islice(numbered, MODEL_BATCH_SIZE if masker.model else 1)):
        model_names = masker.read_ahead(text for _, item in chunk for text in texts_in(item))
        for position, item in chunk:
            request = Request(directories)
            request.model_names = model_names
            try:
                with tenant.audited("anonymize", request.tally):
                    masked = records.mask(item, request)
            except PresidioCoError as error:
                error.position = position
                raise
            yield masked
