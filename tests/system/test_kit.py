"""`cryptovp kit`, and firmware that finds its blocks through the system ROM."""

import hashlib
import shutil
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from user import (
    BLOCKS,
    BUILD,
    PROGRAM,
    ROOT,
    assert_refused,
    command,
    cryptovp,
    expect,
    firmware,
    report,
    succeed,
)

DATA = ROOT / "tests/data/kit"
SYSTEM = f"--config={DATA / 'soc.toml'}"
PRINTED = f"{hashlib.sha256(b'abc').hexdigest()} 1234 300 40100000 {b'SHA2'.hex()} 9 9\n"
JOBS = ["ipsec", "ecc", "elgamal", "groupsig", "pairing"]


def compile_by_hand(*sources):
    flags = ["-mcpu=cortex-m3", "-O2", "-Wall", "-Werror", "--specs=picolibc.specs"]
    flags += ["--oslib=semihost", "-nostartfiles", "-Ikit", f"-I{ROOT}", f"-I{ROOT}/firmware"]
    library = BUILD / "share/cryptovp/firmware/libcryptovp_firmware.a"
    link = [library, "-Tkit/runtime/cryptovp.ld", "-o", "mine.elf"]
    return command("arm-none-eabi-gcc", *flags, *sources, *link)


def printed_by(program, *options):
    return expect("run", program, "--quiet", "--seed=0", "--max-cycles=1e9", *options).stdout


def block_table(name, kind, index, more=""):
    place = f"address = {0x60000000 + 0x10000 * index}\ninterrupt = {56 + index}"
    return f'[[block]]\nname = "{name}"\nkind = "{kind}"\n{place}\n{more}\n'


def test_the_built_in_systems_files_are_current():
    succeed(sys.executable, ROOT / "tools/built_in_kit.py", PROGRAM, "--check")


def test_firmware_builds_by_hand_with_its_systems_kit():
    expect("kit", SYSTEM, "--out", "kit")
    assert "SHA2B_IRQHandler is not in the vector table" in compile_by_hand(DATA / "main.c").stderr
    assert compile_by_hand(DATA / "main.c", "kit/runtime/vectors.c").stderr == ""
    assert printed_by("mine.elf", SYSTEM) == PRINTED


def test_a_program_without_handlers_needs_no_other_vector_table():
    expect("kit", SYSTEM, "--set=code.base=0x08000000", "--set=sram.size=32KiB", "--out", "kit")
    Path("main.c").write_text('#include <stdio.h>\nint main(void) { return puts("yes") < 0; }')
    assert compile_by_hand("main.c").stderr == ""
    options = ["--set=code.base=0x08000000", "--set=sram.size=32KiB"]
    assert printed_by("mine.elf", SYSTEM, *options) == "yes\n"


def test_cmake_builds_firmware_for_a_system_file(prefix):
    shutil.copytree(DATA, ".", dirs_exist_ok=True)
    Path("CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.25)\nproject(mine NONE)\n"
        "find_package(cryptovp REQUIRED)\n"
        "cryptovp_add_firmware(mine SOURCES main.c CONFIG soc.toml SET sha2b.interrupt=21)\n"
    )
    succeed("cmake", "-B", "build", f"-DCMAKE_PREFIX_PATH={prefix}")
    succeed("cmake", "--build", "build")
    assert printed_by("build/mine.elf", SYSTEM, "--set=sha2b.interrupt=21") == PRINTED


def test_the_svd_file_has_the_enabled_blocks():
    expect("kit", SYSTEM, "--set=sha2.enabled=false", "--out", "kit")
    svd = ElementTree.parse("kit/device/cryptovp.svd")
    blocks = {block.findtext("name"): block for block in svd.iter("peripheral")}
    assert "SHA2" not in blocks
    assert blocks["SHA2B"].findtext("baseAddress") == "0x60010000"
    assert blocks["SHA2B"].findtext("interrupt/value") == "57"
    assert blocks["SHA2B"].findtext("registers/register/name") == "ID"


def test_a_name_that_c_would_confuse_is_refused():
    Path("soc.toml").write_text(block_table("elgamal1", "sha2", 1))
    assert_refused(cryptovp("kit", "--config=soc.toml", "--out=kit"), "SOC_IRQ_ELGAMAL1")
    assert not Path("kit").exists()
    assert_refused(cryptovp("kit"), "--out")


@pytest.mark.parametrize("has_interrupts", [True, False])
@pytest.mark.parametrize("job", [*JOBS, "ipsec example path=dma", "ipsec example path=pio"])
def test_the_workloads_follow_their_blocks(job, has_interrupts):
    name, *words = job.split()
    moved = ["--set=shared.base=0x30000000"]
    for index, block in enumerate(BLOCKS):
        moved.append(f"--set={block}.address={0x70000000 + 0x20000 * index}")
        moved.append(f"--set={block}.interrupt={20 + index if has_interrupts else 'none'}")
    assert printed_by(name, *moved, "--", *words) == printed_by(name, "--", *words) != ""


def test_each_variant_of_a_kind_has_its_own_programs():
    tables = block_table("hydra_b", "hydra", 0, "fau = 2") + block_table("hydra_c", "hydra", 1)
    tables += block_table("edwards_b", "edwards", 2, "requests = [8, 9]\nscan_bits = 36")
    tables += block_table("ipsec_b", "ipsec", 3)
    Path("soc.toml").write_text(tables)
    options = ["--config=soc.toml", "--report=report.json"]
    assert printed_by(firmware("second_blocks"), *options) == "checks=22\n"
    assert [report()["blocks"][name]["jobs"] for name in ["hydra", "hydra_b", "hydra_c"]] == [1] * 3
    refusal = cryptovp("run", "pairing", *options, "--set=shared.size=6MiB")
    assert_refused(refusal, "do not fit in shared", "--set shared.size=12MiB")
