"""How fast a batch of pairings runs on Hydra's model and on its RTL, and how fast one compiles."""

import json
import os
import resource
import subprocess
import tempfile
from pathlib import Path

CRYPTOVP = os.environ["CRYPTOVP"]
DATA = Path(__file__).parents[1] / "data" / "pairing-bn.json"
MODEL_JOBS = 200
RTL_JOBS = 20


def timed(*arguments: str) -> tuple[float, str]:
    """Gives the processor seconds that one command took, and its output."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run([CRYPTOVP, *arguments], check=True, stdout=subprocess.PIPE, text=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, done.stdout


def seconds_per_pairing(folder: Path, count: int, *options: str) -> float:
    case = json.loads(DATA.read_text())["curves"]["bn256"]["cases"][0]
    p, q = ",".join(case["P"]), ",".join(case["Q"][0] + case["Q"][1])
    jobs = folder / "jobs"
    jobs.write_text(f"ate curve=bn256 P={p} Q={q} trusted=1\n" * count)
    seconds, output = timed("run", "pairing", "--quiet", *options, "--", f"jobs={jobs}")
    results = [line.removeprefix("result=").split(",") for line in output.splitlines()]
    expected = [int(number, 16) for number in case["result"]]
    if [[int(number, 16) for number in result] for result in results] != [expected] * count:
        raise SystemExit("a pairing gave the wrong result")
    return seconds / count


def main() -> None:
    for curve in ("bn256", "alt_bn128"):
        seconds, _ = timed("compile", "pairing", "--curve", curve)
        print(f"compiling the {curve} pairing: {seconds:.2f} s (target: under 2)")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["CRYPTOVP_CACHE"] = name
        seconds_per_pairing(folder, 1)  # Fills the program cache.
        model = seconds_per_pairing(folder, MODEL_JOBS)
        rtl = seconds_per_pairing(folder, RTL_JOBS, "--rtl", "hydra")
    print(f"model: {1000 * model:7.1f} ms a pairing, in a batch of {MODEL_JOBS}")
    print(f"RTL:   {1000 * rtl:7.1f} ms a pairing, in a batch of {RTL_JOBS}")
    print(f"the model is {rtl / model:.0f} times as fast (target: 20)")


if __name__ == "__main__":
    main()
