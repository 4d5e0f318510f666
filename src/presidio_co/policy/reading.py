"""Reads a policy's YAML. Every scalar stays text, or `off` would be false and the phone 0123 an octal number."""

import re
from pathlib import Path
from typing import Any

import yaml

from presidio_co.errors import InputError, PolicyError
from presidio_co.policy.source import Key, Source, plain_key
from presidio_co.text.decoding import decode

_NULLS = ("", "~", "null", "Null", "NULL")
# A section whose lines are all commented out says nothing. Any other key without a value is a mistake.
_SECTIONS: dict[str, Any] = {
    **{name: {} for name in ("contexts", "defaults", "entities", "fields", "guard", "service")},
    **dict.fromkeys(["allow", "api_keys", "patterns"], ()),
}
_HOUSE_NUMBER = re.compile(r" +# ?\d{1,3}[ a-zA-Z]{0,8}- ?\d")
_QUOTED_WORDS = re.compile(r""" (['"])(?!<[a-z ]+>').{3,}\1""")
_FIXES = {
    "'\\t'": "indent with spaces, not tabs",
    "'`'": "remove the Markdown fence",
    "escape": "put the value in single quotes, where a backslash is plain text",
    "another document": "keep one policy a file",
}
_USUAL_FIX = "check the indentation, and put in single quotes any value that holds [ ] { } : # * or @"


def read_yaml(path: Path) -> Source:
    source = Source(str(path))
    try:
        # YAML copied from a web page is often indented with no-break spaces.
        text = decode(path.read_bytes(), str(path)).replace("\xa0", " ")
        root = yaml.compose(text, yaml.BaseLoader)
        if isinstance(root, yaml.MappingNode):
            source.data = _Builder(source, text).value(root, ())
            return source
        problem = f"{path}: a policy is a mapping of keys; the shortest is `extends: default`"
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        fix = next((fix for sign, fix in _FIXES.items() if sign in str(error.problem)), _USUAL_FIX)
        problem = f"{path}: line {line}: not YAML ({_QUOTED_WORDS.sub('', str(error.problem))}); {fix}"
    except (yaml.YAMLError, RecursionError):
        problem = f"{path}: not a YAML file"
    except InputError as error:
        problem = str(error)
    except OSError as error:
        problem = f"{path}: {error.strerror}"
    # Raised out here because YAML's own error quotes the line.
    raise PolicyError(problem)


class _Builder:
    def __init__(self, source: Source, text: str) -> None:
        self._source, self._text = source, text
        self._built: dict[yaml.Node, Any] = {}
        """So that an anchor is built once, however often it is used."""

    def value(self, node: yaml.Node, key: Key) -> Any:
        if not node.tag.startswith("tag:yaml.org"):
            raise self._source.error(key, "YAML reads a leading ! as a tag; put the value in single quotes")
        if isinstance(node, yaml.ScalarNode):
            return self._scalar(node, key)
        if node not in self._built:
            build = self._mapping if isinstance(node, yaml.MappingNode) else self._list
            self._built[node] = build(node, key)
        return self._built[node]

    def _scalar(self, node: yaml.ScalarNode, key: Key) -> Any:
        if node.style:
            return node.value
        if _HOUSE_NUMBER.match(self._text, node.end_mark.index):
            raise self._source.error(key, "YAML reads what follows # as a comment; put the address in single quotes")
        if node.value not in _NULLS:
            return node.value
        if len(key) == 2 and plain_key(key[0]) == "contexts":
            return {}
        if plain_key(key[-1]) in _SECTIONS and "fields" not in map(plain_key, key[-2:-1]):
            return _SECTIONS[plain_key(key[-1])]
        raise self._source.error(key, "it has no value; give one, in quotes if it starts with #, or remove the line")

    def _list(self, node: yaml.Node, key: Key) -> list[Any]:
        items = []
        for position, item in enumerate(node.value):
            self._source.note((*key, position), item.start_mark.line + 1)
            items.append(self.value(item, (*key, position)))
        return items

    def _mapping(self, node: yaml.Node, key: Key) -> dict[str, Any]:
        own: dict[str, Any] = {}
        seen = set()
        for name_node, value_node in node.value:
            if not isinstance(name := name_node.value, str):
                raise self._source.error(key, "a key must be a word; remove the extra braces or brackets")
            self._source.note((*key, name), name_node.start_mark.line + 1)
            # `tipo_id` and `tipo id` are two columns.
            spelling = name if key and plain_key(key[-1]) == "fields" else plain_key(name)
            if spelling in seen:
                raise self._source.error((*key, name), "it is given twice; merge the two")
            seen.add(spelling)
            own[name] = self.value(value_node, (*key, name))
        # YAML's merge key, as in `<<: *shared`.
        shared = own.pop("<<") if isinstance(own.get("<<"), dict) else {}
        return {**shared, **own}
