"""The ipsec workload with blocks swapped for their RTL, and with RTL that was changed."""

import itertools
import tomllib
from pathlib import Path

import pytest
from ipsec_runs import EXAMPLE, FOLDERS, PATHS, check_answers, make_traffic
from user import BUILD, cryptovp, settings

CHANGED_RTL = BUILD / "tests/rtl"
SIZES = [40, 77, 576, 1500]


@pytest.fixture(scope="module")
def traffic(tmp_path_factory):
    folder = tmp_path_factory.mktemp("traffic")
    return {size: make_traffic(folder / f"{size}.pcap", 4, size) for size in SIZES}


def verify(capture, path, *options):
    job = ["protect", f"sa={EXAMPLE / 'sa.conf'}", f"path={path}"]
    files = ["--net-in", capture, "--net-out", "out.pcap"]
    return cryptovp("verify", "ipsec", *files, *options, "--", *job)


@pytest.mark.parametrize("block", ["ipsec", "dma", "bus"])
@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_the_vectors_pass_with_one_block_as_rtl(folder, block):
    path = "dma" if block == "dma" else "ring"
    result = check_answers(folder, f"path={path}", options=["--rtl", block])
    assert block == "bus" or result.report["blocks"][block]["implementation"] == "rtl"


@pytest.mark.parametrize(
    ("topology", "data_bits", "wait_states", "clock_ratio"),
    list(itertools.product(["shared", "matrix"], [32, 64], [0, 3], [1, 2])),
)
def test_whole_runs_agree(traffic, topology, data_bits, wait_states, clock_ratio):
    options = settings(
        bus_topology=topology,
        bus_data_bits=data_bits,
        shared_wait_states=wait_states,
        ipsec_clock_ratio=clock_ratio,
    )
    for path, size in itertools.product(PATHS[1:], [40, 1500]):
        blocks = "ipsec,dma,bus" if path == "dma" else "ipsec,bus"
        run = verify(traffic[size], path, "--tolerance=0", f"--rtl={blocks}", *options)
        assert run.returncode == 0, run.stdout + run.stderr


def test_calibration_follows_an_extra_stage_in_the_round(traffic, monkeypatch):
    assert cryptovp("calibrate", "ipsec", "--check").returncode == 0
    monkeypatch.setenv("CRYPTOVP_RTL_PATH", str(CHANGED_RTL / "extra_stage"))
    assert cryptovp("calibrate", "ipsec", "--check").returncode == 1
    stale = verify(traffic[576], "ring", "--rtl=ipsec")
    assert stale.returncode == 1
    assert "differ in timing" in stale.stdout

    assert cryptovp("calibrate", "ipsec", "--out", "tables").returncode == 0
    ticks = tomllib.loads(Path("tables/ipsec/latency.toml").read_text())["ticks"]
    assert (ticks["slot.256"], ticks["slot.512"]) == (4 * 10 + 1, 4 * 14 + 1)
    for path, size in itertools.product(PATHS[1:], [77, 576]):
        options = ["--rtl=ipsec", "--tolerance=0", "--latencies=tables"]
        run = verify(traffic[size], path, *options)
        assert run.returncode == 0, run.stdout + run.stderr


def test_verify_finds_one_wrong_bit_in_the_sbox(traffic, monkeypatch):
    options = ["--rtl=ipsec", *settings(ipsec_cores=256)]
    assert verify(traffic[576], "ring", *options).returncode == 0
    monkeypatch.setenv("CRYPTOVP_RTL_PATH", str(CHANGED_RTL / "wrong_sbox"))
    run = verify(traffic[576], "ring", *options)
    assert run.returncode == 1
    assert "the first difference is in" in run.stdout
    assert "differ in their data" in run.stdout
