"""Known answers, on every data path and on the RTL."""

import pytest
from ipsec_runs import DATA, FOLDERS, FULL, PATHS, check_answers
from user import VECTORS, settings


@pytest.mark.skipif(not VECTORS, reason="CRYPTOVP_VECTORS is not set")
def test_the_full_sets_are_found():
    assert {folder.parents[1].name for folder in FULL} == {"own", "public"}


@pytest.mark.parametrize("path", PATHS)
@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_models(folder, path):
    check_answers(folder, f"path={path}")


@pytest.mark.parametrize("path", PATHS[1:])
@pytest.mark.parametrize(
    "folder",
    [folder for folder in FOLDERS if "groestl" in folder.name or "mixed" in folder.name],
    ids=lambda folder: folder.name,
)
def test_all_rtl(folder, path):
    result = check_answers(folder, f"path={path}", options=["--rtl", "all"])
    assert result.report["blocks"]["ipsec"]["implementation"] == "rtl"


@pytest.mark.parametrize(
    ("words", "options"),
    [
        ("depth=1 burst=1", []),
        ("depth=3 burst=4 wait=poll", settings(bus_data_bits=64, bus_topology="matrix")),
        ("depth=64 key_states=0", settings(shared_wait_states=3, bus_arbitration="fixed")),
        ("path=dma burst=8 wait=poll key_states=0", settings(cpu_clock_ratio=2)),
        ("path=pio wait=poll", settings(ipsec_clock_ratio=3)),
        ("", settings(ipsec_cores=256)),
        ("", settings(ipsec_cores=512, sha2_enabled="false")),
        ("", settings(ipsec_enabled="false")),
    ],
)
def test_no_word_or_setting_changes_the_output(words, options):
    for name in ["inbound-mixed", "outbound-mixed"]:
        check_answers(DATA / name, *words.split(), options=options)
