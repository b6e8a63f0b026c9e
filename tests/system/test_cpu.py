"""The CPU in the whole system, on the firmware of tests/firmware/cpu."""

import re
from pathlib import Path

import pytest
from user import ENGINES, cryptovp, firmware, report, succeed

SLOW_MEMORIES = ["code.wait_states=15", "sram.wait_states=15", "shared.wait_states=3"]


def run(name, *words, settings=(), options=()):
    sets = [word for setting in settings for word in ("--set", setting)]
    path = name if isinstance(name, Path) else firmware(name)
    outputs = ["--quiet", "--report", "report.json"]
    return cryptovp("run", path, *outputs, *sets, *options, "--", *words)


def repeatable_report():
    figures = report()
    del figures["host"], figures["settings"]["cpu.engine"]
    return figures


def run_on_both_engines(name, *words, settings=(), options=(), status=0):
    """Returns the output, which like the report has to be the same on both."""
    outcomes = []
    for engine in ENGINES:
        result = run(name, *words, settings=[*settings, f"cpu.engine={engine}"], options=options)
        assert result.returncode == status, result.stdout + result.stderr
        outcomes.append((result.stdout, repeatable_report()))
    assert outcomes[0] == outcomes[1]
    return outcomes[0][0]


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("cpu_timing", []),
        ("cpu_timing", ["cpu.core=cortex-m4"]),
        ("cpu_pipeline", []),
        ("cpu_pipeline", ["cpu.core=cortex-m4"]),
        ("cpu_preemption", []),
        ("cpu_preemption", ["cpu.core=cortex-m4", "cpu.clock_ratio=3"]),
        ("cpu_float", []),
        ("cpu_priorities", []),
        ("cpu_priorities", ["cpu.priority_bits=3", "code.wait_states=2"]),
        ("cpu_faults", []),
        ("cpu_faults", [*SLOW_MEMORIES, "cpu.clock_ratio=4"]),
        ("cpu_mpu", []),
        ("cpu_mpu", ["cpu.core=cortex-m4f", "code.wait_states=2", "sram.wait_states=1"]),
        ("cpu_memory", []),
        ("cpu_memory", ["cpu.clock_ratio=3", "bus.topology=matrix", "sram.wait_states=1"]),
    ],
)
def test_the_firmware_finds_the_cpu_as_the_manuals_describe_it(name, settings):
    output = run_on_both_engines(name, settings=settings)
    assert re.fullmatch(r"[1-9]\d{3,} checks, 0 failed\n", output)


# `wide` and `narrow` are loops of 32 words, which are 8 lines of flash, with 31 or 62 additions.
@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ([], {"wide": 31 + 3, "narrow": 62 + 3, "buffered": 4 + 3, "unbuffered": 4 + 3}),
        # Every word takes three cycles, and so does the one that is on its way at the branch.
        (["code.wait_states=2"], {"wide": 33 * 3}),
        # Two additions take as long as their word, so only the branch's target is waited for.
        (["code.wait_states=1"], {"wide": 33 * 2, "narrow": 65 + 1}),
        # A line is read in three cycles and run in four.
        (["code.wait_states=2", "code.prefetch=true"], {"wide": 34 + 2, "narrow": 65 + 2}),
        # It is read in six. The branch waits one cycle more, for the line after the loop.
        (["code.wait_states=5", "code.prefetch=true"], {"wide": 34 + 5 + 7 * 2 + 1}),
        (["code.wait_states=5", "code.cache_size=128"], {"wide": 34, "narrow": 65}),
        # Each set has four of the loop's lines in turn, so all of them miss.
        (["code.wait_states=5", "code.cache_size=64"], {"wide": 34 + 8 * 5}),
        (["code.wait_states=2", "code.cache_size=64", "code.prefetch=true"], {"wide": 34 + 2}),
        # Three loads in two runs.
        ([], {"loads": 3 + 1 + 2 + 3}),
        (["cpu.load_latency=1"], {"loads": 9 + 2, "buffered": 7}),
        # Three additions and SUBS hide a store's wait states. A second store hides none of them.
        (["sram.wait_states=3"], {"buffered": 7, "unbuffered": 7 + 3}),
        (["sram.wait_states=6"], {"buffered": 7 + 2, "unbuffered": 7 + 6 + 3}),
    ],
)
def test_wait_states_cost_what_they_do_on_paper(settings, expected):
    lines = run_on_both_engines("cpu_flash", settings=settings).split()
    passes = {name: int(cycles) for name, cycles in (line.split("=") for line in lines)}
    assert {name: passes[name] for name in expected} == expected


@pytest.mark.parametrize("size", ["16", "3000"])
def test_a_flash_cache_of_an_odd_size_is_refused(size):
    result = run("cpu_flash", settings=[f"code.cache_size={size}"])
    assert result.returncode == 125
    assert "code.cache_size must be 0, or a power of two from 32 up" in result.stderr


@pytest.mark.parametrize("settings", [[], ["cpu.clock_ratio=2", "code.wait_states=1"]])
def test_a_preemptive_kernel_runs(settings):
    output = run_on_both_engines("cpu_rtos", settings=settings)
    *sums, locked, atomic, ticks, switches = map(int, output.split())
    squares = sum(i * i for i in range(1, 20001))
    assert sums == [squares, 2 * squares, 3 * squares]
    assert locked == atomic == 60000
    assert switches > ticks > 1000


def test_the_engines_agree_when_the_cycle_limit_cuts_a_run_short():
    for limit in range(200000, 200012):
        run_on_both_engines("cpu_memory", options=["--max-cycles", limit], status=124)


@pytest.mark.parametrize("ratio", [1, 3])
def test_batching_polls_changes_no_figure(ratio):
    settings = [f"cpu.clock_ratio={ratio}"]
    output = run_on_both_engines("cpu_scenes", "poll", settings=settings)
    batched = repeatable_report()
    assert batched["cpu"]["polling_cycles"] > 30000

    def page(*options):
        result = run(
            "cpu_scenes", "poll", settings=settings, options=["--html", "p.html", *options]
        )
        assert result.stdout == output
        assert repeatable_report() == batched
        return re.sub(r'"host": ?\{[^}]*\}', "", Path("p.html").read_text(encoding="utf-8"))

    # With a trace, every read goes over the bus.
    window = ["--trace-window", "5000..6000"]
    is_same_page = page(*window) == page(*window, "--trace", "trace.json")
    assert is_same_page


@pytest.mark.parametrize(("bits", "highest"), [(8, "ff"), (5, "f8"), (3, "e0")])
def test_unimplemented_priority_bits_read_as_zero(bits, highest):
    result = run("cpu_scenes", "priority-bits", settings=[f"cpu.priority_bits={bits}"])
    assert result.stdout.split() == [highest] * 3


def test_a_system_reset_clears_the_core_and_the_devices_but_not_memory():
    assert run_on_both_engines("cpu_scenes", "reset") == "boot 0 0 0\nboot 1 0 0\nboot 2 0 0\n"


@pytest.mark.parametrize("ratio", [1, 4])
def test_the_cycle_counter_agrees_with_the_report(ratio):
    counted = int(run("cpu_scenes", "cycles", settings=[f"cpu.clock_ratio={ratio}"]).stdout)
    assert counted > 150000 * ratio
    # The region also holds the two calls that mark it.
    assert 0 <= report()["regions"]["counted"]["cycles"] * ratio - counted < 60


@pytest.mark.parametrize(
    ("scene", "status", "message"),
    [
        ("exit", 3, ""),
        ("abort", 134, ""),
        ("umaal", 126, "cpu.core=cortex-m4"),
        ("fpu", 126, "cpu.core=cortex-m4f"),
        ("mpu", 126, "write to 0x21000008: region 3 (0x100 bytes at 0x21000000) is read-only"),
        ("lockup", 126, "lockup"),
    ],
)
def test_an_end_gives_its_status_and_its_cause(scene, status, message):
    result = run("cpu_scenes", scene)
    assert result.returncode == status
    assert message in result.stderr


def test_the_mpu_may_apply_at_the_priority_of_hard_fault():
    assert "lockup" in run("cpu_scenes", "masked", "mpu").stderr


def test_an_absent_mpu_gets_a_warning():
    result = run("cpu_scenes", "mpu", settings=["cpu.mpu_regions=0"])
    assert (result.returncode, "cpu.mpu_regions=8" in result.stderr) == (0, True)


def test_tasks_run_under_the_mpu():
    checksum = 0
    for switch in range(200):
        own = [switch % 3] + [0] * 31
        for i in range(200):
            checksum = own[i % 32] = (own[i % 32] + checksum * 31 + i) % 2**32
    assert run_on_both_engines("cpu_kernels", "protected", 2) == f"{checksum:08x}\n"


def test_the_itm_prints_what_is_enabled():
    assert run_on_both_engines("cpu_scenes", "itm") == "abcdef"


def test_an_m4_has_umaal():
    assert run("cpu_scenes", "umaal", settings=["cpu.core=cortex-m4"]).returncode == 0


def test_an_empty_section_at_address_0_leaves_the_vectors_alone():
    Path("start.s").write_text(
        """
        .syntax unified
        .word 0x20001000, start + 1
        start: movs r0, #0x20; adr r1, reason; bkpt 0xab  @ SYS_EXIT_EXTENDED
        .balign 4
        reason: .word 0x20026, 7
        """
    )
    Path("map.ld").write_text(
        """
        PHDRS { text PT_LOAD; empty PT_LOAD; }
        SECTIONS { .text 0 : { *(.text) } :text .empty 0 : { . = .; mark = .; } :empty }
        """
    )
    flags = ["-mcpu=cortex-m3", "-nostdlib", "-Wl,--no-check-sections", "-T", "map.ld"]
    succeed("arm-none-eabi-gcc", *flags, "start.s", "-o", "empty.elf")
    sections = succeed("arm-none-eabi-readelf", "-S", "empty.elf").stdout
    assert re.search(r"\.empty +\w+ +00000000 \w+ 000000 ", sections)
    assert run(Path("empty.elf")).returncode == 7
