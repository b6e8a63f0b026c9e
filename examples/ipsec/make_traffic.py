#!/usr/bin/env python3
"""Writes a capture of UDP packets over IPv4. With the defaults it is the bundled mix.pcap."""

import argparse
import random
import struct
from collections.abc import Sequence
from pathlib import Path

# The usual simple Internet mix, in IP bytes: seven small packets to four middling and one large.
MIX = [40] * 7 + [576] * 4 + [1500]
HEADER_BYTES = 28
ETHERNET = bytes.fromhex("020000000002 020000000001 0800")
ADDRESSES = bytes([198, 51, 100, 1, 203, 0, 113, 1])  # For documentation (RFC 5737).
FIRST_SECOND = 1_700_000_000
GAP_MICROSECONDS = 20


def frame(size: int, number: int) -> bytes:
    """An Ethernet frame whose IP packet has `size` bytes."""
    header = struct.pack("!BBHHHBBH", 0x45, 0, size, number % 65536, 0x4000, 64, 17, 0) + ADDRESSES
    checksum = -int.from_bytes(header, "big") % 0xFFFF
    udp = struct.pack("!HHHH", 49152, 9, size - 20, 0)
    payload = (b"packet %d. " % number * (size // 8))[: size - HEADER_BYTES]
    return ETHERNET + header[:10] + struct.pack("!H", checksum) + header[12:] + udp + payload


def write_capture(path: Path, sizes: Sequence[int], count: int) -> None:
    """Each pass over `sizes` takes them in a new order, which is the same in every run."""
    generator = random.Random(1)
    waiting: list[int] = []
    with path.open("wb") as capture:
        capture.write(struct.pack("<IHHIIII", 0xA1B2C3D4, 2, 4, 0, 0, 262144, 1))
        for number in range(count):
            waiting = waiting or sorted(sizes, key=lambda _: generator.random())
            data = frame(waiting.pop(), number)
            seconds, fraction = divmod(number * GAP_MICROSECONDS, 1_000_000)
            record = struct.pack("<IIII", FIRST_SECOND + seconds, fraction, len(data), len(data))
            capture.write(record + data)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("--count", type=int, default=1000, help="packets (default: 1000)")
    parser.add_argument(
        "--sizes", type=int, nargs="+", default=MIX, help="IP bytes (default: 7:4:1 of 40 576 1500)"
    )
    options = parser.parse_args()
    if not all(HEADER_BYTES <= size <= 65535 for size in options.sizes):
        parser.error("a size is from 28 to 65535 bytes")
    write_capture(options.output, options.sizes, options.count)


if __name__ == "__main__":
    main()
