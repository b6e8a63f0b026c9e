"""The suites that run on `aes` and `sha2`: on every path, on their RTL, and without the blocks."""

from pathlib import Path

import pytest
from ipsec_runs import PATHS, gateway
from ipsec_suites import SA, SUITES, traffic, with_forgeries
from user import expect, settings


@pytest.mark.parametrize(
    ("words", "options"),
    [
        *((f"path={path}", []) for path in PATHS[1:]),
        ("depth=1", []),
        ("depth=2 wait=poll", settings(aes_clock_ratio="1/4")),
        ("depth=64", settings(bus_topology="matrix", bus_data_bits=64)),
        ("", settings(aes_enabled="false")),
        ("", settings(sha2_enabled="false", ipsec_enabled="false")),
    ],
)
def test_the_blocks_give_the_frames_of_the_software(words, options):
    plain = traffic(90)
    sent = gateway("protect", SA, plain, *words.split(), options=options)
    assert sent.output == gateway("protect", SA, plain, "path=software").output
    arriving = with_forgeries(sent.output.packets)
    received = gateway("unprotect", SA, arriving, *words.split(), options=options)
    assert [verdict for _, verdict in received.verdicts] == ["bad-icv", "ok"] * 90
    assert received.output.packets == plain.packets


@pytest.mark.parametrize("path", PATHS[1:])
def test_every_suite_takes_the_same_cycles_on_rtl(path):
    plain = traffic(2 * len(SUITES))
    arriving = with_forgeries(gateway("protect", SA, plain).output.packets)
    for operation, capture in [("protect", plain), ("unprotect", arriving)]:
        files = ["--net-in", capture.save(Path("in.pcap")), "--net-out", "out.pcap"]
        job = [operation, "sa=sa.conf", f"path={path}"]
        expect("verify", "ipsec", "--seed=0", "--rtl=all", "--tolerance=0", *files, "--", *job)
