"""The report, the text profile, the trace and `compare`, on real firmware."""

import json
import re
from collections import Counter
from pathlib import Path

import pytest
from profile_runs import ON_PAPER, PUPPET, TRAFFIC, functions_of, report_of
from user import PROGRAM, PROTECT, ROOT, expect, follow_page, succeed

SHORT_RUN = ["ipsec", *TRAFFIC, "--max-cycles", "300000"]


def figures(function):
    return function["calls"], function["self_cycles"], function["total_cycles"]


def assert_sums(report):
    for part in [report, report["bottleneck"], *report["regions"].values()]:
        assert sum(part["breakdown"].values()) == part["cycles"]
    own = sum(function["self_cycles"] for function in report["functions"])
    awake = report["cycles"] - report["cpu"]["sleep_cycles"]
    assert own == awake * report["settings"]["cpu.clock_ratio"]
    caused = sum(function["bus_cycles"] for function in report["functions"])
    assert caused == report["masters"]["cpu"]["busy_cycles"]
    for master in report["masters"].values():
        assert sum(master["waited_for"].values()) == master["contention_cycles"]


def test_a_program_counted_on_paper():
    report = report_of(ON_PAPER, "--region", "wrapper", "--set", "shared.wait_states=2")
    functions = functions_of(report)
    assert_sums(report)
    assert figures(functions["leaf"]) == (10, 40, 40)
    assert figures(functions["wrapper"]) == (10, 30, 70)
    assert functions["interrupted"]["total_cycles"] == functions["interrupted"]["self_cycles"]
    assert functions["pend_handler"]["calls"] == 1

    region = report["regions"]["wrapper"]
    assert (region["count"], region["cycles"], region["breakdown"]["software"]) == (10, 70, 70)
    assert region["latency"].pop("instances") == [7] * 10
    assert set(region["latency"].values()) == {10, 7}

    cpu = report["masters"]["cpu"]
    assert (cpu["transfers"], cpu["bytes"], cpu["busy_cycles"], cpu["wait_cycles"]) == (
        5,
        20,
        15,
        10,
    )
    assert functions["touch_bus"]["bus_cycles"] == report["breakdown"]["transfer"] == 15
    assert report["cpu"]["interrupts"]["SysTick"]["max"] == 12
    assert 990 < report["cpu"]["sleep_cycles"] == report["breakdown"]["idle"] <= 1000


@pytest.mark.parametrize("path", ["pio", "dma", "ring"])
@pytest.mark.parametrize("ratio", [1, 3])
def test_runs_repeat_whatever_the_engine_and_the_outputs(path, ratio):
    def outside_host(*options):
        run = [*SHORT_RUN, "--set", f"cpu.clock_ratio={ratio}", *options, *PROTECT, f"path={path}"]
        report = report_of(*run, status=124)
        assert_sums(report)
        del report["host"], report["settings"]["cpu.engine"]
        report["regions"].pop("memcpy", None)
        return report

    plain = outside_host()
    assert plain["breakdown"]["compute"] > 0
    assert outside_host("--set", "cpu.engine=interpreter") == plain
    assert outside_host("--html", "a.html", "--trace", "a.json", "--region", "memcpy") == plain


def test_the_profile_is_the_same_on_rtl():
    model = report_of(*SHORT_RUN, *PROTECT, status=124)
    rtl = report_of(*SHORT_RUN, "--rtl", "ipsec,dma,bus", *PROTECT, status=124)
    assert_sums(rtl)
    assert (rtl["blocks"]["ipsec"]["implementation"], rtl["bus"]["implementation"]) == (
        "rtl",
        "rtl",
    )
    assert rtl["breakdown"] == pytest.approx(model["breakdown"], abs=model["cycles"] / 100)
    assert rtl["transfer"]["hidden_cycles"] == pytest.approx(
        model["transfer"]["hidden_cycles"], 0.01
    )
    for kind, traffic in model["transfer"]["by_class"].items():
        assert rtl["transfer"]["by_class"][kind]["bytes"] == pytest.approx(traffic["bytes"], 0.01)


def test_the_text_profile_fits_one_screen():
    text = expect("run", "ipsec", *TRAFFIC, "--report", "r.json", *PROTECT).stderr
    report = json.loads(Path("r.json").read_text())
    lines = text.splitlines()
    assert len(lines) <= 40
    assert max(map(len, lines)) <= 80
    for figure in [
        report["cycles"],
        report["masters"]["net"]["bytes"],
        *report["breakdown"].values(),
    ]:
        assert f"{figure:,}" in text
    assert f"{report['net']['mbps']:.1f} Mbit/s" in text


def test_the_trace_agrees_with_the_report():
    report = report_of(*SHORT_RUN, "--trace", "t.json", *PROTECT, "path=dma", status=124)
    events = json.loads(Path("t.json").read_text())["traceEvents"]
    tracks = {e["tid"]: e["args"]["name"] for e in events if e["name"] == "thread_name"}
    cycles = Counter()
    ends = {}
    stack = []
    for event in events:
        time = round(event.get("ts", 0) * 100)
        if event["ph"] == "X":
            assert time >= ends.get(event["tid"], 0), "spans on one row overlap"
            ends[event["tid"]] = time + round(event["dur"] * 100)
            cycles[tracks[event["tid"]], event["name"].split()[0]] += round(event["dur"] * 100)
        elif event["ph"] == "B":
            stack.append(event["name"])
        elif event["ph"] == "E":
            assert stack.pop() == event["name"]

    assert stack == []
    assert cycles["ipsec", "job"] == report["blocks"]["ipsec"]["busy_cycles"]
    assert cycles["dma", "read"] + cycles["dma", "write"] == report["masters"]["dma"]["busy_cycles"]
    assert any(event["ph"] == "C" and event["name"] == "bus load" for event in events)


def test_a_stripped_image_profiles_by_address():
    named = functions_of(report_of(PUPPET, "--", "work=100"))["step"]
    succeed("arm-none-eabi-strip", "-o", "bare.elf", PUPPET)
    address = f"0x{named['address']:08x}"
    report = report_of("bare.elf", "--region", address, "--", "work=100")
    assert figures(functions_of(report)[address]) == figures(named)
    assert report["regions"][address]["cycles"] == named["total_cycles"]
    assert "no symbols" in expect("run", "bare.elf", "--region", "step", status=125).stderr


def test_memory_does_not_grow_with_the_run():
    def peak_kib(regions):
        options = ["--quiet", "--html", "p.html", "--region", "step", "--", f"regions={regions}"]
        result = succeed("time", "-f", "%M", PROGRAM, "run", PUPPET, *options)
        return int(result.stderr.split()[-1])

    assert peak_kib(40_000) < 1.2 * peak_kib(4_000)
    assert Path("p.html").stat().st_size < 5_000_000


def test_compare_shows_what_differs_and_where_the_cycles_moved():
    a = report_of(PUPPET, "--", "work=4000", name="a.json")
    b = report_of(PUPPET, "--set", "shared.wait_states=9", "--", "work=4000", name="b.json")
    lines = [line.split() for line in expect("compare", "a.json", "b.json").stdout.splitlines()]
    assert ["shared.wait_states", "0", "9"] in lines
    assert ["transfer", "1,000", "10,000", "+9,000", "+900.0%"] in lines
    assert not any("bus.topology" in line for line in lines)

    growth = 100 * (b["cycles"] / a["cycles"] - 1)
    expect("compare", "a.json", "b.json", "--fail-above", growth + 0.01)
    expect("compare", "a.json", "b.json", "--fail-above", growth - 0.01, status=1)
    expect("compare", "b.json", "a.json", "--fail-above", "0")
    report_of(PUPPET, "--", "exit=3", name="failed.json", status=3)
    expect("compare", "a.json", "failed.json", "--fail-above", "5", status=1)
    expect("compare", "failed.json", "failed.json", "--fail-above", "5")
    report_of(PUPPET, "--max-cycles=1e5", "--", "work=1000000", name="endless.json", status=124)
    result = expect("compare", "endless.json", "failed.json", "--fail-above", "1e6", status=1)
    assert "B's run failed" in result.stderr


def test_the_run_that_loses_more_frames_is_the_worse():
    whole = report_of("ipsec", *TRAFFIC, *PROTECT, name="whole.json")
    lossy = report_of("ipsec", *TRAFFIC, "--set=net.rate_mbps=10000", *PROTECT, name="lossy.json")
    assert lossy["net"]["frames_lost"] > whole["net"]["frames_lost"]
    assert lossy["cycles"] < 0.9 * whole["cycles"]
    result = expect("compare", "whole.json", "lossy.json", "--fail-above", "2", status=1)
    assert "B lost more frames" in result.stderr
    assert "B is the worse run" in result.stdout
    assert not re.search(r"\d%", result.stdout)
    result = expect("compare", "lossy.json", "whole.json", "--fail-above", "2")
    assert "A is the worse run" in result.stdout


def test_compare_finds_the_one_function_that_moved_among_200000():
    run = report_of(PUPPET, "--", "work=1")
    run["functions"] = [{"name": f'f{i}"[[{{', "self_cycles": 5} for i in range(200_000)]
    Path("a.json").write_text(json.dumps(run))
    run["functions"][123_456]["self_cycles"] = 6
    Path("b.json").write_text(json.dumps(run))
    last_line = expect("compare", "a.json", "b.json").stdout.splitlines()[-1]
    assert last_line.split() == ['f123456"[[{', "5", "6", "+1", "+20.0%"]


@pytest.mark.parametrize(
    "text, cause",
    [
        ("", "not a whole JSON report"),
        ('{"format": 1, "cycles": 5, "break', "not a whole JSON report"),
        ('{"format": 1, "cycles": "many", "breakdown": {}}', "not a whole JSON report"),
        ('{"format": 2, "cycles": 5, "breakdown": {}}', "format 2"),
        ("[" * 1000, "nests too deeply"),
    ],
)
def test_compare_names_a_file_that_is_no_report(text, cause):
    Path("odd.json").write_text(text)
    message = expect("compare", "odd.json", "odd.json", status=125).stderr
    assert "odd.json" in message
    assert cause in message


def test_the_tutorial_gives_the_figures_that_it_shows():
    page = (ROOT / "docs/guides/tutorial.md").read_text()
    Path("examples").symlink_to(ROOT / "examples")
    result = follow_page("docs/guides/tutorial.md")

    def figures_in(text):
        return [float(rate) for rate in re.findall(r"^([\d.]+) Mbit/s", text, re.MULTILINE)]

    assert figures_in(result.stderr) == pytest.approx(figures_in(page), rel=0.15)
    assert len(figures_in(page)) == 8
