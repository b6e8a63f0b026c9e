"""An SA for each suite of `aes` and `sha2`, and traffic that uses them all."""

import random

from ipsec_runs import capture_of
from scapy.layers.inet import IP, UDP

ESN = "flag esn replay-seq 0xfffffffa replay-seq-hi 7 replay-oseq 0xfffffffa replay-oseq-hi 7"
SUITES = [
    f"esp aead rfc4106(gcm(aes)) {'k' * 20} 128 mode tunnel",
    f"esp aead rfc4106(gcm(aes)) {'l' * 28} 96 {ESN}",
    f"esp aead rfc4106(gcm(aes)) {'m' * 36} 64 mode tunnel encap espinudp 1 2 0.0.0.0",
    f"esp enc cbc(aes) {'n' * 16} auth-trunc hmac(sha256) key 128 mode tunnel",
    f"esp enc cbc(aes) {'o' * 32} auth hmac(sha384) key {ESN}",
    f"esp enc rfc3686(ctr(aes)) {'p' * 28} auth hmac(sha512) key",
    f"esp enc rfc3686(ctr(aes)) {'q' * 20} auth hmac(sha256) key",
    f"esp aead rfc7539esp(chacha20,poly1305) {'r' * 36} 128",
    f"ah auth hmac(sha512) key {ESN}",
]
# One SA for each suite, which the destination port chooses. Neighbouring packets then differ in
# their keys and in the blocks that they need.
SA = "".join(
    f"ip xfrm state add src 192.0.2.1 dst 192.0.2.2 spi {number} proto {suite} replay-window 64"
    f" sel proto udp dport {number}\n"
    for number, suite in enumerate(SUITES, 1)
)


def traffic(count):
    pick = random.Random(1)
    header = IP(src="192.0.2.1", dst="192.0.2.2")
    return capture_of(
        header / UDP(dport=number % len(SUITES) + 1) / pick.randbytes(pick.randrange(size))
        for number, size in enumerate(pick.choices([8, 100, 700], k=count))
    )


def with_forgeries(packets):
    return capture_of(
        data for good in packets for data in (good[:-1] + bytes([good[-1] ^ 1]), good)
    )
