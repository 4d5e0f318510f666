import textwrap

import pytest


@pytest.fixture
def write(tmp_path):
    def write(text, name="acme.yaml", encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(textwrap.dedent(text).encode(encoding))
        return path

    return write
