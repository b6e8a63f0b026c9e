"""`cryptovp run`: words, the console, files, the exit statuses and the crash report."""

import errno
import os
import re
import resource
import signal
from pathlib import Path

import pytest
from user import (
    QEMU,
    ROOT,
    SCENES,
    assert_refused,
    command,
    cryptovp,
    files_here,
    firmware,
    report,
    scene,
    start,
)

OUTPUTS = ["--report", "report.json", "--html", "page.html", "--trace", "trace.json"]


def assert_outputs_are_whole(status):
    assert files_here() == ["page.html", "report.json", "trace.json"]
    assert report()["exit_status"] == status
    assert sum(report()["breakdown"].values()) == report()["cycles"]
    assert report("trace.json")
    assert Path("page.html").read_text().rstrip().endswith("</html>")


def test_exit_and_abort_give_their_statuses():
    result = scene("exit", 3)
    assert (result.returncode, result.stdout, result.stderr) == (3, "no newline", "")
    assert scene("abort").returncode == 128 + signal.SIGABRT


def test_words_arrive_unchanged():
    words = ["a b", "", "'x\"", "$(date)", "é\t\\", "--help", "--", "x" * 100_000]
    assert scene("words", *words).stdout == "".join(f"[{word}]\n" for word in words)


def test_the_seed_and_the_settings_reach_the_firmware():
    options = ["--seed", "1e19", "--set", "bus.topology=MATRIX"]
    result = cryptovp("run", firmware("words_demo"), *options, "--", "host")
    assert result.stdout == f"seed={10**19} topology=matrix\n"


def test_a_message_may_have_a_megabyte_in_a_file_or_in_hex():
    message = bytes(range(256)) * 4096
    Path("message").write_bytes(message)
    Path("jobs").write_text(f"sum message_file=message\nsum message={message.hex()}\n" * 2)
    result = cryptovp("run", firmware("words_demo"), "--", "jobs=jobs")
    assert result.stdout == f"bytes={len(message)} sum={sum(message)}\n" * 4


@pytest.mark.parametrize("space", "\u00a0\u2007\u2009\u200b\u202f\ufeff")
def test_a_pasted_space_separates_arguments(space):
    Path("jobs").write_text(f"{space}sum{space}message=0102\n", encoding="utf-8")
    assert cryptovp("run", firmware("words_demo"), "--", "jobs=jobs").stdout == "bytes=2 sum=3\n"


def test_the_runtime_runs_on_qemu_too():
    config = "enable=on,arg=words_demo,arg=sum,arg=message=0102"
    result = command(*QEMU, "-semihosting-config", config, "-kernel", firmware("words_demo"))
    assert (result.returncode, result.stdout) == (0, "bytes=2 sum=3\n")


@pytest.mark.parametrize("name", ["stock_library", "stock_newlib"])
def test_stock_c_libraries_run_unchanged(name):
    result = cryptovp("run", firmware(name), "--quiet", "--", "one", "two", stdin="q\n")
    assert result.stdout == "last word: two\nat 4: 4\nlength: 12\ninput: q, heap: yes\n"
    assert (result.returncode, result.stderr, files_here()) == (3, "", [])


def test_the_uart_is_on_the_standard_streams():
    result = scene("uart", stdin="ping.unread")
    assert (result.returncode, result.stdout) == (0, "semihosting first\nPING.")
    assert scene("uart", stdin="no full stop").returncode == 126


def test_an_open_and_silent_input_holds_nothing_up():
    with start("run", SCENES, "--", "deaf") as process:
        assert process.wait(120) == 126
    with start("run", firmware("stock_newlib")) as process:
        print("one line", file=process.stdin, flush=True)
        assert process.wait(120) == 3


def test_regions_may_overlap_and_shared_memory_is_allocated():
    assert scene("regions", options=["--report", "report.json"]).returncode == 0
    job = report()["regions"]["job"]
    assert job["count"] == 2
    assert job["latency"]["max"] < job["cycles"] < 2 * job["latency"]["mean"]
    assert scene("shared").returncode == 0


def test_an_hour_of_sleep_takes_few_instructions():
    assert scene("seconds", 3600, options=["--report", "report.json"]).returncode == 0
    assert 3600 * 10**8 < report()["cycles"] < 3600 * 10**8 + 10_000
    assert report()["instructions"] < 3600 * 100


@pytest.mark.parametrize("words", [["spin"], ["seconds", 1]])
def test_the_cycle_limit_gives_124(words):
    result = scene(*words, options=["--max-cycles", "1_000_001", *OUTPUTS])
    assert result.returncode == 124
    assert f"scene_{words[0]}" in result.stderr or "cpu_wait_for_interrupt" in result.stderr
    assert report()["cycles"] == 1_000_001
    assert_outputs_are_whole(124)


def test_sleep_with_nothing_to_wake_it_gives_126_at_once():
    result = scene("sleep", options=["--max-cycles", "1e9", *OUTPUTS])
    assert result.returncode == 126
    assert re.search("sleeps.*scene_sleep", result.stderr, re.DOTALL)
    assert report()["cycles"] < 10_000
    assert_outputs_are_whole(126)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_gives_130(number):
    with start("run", SCENES, *OUTPUTS, "--", "spin") as process:
        assert process.stdout.readline() == "spinning\n"
        process.send_signal(number)
        assert process.wait(120) == 130
    assert_outputs_are_whole(130)


def test_a_crash_explains_itself():
    source = (ROOT / "tests/firmware/platform/scenes.c").read_text().splitlines()
    line = next(i + 1 for i, text in enumerate(source) if "The faulting line" in text)
    result = scene("read", "0x70000000")
    assert result.returncode == 126
    cause = result.stderr.splitlines()[0]
    assert re.search(f"HardFault.*read_word at .*scenes.c:{line}: a bus error.*0x70000000", cause)
    assert "ldr r0, [r0]" in result.stderr
    frames = re.findall(r"#\d+ +0x\w+ in (\w+)", result.stderr)
    assert frames[:2] == ["read_word", "scene_read"]
    assert frames[-1] == "Reset_Handler"


@pytest.mark.parametrize(
    ("name", "pattern"),
    [
        ("handler", "read_word.*PendSV_Handler.*exception was taken.*scene_handler"),
        ("lockup", "lockup.*scene_lockup.*udf #7"),
        ("overflow", "descend.*more frames.*Reset_Handler.*stack has overflowed"),
        ("unhandled", "IRQ 9 has no handler.*scene_unhandled"),
    ],
)
def test_other_ends_are_explained(name, pattern):
    result = scene(name)
    assert result.returncode == 126
    assert re.search(pattern, result.stderr, re.DOTALL), result.stderr


def test_a_program_with_no_vector_table_is_told_so():
    compiler = ["arm-none-eabi-gcc", "-mcpu=cortex-m3", "--specs=nosys.specs", "-xc", "-"]
    assert command(*compiler, stdin="int main(void) { return 0; }").returncode == 0
    result = cryptovp("run", "a.out")
    assert result.returncode == 126
    assert "There is no vector table at 0x00008000" in result.stderr


def test_a_terminal_gets_a_progress_line():
    terminal, its_other_end = os.openpty()
    with start("run", SCENES, "--", "spin", stderr=its_other_end) as process:
        os.close(its_other_end)
        first_line = os.read(terminal, 100)
        process.terminate()
    os.close(terminal)
    assert re.match(rb"\r[0-9.]+ million cycles", first_line)


def test_a_misuse_warns_once_or_ends_a_strict_run():
    result = scene("misuse")
    assert result.returncode == 0
    assert re.fullmatch("cryptovp: warning: uart0: .*scene_misuse.*\n", result.stderr)
    result = scene("misuse", options=["--strict"])
    assert result.returncode == 126
    assert "misused uart0" in result.stderr


def test_firmware_stays_within_its_files():
    Path("../secret").write_text("kept")
    Path("door").symlink_to("..")
    for name in ["../secret", "door/secret", str(Path("../secret").resolve())]:
        for mode in "rwa":
            result = scene("open", mode, stdin=name)
            assert result.returncode == errno.EACCES
            assert "--allow" in result.stderr
    assert scene("open", "r", stdin="door/secret", options=["--allow", ".."]).returncode == 0
    assert scene("copy", "../secret", "../copy").returncode == 0
    assert Path("../copy").read_text() == Path("../secret").read_text() == "kept"


@pytest.mark.parametrize(
    ("words", "options"),
    [
        (["copy", "input", "./input"], []),
        (["copy", "input", "input", "output-first"], []),
        (["copy", "input", "output"], ["--report", "input"]),
        (["copy", "/dev/null", "input"], ["--config", "input"]),
        ([], ["--config", "input", "--html", "input"]),
    ],
)
def test_an_output_never_replaces_an_input(words, options):
    Path("input").write_text("# kept")
    assert_refused(scene(*words, options=options), "would replace")
    assert (Path("input").read_text(), files_here()) == ("# kept", ["input"])


def test_a_file_in_the_words_is_safe_though_the_firmware_never_opens_it():
    Path("sa.conf").write_text("kept")
    result = cryptovp("run", "ipsec", "--report", "sa.conf", "--", "protcet", "sa=sa.conf")
    assert_refused(result, "would replace")
    assert Path("sa.conf").read_text() == "kept"


def test_a_capture_may_come_on_standard_input():
    with (ROOT / "examples/ipsec/mix.pcap").open("rb") as capture:
        words = ["protect", f"sa={ROOT / 'examples/ipsec/sa.conf'}"]
        result = cryptovp("run", "ipsec", "--net-in", "-", "--", *words, stdin=capture)
    assert result.stdout.startswith("frames=1000 ok=1000")


def test_a_full_disk_loses_no_file():
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    Path("input").write_text("x" * 5000)
    Path("old").write_text("kept")
    assert_refused(scene(options=["--html", "old"], preexec_fn=limit_files), "cannot write old")
    assert (Path("old").read_text(), files_here()) == ("kept", ["input", "old"])
    assert_refused(scene("copy", "input", "new", preexec_fn=limit_files), "cannot write new")
    assert_refused(scene(options=["--report", "/dev/full"]), "No space left")


def test_a_closed_pipe_ends_the_run():
    reader, writer = os.pipe()
    os.close(reader)
    assert_refused(scene("chatter", stdout=writer), "standard output", "Broken pipe")
    os.close(writer)


def test_a_failed_job_keeps_the_last_capture():
    Path("out.pcap").write_text("kept")
    result = cryptovp("run", "ipsec", "--net-out", "out.pcap", "--", "protect", "sa=missing")
    assert (result.returncode, Path("out.pcap").read_text()) == (2, "kept")
