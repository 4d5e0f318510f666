"""Finds the packages, and compiles the rules with mypyc if PRESIDIO_CO_COMPILE=1. The rest is in pyproject.toml.

A compiled wheel keeps the Python sources too, and they give the same results.
"""

import os
import shutil
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from setuptools import Distribution, Extension, find_packages, setup
from setuptools.command.build import build
from setuptools.command.build_ext import build_ext

COMPILES = os.environ.get("PRESIDIO_CO_COMPILE", "") not in ("", "0")
FOLDERS = {"presidio_co": "src/presidio_co"} | {
    f"presidio_co.{name}": name for name in ("configs", "numeric_guard", "operators", "recognizers")
}
COMPILED = [
    "entities.py",
    "limits.py",
    "tally.py",
    "text/folding.py",
    "recognizers/**/*.py",
    "numeric_guard/shop/*.py",
    *(f"masking/{name}.py" for name in ("batch", "detector", "edits", "field", "json_text", "scope", "treatment")),
    *(f"masking/{name}.py" for name in ("dialogue", "memo", "pieces", "questions")),
]
INTERPRETED = {
    "__init__",
    # Users build, subclass or pickle the classes in these, and a compiled class is closed to that.
    *("all_rules", "directory", "model", "order", "rule", "tenant_pattern"),
    # Compiled code never gives way to other threads, so this loop over a long text has to.
    "windows",
    # Its time is NumPy's.
    "network",
}
# Dependencies are absent from an isolated build, so every build ignores them.
MYPY_OPTIONS = ["--config-file=", "--no-site-packages", "--ignore-missing-imports", "--follow-imports=silent"]


class WithCompiledRules(Distribution):
    def has_ext_modules(self) -> bool:
        return COMPILES


class FreshBuild(build):
    def run(self) -> None:
        """What an earlier build left would ship too, and a compiled module be imported in place of its source."""
        shutil.rmtree(self.build_lib, ignore_errors=True)
        super().run()


class CompileRules(build_ext):
    def run(self) -> None:
        if self.editable_mode:
            raise SystemExit("an editable install cannot be compiled; unset PRESIDIO_CO_COMPILE")
        with TemporaryDirectory() as scratch:
            self.distribution.ext_modules = self._generate_c(scratch)
            compiler = build_ext(self.distribution, build_temp=scratch, force=True, parallel=True)
            compiler.ensure_finalized()
            compiler.run()

    def _generate_c(self, scratch: str) -> list[Extension]:
        from mypyc.build import mypycify

        # Only the built package has the mapped folders where their import names say.
        self.run_command("build_py")
        with chdir(self.build_lib):
            found = (path for pattern in COMPILED for path in Path("presidio_co").glob(pattern))
            sources = sorted(str(path) for path in found if path.stem not in INTERPRETED)
            return mypycify(
                [*MYPY_OPTIONS, f"--cache-dir={scratch}/cache", *sources],
                opt_level="2",
                debug_level="0",
                # Otherwise mypyc assumes that it has seen every subclass, and refuses a user's.
                separate=[(sources, "presidio_co.rules")],
                target_dir=scratch,
            )


setup(
    package_dir=FOLDERS,
    packages=[*FOLDERS, *(f"{name}.{inner}" for name, folder in FOLDERS.items() for inner in find_packages(folder))],
    # mypy brings mypyc, whose output changes between releases.
    setup_requires=["mypy~=2.5.0"] if COMPILES else [],
    distclass=WithCompiledRules,
    cmdclass={"build": FreshBuild, "build_ext": CompileRules},
)
