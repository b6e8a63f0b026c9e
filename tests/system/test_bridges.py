"""Cores of each kind of port, behind the bridges of rtl/bridges. See tests/data/bridges."""

import math
from pathlib import Path

import pytest
from user import ROOT, build_project, command, report, succeed

# The ticks of a read and of a write with no wait state. axi_core takes the address first.
TICKS = {"ahb": (1, 1), "apb": (2, 2), "axi": (2, 3), "wishbone": (2, 2), "register": (1, 1)}
EACH_BUS = pytest.mark.parametrize("core", TICKS)


@pytest.fixture(scope="module")
def run(prefix, tmp_path_factory):
    # The cores are tiny, so the compiler's time matters more than theirs.
    folder = tmp_path_factory.mktemp("project")
    build = build_project("bridges", prefix, folder, "-DCMAKE_BUILD_TYPE=None")

    def run(core, steps, ratio=1, status=0):
        lines = {"stream": "interrupt = 56\nrequests = [8, 9]", "pipeline": "interrupt = 56"}
        Path("soc.toml").write_text(
            f'[[block]]\nname = "core"\nlibrary = "{build / core}.so"\naddress = 0x60000000\n'
            + lines.get(core, "")
        )
        options = ["--config=soc.toml", "--quiet", "--report=report.json", "--max-cycles=3e6"]
        options.append(f"--set=core.clock_ratio={ratio}")
        program = prefix / "bin/cryptovp"
        result = command(program, "run", build / "access.elf", *options, "--", *steps.split())
        assert result.returncode == status, result.stderr
        return result.stderr if status else [int(word, 16) for word in result.stdout.split()]

    return run


def data_phase_cycles():
    return report()["slaves"]["core"]["busy_cycles"]


@EACH_BUS
@pytest.mark.parametrize(("waits", "ratio"), [(0, 1), (5, 1), (0, 2), (5, 2), (3, 4)])
def test_accesses_take_the_cycles_that_the_page_works_out(run, core, waits, ratio):
    def cycles(is_write, waits):
        ticks = TICKS[core][is_write] + waits + (core == "ahb" and ratio > 1)
        return math.ceil(ticks / ratio) + (is_write and ratio > 1)

    answers = run(core, f"w4:8:{waits} w4:0:1234 r4:0 r4:4 r4:c r4:c", ratio)
    assert answers == [0x1234, 0x1234**2, 0, 1]
    assert data_phase_cycles() == cycles(True, 0) + cycles(True, waits) + 4 * cycles(False, waits)


@EACH_BUS
def test_a_core_runs_below_the_bus_clock(run, core):
    assert run(core, "w4:8:2 w4:0:77 r4:4 r4:c r4:c", "1/3") == [0x77**2, 0, 1]


@EACH_BUS
@pytest.mark.parametrize("ratio", [1, 3])
@pytest.mark.parametrize("steps", ["r4:10", "w4:10:1", "w4:8:4 r4:10"])
def test_a_cores_error_is_a_bus_error(run, core, steps, ratio):
    assert "0x60000010" in run(core, steps, ratio, status=126)


@EACH_BUS
@pytest.mark.parametrize("ratio", [1, 2])
def test_narrow_accesses_touch_only_their_bytes(run, core, ratio):
    assert run(core, "w4:0:11223344 r1:1 r2:2", ratio) == [0x33, 0x1122]
    steps = "w4:0:11223344 w1:1:aa w2:2:bbcc r4:0"
    if core == "register":  # It has no strobes.
        assert "0x60000001" in run(core, steps, ratio, status=126)
    else:
        assert run(core, steps, ratio) == [0xBBCCAA44]


def test_read_data_from_a_register_is_waited_for(run):
    assert run("memory", "w4:4:a w4:8:b r4:4 r4:8") == [0xA, 0xB]
    assert data_phase_cycles() == 2 * 1 + 2 * 2


def test_a_pipelines_depth_is_its_latency(run):
    x = 0x12_9ABC_DEF0
    y = (x + 1) * 3 % 2**40 ^ x
    answers = run("pipeline", "w4:1000:9abc0000 w2:1000:def0 w1:1004:12 w4:0:1 i r4:2000 r4:2004")
    assert answers == [y % 2**32, y >> 32]
    assert report()["blocks"]["core"]["busy_cycles"] == 3
    assert data_phase_cycles() == 6
    assert run("pipeline", "w4:0:1 u4:4:1 w4:4:1 r4:4 w4:1000:1 r4:2000 r4:3000") == [0, 3, 7]


@pytest.mark.parametrize("step", ["r4:8", "r4:1008", "w4:2000:0", "r4:4000"])
def test_bare_ports_refuse_what_is_no_register(run, step):
    assert f"{0x60000000 + int(step.split(':')[1], 16):#x}" in run("pipeline", step, status=126)


@pytest.mark.parametrize("ratio", [1, 2, "1/2"])
@pytest.mark.parametrize("pause", [0, 15])
def test_the_dma_feeds_a_stream(run, ratio, pause):
    words = 200
    answers = run(
        "stream", f"w4:1000:5 w4:1004:{pause:x} w4:114:4 w4:134:4 d4:100:{words:x}", ratio
    )
    assert answers == [i * i + (5 if i % 2 == 0 else 0) for i in range(words)]
    assert report()["masters"]["dma"]["bytes"] == 4 * 4 * words
    # The requests keep the DMA from ever waiting on a FIFO.
    assert ratio != 1 or report()["slaves"]["core"]["wait_cycles"] == 0


def test_a_beat_carries_its_length_its_end_and_its_side_signals(run):
    packet = "w4:10c:2 w4:100:10 w4:100:20 w4:10c:3 w4:100:30 w4:110:3 w4:104:ffaabbcc w1:104:7 i"
    beat = " r4:124 r4:12c r4:130 r4:120 r4:120"
    answers = run("stream", packet + " r4:128" + 3 * beat + " r4:128 r4:108")
    first, second, third = [0, 2, 8, 0x12, 0x20], [1, 3, 7, 0x33, 0xAABBCC], [1, 3, 1, 0xA, 0]
    assert answers == [6, *first, *second, *third, 0, 32]


def test_an_access_waits_for_a_word_or_for_room(run):
    def cycles(pause):
        assert run("stream", f"w4:1004:{pause:x} e4:104:9") == [9]
        return data_phase_cycles()

    assert cycles(15) - cycles(10) == 5
    assert "core has held HREADY low" in run("stream", "r4:120", status=126)
    full = "w1:104:1 " * 32
    assert run("stream", full + "r4:108 r4:128") == [0, 32]
    assert "core has held HREADY low" in run("stream", full + "w1:104:1", status=126)


@pytest.mark.parametrize("step", ["r4:100", "w1:101:0", "w4:108:0", "w4:120:0", "r2:120", "r4:140"])
def test_a_stream_refuses_what_would_lose_data(run, step):
    address = f"{0x60000000 + int(step.split(':')[1], 16):#x}"
    assert address in run("stream", f"w4:104:1 {step}", status=126)


def test_yosys_takes_every_bridge():
    sources = sorted((ROOT / "rtl/bridges").glob("*.sv"))
    assert sources
    succeed("yosys", "-q", "-p", "hierarchy -check; proc; check -assert", *sources)
