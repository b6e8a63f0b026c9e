"""Runs the program for the tests of profiles and sweeps, and opens its pages in Chromium."""

import contextlib
import csv
import json
import os
import shutil
import subprocess
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["CRYPTOVP_BUILD"])
PUPPET = BUILD / "tests/firmware/puppet.elf"
ON_PAPER = BUILD / "tests/firmware/on_paper.elf"
TRAFFIC = ["--net-in", ROOT / "examples/ipsec/mix.pcap"]
PROTECT = ["--", "protect", f"sa={ROOT / 'examples/ipsec/sa.conf'}"]


def command(*arguments):
    return [os.environ["CRYPTOVP"], *(a if isinstance(a, bytes) else str(a) for a in arguments)]


def cryptovp(folder, *arguments, status=0, **options):
    result = subprocess.run(
        command(*arguments),
        cwd=folder,
        capture_output=True,
        encoding="utf-8",
        timeout=900,
        errors="surrogateescape",
        check=False,
        **options,
    )
    assert result.returncode == status, result.stderr
    return result


def report_of(folder, *arguments, name="report.json", status=0):
    cryptovp(folder, "run", "--report", name, *arguments, status=status)
    return json.loads((folder / name).read_text(encoding="utf-8"))


def functions_of(report):
    return {function["name"]: function for function in report["functions"]}


def rows_of(folder):
    with (folder / "results.csv").open(newline="", encoding="utf-8") as table:
        return list(csv.DictReader(table))


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited too long"
        time.sleep(0.02)


@contextlib.contextmanager
def opened(path, **options):
    """The page in Chromium. It must log no error, open no dialog and fetch nothing."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1366, "height": 768}, **options)
        page.set_default_timeout(120_000)
        problems = []
        requests = []
        page.on("console", lambda message: problems.append(message.text))
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("dialog", lambda dialog: (problems.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda request: requests.append(request.url))
        page.goto(path.as_uri())
        assert problems == []
        yield page
        assert problems == []
        assert requests == [path.as_uri()]
        browser.close()
