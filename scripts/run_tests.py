"""Installs the pack, its tools and the Spanish model into .venv, then runs the tests. It needs only Python.

    python scripts/run_tests.py [--spark] [--compiled] [pytest's arguments]

The install is editable and pure Python. With --compiled the rules are compiled, which takes a few minutes.

With micromamba, mamba or conda on PATH, the model and a missing Redis, nginx or Java come from conda-forge. Otherwise
spaCy downloads the model, and the tests of a missing program are skipped.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PATHS = sysconfig.get_paths("venv", vars={"base": str(VENV), "platbase": str(VENV)})
PYTHON = str(Path(PATHS["scripts"]) / "python")
CONDA = shutil.which("micromamba") or shutil.which("mamba") or shutil.which("conda")


def run(*command: str, **variables: str) -> None:
    if code := subprocess.run(command, cwd=ROOT, env=os.environ | variables).returncode:
        sys.exit(code)


def from_conda_forge(conda: str, package: str, *options: str) -> Path:
    prefix = VENV / "conda" / package
    if not (prefix / "conda-meta").exists():
        run(conda, "create", "-qy", "-p", str(prefix), "--override-channels", "-c", "conda-forge", *options, package)
    return prefix


def install_model() -> None:
    if subprocess.run([PYTHON, "-c", "import es_core_news_md"], capture_output=True).returncode == 0:
        return
    if not CONDA:
        run(PYTHON, "-m", "spacy", "download", "es_core_news_md")
        return
    prefix = from_conda_forge(CONDA, "spacy-model-es_core_news_md", "--no-deps")
    folder = next(prefix.rglob("es_core_news_md/__init__.py")).parent.parent
    Path(PATHS["purelib"], "es_core_news_md.pth").write_text(str(folder))


def install_program(program: str, package: str) -> None:
    if CONDA and not shutil.which(program):
        os.environ["PATH"] += os.pathsep + str(from_conda_forge(CONDA, package) / "bin")


def main(arguments: list[str]) -> None:
    with_spark = "--spark" in arguments
    if not shutil.which(PYTHON):
        venv.create(VENV, with_pip=True)
    target = ".[dev,spark]" if with_spark else ".[dev]"
    # Only a strict install lets mypy and import-linter see the mapped folders. It must be redone for each new file.
    editable = ["-e", target, "--config-settings", "editable_mode=strict"]
    is_compiled = "--compiled" in arguments
    run(
        PYTHON,
        "-m",
        "pip",
        "install",
        "-q",
        *([target] if is_compiled else editable),
        PRESIDIO_CO_COMPILE=str(int(is_compiled)),
    )
    install_model()
    install_program("redis-server", "redis-server")
    install_program("nginx", "nginx")
    if with_spark:
        install_program("java", "openjdk")
    os.environ["PATH"] = PATHS["scripts"] + os.pathsep + os.environ["PATH"]
    run(PYTHON, "-m", "pytest", *(argument for argument in arguments if argument != "--spark"))


if __name__ == "__main__":
    main(sys.argv[1:])
