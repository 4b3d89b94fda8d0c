"""Runs the examples of README.md and docs/, each page in a scratch folder that holds a copy of examples/.

- The `python` blocks of a page run in order, in one namespace. One with `>>>` prompts is a doctest.
- In a `console` block, each `$` command must succeed, and print what is shown below it, if anything is. `...` stands
  for any text.
- Other blocks, such as `sh`, are not run.
- `<!-- heavy -->` on the line above a block moves it to `pytest -m heavy`, where the page's `python` blocks all run.
"""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sysconfig
from pathlib import Path
from typing import NamedTuple

import pytest

from solver.cli import main

ROOT = Path(__file__).parents[2]
BLOCK = re.compile(r"^(<!-- heavy -->\n+)?```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
MATCHING = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


class Block(NamedTuple):
    heavy: bool
    language: str
    code: str


def pages():
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
        found = [Block(bool(heavy), *rest) for heavy, *rest in BLOCK.findall(page.read_text(encoding="utf-8"))]
        blocks = [block for block in found if block.language in ("python", "console")]
        if light := [block for block in blocks if not block.heavy]:
            yield pytest.param(page.name, light, id=page.name)
        if light != blocks:
            heavy = [block for block in blocks if block.heavy or block.language == "python"]
            yield pytest.param(page.name, heavy, id=f"{page.name}-heavy", marks=pytest.mark.heavy)


@pytest.mark.parametrize(("page", "blocks"), list(pages()))
def test_examples(page, blocks, tmp_path, monkeypatch, capfd):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    namespace = {"__name__": "example"}
    for block in blocks:
        if block.language == "console":
            for command, shown in COMMAND.findall(block.code):
                printed = output_of(command.replace("\\\n", " "), capfd)
                matches = not shown.strip() or doctest.OutputChecker().check_output(shown, printed, MATCHING)
                assert matches, f"{command} printed:\n{printed}"
        elif block.code.startswith(">>>"):
            test = doctest.DocTestParser().get_doctest(block.code, namespace, page, page, 0)
            assert not doctest.DocTestRunner(verbose=False, optionflags=MATCHING).run(test, clear_globs=False).failed
            namespace = test.globs
        else:
            exec(compile(block.code, page, "exec"), namespace)


def output_of(command, capfd):
    """A plain `solver` command runs in this process, which saves loading spaCy again."""
    capfd.readouterr()
    program, *arguments = shlex.split(command, comments=True)
    if program == "solver" and not re.search(r"[|<>;&*$`]", re.sub(r"'[^']*'|\"[^\"$`]*\"", "", command)):
        try:
            status = main(arguments)
        except SystemExit as stop:  # --help and --version
            status = stop.code
    else:
        status = subprocess.run(command, shell=True, check=False).returncode
    printed, messages = capfd.readouterr()
    assert status == 0, f"{command} failed:\n{messages}"
    return printed
