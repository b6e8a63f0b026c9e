"""--coverage and --instructions."""

import re
from collections import defaultdict
from pathlib import Path

import pytest
from profile_runs import ON_PAPER, TRAFFIC, report_of
from user import PROTECT, assert_refused, cryptovp, expect, report, succeed

# A comment gives its line's count, and then how often each way of each branch there is taken.
SOURCE = """\
volatile int sink, zero;
int discarded(int x) {
    %s
    return x;
}
__attribute__((noipa)) void never(int x) {
    if (x) sink = 1; // 0, - -
}
__attribute__((noipa)) void step(int i) {
    if (i %% 4 == 0) // 1000, 250 750
        sink = i; // 250
    if (zero) // 1000, 0 1000
        never(i); // 0
}
void on_tick(void) {
    sink = 2;
}
void start(void) {
    *(volatile int*)0xE000E014 = 96; // 1
    *(volatile int*)0xE000E010 = 7;
    for (int i = 0; i < 1000; ++i)
        step(i); // 1000
    register int call __asm__("r0") = 0x18, reason __asm__("r1") = 0x20026;
    __asm__ volatile("bkpt 0xab" : : "r"(call), "r"(reason));
    sink = 3; // 0
}
__attribute__((section(".vectors"), used))
void* const vectors[16] = {(void*)0x20001000, start, [15] = on_tick};
""" % ("sink = x;" * 200)
LAYOUT = """SECTIONS {
    .text 0 : { KEEP(*(.vectors)) *(.text*) }
    .bss 0x20000000 : { *(.bss*) }
}"""


ON_THE_BUS = LAYOUT.replace(" *(.text*) }", " }\n    .far 0x21000000 : { *(.text*) }")


def build(*flags, layout=LAYOUT):
    """The linker leaves the rows of `discarded` at address 0, on top of the real code's."""
    Path("main.c").write_text(SOURCE)
    Path("layout.ld").write_text(layout)
    options = ["-mcpu=cortex-m3", "-nostdlib", "-ffunction-sections", "-Wl,--gc-sections,-estart"]
    succeed("arm-none-eabi-gcc", *options, "-Tlayout.ld", *flags, "main.c")


def records(kind):
    return [line.split(",") for line in re.findall(rf"^{kind}:(.*)", read_coverage(), re.MULTILINE)]


def read_coverage():
    return Path("run.info").read_text()


@pytest.mark.parametrize("flags", ["-O0 -g", "-O2 -g", "-Og -gdwarf-4 -gz"])
@pytest.mark.parametrize("engine", ["interpreter", "auto"])
def test_lines_branches_and_calls_counted_on_paper(flags, engine):
    build(*flags.split())
    run = report_of("a.out", "--coverage=run.info", f"--set=cpu.engine={engine}")
    assert run["cycles"] == report_of("a.out")["cycles"]
    lines = {int(line): count for line, count in records("DA")}
    branches = defaultdict(list)
    for line, _, _, count in records("BRDA"):
        branches[int(line)].append(count)
    for number, text in enumerate(SOURCE.splitlines(), 1):
        if comment := re.search(r"// (\d+),?(.*)", text):
            assert (lines[number], sorted(branches[number])) == (comment[1], comment[2].split()), (
                text
            )
    assert min(lines) == 6
    ticks = run["cpu"]["interrupts"]["SysTick"]["count"]
    calls = {name: int(count) for count, name in records("FNDA")}
    assert calls == {"never": 0, "step": 1000, "on_tick": ticks, "start": 1}
    assert int(lines[16]) == ticks > 100
    assert records("SF") == [[str(Path("main.c").resolve())]]


def test_code_in_a_memory_on_the_bus_is_covered_and_audited():
    build("-O2", "-g", layout=ON_THE_BUS)
    run = report_of("a.out", "--coverage=run.info")
    assert run["cycles"] == report_of("a.out")["cycles"]
    assert run["masters"]["cpu"]["busy_cycles"] > 1000
    lines = {int(line): int(count) for line, count in records("DA")}
    assert [lines[number] for number in range(10, 14)] == [1000, 250, 1000, 0]
    audit = ["audit", "a.out", "--region=step", "--secret=zero", "--runs=2", "--report=report.json"]
    expect(*audit, status=1)
    assert [(each["kind"], each["line"]) for each in report()["findings"]] == [("branch", 12)]


def test_genhtml_reads_the_coverage():
    build("-O0", "-g")
    report_of("a.out", "--coverage=run.info")
    result = succeed("genhtml", "--branch-coverage", "--output-directory=pages", "run.info")
    assert "(3 of 4 functions)" in result.stdout
    assert "(5 of 8 branches)" in result.stdout
    # LCOV 2 says that it derives where functions end, which LCOV 1's format cannot tell it.
    assert [line for line in result.stderr.splitlines() if "unsupported" not in line] == []


def test_coverage_needs_line_tables():
    build("-O2")
    assert_refused(cryptovp("run", "a.out", "--coverage=run.info"), "with -g")
    assert not Path("run.info").exists()


def test_a_whole_system_is_covered_alike_by_both_engines_and_keeps_its_cycles():
    def run(*options):
        short = ["ipsec", *TRAFFIC, "--seed=0", "--max-cycles=400000"]
        report = report_of(*short, *options, *PROTECT, status=124)
        del report["host"], report["settings"]["cpu.engine"]
        return report

    plain = run()
    assert run("--coverage=run.info") == plain
    translated = read_coverage()
    window = ["--instructions=trace.txt", "--trace-window=390000.."]
    assert run("--coverage=run.info", "--set=cpu.engine=interpreter", *window) == plain
    assert read_coverage() == translated


def test_the_instruction_trace_has_its_window():
    run = report_of(ON_PAPER, "--instructions=all.txt")
    lines = Path("all.txt").read_text().splitlines()
    assert len(lines) == 1 + run["instructions"]
    assert run["cycles"] == report_of(ON_PAPER)["cycles"]
    assert any(re.search(r"touch_bus +str r1, \[r0\] +write@21000000$", line) for line in lines)

    report_of(ON_PAPER, "--instructions=part.txt", "--trace-window=3..9")
    part = [line.split() for line in Path("part.txt").read_text().splitlines()[1:]]
    assert [(words[0], words[2], words[-1]) for words in part if words[3][0] != "b"] == [
        ("3", "wrapper", "r0=00000001"),
        ("6", "leaf", "r0=00000002"),
        ("7", "leaf", "r0=00000003"),
    ]
    assert [words[0] for words in part] == ["3", "4", "6", "7", "8"]
