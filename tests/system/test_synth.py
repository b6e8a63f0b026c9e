"""Yosys and nextpnr on the RTL."""

import json
import os
import re
import shutil
from pathlib import Path

import pytest
from synth_runs import in_place_of_sha2
from user import BUILD, expect

BLOCKS = sorted(manifest.stem for manifest in BUILD.glob("lib/cryptovp/rtl/*.manifest"))

COUNTED = """
module part #(parameter int Bits = 1) (
    input logic clk_i, input logic [Bits-1:0] a_i, b_i, output logic [Bits-1:0] y_o);
  always_ff @(posedge clk_i) y_o <= ~(a_i & b_i);
endmodule
module top #(parameter int Bits = 8) (
    input logic clk_i, input logic [3:0] at_i, input logic [Bits-1:0] a_i, b_i,
    output logic [Bits-1:0] x_o, y_o, z_o, output logic [4:0] w_o);
  logic [4:0] memory[16];
  always_ff @(posedge clk_i) memory[at_i] <= a_i[4:0];
  assign w_o = memory[b_i[3:0]];
  part #(.Bits(Bits)) first (.clk_i, .a_i, .b_i, .y_o(x_o));
  part #(.Bits(Bits)) second (.clk_i, .a_i(x_o), .b_i, .y_o);
  part #(.Bits(2)) third (.clk_i, .a_i(a_i[1:0]), .b_i(b_i[1:0]), .y_o(z_o[1:0]));
  assign z_o[Bits-1:2] = '0;
endmodule
"""


@pytest.mark.parametrize("block", BLOCKS)
def test_every_block_passes_yosys_check_with_no_latch(block):
    assert "no latch" in expect("synth", block, "--check").stdout


@pytest.mark.parametrize(
    "body", ["always @* if (a_i) y_o = b_i;", "assign y_o = a_i ^ y_o;", "wire n; assign y_o = n;"]
)
def test_the_check_finds_a_latch_a_loop_and_an_undriven_wire(body):
    text = f"module top(input a_i, b_i, output logic y_o); {body} endmodule"
    environment = in_place_of_sha2(text)
    assert "ERROR" in expect("synth", "sha2", "--check", env=environment, status=1).stderr


def test_area_is_as_counted_on_paper_and_cached_by_module():
    def measure(*options):
        expect("synth", "sha2", "--report", "area.json", *options, env=environment)
        cached = {path: path.stat().st_mtime_ns for path in Path().glob("cache/synth/*.area")}
        return json.loads(Path("area.json").read_text()), cached

    environment = in_place_of_sha2(COUNTED)
    area, cached = measure()
    modules = {module["name"]: module for module in area["modules"]}
    # A bit of `part` is one NAND and one flip-flop of six.
    assert (modules["part:Bits=8"]["instances"], modules["part:Bits=8"]["gate_equivalents"]) == (
        2,
        56,
    )
    assert [area[name] for name in ("flip_flops", "memory_bits", "logic_depth")] == [18, 80, 1]
    assert (area["gate_equivalents"], area["area_ge"]) == (18 * 7, 18 * 7 + 120)
    assert measure() == (area, cached)

    wider, more = measure("--param", "Bits=16")
    assert wider["flip_flops"] == 34
    assert cached.items() < more.items()
    assert len(more) == len(cached) + 2

    in_place_of_sha2(COUNTED.replace("memory[16]", "memory[8]"))
    assert measure()[0]["memory_bits"] == 40


@pytest.mark.parametrize(
    ("tool", "rest_of_script", "cause"),
    [
        ("yosys", '; echo "16 cells" >cells.json', "stat -json"),
        ("yosys", "; echo >path.txt", "ltp"),
        ("yosys", "; sed -i s/_NAND_/_NOR_/ cells.json; true", "$_NOR_"),
        ("nextpnr-ice40", " 2>&1 | sed s/ICESTORM_LC/LUT/", "count of cells"),
    ],
)
def test_output_that_cannot_be_understood_gives_no_figure(tool, rest_of_script, cause):
    Path(tool).write_text(f'#!/bin/sh\n{shutil.which(tool)} "$@"{rest_of_script}\n')
    Path(tool).chmod(0o755)
    environment = in_place_of_sha2(COUNTED) | {"PATH": f"{Path.cwd()}:{os.environ['PATH']}"}
    result = expect("synth", "sha2", "--clock", env=environment, status=125)
    assert (result.stdout, cause in result.stderr) == ("", True)


def test_the_search_shows_the_default_run_beside_the_best():
    options = ["sha2", "--unit", "ahb_slave"]
    alone = expect("synth", *options).stdout
    searched = expect("synth", *options, "--search", "--runs", "6").stdout
    clocks = {
        row[0]: float(row[5])
        for row in map(str.split, searched.splitlines())
        if len(row) == 9 and row[4].isdigit()
    }
    assert clocks["default"] == float(re.search(r"([\d.]+) MHz, ", alone)[1]) > 10
    assert clocks["best"] == max(clocks[str(run)] for run in range(1, 7))
    assert "7" not in clocks


def test_no_figure_depends_on_the_names_of_the_clock_or_of_modules():
    def measure(*options, clock="clk_i", part="part"):
        text = COUNTED.replace("clk_i", clock).replace("part", part)
        output = expect("synth", "sha2", *options, "--report=-", env=in_place_of_sha2(text)).stdout
        return json.loads(output)

    assert measure(part="unit")["area_ge"] == measure()["area_ge"]
    usual, renamed = measure("--unit=top"), measure("--unit=top", clock="hclk", part="harness")
    assert renamed["harness_cells"] == usual["harness_cells"]
    assert renamed["clock_mhz"] == pytest.approx(usual["clock_mhz"], rel=0.3)


def test_a_unit_that_divides_its_clock_gets_no_routed_clock():
    text = """
    module top(input clk, input [3:0] a, output reg [3:0] sum);
      reg half;
      always @(posedge clk) half <= !half;
      always @(posedge half) sum <= sum + a;
    endmodule"""
    result = expect("synth", "sha2", "--unit=top", env=in_place_of_sha2(text), status=125)
    assert "gated or divided clock" in result.stderr


def test_a_block_that_is_too_large_gives_the_clock_of_its_largest_unit_that_fits():
    result = expect(
        "synth", "sha2", "--clock", "--param", "Bits=1600", env=in_place_of_sha2(COUNTED)
    )
    assert result.stdout.startswith("part:Bits=2 of sha2")
    assert "--unit chooses another" in result.stderr


def test_mistakes_are_named():
    def refusal(*options, **more):
        return expect("synth", *options, status=125, **more).stderr

    assert "apt install yosys" in refusal("sha2", env={"PATH": str(Path.cwd())})
    assert "sha2" in refusal("sha3")
    assert "sha2_core" in refusal("sha2", "--unit", "nothing")
    assert "NAME=NUMBER" in refusal("sha2", "--param", "a; shell=1")
    assert "no parameter Size" in refusal("sha2", "--param", "Size=1")
