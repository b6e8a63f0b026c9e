"""The SystemC library in other people's platforms, and their models in ours.

All of it is built against an installation. A protocol checker sits on every socket.
"""

import hashlib
import re
from pathlib import Path

import pytest
from embed_answers import KNOWN_ANSWERS, TEXT, words
from embed_runs import OK, Harness, RefusalError
from user import ROOT, build_project, command, expect, follow_page, report, succeed

SHARED = 0x21000000
PORT = '[[port]]\nname = "far"\naddress = 0x6000_0000\nsize = "1 MiB"\n'
NO_ADDRESS = "TLM_ADDRESS_ERROR_RESPONSE"


@pytest.fixture(scope="module")
def build(prefix, tmp_path_factory):
    return build_project("embed", prefix, tmp_path_factory.mktemp("embed"))


@pytest.fixture
def harness(build):
    harness = Harness(build)
    yield harness
    harness.close()


def figures(path):
    return {name: value for name, value in report(path).items() if name != "host"}


def figures_of_run(*options):
    expect("run", "--seed=0", "--quiet", "--report=run.json", *options)
    return figures("run.json")


def test_the_example(prefix):
    output = follow_page(
        "docs/guides/embedding.md", prefix / "bin/cryptovp", PREFIX=str(prefix)
    ).stdout
    digest = hashlib.sha256(b"abc").hexdigest()
    assert f"block: {digest} at " in output
    assert "Hello from the outside memory\n" in output
    cycles = report("embed/report.json")["cycles"]
    assert f"status 0 after {cycles} cycles" in output
    assert f"SoC: {digest} at " in output


@pytest.mark.parametrize(("unit", "clock_ns"), [(None, 0), (None, 14), ("fs", 0), ("ns", 6)])
def test_a_system_gives_the_figures_of_a_run(harness, unit, clock_ns):
    if unit:
        harness.ask("resolution", unit=unit)
    if clock_ns:
        harness.ask("clock", ns=clock_ns)
    status, cycles, end_ns = harness.system(firmware="ipsec").await_end()
    assert figures("soc.json") == figures_of_run("ipsec")
    assert (status, cycles, end_ns) == (0, report("run.json")["cycles"], 10 * cycles)


def test_two_systems_run_side_by_side(harness):
    first = harness.system("first", firmware="ipsec", rtl="dma")
    second = harness.system("second", firmware="ipsec", rtl="ipsec")
    assert (first.await_end()[0], second.await_end()[0]) == (0, 0)
    assert figures("first.json") == figures_of_run("ipsec", "--rtl=dma")
    assert figures("second.json") == figures_of_run("ipsec", "--rtl=ipsec")


def test_sc_start_returns_on_time_and_goes_on(harness):
    soc = harness.system(firmware="ipsec")
    for step in range(1, 20):
        harness.ask("start", ns=1237)
        assert harness.now() == 1237 * step
    assert soc.await_end()[1] == figures_of_run("ipsec")["cycles"]


@pytest.mark.parametrize("scene", ["spin", "sleep"])
def test_a_stimulus_between_two_starts_is_as_exact_as_one_from_a_process(build, scene):
    ends = []
    for is_from_process in [False, True]:
        harness = Harness(build)
        soc = harness.system(scene=scene, irq=56, target=1)
        assert soc.transport(SHARED, words(42), write=1, how="debug")[0] == "4"
        if is_from_process:
            soc.ask("raise_later", ns=200_120)
        else:
            harness.ask("start", ns=200_120)
            soc.ask("line", level=1)
        ends.append(soc.await_end())
        harness.close()
    assert ends[0] == ends[1]
    assert ends[0][0] == 42
    assert ends[0][1] > 20_012


def test_a_foreign_master_is_on_the_bus_and_outlives_the_run(harness):
    soc = harness.system(scene="sleep", irq=56, target=1)
    soc.write(SHARED, words(7, 8))
    assert soc.transport(0x90000000, bytes(4))[0] == NO_ADDRESS
    assert soc.transport(SHARED, bytes(4), how="direct")[0] == "refused"
    soc.ask("line", level=1)
    assert soc.await_end()[0] == 7
    assert report("soc.json")["masters"]["outside"]["bytes"] == 8
    before = harness.now()
    assert soc.read(SHARED + 4) == words(8)
    assert harness.now() > before


def test_a_port_costs_what_a_memory_does_and_is_called_on_time(harness):
    Path("port.toml").write_text(PORT)
    Path("memory.toml").write_text(
        PORT.replace("port", "memory").replace("address", "base") + "wait_states = 2"
    )
    soc = harness.system(scene="copy", file="port.toml", port="far")
    status, cycles, _ = soc.await_end()
    options = ["--config=memory.toml", harness.scenes, "--", "copy"]
    assert (status, cycles) == (0, figures_of_run(*options)["cycles"])
    assert soc.peek(0, 80) == words(*range(0, 140, 7))
    times = [int(time) for time in soc.ask("times")]
    assert len(times) == 40
    assert all(time % 10 == 0 for time in times)
    # A write and its read follow each other: an address phase, a data phase and two wait states.
    assert all(
        40 <= read - write <= 60 for write, read in zip(times[::2], times[1::2], strict=True)
    )
    assert 0 < 10 * cycles - times[-1] < 10_000


def test_a_port_that_is_not_bound_gives_a_bus_error(harness):
    Path("port.toml").write_text(PORT)
    assert harness.system(scene="copy", file="port.toml").await_end()[0] == 126


def test_the_cycle_limit_holds_for_a_sleeping_cpu(harness):
    assert harness.system(scene="sleep", irq=56, max_cycles=50_000).await_end() == (
        124,
        50_000,
        500_000,
    )


@pytest.mark.parametrize("stops", [False, True])
def test_a_run_that_is_left_keeps_its_report(harness, stops):
    harness.system(scene="spin", irq=56)
    harness.block("sha2", rtl=1).write(0x4, 1)
    harness.ask("start", ns=100_000 - harness.now())
    if stops:
        harness.ask("stop")
    assert Path("soc.json").exists() == stops
    harness.close()
    assert (report("soc.json")["exit_status"], report("soc.json")["cycles"]) == (130, 10_000)


def test_every_kind_has_a_known_answer():
    kinds = {path.parent.name for path in (ROOT / "platform/blocks").glob("*/kind.cpp")}
    assert set(KNOWN_ANSWERS) == kinds


@pytest.mark.parametrize("kind", KNOWN_ANSWERS)
def test_a_kind_computes_a_known_answer_alone(harness, kind):
    KNOWN_ANSWERS[kind](harness.block(kind))


@pytest.mark.parametrize(("kind", "ratio"), [("sha2", "2"), ("sha2", "1/3"), ("dma", None)])
def test_lone_rtl_takes_the_time_of_its_model(build, kind, ratio):
    parameters = {f"{kind}.clock_ratio": ratio} if ratio else {}
    times = []
    for rtl in [0, 1]:
        harness = Harness(build)
        harness.block("sha2", "neighbour", rtl=rtl)
        KNOWN_ANSWERS[kind](harness.block(kind, rtl=rtl, **parameters))
        times.append(harness.now())
        harness.close()
    assert times[0] == times[1]


def test_a_master_reaches_our_memory_as_fast_as_a_foreign_one(build):
    times = []
    for memory in [{}, {"own_memory": 2}]:
        harness = Harness(build)
        KNOWN_ANSWERS["dma"](harness.block("dma", **memory))
        times.append(harness.now())
        harness.close()
    assert times[0] == times[1]


@pytest.mark.parametrize("how", ["b", "nb"])
def test_a_memory_takes_all_of_the_base_protocol(harness, how):
    memory = harness.add("memory", "memory", size=4096, waits=2)
    memory.write(0, 1, how=how)
    before = harness.now()
    memory.write(0, TEXT, how=how)
    assert harness.now() - before == 10 * (2 + 8 * 3)
    memory.write(1, b"-" * 7, enables=b"\xff\0\0", how=how)
    assert memory.read(0, 10, how=how) == b"A-y -lo-k "
    assert memory.transport(2, b"????", enables=b"\0\xff", how=how) == (OK, b"? ?l")
    memory.write(101, b"abcdef", width=2, how=how)
    assert memory.read(100, 8, width=4, how=how) == b"\0ef\0" * 2
    assert memory.transport(4094, bytes(4), how=how)[0] == NO_ADDRESS
    assert memory.transport(1 << 32, bytes(4), how=how)[0] == NO_ADDRESS
    assert memory.transport(101, bytes(2), how="direct") == ("4095", b"ef")
    assert memory.transport(4096, bytes(2), how="direct")[0] == "refused"


@pytest.mark.parametrize("when", ["before", "between", "after"])
def test_debug_transport_works_outside_the_simulation(harness, when):
    block = harness.block("sha2")
    if when != "before":
        harness.ask("start", ns=55)
    if when == "after":
        harness.ask("stop")
    assert block.transport(0x40, words(77), write=1, how="debug")[0] == "4"
    assert block.transport(0x40, bytes(4), how="debug") == ("4", words(77))
    assert block.transport(0x10000, bytes(4), how="debug")[0] == "0"
    if when != "after":
        assert block.read(0x40) == words(77)


def test_a_thread_that_polls_does_not_starve_another(harness):
    block = harness.block("sha2")
    for _ in range(2):
        block.transport(0x8, bytes(4), how="forever")
    KNOWN_ANSWERS["sha2"](block)


def test_an_initiator_may_be_killed_in_a_transaction(harness):
    memory = harness.add("memory", "memory", size=4096, waits=2)
    memory.transport(0, TEXT, write=1, how="killed")
    memory.transport(100, bytes(64), how="killed")
    assert memory.read(0, len(TEXT)) == TEXT


def test_the_checker_can_fail(harness):
    harness.add("faulty", "faulty").transport(0, b"data", write=1, width=0)
    assert harness.ask("rules") == ["attribute-changed", "data-changed", "no-width", "status-unset"]
    assert harness.leave() == 0


def test_modules_have_their_names_in_the_hierarchy(harness):
    harness.block("sha2", "mine")
    harness.system(scene="spin")
    parts = ["cpu", "bus", "code", "sram", "shared", "dma", "sha2", "timer0"]
    assert {"domain", "mine", "soc", *(f"soc.{part}" for part in parts)} <= set(
        harness.ask("names")
    )


@pytest.mark.parametrize(
    ("what", "given", "cause"),
    [
        ("block", {"kind": "sha"}, "did you mean 'sha2'"),
        ("block", {"kind": "timer", "rtl": 1}, "has no RTL"),
        ("block", {"kind": "sha2", "sha2.clock_ratio": 9}, "sha2.clock_ratio"),
        ("memory", {"size": 0}, "needs a size"),
        ("system", {}, "needs config.firmware"),
        ("system", {"firmware": "absent.elf"}, "absent.elf"),
        ("system", {"firmware": "ipsec", "port": "far"}, "no port named 'far'"),
        ("system", {"firmware": "ipsec", "irq": 32}, "is not free"),
    ],
)
def test_a_mistake_is_named(harness, what, given, cause):
    with pytest.raises(RefusalError, match=cause):
        harness.ask(what, "mine", **given)


def test_an_unknown_program_is_refused_with_the_known_ones(harness):
    with pytest.raises(RefusalError, match="choose edwards/tate"):
        harness.block("edwards").program("tate")


def run_guest(prefix, build, name, scene="copy"):
    table = f'[[block]]\nname = "{name}"\nlibrary = "{build}/guest.so"\naddress = 0x6000_0000\n'
    Path("soc.toml").write_text(table)
    options = ["--config=soc.toml", "--quiet", "--report=report.json", "--max-cycles=1e6"]
    return command(prefix / "bin/cryptovp", "run", build / "scenes.elf", *options, "--", scene)


@pytest.mark.parametrize("name", ["plain", "fine", "coarse"])
def test_a_plugin_has_any_resolution_its_own_events_and_the_end_of_simulation(prefix, build, name):
    result = run_guest(prefix, build, name)
    assert (result.returncode, result.stderr) == (0, "the end, after 40 accesses\n")
    Path("memory.toml").write_text(
        '[[memory]]\nname = "m"\nbase = 0x6000_0000\nsize = 1024\nwait_states = 3'
    )
    alike = figures_of_run("--config=memory.toml", build / "scenes.elf", "--", "copy")
    assert report()["cycles"] == alike["cycles"]


def test_a_plugin_may_stop_the_simulation(prefix, build):
    result = run_guest(prefix, build, "stops", "spin")
    assert (result.returncode, report()["exit_status"]) == (126, 126)
    assert "sc_stop()" in result.stderr
    assert report()["cycles"] == 50


def test_a_plugins_master_has_streaming_byte_enables_and_debug_transport(prefix, build):
    assert "shared holds e-g-\n" in run_guest(prefix, build, "master").stderr


def test_no_library_owns_the_simulation(prefix):
    """SystemC's inline functions name its context, so this looks for the calls that drive one."""
    owning = r"::(sc_start|sc_elab_and_sim|set_handler|sc_simcontext::(simulate|initialize|end))\("
    libraries = sorted((prefix / "lib/cryptovp").glob("*.so"))
    symbols = {path.stem: succeed("nm", "-DC", path).stdout for path in libraries}
    assert "libcryptovp_platform_systemc" in symbols
    assert not [name for name, text in symbols.items() if re.search(r" (sc_)?main$", text, re.M)]
    owners = [name for name, text in symbols.items() if re.search(owning, text)]
    assert owners == ["libcryptovp_platform_calibration"]  # That of Bench.

    folders = [ROOT / name for name in ["models", "platform", "rtl"]]
    sources = [
        path for folder in folders for path in folder.rglob("*") if path.suffix in (".cpp", ".h")
    ]
    users = {path.parent.name for path in sources if re.search("simcontext", path.read_text())}
    assert users == {"calibration"}
