"""Runs a list of jobs through a workload, and reads back its lines and its report."""

import json
import os
from dataclasses import dataclass
from pathlib import Path

import pytest
from user import cryptovp


@dataclass
class Run:
    status: int
    lines: list
    report: dict

    @property
    def words(self):
        return [dict(word.split("=") for word in line.split()) for line in self.lines]

    def busy(self, block):
        return self.report["blocks"][block]["busy_cycles"]


def job(operation, **words):
    return " ".join([operation, *(f"{name}={value}" for name, value in words.items())])


def run_jobs(folder, workload, jobs, *options):
    (folder / "jobs.txt").write_text("\n".join(jobs))
    words = [workload, "--strict", "--report=report.json", *options, "--", "jobs=jobs.txt"]
    run = cryptovp("run", *words, cwd=folder)
    assert run.returncode in (0, 1, 2), run.stderr
    lines = run.stdout.splitlines()
    assert len(lines) == len(jobs), run.stdout + run.stderr
    return Run(run.returncode, lines, json.loads((folder / "report.json").read_text()))


def check_cases(folder, workload, cases, *options):
    """Each case is a job and its line. A line that starts with error= need only start the same."""
    run = run_jobs(folder, workload, [text for text, _ in cases], *options)
    for (text, expected), line in zip(cases, run.lines, strict=True):
        found = line[: len(expected)] if expected.startswith("error=") else line
        assert found == expected, f"{text[:300]} gave {line}"
    return run


def vector_file(name):
    if "CRYPTOVP_VECTORS" not in os.environ:
        pytest.skip("CRYPTOVP_VECTORS is not set")
    path = Path(os.environ["CRYPTOVP_VECTORS"]) / name
    return json.loads(path.read_text())
