"""For the tests of profiles and sweeps: their firmware, their files, and pages in Chromium."""

import atexit
import contextlib
import csv
import functools
import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright
from user import ROOT, expect, firmware, report

PUPPET = firmware("puppet")
ON_PAPER = firmware("on_paper")
TRAFFIC = ["--net-in", ROOT / "examples/ipsec/mix.pcap"]


def report_of(*arguments, name="report.json", status=0):
    expect("run", "--report", name, *arguments, status=status)
    return report(name)


def functions_of(run):
    return {function["name"]: function for function in run["functions"]}


def rows_of(folder):
    with Path(folder, "results.csv").open(newline="", encoding="utf-8") as table:
        return list(csv.DictReader(table))


@functools.cache
def browser():
    """One Chromium serves all the tests of a process."""
    playwright = sync_playwright().start()
    atexit.register(playwright.stop)
    return playwright.chromium.launch(executable_path=shutil.which("chromium"))


@contextlib.contextmanager
def opened(path, **options):
    """The page in Chromium. It must log no error, open no dialog and fetch nothing but pages."""
    page = browser().new_page(viewport={"width": 1366, "height": 768}, **options)
    with contextlib.closing(page):
        page.set_default_timeout(60_000)
        problems = []
        requests = []
        page.on("console", lambda message: problems.append(message.text))
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("dialog", lambda dialog: (problems.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda request: requests.append(request))
        page.goto(Path(path).resolve().as_uri())
        assert problems == []
        yield page
        assert problems == []
        assert {(each.resource_type, each.url[:5]) for each in requests} == {("document", "file:")}
