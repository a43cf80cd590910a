"""Each module has one installation, and each test its own tenant."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.conftest import missing
from tests.console.scene import Company


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        names = [os.environ.get("CHROMIUM"), "chromium", "chromium-browser", "google-chrome"]
        found = [*map(shutil.which, filter(None, names)), playwright.chromium.executable_path]
        program = next((path for path in found if path and Path(path).exists()), None)
        if program is None:
            missing("Chromium (on PATH, in $CHROMIUM, or from `playwright install chromium`)")
        expect.set_options(timeout=30_000)
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser):
    """Fails the test if a script throws, or if the content security policy blocks anything."""
    with browser.new_context() as context:
        page, faults = context.new_page(), []
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        yield page
    assert faults == []


@pytest.fixture
def company(client):
    return Company(client)
