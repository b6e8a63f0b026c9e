"""Runs `synth` on RTL that a test writes."""

import os
from pathlib import Path


def in_place_of_sha2(text):
    """An environment in which this RTL stands for sha2's, with a cache of its own."""
    folder = Path.cwd()
    (folder / "top.sv").write_text(text)
    (folder / "sha2.manifest").write_text(f"top top\nsource {folder / 'top.sv'}\n")
    (folder / "a space").mkdir(exist_ok=True)
    places = {"CRYPTOVP_RTL_PATH": ".", "CRYPTOVP_CACHE": "cache", "TMPDIR": "a space"}
    return {**os.environ, **{name: str(folder / place) for name, place in places.items()}}
