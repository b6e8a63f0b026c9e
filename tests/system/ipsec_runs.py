"""Runs the ipsec workload, and reads and writes its captures without the program's own code."""

import json
import struct
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from user import ROOT, VECTORS, expect, report, succeed

DATA = ROOT / "tests/data/ipsec"
EXAMPLE = ROOT / "examples/ipsec"
# The folders of known answers: those in the tree, and the full sets.
LOCAL = sorted(path.parent for path in DATA.glob("*/sa.conf"))
FULL = sorted(path.parent for path in VECTORS.glob("*/ipsec/*/sa.conf")) if VECTORS else []
FOLDERS = LOCAL + [folder for folder in FULL if not (DATA / folder.name).exists()]
PATHS = ["software", "pio", "dma", "ring"]


@dataclass
class Capture:
    frames: list = field(default_factory=list)  # Pairs of nanoseconds and bytes.
    link_type: int = 1
    has_nanoseconds: bool = False

    @property
    def packets(self):
        return [data for _, data in self.frames]

    def save(self, path, snaplen=262144):
        magic, unit = (0xA1B23C4D, 1) if self.has_nanoseconds else (0xA1B2C3D4, 1000)
        parts = [struct.pack("<IHHIIII", magic, 2, 4, 0, 0, snaplen, self.link_type)]
        for time, data in self.frames:
            seconds, fraction = divmod(time, 10**9)
            parts += [struct.pack("<IIII", seconds, fraction // unit, len(data), len(data)), data]
        path.write_bytes(b"".join(parts))
        return path


def capture_of(packets, link_type=101):
    return Capture([(1000 * i, bytes(packet)) for i, packet in enumerate(packets)], link_type)


def read_capture(path):
    data = path.read_bytes()
    if path.suffix == ".pcapng":
        command = ["editcap", "-F", "nsecpcap", path, "-"]
        data = subprocess.run(command, capture_output=True, check=True).stdout
    order = ">" if data[0] == 0xA1 else "<"
    magic, link_type = struct.unpack_from(order + "I16xI", data)
    capture = Capture([], link_type, magic == 0xA1B23C4D)
    at = 24
    while at < len(data):
        seconds, fraction, size, _ = struct.unpack_from(order + "IIII", data, at)
        time = seconds * 10**9 + fraction * (1 if capture.has_nanoseconds else 1000)
        capture.frames.append((time, data[at + 16 : at + 16 + size]))
        at += 16 + size
    return capture


def make_traffic(path, count, *sizes):
    options = ["--sizes", *map(str, sizes)] if sizes else []
    succeed(sys.executable, EXAMPLE / "make_traffic.py", path, f"--count={count}", *options)
    return path


@dataclass
class Result:
    counts: dict
    verdicts: list  # Pairs of frame number and verdict.
    output: Capture
    report: dict
    messages: str


def gateway(operation, sa, capture, *words, options=(), firmware="ipsec", seed=0):
    """One successful run. `capture` is a file or a Capture, and `sa` a file or its text.

    The known answers have the IVs of seed 0. With `seed=None` the run draws its own.
    """
    if isinstance(capture, Capture):
        capture = capture.save(Path("in.pcap"))
    if isinstance(sa, str):
        (Path("sa.conf")).write_text(sa)
        sa = Path("sa.conf")
    files = ["--net-in", capture, "--net-out", "out.pcap", "--report", "report.json"]
    job = [operation, f"sa={sa}", "verdicts=verdicts.txt", *words]
    seeding = [] if seed is None else [f"--seed={seed}"]
    run = expect("run", firmware, "--strict", *files, *seeding, *options, "--", *job)
    lines = Path("verdicts.txt").read_text().splitlines()
    return Result(
        {name: int(count) for name, count in (word.split("=") for word in run.stdout.split())},
        [(int(number), verdict) for number, verdict in map(str.split, lines)],
        read_capture(Path("out.pcap")),
        report(),
        run.stderr,
    )


def cases_of(folder):
    def capture(stem):
        return next(folder.glob(stem + ".pcap*"))

    if (folder / "expected.json").exists():
        expected = json.loads((folder / "expected.json").read_text())
        verdicts = [frame["verdict"] for frame in expected["frames"]]
        return [(expected["direction"], capture("input"), capture("expected"), verdicts)]
    verdicts = ["ok"] * len(read_capture(capture("plain")).frames)
    return [
        ("protect", capture("plain"), capture("protected"), verdicts),
        ("unprotect", capture("protected"), capture("plain"), verdicts),
    ]


def check_answers(folder, *words, **how):
    """Runs the known answers of a folder, in each direction that it has. Gives the last run."""
    for operation, given, wanted, verdicts in cases_of(folder):
        result = gateway(operation, folder / "sa.conf", given, *words, **how)
        assert result.verdicts == list(enumerate(verdicts, 1))
        assert +Counter(result.counts) == Counter(verdicts, frames=len(verdicts))
        expected = read_capture(wanted)
        assert result.output.link_type == expected.link_type
        assert result.output.frames == expected.frames
    return result
