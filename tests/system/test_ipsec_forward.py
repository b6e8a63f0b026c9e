"""The two-port gateway."""

from pathlib import Path

import pytest
from ipsec_runs import EXAMPLE, PATHS, capture_of, gateway, make_traffic, read_capture
from ipsec_suites import SA as SUITES_SA
from ipsec_suites import traffic, with_forgeries
from user import expect, settings

SA = EXAMPLE / "sa.conf"
WAN = '[[block]]\nname = "wan"\nkind = "net"\naddress = 0x6000_0000\ninterrupt = 56\n'


def forward(sa, plain, arriving, *words, system=None, options=()):
    """The result at `net`, and the capture that `wan` sent."""
    Path("wan.toml").write_text(WAN)
    ports = settings(wan_input=arriving.save(Path("wan-in.pcap")), wan_output="wan-out.pcap")
    options = [f"--config={system or 'wan.toml'}", *ports, *options]
    result = gateway("forward", sa, plain, "wan_verdicts=wan.txt", *words, options=options)
    return result, read_capture(Path("wan-out.pcap"))


@pytest.mark.parametrize("words", [*(f"path={path}" for path in PATHS), "depth=1", "wait=poll"])
def test_each_direction_gives_what_it_gives_alone(words):
    plain = read_capture(make_traffic(Path("plain.pcap"), 24, 40, 77, 576))
    protected = gateway("protect", SA, plain).output
    arriving = capture_of(protected.packets[:9] + protected.packets[7:], link_type=1)
    alone = gateway("unprotect", SA, arriving)

    result, sent = forward(SA, plain, arriving, words)
    assert (sent, result.output) == (protected, alone.output)
    assert result.verdicts == [(number + 1, "ok") for number in range(24)]
    assert Path("wan.txt").read_text() == "".join(f"{n} {text}\n" for n, text in alone.verdicts)
    counts = {"frames": 50, "ok": 48, "replay": 2, "net_frames": 24, "wan_frames": 26}
    assert {name: count for name, count in result.counts.items() if count} == counts


@pytest.mark.parametrize("system", [None, EXAMPLE / "gateway.toml"])
def test_the_directions_may_share_blocks_that_refuse_some_packets(system):
    plain = traffic(90)
    protected = gateway("protect", SUITES_SA, plain).output
    result, sent = forward(
        SUITES_SA, plain, with_forgeries(protected.packets), "depth=2", system=system
    )
    assert (sent, result.output.packets) == (protected, plain.packets)
    assert result.counts["bad-icv"] == 90


def test_the_example_gateway_keeps_up_with_gigabit_both_ways():
    sa, count = EXAMPLE / "gcm.conf", 400
    plain = read_capture(make_traffic(Path("plain.pcap"), count, 1500))
    protected = gateway("protect", sa, plain).output
    rates = settings(net_rate_mbps=1000, wan_rate_mbps=1000)
    result, sent = forward(sa, plain, protected, system=EXAMPLE / "gateway.toml", options=rates)
    assert (sent, result.output) == (protected, plain)
    # No backlog grows: the last packet leaves within a few packet times of its arrival.
    wire_cycles = (len(protected.packets[0]) + 24) * 8 / 10
    assert result.report["regions"]["forward"]["cycles"] / wire_cycles < count + 4


def test_a_missing_port_and_another_link_type_are_explained():
    job = ["--", "forward", f"sa={SA}"]
    assert "named net and wan" in expect("run", "ipsec", *job, status=2).stderr
    Path("wan.toml").write_text(WAN)
    raw = ["--config=wan.toml", "--net-in", capture_of([]).save(Path("raw.pcap"))]
    assert "different link types" in expect("run", "ipsec", *raw, *job, status=2).stderr
