"""The pack does the same job outside the checkout. Its dependencies come from the environment that runs the tests."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
MAPPED = ["recognizers", "operators", "numeric_guard", "configs"]
EXAMPLE = "soy leidy mosquera, mi cédula es 1.020.345.678, son 1.500.000"


def run(*command, **options):
    return subprocess.run(command, check=True, capture_output=True, encoding="utf-8", **options).stdout


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sources")
    for name in ["src", *MAPPED]:
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__", "*.egg-info"))
    for name in ["pyproject.toml", "setup.py", "README.md", "LICENSE"]:
        shutil.copy(ROOT / name, folder)
    run("git", "init", cwd=folder)
    run("git", "add", ".", cwd=folder)
    run("git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-m", "Sources", cwd=folder)
    return folder


@pytest.fixture(scope="module")
def wheel(sources, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, sources)
    return next(folder.glob("*-py3-none-any.whl"))


def test_the_wheel_holds_every_source_file_and_nothing_beside_the_package(sources, wheel):
    tracked = run("git", "ls-files", "src", *MAPPED, cwd=sources).split()
    expected = {"presidio_co/" + path.removeprefix("src/presidio_co/") for path in tracked}
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == expected


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_works_without_a_compiler_when_installed_from(route, sources, wheel, tmp_path):
    origin, target = wheel if route == "wheel" else f"git+{sources.as_uri()}", tmp_path / "site"
    install = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-build-isolation", "--target", target, origin]
    run(*install, env={**os.environ, "CC": str(tmp_path / "no-compiler")})
    outside = {"cwd": tmp_path, "env": {**os.environ, "PYTHONPATH": str(target)}}
    assert run(sys.executable, "-c", "import presidio_co; print(presidio_co.__file__)", **outside).startswith(
        str(target)
    )
    assert run(target / "bin" / "presidio-co", "--version", **outside).endswith("(pure Python)\n")
    masked = run(target / "bin" / "presidio-co", "anonymize", "-", input=EXAMPLE, **outside)
    assert masked == "soy «NOMBRE», mi cédula es «DOC», son 1.500.000"


def test_asking_to_compile_without_a_compiler_fails(sources, tmp_path):
    variables = {**os.environ, "PRESIDIO_CO_COMPILE": "1", "CC": str(tmp_path / "no-compiler")}
    command = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, sources]
    result = subprocess.run(command, env=variables, capture_output=True, text=True)
    assert result.returncode and "no-compiler" in result.stdout + result.stderr
    assert not list(tmp_path.glob("*.whl"))
