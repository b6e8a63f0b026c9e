"""Sweeps on this machine."""

import json
import signal
from pathlib import Path

import pytest
from page_checks import check_contrast
from profile_runs import PUPPET, TRAFFIC, opened, report_of, rows_of
from user import PROTECT, ROOT, expect, files_here, report, start, wait_until

SWEEP = ["sweep", PUPPET, "--out", "out"]


def stamps(folder):
    return {
        path.parent.name: path.stat().st_mtime_ns for path in folder.glob("points/*/report.json")
    }


def test_rows_are_the_product_and_match_single_runs():
    vary = ["--vary", "shared.wait_states=0..4:2", "--vary", "work=10,200"]
    expect(*SWEEP, *vary, "--", "work=1", "regions=2")
    rows = rows_of("out")
    assert [(row["shared.wait_states"], row["work"]) for row in rows] == [
        (waits, work) for waits in "024" for work in ("10", "200")
    ]
    alone = report_of(PUPPET, "--set", "shared.wait_states=4", "--", "work=200", "regions=2")
    last = rows[-1]
    assert (last["status"], int(last["cycles"])) == ("0", alone["cycles"])
    assert {name: int(last[name]) for name in alone["breakdown"]} == alone["breakdown"]
    assert int(last["batch_cycles"]) == alone["regions"]["batch"]["cycles"]
    assert json.loads(Path("out", last["report"]).read_text())["cycles"] == alone["cycles"]


def test_throughput_and_lost_frames_have_columns():
    vary = ["--vary", "net.rate_mbps=0,5000", "--net-out", "out.pcap", "--report", "r.json"]
    expect("sweep", "ipsec", "--out", "out", *vary, *TRAFFIC, *PROTECT)
    waiting, flooded = rows_of("out")
    assert float(waiting["mbps"]) > 0
    assert int(waiting["frames_lost"]) == 0 < int(flooded["frames_lost"])
    assert len(list(Path().glob("out/points/*/files/out.pcap"))) == 2
    named = Path("out", flooded["report"]).parent / "files/r.json"
    assert report(named)["net"]["frames_lost"] == int(flooded["frames_lost"])


def test_a_failed_point_is_a_row_with_its_reason():
    vary = ["--vary", "bus.data_bits=48,32", "--vary", "exit=3,0"]
    assert "3 of 4 points failed" in expect(*SWEEP, *vary).stderr
    rows = rows_of("out")
    assert [row["status"] for row in rows] == ["125", "125", "3", "0"]
    assert "bus.data_bits" in rows[0]["reason"]
    assert (rows[0]["cycles"], rows[3]["reason"]) == ("", "")


def test_a_varied_word_without_its_job_gets_advice():
    assert "arguments after --" in expect("sweep", "ecc", "--vary", "d=1", "--out", "out").stderr


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_a_stopped_sweep_resumes_with_the_missing_points(stop):
    arguments = [*SWEEP, "--jobs", "1", "--vary", "work=60000..60015"]
    with start(*arguments, stdout=None, stderr=None) as sweep:
        wait_until(lambda: len(stamps(Path("out"))) >= 3)
        sweep.send_signal(stop)
    assert sweep.returncode == (130 if stop == signal.SIGINT else -stop)
    finished = stamps(Path("out"))
    assert len(finished) < 16

    messages = expect(*arguments).stderr
    assert f"{len(finished)} kept, {16 - len(finished)} to run" in messages
    assert finished.items() < stamps(Path("out")).items()
    assert [row["status"] for row in rows_of("out")] == ["0"] * 16


def test_a_changed_input_is_never_served_a_stale_result():
    def sweep():
        arguments = ["copy.elf", "--out", "out", "--config", "soc.toml", "--vary", "read=a,b"]
        return expect("sweep", *arguments).stderr, rows_of("out")

    Path("copy.elf").write_bytes(PUPPET.read_bytes())
    Path("soc.toml").write_text("[shared]\nwait_states = 1\n")
    Path("a").write_text("100")
    _, first = sweep()
    assert [row["status"] for row in first] == ["0", "2"]
    assert "2 kept" in sweep()[0]

    Path("b").write_text("100")
    messages, rows = sweep()
    assert ("1 kept" in messages, rows[1]["status"]) == (True, "0")
    Path("a").write_text("900")
    assert int(sweep()[1][0]["cycles"]) > int(first[0]["cycles"])
    Path("soc.toml").write_text("[shared]\nwait_states = 2\n")
    assert "0 kept" in sweep()[0]
    Path("copy.elf").write_bytes(PUPPET.read_bytes() + b"\0")
    assert "0 kept" in sweep()[0]


def test_other_latency_tables_give_other_points():
    table = (ROOT / "models/sha2/latency.toml").read_text()
    cycles = []
    for folder, text in [("a", table), ("b", table.replace("= 65", "= 650"))]:
        Path(folder, "sha2").mkdir(parents=True)
        Path(folder, "sha2/latency.toml").write_text(text)
        expect(*SWEEP, "--vary", "hash=64", "--latencies", folder)
        cycles.append(int(rows_of("out")[0]["cycles"]))
    assert cycles[0] < cycles[1]


def test_values_reach_the_firmware_unchanged_and_cells_stay_text():
    values = ["two  words", 'it\'s "so"', "$(touch made)", "a,b", "=1+1", "+1", "-1", "@x"]
    listed = ",".join(value.replace(",", "\\,") for value in values)
    expect(*SWEEP, "--vary", f"say={listed}", "--", "write=note.txt")
    rows = rows_of("out")
    assert [row["say"] for row in rows] == values[:4] + ["'" + value for value in values[4:]]
    for row, value in zip(rows, values, strict=True):
        point = Path("out", row["report"]).parent
        assert (point / "output.txt").read_text() == f"write=note.txt\nsay={value}\n"
        assert (point / "files/note.txt").read_text() == "written\n"
    assert files_here() == ["out"]


@pytest.mark.parametrize(
    "options, cause",
    [
        (["--vary", "a=1..1000", "--vary", "b=1..1000"], "at most 250,000 points"),
        (["--vary", "a=0..18446744073709551615"], "at most 250,000 points"),
        (["--vary", "bus.data_bit=32,64"], "bus.data_bits"),
        (["--vary", "a=9..1"], "rising range"),
        (["--vary", "a=1,,2"], "empty"),
        (["--vary", "a=1..3,2"], "twice"),
        (["--vary", "a"], "NAME=V1,V2"),
        (["--vary", "a=1", "--net-in", "missing.pcap"], "missing.pcap"),
        (["--vary", "a=1", "--config", "/dev/stdin"], "standard input"),
        (["--vary", "a=1", "--rtl", "net"], "choose all"),
        (["--vary", "a=1", "--region", "mian"], "mian"),
        (["--vary", "a=1", "--allow", "missing"], "no such folder"),
        (["--vary", "a=1", "--gdb", "0"], "cryptovp run"),
    ],
)
def test_a_mistake_is_refused_before_anything_is_made(options, cause):
    assert cause in expect(*SWEEP, *options, status=125).stderr
    assert files_here() == []


@pytest.mark.parametrize("options", [["--config", "/dev/stdin"], ["--net-in", "-"]])
def test_a_file_on_standard_input_is_refused(options):
    Path("wide.toml").write_text("bus.data_bits = 64")
    with Path("wide.toml").open() as source:
        result = expect(*SWEEP, "--vary", "work=1", *options, stdin=source, status=125)
    assert "cannot read standard input" in result.stderr
    assert files_here() == ["wide.toml"]


def test_the_empty_device_is_an_empty_settings_file():
    expect(*SWEEP, "--vary", "work=1", "--config", "/dev/null")
    assert [row["status"] for row in rows_of("out")] == ["0"]


def test_a_report_under_the_name_of_another_output_is_explained():
    expect(*SWEEP, "--vary", "work=1", "--report", "x.json", "--trace", "./x.json", status=1)
    assert "both named x.json" in rows_of("out")[0]["reason"]


def test_somebody_elses_files_are_left_alone():
    Path("out").mkdir()
    Path("out/index.html").write_text("mine")
    assert "index.html" in expect(*SWEEP, "--vary", "a=1", status=125).stderr
    assert Path("out/index.html").read_text() == "mine"


def test_the_page_plots_the_points_and_marks_the_front():
    vary = ["--vary", "work=10,4000", "--vary", "say=<img/src=x>,b", "--vary", "hash=64"]
    expect(*SWEEP, *vary, "--area")
    expect("synth", "sha2", "--report", "area.json")
    rows = rows_of("out")
    area = json.loads(Path("area.json").read_text())["area_ge"]
    assert [int(row["area_ge"]) for row in rows] == [area] * 4
    assert [row["pareto"] for row in rows] == ["0", "1", "0", "0"]

    with opened("out/index.html") as page:
        assert page.locator("#plot a:has(.front)").get_attribute("href") == rows[1]["report"]
        links = page.locator("#points a").evaluate_all(
            "all => all.map(a => a.getAttribute('href'))"
        )
        assert links == [row["report"] for row in rows]
        assert f"{int(rows[2]['cycles']):,}" in page.inner_text("#points")
        assert "<img/src=x>" in page.inner_text("#points")
        page.select_option("#x", label="say")
        assert page.locator("#plot .marker").count() == 4


def test_the_page_does_not_call_a_point_fastest_for_losing_frames():
    expect("sweep", "ipsec", "--out=out", *TRAFFIC, "--vary=net.rate_mbps=0,10000", *PROTECT)
    whole, lossy = rows_of("out")
    assert int(lossy["cycles"]) < int(whole["cycles"])
    with opened("out/index.html") as page:
        assert "net.rate_mbps=0," in page.inner_text("#best")
        assert page.locator("#plot a:has(.lossy)").get_attribute("href") == lossy["report"]
        assert "1 point lost frames" in page.inner_text("#chips")


def test_the_page_tells_series_apart_drops_no_point_and_keeps_its_state():
    vary = ["--vary=work=10,50,90", "--vary=say=a,b", "--vary=bus.arbitration=round-robin,fixed"]
    Path("a b").mkdir()
    expect(*SWEEP, *vary, "--html", "a b/#1.html")
    looks = """all => all.map((marker) => {
      const box = marker.getBBox();
      return [marker.getAttribute('stroke'), box.width.toFixed(1), box.x, box.y];
    })"""
    with opened("out/index.html") as page:
        markers = page.locator("#plot .marker").evaluate_all(looks)
        assert len({(round(x), round(y)) for _, _, x, y in markers}) == 12
        assert len({(colour, width) for colour, width, _, _ in markers}) == 4
        assert "bus.arbitration=fixed" in page.inner_text("#legend")
        places = page.evaluate(
            """() => {
              const points = [0, 7.9, 8.1, 40].map((y, order) => ({x: 100, y, order}));
              spreadOut(points);
              return points.map(({x}) => x);
            }"""
        )
        assert places == [89, 100, 111, 100]
        check_contrast(page)

        page.select_option("#y", "transfer")
        page.select_option("#only-say", "b")
        plot = page.inner_html("#plot")
        assert "transfer (cycles)" in plot
        assert page.locator("#plot .marker").count() == 6
        for go_back in (page.go_back, lambda: page.click("#point a")):
            page.locator("#plot a").last.press("Enter")
            assert "work=90 say=b bus.arbitration=fixed" in page.inner_text("#point")
            go_back()
            assert page.input_value("#y") == "transfer"
            page.reload()
            assert page.inner_html("#plot") == plot
