"""Finds images, audio and files in a request. The pack cannot read them, so by default they do not leave."""

import re
from collections.abc import Mapping
from typing import Any

from presidio_co.conversation.messages import as_data
from presidio_co.limits import check_depth

# By its words, since each compatible server has types of its own, such as `video_url`.
_MEDIA_TYPE = re.compile(r"image|audio|video|screenshot|media|upload|base64|(?:^|_)file$|^url$|^document_url$")
_DATA_URL = re.compile(r"data:[\w.+/;=-]{0,200};base64,")
_MEDIA_KEYS = frozenset(["images", "audio", "inlineData", "inline_data", "fileData", "file_data"])
_NOT_PARTS = frozenset(["input", "args", "arguments", "tools", "metadata", "action", "actions"])


def holds_media(value: Any, depth: int = 0) -> bool:
    check_depth(depth)
    if isinstance(value, str):
        return bool(_DATA_URL.match(value))
    if isinstance(value, list | tuple):
        return any(holds_media(item, depth + 1) for item in value)
    if not isinstance(value := as_data(value), Mapping):
        return isinstance(value, bytes)
    if isinstance(kind := value.get("type"), str) and _MEDIA_TYPE.search(kind):
        return True
    return any(
        (item and key in _MEDIA_KEYS) or holds_media(item, depth + 1)
        for key, item in value.items()
        if key not in _NOT_PARTS
    )
