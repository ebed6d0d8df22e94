import io
import json
import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).parent.parent
BINARY = Path(os.environ.get("LANDBRIDGE", ROOT / "target/release/landbridge")).resolve()
QUIET_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]

expect.set_options(timeout=30_000)


class Command:
    """The built command, run in a test's own folder."""

    binary = BINARY

    def __init__(self, folder):
        self.folder = folder

    def words(self, *arguments):
        return [BINARY, *map(str, arguments)]

    def run(self, *arguments, status=0, **options):
        done = subprocess.run(
            self.words(*arguments), cwd=self.folder, capture_output=True, text=True, timeout=120, **options
        )
        assert done.returncode == status, done.stderr or done.stdout
        return done

    def ask(self, *arguments, **options):
        return json.loads(self.run(*arguments, "--json", **options).stdout)

    def refusal(self, *arguments, **options):
        done = self.run(*arguments, status=2, **options)
        assert not done.stdout
        return done.stderr

    def grid(self, rows, name="grid.npy"):
        np.save(self.folder / name, rows)
        return name


@pytest.fixture
def command(tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    return Command(tmp_path)


@pytest.fixture(scope="module")
def browser(request):
    """Chromium, unless a test asks for Firefox. Each is the system's if there is one, and otherwise Playwright's."""
    with sync_playwright() as playwright:
        if getattr(request, "param", None) == "firefox":
            path = shutil.which("firefox-esr")
            launched = playwright.firefox.launch(executable_path=path, channel=path and "moz-firefox")
        else:
            path = os.environ.get("LANDBRIDGE_BROWSER") or shutil.which("chromium")
            launched = playwright.chromium.launch(executable_path=path, args=QUIET_FLAGS)
        yield launched
        launched.close()


@pytest.fixture
def visit(browser):
    """Opens a page from disk. The test then fails on any console error or request."""
    contexts, faults = [], []

    def visit(path, fragment="", **options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("request", lambda request: request.url.split("#")[0] != path.as_uri() and faults.append(request.url))
        page.goto(path.as_uri() + fragment)
        expect(page.locator("#status")).to_be_hidden()
        if options.get("color_scheme") == "dark" and browser.browser_type.name == "firefox":
            # A stock Firefox cannot be told that the system is dark.
            page.get_by_role("button", name="Dark theme").click()
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def make(command):
    """Runs a command on a grid, and gives the path of its page."""

    def make(question, grid, *flags, name="grid.npy", status=0):
        np.save(data := io.BytesIO(), np.asarray(grid))
        (command.folder / name).parent.mkdir(exist_ok=True)
        (command.folder / name).write_bytes(data.getvalue())
        command.run(*question.split(), name, *flags, "-o", "page.html", status=status)
        return command.folder / "page.html"

    return make


@pytest.fixture
def _in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
