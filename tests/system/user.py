"""Runs the program as a user does, in the test's own working directory."""

import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("CRYPTOVP_BUILD", ROOT / "build"))
PROGRAM = Path(os.environ.get("CRYPTOVP", BUILD / "bin/cryptovp"))


def firmware(name):
    return BUILD / "tests/firmware" / f"{name}.elf"


SCENES = firmware("scenes")


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    folder = tmp_path / "work"
    folder.mkdir()
    monkeypatch.chdir(folder)


def command(*words, stdin="", **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "timeout": 600, **options}
    words = [str(word) for word in words]
    return subprocess.run(words, input=stdin, text=True, errors="replace", **options)


def succeed(*words, **options):
    result = command(*words, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result


def cryptovp(*words, **options):
    return command(PROGRAM, *words, **options)


def scene(*words, options=(), **more):
    """Plays a scene of tests/firmware/platform/scenes.c."""
    return cryptovp("run", SCENES, "--quiet", *options, "--", *words, **more)


def start(*words, stderr=subprocess.PIPE):
    words = [str(word) for word in (PROGRAM, *words)]
    pipe = subprocess.PIPE
    return subprocess.Popen(words, stdin=pipe, stdout=pipe, stderr=stderr, text=True)


def report(path="report.json"):
    return json.loads(Path(path).read_text(encoding="utf-8"))


def files_here():
    return sorted(path.name for path in Path().iterdir())


def assert_refused(result, *causes):
    """Status 125, and one line that holds every cause."""
    assert result.returncode == 125, result.stderr
    assert len(result.stderr.splitlines()) == 1, result.stderr
    for cause in causes:
        assert cause in result.stderr
