"""What every command has in common."""

import subprocess
import sys

import pytest

from tests.servers import ROOT, free_port


def test_help_imports_none_of_the_slow_libraries():
    command = [sys.executable, "-X", "importtime", "-m", "ecluse", "--help"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"fastapi", "httpx", "pydantic", "rich", "sqlalchemy", "temporalio"}


@pytest.mark.parametrize(
    ("setting", "value", "message"),
    [
        ("ECLUSE_URL", "http://127.0.0.1:{port}", "cannot reach the API"),
        ("ECLUSE_URL", "http://127.0.0.1:port", "ECLUSE_URL is not a URL"),
        ("ECLUSE_API_KEY", "wrong", "unknown or revoked"),
        ("ECLUSE_API_KEY", "", "ECLUSE_API_KEY is not set"),
        ("ECLUSE_TENANT", "", "name one with --tenant"),
    ],
)
def test_a_wrong_setting_gets_one_line(ecluse, monkeypatch, setting, value, message):
    monkeypatch.setenv(setting, value.format(port=free_port()))
    [line] = ecluse("directory", "users", status=1).err.splitlines()
    assert message in line


def test_the_shell_completes_the_names_of_pipelines(ecluse, monkeypatch):
    monkeypatch.setenv("_ECLUSE_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", "ecluse dlq list st")
    monkeypatch.setenv("COMP_CWORD", "3")
    assert ecluse().out.split() == ["steered", "stranded"]
