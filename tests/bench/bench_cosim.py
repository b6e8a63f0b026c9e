"""What co-simulation costs: idle RTL beside a run, and busy RTL against a bare loop."""

import os
import re
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

CRYPTOVP = os.environ["CRYPTOVP"]
BUILD = Path(os.environ["CRYPTOVP_BUILD"])
EXAMPLE = Path(__file__).parents[2] / "examples" / "ipsec"
IPSEC_LIBRARY = BUILD / "lib/cryptovp/rtl/ipsec.DataBits-32.Has256-1.Has512-1.TBox-0.so"
REPEATS = 5


def protect(path, *options, capture=EXAMPLE / "mix.pcap", **environment):
    """Gives the processor seconds of one run, and its standard error."""
    command = [CRYPTOVP, "run", "ipsec", "--quiet", "--net-in", capture, *options]
    command += ["--", "protect", f"sa={EXAMPLE / 'sa.conf'}", f"path={path}"]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(
        command, check=True, capture_output=True, text=True, env={**os.environ, **environment}
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, done.stderr


def idle_cost(folder):
    """The run is long enough that loading the libraries, some milliseconds, does not count."""
    capture = Path(folder, "long.pcap")
    make = [sys.executable, EXAMPLE / "make_traffic.py", capture, "--count", "20000"]
    subprocess.run(make, check=True)

    def seconds(*options):
        return protect("software", *options, capture=capture)[0]

    pairs = [(seconds(), seconds("--rtl", "ipsec,dma,sha2")) for _ in range(REPEATS)]
    plain, idle = (min(times) for times in zip(*pairs, strict=True))
    print(
        f"three idle RTL blocks slow a run of {plain:.2f} s by {idle / plain - 1:+.1%} (under 5%)"
    )


def busy_speed(path, folder):
    standing_in = {"CRYPTOVP_RTL_PATH": folder, "BARE_LOOP_LIBRARY": str(IPSEC_LIBRARY)}
    whole, bare = [], []
    for _ in range(REPEATS):
        whole.append(protect(path, "--rtl", "ipsec")[0])
        printed = protect(path, "--rtl", "ipsec", **standing_in)[1]
        cycles, seconds = re.search(r"bare loop: (\d+) cycles in (\S+)", printed).groups()
        bare.append(float(seconds))
    print(
        f"busy ipsec RTL, path={path}: {int(cycles) / min(whole) / 1e6:.2f} million cycles a second"
        f" in the whole run, {min(bare) / min(whole):.2f} of a bare loop's speed (at least 0.5)"
    )


def main():
    with tempfile.TemporaryDirectory() as folder:
        idle_cost(folder)
        Path(folder, IPSEC_LIBRARY.name).symlink_to(BUILD / "tests/libbare_loop.so")
        for path in ("ring", "pio"):
            busy_speed(path, folder)


if __name__ == "__main__":
    main()
