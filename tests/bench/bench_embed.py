"""What it costs an embedded system to keep in step with the SystemC kernel."""

import contextlib
import sys
import tempfile
from pathlib import Path

from measure import BUILD, ROOT, children_seconds, measure, print_row

sys.path.append(str(ROOT / "tests/system"))
from embed_runs import Harness
from user import build_project

CYCLES = 2_000_000
PERIOD_NS = 10


def seconds(build, systems=1, has_clock=False, **ports):
    before = children_seconds()
    harness = Harness(build)
    if has_clock:
        harness.ask("clock", ns=PERIOD_NS)
    for index in range(systems):
        harness.system(f"soc{index}", scene="spin", **ports)
    harness.ask("start", ns=CYCLES * PERIOD_NS)
    harness.close()
    return f"{children_seconds() - before:.2f}"


def main():
    with tempfile.TemporaryDirectory() as name, contextlib.chdir(name):
        prefix = Path(name, "prefix")
        measure("cmake", "--install", BUILD, "--prefix", prefix)
        build = build_project("embed", prefix, Path(name))
        print_row("Alone, with no inputs", seconds(build))
        print_row("With `irq()` bound", seconds(build, irq=56))
        print_row("Beside an `sc_clock` of its own period", seconds(build, has_clock=True))
        print_row("Two such systems, with no clock", seconds(build, systems=2))


if __name__ == "__main__":
    main()
