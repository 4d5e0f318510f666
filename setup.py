"""Compiles the rules with mypyc when a wheel is built. The rest of the packaging is in pyproject.toml.

The wheel keeps the Python sources too, and they give the same results. They run alone in an editable install, where
there is no C compiler, and when PRESIDIO_CO_PURE_PYTHON is set for the build.
"""

import os
from contextlib import chdir
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from tempfile import TemporaryDirectory

from setuptools import Distribution, Extension, setup
from setuptools.command.build_ext import build_ext

COMPILED = [
    "entities.py",
    "limits.py",
    "tally.py",
    "text/folding.py",
    "recognizers/**/*.py",
    "masking/masker.py",
    "masking/request.py",
    "masking/treatment.py",
]
INTERPRETED = {
    "__init__",
    # Users build, subclass or pickle the classes in these, and a compiled class is closed to that.
    *("all_rules", "directory", "model", "order", "rule", "tenant_pattern"),
    # Compiled code never gives way to other threads, so this loop over a long text has to.
    "windows",
}
# Dependencies are absent from an isolated build, so every build ignores them.
MYPY_OPTIONS = ["--config-file=", "--no-site-packages", "--ignore-missing-imports", "--follow-imports=silent"]


class WithCompiledRules(Distribution):
    def has_ext_modules(self) -> bool:
        return not os.environ.get("PRESIDIO_CO_PURE_PYTHON")


class CompileRules(build_ext):
    def run(self) -> None:
        if self.editable_mode:
            return
        self._remove_compiled()
        try:
            with TemporaryDirectory() as scratch:
                self.distribution.ext_modules = self._generate_c(scratch)
                compiler = build_ext(self.distribution, build_temp=scratch, force=True, parallel=True)
                compiler.ensure_finalized()
                compiler.run()
        except (Exception, SystemExit) as error:  # mypyc exits on an error.
            self._remove_compiled()
            self.warn(f"the rules were not compiled, and will run as Python: {error!r}")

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

    def _remove_compiled(self) -> None:
        """What an earlier or a failed build left would be imported instead of the sources."""
        for path in Path(self.build_lib).rglob(f"*{EXTENSION_SUFFIXES[-1]}"):
            path.unlink()


setup(distclass=WithCompiledRules, cmdclass={"build_ext": CompileRules})
