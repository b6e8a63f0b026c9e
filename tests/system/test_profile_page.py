"""The HTML profile, in a real browser."""

import itertools
import json
import re
from pathlib import Path

import pytest
from page_checks import (
    check_contrast,
    column_of,
    drawn_cycles,
    is_marked_exact,
    point_at,
    shown_range,
)
from profile_runs import PUPPET, TRAFFIC, opened, report_of
from user import PROTECT, ROOT, expect, firmware, succeed

MAKE_TRAFFIC = ROOT / "examples/ipsec/make_traffic.py"
TATE = ROOT / "examples/tate/level80.jobs"
HOSTILE = b"</script><script>alert(1)</script><img/src=x>\"',\xff\x1b[2J"
SHOWN = "</script><script>alert(1)</script><img/src=x>\"',\\xff\\x1b[2J"


def cells(page, table, name):
    row = page.locator(f"#{table} tr", has=page.get_by_title(name, exact=True))
    return row.locator("td").all_inner_texts()


def check_numbers(page, report):
    assert page.inner_text("#cycles") == f"{report['cycles']:,}"
    assert page.inner_text("#mbps") == f"{report['net']['mbps']:,.1f}"
    for name, cycles in report["breakdown"].items():
        assert f"{cycles:,} cycles" in page.inner_text(f"#class-{name}")
    assert report["bottleneck"]["resources"][0]["description"] in page.inner_text("#busiest")
    assert f"{report['regions']['protect']['latency']['p99']:,}" in cells(
        page, "regions", "protect"
    )
    assert f"{report['masters']['net']['bytes']:,}" in cells(page, "masters", "net")
    waited = report["masters"]["ipsec"]["waited_for"]["net"]
    assert f"{waited:,}" in cells(page, "contention", "ipsec")
    drawn = page.evaluate("shareOf('block', 'ipsec', 'compute')(0, report.cycles) * report.cycles")
    assert round(drawn) == report["blocks"]["ipsec"]["compute_cycles"]


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    """`whole` is exact in every cycle, and `window` only in a part."""
    folder = tmp_path_factory.mktemp("pages")
    shape = ["--set=shared.wait_states=1", "--seed=0", "--quiet"]
    whole = ["--html=whole.html", "--report=whole.json", "--trace=trace.json"]
    succeed("python3", MAKE_TRAFFIC, folder / "few.pcap", "--count=6", "--sizes=1500")
    whole += ["--net-in=few.pcap", "--set=shared.wait_states=3"]
    expect("run", "ipsec", *shape, *whole, *PROTECT, "path=dma", cwd=folder)
    window = ["--html=window.html", "--report=window.json", "--trace-window=200000..230000"]
    expect("run", "ipsec", *shape, *TRAFFIC, *window, *PROTECT, cwd=folder)
    return folder


def read_json(path):
    return json.loads(path.read_text(encoding="utf-8"))


def test_the_page_shows_the_reports_numbers_in_readable_text(runs):
    with opened(runs / "window.html") as page:
        check_numbers(page, read_json(runs / "window.json"))
        assert "shared: 1 wait state" in page.inner_text("#chips")
        total_nj = read_json(runs / "window.json")["energy"]["total_nj"]
        assert f"{total_nj / 1e6:.3g} mJ" in page.inner_text("#figures")
        assert re.search(r"IRQ \d+ \(net\)", page.inner_text("#latency"))
        assert page.evaluate("document.documentElement.scrollWidth <= window.innerWidth")
        assert {"Ctrl", "W", "0", "Esc"} <= set(page.locator("kbd").all_inner_texts())
        check_contrast(page)


def test_every_waiting_cycle_is_drawn(runs):
    report = read_json(runs / "whole.json")
    with opened(runs / "whole.html") as page:
        assert page.evaluate("isExact(0, report.cycles)")
        first, last = page.evaluate(
            "[0, -1].map((i) => burstsByMaster.get('dma').at(i)).map((one) => one.data[0])"
        )
        assert page.evaluate(
            "burstsByMaster.get('dma').some(({wait}, i, all) => "
            "wait[0] < wait[1] && wait[0] < all[i - 1]?.data[1])"
        ), "a wait must overlap the master's own data phase"
        waiting = moving = 0
        width = page.evaluate("charts[0].plotWidth")
        for start in range(first - width, last + width, width):
            page.evaluate(f"showRange({start}, {width})")
            waiting += drawn_cycles(page, "dma", "waiting", in_strip=True)
            moving += drawn_cycles(page, "dma", "transfer")
        assert round(waiting) == report["masters"]["dma"]["contention_cycles"] > 0
        assert round(moving) == report["masters"]["dma"]["busy_cycles"]
        for name, beats, cycles in page.evaluate(
            """[...burstsByMaster].map(([name, all]) => [
              name, sum(all.map((one) => one.beats)),
              sum(all.map(({wait}) => wait[1] - wait[0]))])"""
        ):
            master = report["masters"][name]
            assert (beats, cycles) == (master["transfers"], master["contention_cycles"])


def test_a_tooltip_names_the_cause_of_a_wait_and_follows_a_zoom(runs):
    events = read_json(runs / "trace.json")["traceEvents"]
    rows = [e["tid"] for e in events if e["pid"] == 2 and e["args"].get("name") == "dma"]
    spans = [event for event in events if event["tid"] in rows and event["ph"] == "X"]
    pairs = [pair for pair in itertools.pairwise(spans) if pair[0]["name"] == "wait for net"]
    wait, burst = max(pairs, key=lambda pair: pair[0]["dur"])
    cycle = round(wait["ts"] * 100)
    with opened(runs / "whole.html") as page:
        page.evaluate(f"showRange({cycle - 50}, 200)")
        tip = point_at(page, "dma", cycle)
        assert f"Waits {wait['args']['cycles']} cycles (cycles {cycle:,} to" in tip
        assert "net held the bus" in tip
        verb, slave = burst["name"].split()
        beats, address = burst["args"]["beats"], burst["args"]["address"]
        assert re.search(f"to start a {verb} of {beats} beat.* {slave} at {address}", tip)
        page.keyboard.press("0")
        assert page.inner_text("#tip").startswith("dma, cycles ")


@pytest.mark.parametrize(
    ("block", "run"),
    [
        ("groupsig", ["groupsig", "--set=groupsig.mod_cores=5", "--set=groupsig.ec_cores=3"]),
        ("hydra", ["pairing", "--set=hydra.clock_ratio=3", "--set=shared.wait_states=2"]),
        (
            "edwards",
            [
                "pairing",
                "--allow",
                TATE.parent,
                "--set=edwards.clock_ratio=1/2",
                "--",
                f"jobs={TATE}",
                "trusted=1",
            ],
        ),
        ("ipsec", ["ipsec"]),
        ("dma", ["ipsec", "--", "example", "path=dma"]),
    ],
)
def test_each_unit_has_a_lane_and_a_bar(block, run):
    figures = report_of("--html", "p.html", *run)["blocks"][block]
    with opened("p.html") as page:
        fold = page.locator(".label button", has_text=block)
        if fold.get_attribute("aria-expanded") == "true":
            fold.press("Enter")
        assert page.evaluate(f"charts[0].lanes.every((lane) => lane.owner !== '{block}')")
        fold.press("Enter")
        page.reload()
        cycles = page.evaluate("report.cycles")
        for unit, active in figures["unit_cycles"].items():
            kept = f"shareOf('unit', '{block}', '{unit}')(0, report.cycles) * report.cycles"
            assert round(page.evaluate(kept)) == active
            colour = page.evaluate(f"unitColour('{block}', '{unit}')")
            drawn = drawn_cycles(page, unit, colour, owner=block)
            assert drawn == pytest.approx(active, abs=cycles / 200)
            bar = f"{unit}\n{100 * active / figures['busy_cycles']:.1f}%"
            assert bar in page.locator(".units > div").all_inner_texts()


def test_a_units_spans_are_those_of_its_rtl():
    def edges(*options):
        expect("run", "pairing", "--max-cycles=1e5", "--html=p.html", *options, status=124)
        data = re.search(r'application/json">(.*?)</script>', Path("p.html").read_text())[1]
        series = json.loads(data)["timeline"]["series"]
        return {one["state"]: one["gaps"][:2000] for one in series if one["group"] == "unit"}

    options = ["--seed=0", "--set=shared.wait_states=3", "--set=hydra.clock_ratio=2"]
    model = edges(*options)
    assert len(model["fau0"]) > 100
    assert model == edges(*options, "--rtl=hydra")


def test_the_wheel_scrolls_the_page_and_zooms_only_with_control(runs):
    with opened(runs / "window.html") as page:
        whole = shown_range(page)
        page.click("#zoom-in")
        page.hover("#timeline", position={"x": 600, "y": 50})
        before, top = shown_range(page), page.evaluate("scrollY")
        page.mouse.wheel(0, 40)
        page.wait_for_function(f"scrollY > {top}")
        assert shown_range(page) == before
        page.keyboard.down("Control")
        page.mouse.wheel(0, -200)
        page.keyboard.up("Control")
        page.wait_for_function(f"view.from > {before[0] + 1}")
        start, end = shown_range(page)
        assert abs(end - start - whole[1] / 8) <= 1
        page.press("#timeline", "ArrowRight")
        assert shown_range(page)[0] > start
        page.press("#timeline", "ArrowDown")
        assert page.is_visible("#tip")


def test_the_exact_range_is_marked_and_zooming_keeps_the_place(runs):
    with opened(runs / "window.html") as page:
        assert "exact cycles 200,000 to 229,999" in page.inner_text("#exact")
        marked = [is_marked_exact(page, cycle) for cycle in (190_123, 215_123, 240_123)]
        assert marked == [False, True, False]
        for middle in (210_000, 320_000):
            page.evaluate(f"showRange({middle - 20_000}, 40_000)")
            page.click("#zoom-exact")
            start, end = shown_range(page)
            assert start < middle < end < start + 500
        assert f"--trace-window {start}.." in page.inner_text("#exact")
        page.wait_for_function(f"location.hash.includes('{start}..{end}')")
        page.reload()
        assert shown_range(page) == [start, end]
        page.click("#zoom-to-exact")
        assert page.evaluate("isExact(view.from, view.to)")


def test_the_flame_graph_finds_every_function_and_gives_it_one_percentage(runs):
    report = read_json(runs / "whole.json")
    functions = [one for one in report["functions"] if one["total_cycles"] > 0]
    thin = min(functions, key=lambda one: one["total_cycles"])
    assert report["cpu"]["sleep_cycles"] > report["cycles"] / 100
    with opened(runs / "whole.html") as page:
        assert page.locator(f"#flame [aria-label='{thin['name']}']").count() == 0
        page.fill("#flame-search", thin["name"])
        assert page.locator("#flame .found").first.bounding_box()["width"] >= 4
        page.fill("#flame-search", "IPSEC_")
        count = sum("ipsec_" in one["name"] for one in functions)
        assert f"in {count} functions" in page.inner_text("#flame-matches")
        check_contrast(page)
        page.fill("#flame-search", "no such name")
        assert page.inner_text("#flame-matches") == "No match"

        busiest = functions[0]
        share = f"{100 * busiest['total_cycles'] / report['cycles']:.1f}%"
        assert cells(page, "functions", busiest["name"])[5] == share
        page.locator("#functions").get_by_title(busiest["name"], exact=True).press("Enter")
        frame = page.locator("#flame :focus")
        assert frame.inner_text() == busiest["name"]
        assert frame.bounding_box()["width"] == page.locator("#flame").bounding_box()["width"]
        page.wait_for_selector("#tip")
        shown = page.inner_text("#tip") + page.inner_text("#flame-matches")
        assert re.findall(r"[\d.]+%", shown) == [share, share]


def test_the_keyboard_walks_the_flame_graph_and_sorts(runs):
    with opened(runs / "whole.html") as page:
        page.press("#flame-measure", "Tab")
        while page.get_attribute("#flame :focus", "aria-label") != "main":
            page.keyboard.press("ArrowDown")
        page.keyboard.press("Enter")
        page.reload()
        assert page.evaluate("flame.widest.name") == "main"
        page.press("#flame .cursor", "Escape")
        assert page.evaluate("flame.widest.name") == "all"

        for falls in (True, False):
            page.locator("#functions th button", has_text="Entered").press("Enter")
            calls = [int(text.replace(",", "")) for text in column_of(page, "functions", 1)]
            assert calls == sorted(calls, reverse=falls)
        names = column_of(page, "functions", 0)
        page.reload()
        assert column_of(page, "functions", 0) == names


def test_names_stay_text_and_rtl_is_marked():
    image = b'<i>"a,\xff.elf'
    rename = [b"arm-none-eabi-objcopy", b"--redefine-sym", b"step=" + HOSTILE, PUPPET, image]
    succeed(*rename)
    options = ["--html", "p.html", "--rtl", "sha2", "--", "hash=200", b"region=" + HOSTILE]
    terminal = expect("run", image, *options).stderr
    assert terminal.replace("\n", "").isprintable()
    with opened(Path("p.html"), color_scheme="dark") as page:
        assert page.inner_text("#firmware") == '<i>"a,\\xff.elf'
        assert cells(page, "regions", SHOWN)[:2] == [SHOWN, "3"]
        assert cells(page, "functions", SHOWN)[0] == SHOWN
        assert page.locator("img, i").count() == 0
        assert cells(page, "blocks", "sha2")[0] == "sha2RTL"
        check_contrast(page)


def test_tasks_stacks_and_own_cycles_are_shown_and_an_unused_bus_is_not():
    report = report_of("--html=p.html", "--region=task", firmware("cpu_rtos"))
    assert len(report["tasks"]) > 2
    with opened("p.html") as page:
        for name, task in report["tasks"].items():
            _, cycles, _, asleep, stack, _ = cells(page, "tasks", name)
            figures = [task["cycles"], task["sleep_cycles"], task["stack_bytes"]]
            assert [cycles, asleep, stack] == [f"{figure:,}" for figure in figures]
        assert cells(page, "tasks", "(handlers)")[1] == f"{report['cpu']['handler_cycles']:,}"
        assert f"{report['cpu']['stack_bytes']:,} bytes" in page.inner_text("#main-stack")
        region, row = report["regions"]["task"], cells(page, "regions", "task")
        assert region["own_cycles"] < region["cycles"]
        assert [row[3], row[8]] == [f"{region['own_cycles']:,}", f"{region['stack_bytes']:,}"]
        assert page.is_visible("#no-traffic")
        assert page.is_hidden("#diagram")

        for function in report["functions"]:
            page.fill("#flame-search", function["name"])
            assert page.locator("#flame .found").first.is_visible(), function["name"]


def test_a_billion_cycles_give_a_small_page_that_has_them_all():
    slow = ["--set=net.rate_mbps=0.2", *TRAFFIC, *PROTECT, "path=dma"]
    report = report_of("--html=p.html", "ipsec", *slow)
    assert report["cycles"] > 1e9
    assert Path("p.html").stat().st_size < 5e6
    with opened("p.html") as page:
        assert "mostly idle" in page.inner_text("#advice")
        kept = page.evaluate("shareOf('master', 'dma', 'waiting')(0, report.cycles)")
        assert round(kept * report["cycles"]) == report["masters"]["dma"]["contention_cycles"]


def test_a_run_of_one_cycle_gives_a_page():
    expect("run", PUPPET, "--max-cycles", "1", "--html", "p.html", status=124)
    with opened("p.html") as page:
        assert "cycle limit" in page.inner_text("#chips")
        assert "NaN" not in page.inner_text("body")
        check_contrast(page)
