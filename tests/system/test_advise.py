"""`cryptovp advise`, held against the commands that it prints."""

import json
import os
import re
from pathlib import Path

import pytest
from ipsec_runs import make_traffic
from user import (
    PROGRAM,
    PROTECT,
    assert_refused,
    cryptovp,
    expect,
    files_here,
    firmware,
    report,
    succeed,
)

TUNED = firmware("tuned")
OWN_SYSTEM = """
[[memory]]
name = "bank"
base = 0x3000_0000
size = "64 KiB"
wait_states = 2

[[block]]
name = "hasher"
kind = "sha2"
address = 0x6000_0000
interrupt = 56
clock_ratio = "1/4"
"""


def advise(*arguments):
    text = expect("advise", "--report", "advice.json", *arguments).stdout
    return text, report("advice.json")


def titles(changes):
    return [" ".join(change["set"] + change["words"]) for change in changes]


def reasons(advice):
    return {titles([change])[0]: change["reason"] for change in advice["dropped"]}


def check_commands(text, advice):
    """A shell runs each command, which must take the cycles that stand beside it."""
    commands = re.findall(r"^ +\d+  ([\d,]+) cycles\n +(cryptovp run .*)$", text, re.MULTILINE)
    environment = {**os.environ, "PATH": f"{PROGRAM.parent}:{os.environ['PATH']}"}
    measured = []
    for cycles, line in commands:
        summary = succeed("bash", "-c", line, env=environment).stderr
        assert re.search(r"([\d,]+) cycles", summary)[1] == cycles, line
        measured.append(int(cycles.replace(",", "")))
    changes = advice["changes"] + advice["fewer_frames_lost"]
    assert sorted(measured) == sorted(change["cycles"] for change in changes) != []


def test_it_finds_the_tutorials_steps():
    make_traffic("big.pcap", 40, 1500)
    run = ["ipsec", "--net-in", "big.pcap", "--set", "shared.wait_states=3", *PROTECT, "path=pio"]
    text, advice = advise(*run)
    expect("run", "--report", "base.json", "--seed", advice["seed"], *run)
    assert advice["cycles"] == report("base.json")["cycles"]
    cycles = [change["cycles"] for change in advice["changes"]]
    assert cycles == sorted(cycles)
    assert cycles[-1] < advice["cycles"]
    assert {"path=ring", "path=dma", "shared.wait_states=0"} <= set(titles(advice["changes"]))
    best = advice["changes"][0]
    assert best["words"][0] == "path=ring"
    assert {"shared.wait_states=0", "bus.data_bits=64", "bus.topology=matrix"} <= set(best["set"])
    assert "hydra" not in text
    assert "sa.conf" not in json.dumps(advice)
    check_commands(text, advice)


def test_a_workload_with_no_words_is_tuned_too():
    _, advice = advise("ipsec", "--keep", "cpu.clock_ratio,ipsec.clock_ratio")
    assert advice["dropped"] == []
    assert "example path=dma" in titles(advice["changes"] + advice["no_gain"])
    assert "clock_ratio" not in json.dumps(advice)


def test_changes_that_alter_an_output_are_dropped_and_no_file_is_touched():
    outputs = ["--html", "p.html", "--trace", "t.json", "--net-out", "out.pcap"]
    mine = ["notes.txt", "out.pcap", "p.html", "result.txt", "t.json"]
    for name in mine:
        Path(name).write_text("mine")
    text, advice = advise(TUNED, *outputs)
    assert files_here() == ["advice.json", *mine]
    assert {Path(name).read_text() for name in mine} == {"mine"}
    assert reasons(advice) == {
        "cheat=console": "it alters line 2 of the console output",
        "cheat=file": "it alters the file result.txt",
        "cheat=removal": "it removes other files",
        "cheat=status": "the firmware ended with status 1",
    }
    assert {"cheat=hang", "unroll=yes"} <= set(titles(advice["no_gain"]))
    assert set(titles(advice["steps"])) == {"method=fast", "unroll=yes", "cpu.clock_ratio=2"}
    assert "--ignore-lines" in text
    assert "--html p.html" in text

    _, advice = advise(TUNED, "--ignore-lines", "time:")
    assert "cheat=console" in titles(advice["changes"])


def test_a_users_own_system_and_awkward_names():
    config = "my 'soc' $HOME;\n\x1b.toml"
    Path(config).write_text(OWN_SYSTEM)
    options = ["--config", config, "--set=code.wait_states=2", "--keep=cheat,method,unroll"]
    options += ["--vary", "cpu.load_latency=0,9"]
    text, advice = advise(TUNED, *options, "--", "bank", "it's `id` *", "", "=x")
    assert text.replace("\n", "").isprintable()
    assert {
        "bank.wait_states=0",
        "hasher.clock_ratio=1/2",
        "code.wait_states=0",
        "code.prefetch=true",
        "code.cache_size=4096",
    } <= set(titles(advice["changes"]))
    assert "0 to 3" in reasons(advice)["cpu.load_latency=9"]
    assert "sha2." not in text
    check_commands(text, advice)


def test_lost_frames_are_no_gain():
    make_traffic("big.pcap", 200, 1500)
    run = ["ipsec", "--net-in", "big.pcap", "--keep=path,burst,depth,wait,key_states"]
    _, advice = advise(*run, "--vary=net.rate_mbps=20000", *PROTECT)
    assert reasons(advice) == {"net.rate_mbps=20000": "it loses frames"}

    text, advice = advise(*run, "--set=net.rate_mbps=1500", *PROTECT)
    best = advice["fewer_frames_lost"][0]
    assert best["set"] == ["bus.data_bits=64"]
    assert best["frames_lost"] < advice["frames_lost"]
    check_commands(text, advice)


def run_of(change, *run):
    settings = [f"--set={setting}" for setting in change["set"]]
    expect("run", "--report=run.json", "--seed=0", *run, *settings)
    return report("run.json")


def test_costs_are_those_of_the_runs_and_an_overclocked_block_comes_last():
    text, advice = advise("pairing", "--seed=0", "--keep=hydra.aau,hydra.registers")
    base = run_of({"set": []}, "pairing")
    assert advice["energy_nj"] == base["energy"]["total_nj"]
    changes = dict(zip(titles(advice["changes"]), advice["changes"], strict=True))
    for title, change in changes.items():
        run = run_of(change, "pairing")
        hydra = run["blocks"]["hydra"]
        assert change["energy_nj"] == pytest.approx(run["energy"]["total_nj"], rel=1e-12)
        assert change["transfer_nj"] == run["energy"]["transfer_nj"]
        added = hydra["area_um2"] - base["blocks"]["hydra"]["area_um2"]
        assert change["added_area_um2"] == pytest.approx(added)
        assert ("cpu" in change["unknown_area"]) == ("cpu." in title)
        assert ("hydra" in change["too_fast"]) == (hydra["clock_mhz"] > hydra["max_clock_mhz"])
    added = changes["hydra.fau=2"]["added_area_um2"]
    assert added > 0
    assert re.search(rf"hydra.fau=2 .*\+{added / 1e6:.2f} mm2", text)
    assert changes["hydra.clock_ratio=2"]["cycles"] < changes["hydra.fau=2"]["cycles"]
    assert titles(advice["steps"])[-1] == "hydra.clock_ratio=2"
    assert "+ hydra.clock_ratio=2 *" in text


def test_an_argument_that_a_file_fixes_is_not_passed_over_in_silence():
    Path("job.txt").write_text("example path=pio")
    _, advice = advise("ipsec", "--keep=burst,depth,wait,key_states", "--", "@job.txt")
    assert "given-twice" in reasons(advice)["path=ring"]


def test_a_signature_moves_to_the_faster_block():
    job = ["--", "sign", "curve=P-256", "d=c0ffee", "message=00"]
    _, advice = advise("ecc", "--keep=hydra.fau,hydra.aau,hydra.registers", *job)
    assert advice["steps"][0] == {"set": [], "words": ["unit=hydra"]}


def test_a_blocks_units_are_tried():
    others = ["word_bits", "sram_ports", "requests", "int_cores", "hash_cores", "prng_cores"]
    _, advice = advise("groupsig", *(f"--keep=groupsig.{key}" for key in others))
    assert "groupsig.mod_cores=2" in titles(advice["changes"])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--keep", "bus.data_bit"], "did you mean bus.data_bits?"),
        (["--vary", "bus.width=1"], "--vary bus.width: no setting"),
        (["--vary", "a=1..5000"], "at most 1000 values"),
        (["--vary", "method=a", "--keep", "method"], "both --vary and --keep"),
        (["--gdb", "0"], "cannot wait for GDB"),
        (["--max-cycles", "100"], "ends with 124"),
        (["--", "cheat=status"], "ends with 1"),
        (["--report", "no/folder.json"], "no/folder.json"),
        (["--config", "soc.toml", "--report", "soc.toml"], "soc.toml"),
    ],
)
def test_mistakes_are_refused(arguments, cause):
    Path("soc.toml").write_text(OWN_SYSTEM)
    assert_refused(cryptovp("advise", TUNED, *arguments), cause)
    assert files_here() == ["soc.toml"]
    assert Path("soc.toml").read_text() == OWN_SYSTEM


def test_firmware_cannot_declare_a_path_as_a_word():
    Path("section").write_bytes(b"log=../notes.txt\0")
    update = ["--update-section", ".cryptovp.tunable=section"]
    succeed("arm-none-eabi-objcopy", *update, TUNED, "other.elf")
    assert_refused(cryptovp("advise", "other.elf"), "log=../notes.txt", "letters")
