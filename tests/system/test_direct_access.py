"""Direct access and the CPU's lookahead change no figure. The reference is the interpreter on a bus
that takes every beat through its arbiter, which tests/models/ahb holds equal to the RTL."""

import json
import os
import random
from pathlib import Path

import pytest
from user import ENGINES, expect, firmware, report, settings, start

SYSTEM = """
[[memory]]
name = "bank"
base = 0x3000_0000
size = "4 KiB"

[[memory]]
name = "bank_alias"
base = 0x3100_0000
alias_of = "bank"

[[memory]]
name = "sram_alias"
base = 0x3200_0000
alias_of = "sram"
"""
WAYS = [(engine, is_direct) for is_direct in ("false", "true") for engine in ENGINES]
REGIONS = ["--region=leaf", "--region=call_program", "--region=TIMER0_IRQHandler"]


def random_settings(seed):
    choose = random.Random(seed).choice
    return settings(
        bus_topology=choose(["shared", "matrix"]),
        bus_arbitration=choose(["round-robin", "fixed"]),
        bus_data_bits=choose([32, 64]),
        cpu_core=choose(["cortex-m3", "cortex-m4"]),
        cpu_clock_ratio=choose([1, 1, 1, 2, 3]),
        code_wait_states=choose([0, 0, 2]),
        sram_wait_states=choose([0, 0, 1]),
        shared_wait_states=choose([0, 0, 1, 3]),
        bank_wait_states=choose([0, 2, 15]),
    )


def run_every_way(seed, rounds, options=(), status=0, read=lambda: None):
    """Gives the reference's report, once all ways have had the same, and the same from `read`."""
    Path("soc.toml").write_text(SYSTEM, encoding="utf-8")
    common = ["--quiet", "--config=soc.toml", "--report=report.json", *random_settings(seed)]
    outcomes = []
    for engine, is_direct in WAYS:
        way = settings(cpu_engine=engine, bus_direct_access=is_direct)
        words = [*common, *way, *options, "--", seed, rounds]
        result = expect("run", firmware("cpu_random"), *words, status=status)
        figures = report()
        del figures["host"], figures["settings"]
        outcomes.append((result.stdout, result.stderr, figures, read()))
        assert outcomes[-1] == outcomes[0], way
    return outcomes[0][2]


def trace_events():
    events = json.loads(Path("trace.json").read_text(encoding="utf-8"))["traceEvents"]
    return sorted(map(json.dumps, events))


@pytest.mark.parametrize(
    "seed", [*range(8), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(8, 200))]
)
def test_random_programs_give_one_report(seed):
    figures = run_every_way(seed, 24, REGIONS if seed % 2 else [])
    assert figures["masters"]["dma"]["contention_cycles"] > 0
    assert figures["masters"]["cpu"]["bytes"] > 100_000


@pytest.mark.parametrize("seed", range(2))
def test_random_programs_give_one_trace(seed):
    options = ["--trace=trace.json", "--trace-window=100000..130000", *REGIONS[: 3 * seed]]
    run_every_way(seed, 8, options, read=trace_events)
    assert len(trace_events()) > 1000


@pytest.mark.parametrize("seed", range(2))
def test_the_timeline_of_a_page_changes_no_report(seed):
    page = ["--html=page.html", "--trace-window=50000..60000"]
    assert run_every_way(seed, 24, [*page, *REGIONS[: 2 * seed]]) == run_every_way(
        seed, 24, REGIONS[: 2 * seed]
    )


@pytest.mark.parametrize("cycles", range(300_000, 330_000, 5003))
def test_a_run_that_is_cut_short_ends_in_one_place(cycles):
    assert run_every_way(0, 100, [f"--max-cycles={cycles}"], status=124)["cycles"] == cycles


def test_idle_rtl_changes_no_figure():
    beside_rtl, alone = run_every_way(0, 12, ["--rtl=sha2"]), run_every_way(0, 12)
    assert beside_rtl["blocks"].pop("sha2") != alone["blocks"].pop("sha2")
    assert beside_rtl == alone


@pytest.mark.parametrize(("engine", "is_direct"), WAYS)
def test_a_loop_that_leaves_a_private_memory_fetches_on_each_pass(engine, is_direct):
    memory = '[[memory]]\nname = "next"\nbase = 0x40_0000\nsize = "4 KiB"\n'
    Path("soc.toml").write_text(memory, encoding="utf-8")
    way = settings(cpu_engine=engine, bus_direct_access=is_direct)
    options = ["--quiet", "--config=soc.toml", "--report=report.json", *way]
    expect("run", firmware("cpu_scenes"), *options, "--", "across")
    assert report()["slaves"]["next"]["transfers"] == 1 + 1000  # The code is written first.


def test_a_wild_jump_through_a_large_memory_takes_little_of_the_workstations():
    """All that it decodes would take 800 MiB. The limit leaves room for AddressSanitizer."""
    with start("run", firmware("cpu_scenes"), "--quiet", "--max-cycles=1e7", "--", "wild") as run:
        _, status, usage = os.wait4(run.pid, 0)
    assert os.waitstatus_to_exitcode(status) == 124
    assert usage.ru_maxrss < 600 * 1024
