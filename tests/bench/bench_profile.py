"""What the page costs: in run time on the IPsec workload, and in size, memory and time to open
after a billion cycles."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

EXAMPLE = Path(__file__).resolve().parents[2] / "examples/ipsec"
PUPPET = Path(os.environ["CRYPTOVP_BUILD"]) / "tests/firmware/puppet.elf"
PACKETS = 40_000
REPEATS = 5


def run(folder: str, *arguments: str | Path) -> tuple[float, float]:
    """The CPU time in seconds, and the peak memory in MiB."""
    command: list[str | Path] = [
        "time",
        "-f",
        "%U %S %M",
        os.environ["CRYPTOVP"],
        "run",
        "--quiet",
        *arguments,
    ]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if result.returncode not in (0, 124):
        sys.exit(result.stderr)
    user, system, kib = map(float, result.stderr.split()[-3:])
    return user + system, kib / 1024


def print_run_time(folder: str) -> None:
    maker = [sys.executable, str(EXAMPLE / "make_traffic.py"), "in.pcap", f"--count={PACKETS}"]
    subprocess.run(maker, cwd=folder, check=True)
    job = ["ipsec", "--net-in", "in.pcap", "--", "protect", f"sa={EXAMPLE / 'sa.conf'}"]
    pairs = [(run(folder, *job), run(folder, "--html", "p.html", *job)) for _ in range(REPEATS)]
    plain, paged = (min(seconds for seconds, _ in side) for side in zip(*pairs, strict=True))
    print(
        f"{PACKETS:,} packets: {plain:.3f} s, with --html {paged:.3f} s ({paged / plain - 1:+.1%})"
    )


def print_long_runs(folder: str) -> None:
    page = Path(folder, "p.html")
    for cycles in ("1e8", "1e9"):
        _, mib = run(
            folder, PUPPET, "--max-cycles", cycles, "--html", page, "--", "regions=1000000000"
        )
        size = page.stat().st_size / 1e6
        print(f"{cycles} cycles: {mib:.1f} MiB, a page of {size:.2f} MB")
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        tab.set_content("<p>The browser is ready.</p>")
        start = time.monotonic()
        tab.goto(page.as_uri())
        tab.wait_for_selector("#functions td")
        print(f"It opens in {time.monotonic() - start:.2f} s")


with tempfile.TemporaryDirectory() as scratch:
    print_run_time(scratch)
    print_long_runs(scratch)
