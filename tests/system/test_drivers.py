"""The drivers and headers of the firmware kit. tests/firmware/drivers has the programs."""

import re

import pytest
from user import BLOCKS, BUILD, ROOT, expect, firmware, settings, succeed

KIT = ROOT / "firmware"
COMPILE = ["arm-none-eabi-gcc", "-mcpu=cortex-m3", "--specs=picolibc.specs", "-O2", "-Wall"]
COMPILE += ["-Werror", f"-I{ROOT}", f"-I{KIT}"]


@pytest.mark.parametrize(
    ("program", "options", "checks"),
    [
        ("driver_shape", ["--strict"], 80),
        ("driver_shape", ["--strict", "--rtl=all"], 80),
        ("driver_shape", [*(f"--set={name}.enabled=false" for name in BLOCKS), "--", "off"], 10),
        ("ipsec_drivers", [], 113),
        *(("ipsec_drivers", [f"--rtl={rtl}"], 113) for rtl in ["ipsec", "dma", "ipsec,dma"]),
        *(("aes_drivers", options, 83) for options in [[], ["--rtl=aes,sha2,dma"]]),
        ("signature_drivers", ["--strict"], 31),
        ("signature_secrets", ["--strict"], 21),
        ("groupsig_driver", [], 20),
        ("groupsig_driver", settings(groupsig_architecture="server"), 20),
    ],
)
def test_the_drivers_pass_their_checks(program, options, checks):
    run = expect("run", firmware(program), "--quiet", "--max-cycles=1e8", *options)
    assert run.stdout == f"checks={checks}\n"


@pytest.mark.parametrize("language", ["c", "c++"])
def test_all_headers_compile_together(language):
    folders = ["device", "runtime", "drivers", "lib"]
    headers = [path for folder in folders for path in sorted((KIT / folder).rglob("*.h"))]
    source = "".join(f'#include "{path.relative_to(KIT)}"\n' for path in headers)
    succeed(*COMPILE, "-fsyntax-only", "-x", language, "-", stdin=source)


@pytest.mark.parametrize(
    "page", ["firmware", "ipsec-core", "rings", *sorted(set(BLOCKS) - {"ipsec"})]
)
def test_the_examples_of_the_manual_compile_and_its_programs_run(page):
    text = next(ROOT.glob(f"docs/*/{page}.md")).read_text(encoding="utf-8")
    examples = re.findall(r"```c\n(.*?)```", text, re.DOTALL)
    assert examples
    for source in examples:
        succeed(*COMPILE, "-c", "-xc", "-", "-o", "example.o", stdin=source)
        if "int main(" not in source:
            continue
        library = BUILD / "share/cryptovp/firmware/libcryptovp_firmware.a"
        link = ["--oslib=semihost", "-nostartfiles", "-T", KIT / "runtime/cryptovp.ld"]
        succeed(*COMPILE, *link, "example.o", library, "-o", "example.elf")
        expect("run", "example.elf", "--strict", "--quiet", "--max-cycles=1e8")
