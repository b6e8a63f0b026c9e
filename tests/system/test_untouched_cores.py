"""Cores with a plain AHB-Lite port and none of our pins. See tests/data/untouched."""

import os
import re
from pathlib import Path

import pytest
from profile_runs import opened, rows_of
from user import build_project, command, report, settings, succeed

JOBS, JOB_CYCLES, PAUSE_CYCLES = 50, 200, 5000
BUSY, NONSEQ, SEQ = 1, 2, 3
EVERY_BUS = pytest.mark.parametrize(
    "bus",
    [
        [*rtl, *settings(bus_topology=topology)]
        for rtl in ([], ["--rtl", "bus"])
        for topology in ("shared", "matrix")
    ],
    ids=["model-shared", "model-matrix", "rtl-shared", "rtl-matrix"],
)


@pytest.fixture(scope="module")
def use(prefix, tmp_path_factory):
    """Plays a scene with two cores of a kind, `first` and `second`, and writes report.json."""
    build = build_project("untouched", prefix, tmp_path_factory.mktemp("project"))

    def play(core, scene, *options, address=0x60000000, status=0, **variables):
        table = f'[[block]]\nname = "{{}}"\nlibrary = "{build / core}.so"\naddress = {{}}\n'
        tables = table.format("first", address)
        if core == "witness":
            tables += table.format("second", address + 0x10000)
        Path("soc.toml").write_text(tables)
        words = ["run", build / "use.elf", "--config", "soc.toml", "--report", "report.json"]
        words += ["--seed", 0, "--max-cycles", "2e6", *options, "--", scene]
        result = command(prefix / "bin/cryptovp", *words, env=os.environ | variables)
        assert result.returncode == status, result.stderr
        return result

    return play


def numbers(result):
    return [int(word) for word in result.stdout.split()]


def address_phases(result):
    """What witness.v printed: HTRANS, the offset, HBURST, HPROT and HMASTLOCK."""
    lines = re.findall(r"^\d 1\w\w \d \w \d$", result.stderr, re.MULTILINE)
    return [tuple(int(word, 16) for word in line.split()) for line in lines]


@EVERY_BUS
def test_a_burst_stays_whole_across_busy(use, bus):
    kinds = [NONSEQ, BUSY, BUSY, SEQ, SEQ, SEQ]
    offsets = [0x10C, 0x100, 0x100, 0x100, 0x104, 0x108]
    expected = [(kind, offset, 2, 0b1101, 0) for kind, offset in zip(kinds, offsets, strict=True)]
    assert address_phases(use("witness", "wrap", *bus)) == expected


def test_a_slower_slave_sees_single_transfers(use):
    result = use("witness", "wrap", "--set", "second.clock_ratio=1/3")
    offsets = [0x10C, 0x100, 0x104, 0x108]
    assert address_phases(result) == [(NONSEQ, offset, 0, 0b1101, 0) for offset in offsets]


@pytest.mark.parametrize(
    "setting",
    [
        "shared.wait_states=0",
        "shared.wait_states=2",
        "bus.arbitration=fixed",
        "first.clock_ratio=1/3",
    ],
)
@pytest.mark.parametrize("topology", ["shared", "matrix"])
def test_no_locked_increment_is_lost_and_both_buses_agree(use, topology, setting):
    options = ["--set", setting, "--set", f"bus.topology={topology}"]
    assert numbers(use("witness", "increment", *options)) == [200]
    model = report()
    assert numbers(use("witness", "increment", *options, "--rtl", "bus")) == [200]
    assert (report()["cycles"], report()["masters"]) == (model["cycles"], model["masters"])


def test_a_lock_that_never_ends_names_its_master(use):
    assert "first has held it with HMASTLOCK" in use("witness", "hold", status=126).stderr


@EVERY_BUS
def test_a_store_to_a_bit_band_is_locked(use, bus):
    result = use("witness", "bit", *bus, address=0x40080000)
    assert address_phases(result) == [(NONSEQ, 0x100, 0, 3, 1)] * 2
    assert result.stderr.count("unlocked") == 1


@pytest.mark.parametrize("rtl", [[], ["--rtl", "bus"]], ids=["model", "rtl"])
def test_hprot_tells_privilege_and_fetches(use, rtl):
    phases = address_phases(use("witness", "privilege", *rtl))
    assert [phase[3] for phase in phases] == [0b11, 0b10, 0b01, 0b01, 0b00]


def test_a_register_on_a_gated_clock_is_reset_through_a_synchroniser(use):
    assert numbers(use("worker", "gated")) == [12345, 7]


def without_host(figures):
    return {key: value for key, value in figures.items() if key != "host"}


@pytest.mark.parametrize(
    ("core", "scene"),
    [("worker", "poll"), ("worker", "time"), ("witness", "counter"), ("foreign", "counter")],
)
def test_stopping_the_clock_changes_no_result_and_no_figure(use, core, scene):
    saving = numbers(use(core, scene)), without_host(report())
    clocked = numbers(use(core, scene, CRYPTOVP_ALWAYS_CLOCK="1")), without_host(report())
    assert saving == clocked
    if scene == "counter":
        assert saving[0][0] == pytest.approx(PAUSE_CYCLES, abs=50)
    if scene == "time":
        assert 0 not in saving[0]


def clock_edges():
    text = succeed("fst2vcd", "waves.fst").stdout
    code = re.search(r"\$var \w+ 1 (\S+) HCLK ", text)[1]
    return text.count(f"\n0{code}\n")


def test_a_core_at_rest_gets_no_clock(use):
    use("worker", "counter", "--wave", "waves.fst")
    assert clock_edges() < 30
    use("worker", "counter", "--wave", "waves.fst", CRYPTOVP_ALWAYS_CLOCK="1")
    assert clock_edges() > PAUSE_CYCLES


@pytest.mark.parametrize("scene", ["poll", "count-down", "limit"])
def test_polling_is_recognised_and_the_datapath_is_the_bottleneck(use, scene):
    result = use("worker", scene)
    figures = report()
    block = figures["blocks"]["first"]
    assert (block["activity"], block["jobs"], figures["unknown_compute"]) == ("inferred", None, [])
    assert block["compute_cycles"] == pytest.approx(JOBS * JOB_CYCLES, rel=0.03)
    reads = figures["slaves"]["first"]["transfers"] - JOBS
    assert figures["masters"]["cpu"]["by_class"]["status"]["transfers"] == reads - 2
    assert "Busiest: the first datapath (inferred)" in result.stderr


def test_draining_equal_words_is_no_polling_and_compute_stays_unknown(use):
    result = use("worker", "drain")
    assert report()["cpu"]["polling_cycles"] == 0
    assert report()["blocks"]["first"]["compute_cycles"] is None
    assert report()["unknown_compute"] == ["first"]
    assert report()["breakdown"]["compute"] is None
    assert re.search(r"compute +unknown\n", result.stderr)


def test_a_free_running_counter_is_not_taken_for_work(use):
    use("witness", "counter")
    block = report()["blocks"]["first"]
    assert (block["activity"], block["busy_cycles"]) == ("unknown", None)
    assert report()["unknown_compute"] == ["first"]


def test_a_sweep_does_not_show_unknown_compute_as_zero(use, prefix):
    use("worker", "drain")
    sweep = ["sweep", report()["firmware"], "--config=soc.toml", "--vary=bus.topology=matrix"]
    succeed(prefix / "bin/cryptovp", *sweep, "--out=out", "--", "drain")
    [row] = rows_of("out")
    assert (row["compute"], row["unknown_compute"]) == ("", "first")
    with opened("out/index.html") as page:
        titles = [title.split()[0] for title in page.locator("#points th").all_inner_texts()]
        assert page.locator("#points td").all_inner_texts()[titles.index("compute")] == "unknown"


def test_the_page_labels_what_is_inferred_and_what_is_unknown(use):
    use("worker", "poll", "--html", "inferred.html")
    use("worker", "drain", "--html", "unknown.html")
    with opened("inferred.html") as page:
        assert "(inferred)" in page.inner_text("#busiest")
        assert "first is inferred" in page.inner_text("#block-figures")
    with opened("unknown.html") as page:
        assert page.inner_text("#class-compute strong") == "unknown"
        assert "unknown compute of first" in page.inner_text("#overlap")
