"""Finds images, audio and files in a request. The pack cannot read them, so by default they do not leave."""

import re
from collections.abc import Mapping
from typing import Any

from presidio_co.conversation.messages import as_data
from presidio_co.limits import check_depth

# By its words, since each compatible server has types of its own, such as `video_url`.
_MEDIA_TYPE = re.compile(r"image|audio|video|screenshot|media|upload|base64|(?:^|_)file$|^url$|^document_url$")
# A shop's row may have the type `audio` too, but none of these keys.
_CARRIES = re.compile(r"source|url|data|base64|file|image|audio|video|embeds|result")
_DATA_URL = re.compile(r"data:[\w.+/;=-]{0,200};base64,")
_MEDIA_KEYS = ("inlineData", "inline_data", "fileData", "file_data", "s3Location")
_MEDIA_OF_A_MESSAGE = ("images", "audio")
_NOT_PARTS = ("input", "args", "arguments", "parsed", "parsed_arguments", "tools", "metadata", "action", "actions")


def holds_media(messages: list[Any]) -> bool:
    return any(
        (isinstance(message, Mapping) and any(map(message.get, _MEDIA_OF_A_MESSAGE))) or _holds_media(message, 0)
        for message in map(as_data, messages)
    )


def _holds_media(value: Any, depth: int) -> bool:
    check_depth(depth)
    if isinstance(value, str):
        return bool(_DATA_URL.match(value))
    if isinstance(value, list | tuple):
        return any(_holds_media(item, depth + 1) for item in value)
    if not isinstance(value, Mapping):
        return False
    if _MEDIA_TYPE.search(str(value.get("type"))) and any(_CARRIES.search(str(key)) for key in value):
        return True
    if any(map(value.get, _MEDIA_KEYS)) or isinstance(value.get("bytes"), bytes):
        return True
    return any(_holds_media(item, depth + 1) for key, item in value.items() if key not in _NOT_PARTS)
