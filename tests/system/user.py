"""Runs the program as a user does, in the test's own working directory."""

import json
import os
import platform
import re
import shutil
import subprocess
import time
from pathlib import Path

import manual
import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("CRYPTOVP_BUILD", ROOT / "build"))
PROGRAM = Path(os.environ.get("CRYPTOVP", BUILD / "bin/cryptovp"))
VECTORS = Path(os.environ["CRYPTOVP_VECTORS"]) if "CRYPTOVP_VECTORS" in os.environ else None
OSU018 = Path("/usr/share/qflow/tech/osu018/osu018_stdcells.lib")
needs_osu018 = pytest.mark.skipif(not OSU018.exists(), reason="this system has no osu018 library")
BLOCKS = ["dma", "net", "ipsec", "hydra", "edwards", "groupsig", "ecc", "sha2", "aes", "elgamal"]
ENGINES = ["interpreter", "translator" if platform.machine() == "x86_64" else "auto"]
QEMU = ["qemu-system-arm", "-M", "mps2-an385", "-display", "none", "-serial", "none"]
PROTECT = ["--", "protect", f"sa={ROOT / 'examples/ipsec/sa.conf'}"]


def firmware(name):
    return BUILD / "tests/firmware" / f"{name}.elf"


SCENES = firmware("scenes")


def as_arguments(words):
    return [word if isinstance(word, bytes) else str(word) for word in words]


def command(*words, stdin="", **options):
    """`stdin` is text, or an open file."""
    source = {"input" if isinstance(stdin, str) else "stdin": stdin}
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "timeout": 900, **options}
    return subprocess.run(
        as_arguments(words), encoding="utf-8", errors="surrogateescape", **source, **options
    )


def succeed(*words, status=0, **options):
    result = command(*words, **options)
    assert result.returncode == status, f"{result.stdout}{result.stderr}"
    return result


def cryptovp(*words, **options):
    return command(PROGRAM, *words, **options)


def expect(*words, status=0, **options):
    """Runs the program, which must end with this status."""
    return succeed(PROGRAM, *words, status=status, **options)


def rows_in_help(*words):
    return re.findall(r"^  (\S+).*?  +\S", expect(*words, "--help").stdout, re.MULTILINE)


def command_names():
    return [name for name in rows_in_help() if name[0] != "-"]


def scene(*words, options=(), **more):
    """Plays a scene of tests/firmware/platform/scenes.c."""
    return cryptovp("run", SCENES, "--quiet", *options, "--", *words, **more)


def start(*words, **options):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    return subprocess.Popen(as_arguments([PROGRAM, *words]), text=True, **pipes | options)


def build_project(name, prefix, folder, *options):
    """Builds a copy of tests/data/NAME against an installation, and gives its build folder."""
    source = shutil.copytree(ROOT / "tests/data" / name, folder / name)
    shutil.copy(source / "project.cmake", source / "CMakeLists.txt")
    build = source / "build"
    options = [f"-DCMAKE_PREFIX_PATH={prefix}", *options]
    succeed("cmake", "-G", "Ninja", "-S", source, "-B", build, *options)
    succeed("cmake", "--build", build, "--parallel", 1)
    return build


def follow_page(page, program=PROGRAM, **variables):
    """Runs the `sh` blocks of a page of the manual, and checks the output that it shows."""
    return manual.follow(page, program, variables)


def settings(**values):
    """settings(bus_topology="matrix") gives the options that set bus.topology."""
    return [f"--set={name.replace('_', '.', 1)}={value}" for name, value in values.items()]


def report(path="report.json"):
    return json.loads(Path(path).read_text(encoding="utf-8"))


def vector_file(name):
    if VECTORS is None:
        pytest.skip("CRYPTOVP_VECTORS is not set")
    return json.loads((VECTORS / name).read_text())


def files_here():
    return sorted(path.name for path in Path().iterdir())


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited too long"
        time.sleep(0.02)


def assert_refused(result, *causes):
    """Status 125, and one line that holds every cause."""
    assert result.returncode == 125, result.stderr
    assert len(result.stderr.splitlines()) == 1, result.stderr
    for cause in causes:
        assert cause in result.stderr
