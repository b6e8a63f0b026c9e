"""Outputs stay whole and apart: the firmware's files, standard output, and temporary files."""

import json
import os
import shutil
from contextlib import chdir
from pathlib import Path

import pytest
from user import (
    PROGRAM,
    PROTECT,
    QEMU,
    ROOT,
    SCENES,
    assert_refused,
    cryptovp,
    expect,
    files_here,
    firmware,
    report,
    scene,
    start,
    succeed,
)

HOST_FILES = firmware("host_files")
EXAMPLE = ROOT / "examples/ipsec"
TRAFFIC = ["ipsec", "--quiet", "--seed", "1", "--net-in", EXAMPLE / "mix.pcap"]
SWEEP = ["--vary", "shared.wait_states=0", "--out", "../out"]


def contents(folder="."):
    files = [path for path in Path(folder).rglob("*") if path.is_file()]
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


def only_point():
    [point] = Path("../out/points").iterdir()
    return point


@pytest.fixture
def on_qemu():
    """Lays out what host_files.c expects, and gives what it prints and leaves on QEMU."""
    Path("a").mkdir()
    Path("b").mkdir()
    Path("state").write_text("kept")
    Path("old").write_text("old")
    with chdir(shutil.copytree(".", "../qemu")):
        printed = succeed(*QEMU, "-semihosting", "-kernel", HOST_FILES).stderr
    assert "moved: one two\n" in printed
    files = contents("../qemu")
    return printed, {name: files[name] for name in ("moved", "state", "a/same", "b/same")}


def test_files_behave_as_on_qemu(on_qemu):
    assert (expect("run", HOST_FILES).stdout, contents()) == on_qemu


def test_they_do_in_a_sweep_too_which_changes_none(on_qemu):
    before = contents()
    expect("sweep", HOST_FILES, *SWEEP)
    point = only_point()
    assert ((point / "output.txt").read_text(), contents(point / "files")) == on_qemu
    assert contents() == before


def test_a_sweep_keeps_the_whole_path_of_each_output():
    Path("b").mkdir()
    outputs = ["--net-out", "a/x", "--report", "x", "--html", "../x"]
    expect("sweep", "ipsec", *SWEEP, *outputs, "--", "example", "verdicts=b/x")
    files = contents(only_point() / "files")
    outside = f"_root{Path('../x').resolve()}"
    assert set(files) == {"a/x", "b/x", "x", outside}
    assert files["a/x"].startswith(bytes.fromhex("d4c3b2a1"))
    assert files["b/x"].startswith(b"1 ok\n")
    assert json.loads(files["x"])["exit_status"] == 0
    assert files[outside].rstrip().endswith(b"</html>")


def verify_a_slow_model(*words):
    Path("tables/sha2").mkdir(parents=True)
    table = (ROOT / "models/sha2/latency.toml").read_text()
    Path("tables/sha2/latency.toml").write_text(table.replace("= 65", "= 6500"))
    options = ["--rtl", "sha2", "--latencies", "tables"]
    return expect("verify", HOST_FILES, *options, "--", *words, status=1).stdout


def test_verify_finds_a_file_that_only_one_run_removes():
    Path("old").write_text("kept")
    assert "the file old is removed only on the models" in verify_a_slow_model("old")
    assert Path("old").read_text() == "kept"


def test_verify_keeps_files_of_one_name_apart():
    for folder in ("a", "b"):
        Path(folder).mkdir()
    printed = verify_a_slow_model("a/x", "b/x")
    assert "the file a/x differs" in printed
    assert "b/x" not in printed


@pytest.mark.parametrize("word", ["jobs=jobs", "jobs=/dev/stdin", "@key", "jobs=nested"])
@pytest.mark.parametrize(
    ("options", "words"),
    [(["--report", "keys"], "burst=3"), (["--trace", "link"], "burst=3"), ([], "verdicts=keys")],
)
def test_no_output_replaces_a_file_that_a_file_of_words_names(word, options, words):
    shutil.copy(EXAMPLE / "sa.conf", "keys")
    os.link("keys", "link")
    job = f"sa=keys {words}"
    Path("jobs").write_text(job)
    Path("key").write_text(job)
    Path("nested").write_text("@key\n")
    before = contents()
    result = cryptovp("run", *TRAFFIC, *options, "--", "protect", word, stdin=job)
    assert result.returncode == 125
    assert "would replace this input" in result.stderr.splitlines()[-1]
    assert contents() == before


@pytest.mark.parametrize("equals", [" = ", "= ", " ="])
def test_a_word_with_spaces_protects_its_file_too(equals):
    shutil.copy(EXAMPLE / "sa.conf", "keys")
    Path("outer").write_text(f"jobs{equals}jobs\n")
    Path("jobs").write_text(f"protect sa{equals}keys verdicts{equals}keys\n")
    before = contents()
    for word in ("jobs=jobs", "@outer"):
        assert_refused(cryptovp("run", *TRAFFIC, "--", word), "sa= and verdicts= name it")
    assert contents() == before


@pytest.mark.parametrize("output", [["--report", "typed"], ["--", "example", "verdicts=typed"]])
def test_no_output_replaces_standard_input(output):
    Path("typed").write_text("for the UART")
    with Path("typed").open() as typed:
        assert_refused(cryptovp("run", *TRAFFIC, *output, stdin=typed), "(standard input)")
    assert contents() == {"typed": b"for the UART"}


@pytest.mark.parametrize("equals", ["=", " = "])
def test_a_job_file_may_name_its_own_output_run_after_run(equals):
    Path("jobs").write_text(f"example verdicts{equals}out\n")
    Path("out").write_text("old")
    expect("run", "ipsec", "--", "jobs=jobs")
    assert Path("out").read_text().startswith("1 ok\n")


@pytest.mark.parametrize("name", ["-", "/dev/stdout", "/dev/fd/1", "log"])
def test_the_console_gives_way_to_an_output_on_standard_output(name):
    with Path("log").open("w") as log:
        result = scene("words", "x", options=["--report", name], stdout=log)
    assert (result.stderr, report("log")["exit_status"]) == ("[x]\n", 0)


@pytest.mark.parametrize("command", [["run"], ["verify", "--rtl", "ipsec"]])
def test_a_capture_on_standard_output_is_whole(command):
    expect("run", *TRAFFIC, "--net-out", "file", *PROTECT)
    with Path("piped").open("w") as piped:
        expect(*command, *TRAFFIC, "--net-out", "-", *PROTECT, "verdicts=/dev/fd/1", stdout=piped)
    assert Path("piped").read_bytes() == Path("file").read_bytes()
    assert Path("file").stat().st_size > 1000


def test_a_program_on_standard_output_is_whole():
    expect("compile", "check-g1", "--out", "file")
    with Path("piped").open("w") as piped:
        expect("compile", "check-g1", "--out", "/dev/stdout", stdout=piped)
    assert Path("piped").read_bytes() == Path("file").read_bytes()


def test_two_outputs_cannot_share_standard_output():
    assert_refused(scene(options=["--report", "-", "--trace", "/dev/stdout"]), "the same file")
    assert scene(options=["--report", "/dev/null", "--trace", "/dev/null"]).returncode == 0


def test_the_next_run_removes_what_a_killed_one_left_and_nothing_of_a_living_one():
    def spin(*options):
        process = start("run", SCENES, "--rtl", "dma", *options, "--", "spin")
        assert process.stdout.readline() == "spinning\n"
        return process

    with spin("--report", "living.json", "--wave", "living.fst") as living:
        try:
            with spin("--report", "report.json", "--wave", "killed.fst") as killed:
                killed.kill()
            assert len(files_here()) == 4
            succeed(PROGRAM, "run", SCENES, "--report", "report.json")
        finally:
            living.terminate()
    assert living.returncode == 130
    assert files_here() == ["living.fst", "living.json", "report.json"]
