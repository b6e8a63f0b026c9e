"""Makes docs/profile.png, the README's picture: the top of the IPsec workload's HTML profile.

Run it after a build, with a Python that has the packages of tools/requirements.txt.
"""

import shutil
import subprocess
import tempfile
from pathlib import Path

from playwright.sync_api import FloatRect, sync_playwright

ROOT = Path(__file__).resolve().parents[1]
WIDTH = 1280
RUN = "run ipsec --quiet --net-in examples/ipsec/mix.pcap"
JOB = "protect sa=examples/ipsec/sa.conf"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        html = Path(folder, "profile.html")
        command = ["build/bin/cryptovp", *RUN.split(), "--html", str(html), "--", *JOB.split()]
        subprocess.run(command, cwd=ROOT, check=True)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": WIDTH, "height": 800})
        page.goto(html.as_uri())
        page.evaluate("showRange(timeline.exact_to / 2, 16000)")
        bottom = page.evaluate("byId('diagram').closest('section').getBoundingClientRect().bottom")
        clip: FloatRect = {"x": 0, "y": 0, "width": WIDTH, "height": bottom + 12}
        page.screenshot(path=ROOT / "docs/profile.png", clip=clip, full_page=True)


if __name__ == "__main__":
    main()
