"""`cryptovp audit` on small programs, whose comments say which lines leak."""

import os
import re
from pathlib import Path

import pytest
from user import ROOT, assert_refused, cryptovp, expect, firmware, report

LEAKS = firmware("leaks")
SOURCE = (ROOT / "tests/firmware/ci/leaks.c").read_text().splitlines()
LEAKING = ["branch", "lookup", "divide", "multiply", "compare", "dma_length"]
HARDER = [
    "compare_words",
    "compare_bits",
    "compare_mac",
    "crash",
    "dma_address",
    "several",
    "resumed",
    "revealed",
    "nap",
    "endless",
]
TWINS = ["branch", "lookup", "divide", "multiply", "compare", "dma"]


def audit(name, *options, secret="key", words=(), status=1):
    common = [f"--secret={secret}", "--report=report.json", "--seed=1"]
    region = [] if any("--region" in option for option in options) else [f"--region={name}"]
    return expect("audit", LEAKS, *region, *common, *options, "--", name, *words, status=status)


def line_with(text):
    return next(number for number, line in enumerate(SOURCE, 1) if text in line)


def marked_in(function):
    marks = set()
    for number in range(line_with(f" {function}(void)"), len(SOURCE)):
        if comment := re.search("// leak: (.*)", SOURCE[number - 1]):
            marks |= {(kind, function, number) for kind in comment[1].split()}
        if SOURCE[number - 1] == "}":
            return marks


def found():
    return {(each["kind"], each["function"], each["line"]) for each in report()["findings"]}


@pytest.mark.parametrize("name", [*LEAKING, *HARDER])
def test_it_lists_the_lines_that_leak_and_no_other(name):
    text = audit(name).stdout
    assert found() == marked_in(name) != set()
    for kind, function, line in found():
        assert re.search(rf"^{kind}: {function} at \S*leaks.c:{line}$", text, re.MULTILINE)
    caller = report()["findings"][0]["backtrace"][1]
    assert (caller["function"], caller["line"]) == ("main", line_with("// The caller."))


@pytest.mark.parametrize("name", TWINS)
def test_it_clears_a_constant_time_twin(name):
    result = audit(f"{name}_twin", words=["ticks"], status=0)
    assert report()["findings"] == []
    assert report()["cycles"]["min"] == report()["cycles"]["max"]
    assert report()["runs"] >= 16
    assert "evidence and not proof" in result.stdout and "Power" in result.stdout
    assert result.stderr == ""


def test_umull_is_constant_time_on_the_m4():
    assert "umull" in audit("multiply").stdout
    audit("multiply", "--set=cpu.core=cortex-m4", status=0)


@pytest.mark.parametrize(
    "options",
    [
        ["--rtl=dma,bus"],
        ["--set=cpu.clock_ratio=2", "--set=bus.topology=matrix", "--region=marked"],
    ],
)
def test_a_block_is_audited_as_rtl_and_in_a_marked_region(options):
    audit("dma_length", "--runs=4", *options)
    assert found() == marked_in("dma_length")
    assert report()["findings"][0]["job_start"][0]["line"] == min(found())[2] + 1
    audit("dma_twin", "--runs=4", *options, status=0)


def test_interrupts_and_a_flash_cache_add_no_findings():
    flash = ["--set=code.wait_states=3", "--set=code.cache_size=64"]
    audit("several", *flash, words=["ticks"])
    assert found() == marked_in("several")


def test_a_branch_that_no_value_turns_gets_a_warning():
    warning = audit("compare_long_mac", status=0).stderr
    assert f"leaks.c:{line_with('No run turns this')} tests a value" in warning


@pytest.mark.parametrize("name, other", [("in_handler", "SVC_Handler"), ("yield", "other_task")])
def test_handlers_and_other_tasks_are_audited_too(name, other):
    audit(name)
    assert found() == marked_in(other)


def test_the_figures_are_those_of_a_plain_run():
    audit("lookup_twin", "--runs=2", status=0)
    cycles = report()["cycles"]["max"]
    expect("run", LEAKS, "--region=lookup_twin", "--report=run.json", "--", "lookup_twin")
    assert cycles == report("run.json")["regions"]["lookup_twin"]["cycles"]


def test_a_seed_repeats_the_audit_with_any_number_of_jobs():
    assert audit("several", "--jobs=1").stdout == audit("several", "--jobs=5").stdout


def test_an_argument_can_be_the_secret():
    # strtoul() takes longer for letters, so the interrupts fall elsewhere in each run.
    words = ["ticks", "pin=0x12345678"]
    audit("branch", secret="pin", words=words)
    assert found() == marked_in("branch")
    result = audit("branch_twin", secret="pin", words=words, status=0)
    assert "pin (32 bits)" in result.stdout
    assert "reach the region in different cycles" in result.stderr


def test_a_part_of_a_variable_can_be_the_secret():
    audit("lookup", secret="key+3:1")
    result = audit("lookup_twin", secret="key+3:1,key+4", status=0)
    assert "never reads key+4" in result.stderr


def test_a_region_that_reads_no_secret_is_not_called_clean():
    assert_refused(audit("lookup", secret="key:3,key+4", status=125), "never reads key:3")


@pytest.mark.parametrize("name", ["bit_band", "mirror"])
def test_a_secret_may_be_read_through_an_alias(name):
    Path("soc.toml").write_text('[[memory]]\nname="mirror"\nbase=0x3000_0000\nalias_of="sram"\n')
    audit(name, "--config=soc.toml", "--runs=2", secret="key+5:1", status=0)
    assert report()["warnings"] == []
    audit(name, "--config=soc.toml", "--runs=2", secret="key+8", status=125)


def test_a_region_that_was_cut_short_is_not_called_clean():
    result = audit("long_twin", "--max-cycles=20000", "--runs=2", status=124)
    assert "only its start" in result.stdout and "No dependence" not in result.stdout


def test_a_region_may_lie_within_another():
    audit("branch", "--region=marked", "--region=branch", "--region=branch")
    assert found() == marked_in("branch")


def test_input_from_a_pipe_is_not_dropped_in_silence():
    reader, writer = os.pipe()
    os.write(writer, b"a message\n")
    os.close(writer)
    options = ["--region=divide_twin", "--secret=key", "--runs=2", "--", "divide_twin"]
    with open(reader) as pipe:
        assert "standard input is a pipe" in expect("audit", LEAKS, *options, stdin=pipe).stderr


def test_a_known_leak_can_be_accepted():
    assert "Accepted: address in lookup" in audit("lookup", "--accept=main", status=0).stdout
    audit("lookup", "--accept=work")


@pytest.mark.parametrize(
    "options, cause",
    [
        ("--secret=key", "--region FUNCTION"),
        ("--region=lookup", "--secret NAME"),
        ("--region=lookup --secret=kex", "the nearest name is 'key'"),
        ("--region=lookup --secret=key+8:9", "past the end of key"),
        ("--region=lookup --secret=0x20000000", "0x20000000:BYTES"),
        ("--region=lookup --secret=0x90000000:4 -- lookup", "not all memory"),
        ("--region=lookup --secret=0x20000000:1e6", "64 KiB"),
        ("--region=lookup --secret=pin -- lookup pin=hello", "not hex"),
        ("--region=lookup --secret=key --runs=1", "--runs"),
        ("--region=lookup --secret=key --gdb=0", "use cryptovp run"),
        ("--region=lokup --secret=key -- lookup", "the nearest name is 'lookup'"),
        ("--region=lookup --secret=key -- divide", "lookup is never called"),
        ("--region=divide --region=lokup --secret=key -- divide", "the nearest name is 'lookup'"),
        ("--region=divide --region=lookup --secret=key -- divide", "lookup is never called"),
        ("--region=lookup --secret=key -- nothing", "status 1 before it reaches lookup"),
    ],
)
def test_an_audit_that_would_compare_nothing_is_refused(options, cause):
    assert_refused(cryptovp("audit", LEAKS, *options.split()), cause)


def test_a_key_is_not_echoed_and_its_file_is_not_replaced():
    result = cryptovp("audit", LEAKS, "--region=lookup", "--secret=pin=c0ffee")
    assert_refused(result, "only a name")
    assert "c0ffee" not in result.stderr
    text = "\ufeff# s=1\r\ns = 0x0123_4567_89ab\r\n"
    Path("my.key").write_bytes(text.encode())
    options = ["audit", "elgamal", "--region=keygen", "--secret=s", "--runs=2"]
    assert "s (48 bits)" in expect(*options, "--", "keygen", "@my.key", status=1).stdout
    for output in ["--report=my.key", "--html=my.key"]:
        assert_refused(cryptovp(*options, output, "--", "keygen", "@my.key"), "replace")
    assert Path("my.key").read_bytes() == text.encode()
