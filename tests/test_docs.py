"""Every example in the manual and in --help runs, and prints what is shown. `cargo test` runs those in Rust."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "ARCHITECTURE.md", ROOT / "examples/README.md", *sorted(ROOT.glob("docs/**/*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
COMMANDS = ["", "info", "patches", "bridge", "route", "cut", "pinch", "distance", "corridor", "verify", "completions"]
COMMANDS += ["terrain", "network", "current", "practice", "describe"]
COMMANDS += ["explain", "explain bridge", "explain cut", "explain route"]


def shell(command, script):
    env = os.environ | {"PATH": f"{command.binary.parent}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run(["bash", "-ec", script], cwd=command.folder, env=env, capture_output=True, text=True)
    assert done.returncode == 0, f"{script}\n{done.stderr}"
    return done.stdout


def examples(page):
    """The language and text of each fenced block that uses landbridge."""
    blocks = re.findall(r"^```(sh|console|python)\n(.*?)^```", page.read_text(), re.M | re.S)
    return [
        (kind, text)
        for kind, text in blocks
        if kind != "sh" or re.search(r"^landbridge |-p landbridge-cli --", text, re.M)
    ]


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda page: page.name)
def test_examples(command, page):
    for kind, text in examples(page):
        if kind == "sh":
            shell(command, re.sub(r"cargo run .*? -- ", "landbridge ", text))
        elif kind == "console":
            for typed, shown in re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", text, re.M):
                assert shell(command, typed) == shown
    if python := "\n".join(text for kind, text in examples(page) if kind == "python"):
        subprocess.run([sys.executable, "-c", python], cwd=command.folder, check=True)


@pytest.mark.parametrize("page", [page for page in PAGES if "```pycon" in page.read_text()], ids=lambda page: page.name)
def test_python_sessions(command, monkeypatch, page):
    session = "\n".join(re.findall(r"```pycon\n(.*?)```", page.read_text(), re.S))
    monkeypatch.chdir(command.folder)
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(session, {}, page.name, None, 0))
    assert result.attempted and not result.failed


@each_page
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("name", COMMANDS)
def test_the_example_in_help(command, name):
    example = command.run(*name.split(), "--help").stdout.split("Example:\n")[1]
    assert f"landbridge {name}" in example
    shell(command, example)
