"""`synth --liberty` and `--fpga`: mapped area, the clock period and FPGA resources."""

import json
import os
import random
import re
import shutil
from pathlib import Path

import pytest
from synth_runs import in_place_of_sha2
from user import OSU018, expect, needs_osu018, succeed


def arc(pins, delay, kind="combinational"):
    """A timing arc whose delay depends on neither load nor slew."""
    tables = {"cell_rise": delay, "cell_fall": delay, "rise_transition": 0, "fall_transition": 0}
    if kind == "setup_rising":
        tables = {"rise_constraint": delay, "fall_constraint": delay}
    body = ""
    for name, value in tables.items():
        row = f'"{value}, {value}, {value}, {value}"'
        shape = f'(scalar) {{ values ("{value}"); }}'
        if "constraint" not in name:
            shape = f"(grid) {{ values ({row}, {row}); }}"
        body += f"{name} {shape}\n"
    return "".join(
        f'timing () {{\nrelated_pin : "{pin}";\ntiming_type : {kind};\n{body}}}\n' for pin in pins
    )


def pin(name, direction, rest=""):
    return f"pin ({name}) {{\ndirection : {direction};\ncapacitance : 2;\n{rest}}}\n"


def gate(name, area, inputs, function, delay):
    output = pin("Y", "output", f'function : "{function}";\n{arc(inputs, delay)}')
    pins = "".join(pin(each, "input") for each in inputs)
    return f"cell ({name}) {{\narea : {area};\n{pins}{output}}}\n"


# Its units are picoseconds and femtofarads, and its figures are round, to be added on paper.
THRESHOLDS = {"input": 50, "output": 50, "slew_lower": 20, "slew_upper": 80}
PAPER = (
    'library (paper) {\ndelay_model : table_lookup;\ntime_unit : "1ps";\n'
    "capacitive_load_unit (1, ff);\n"
    + "".join(
        f"{name}_threshold_pct_{edge} : {percent};\n"
        for name, percent in THRESHOLDS.items()
        for edge in ("rise", "fall")
    )
    + "lu_table_template (grid) {\nvariable_1 : input_net_transition;\n"
    'variable_2 : total_output_net_capacitance;\nindex_1 ("0, 1000");\n'
    'index_2 ("0, 10, 100, 1000");\n}\n'
    + gate("buffer", 3, "A", "A", 50)
    + gate("inverter", 2, "A", "!A", 40)
    + gate("nand_gate", 5, "AB", "!(A&B)", 100)
    + gate("nor_gate", 6, "AB", "!(A|B)", 130)
    + 'cell (flop) {\narea : 20;\nff (S, N) {\nnext_state : "D";\nclocked_on : "C";\n}\n'
    + pin("C", "input", "clock : true;\n")
    + pin("D", "input", arc("C", 70, "setup_rising"))
    + pin("Q", "output", f'function : "S";\n{arc("C", 300, "rising_edge")}')
    + "}\n}\n"
)

CHAIN = """
module link(input a, b, output y); assign y = ~(a & b); endmodule
module top #(parameter Links = 4) (input clock, d, input [Links:1] b, output reg last);
  reg first;
  wire [Links:0] w;
  assign w[0] = first;
  for (genvar i = 1; i <= Links; i++) begin : g link l(.a(w[i-1]), .b(b[i]), .y(w[i])); end
  always @(posedge clock) first <= d;
  always @(posedge clock) last <= w[Links];
endmodule
"""


def measure(text, *options, library=PAPER):
    Path("my cells.lib").write_text(library)
    words = options if "--fpga" in options else ("--liberty", "my cells.lib", *options)
    result = expect("synth", "sha2", *words, "--report", "-", env=in_place_of_sha2(text))
    return json.loads(result.stdout)


def refusal(text, library=PAPER, **variables):
    Path("cells.lib").write_text(library)
    environment = in_place_of_sha2(text) | variables
    result = expect("synth", "sha2", "--liberty", "cells.lib", env=environment, status=125)
    assert result.stdout == ""
    return result.stderr


def test_area_and_a_path_across_modules_are_as_added_on_paper():
    report = measure(CHAIN)
    assert (report["area_um2"], report["cells"], report["flip_flops"]) == (2 * 20 + 4 * 5, 6, 2)
    assert report["period_ns"] == pytest.approx(0.3 + 4 * 0.1 + 0.07)
    assert (report["paths"][0]["from"], report["paths"][0]["to"]) == ("first_reg", "last_reg")
    links = [part for part in report["critical_path"] if part["instance"]]
    assert links == [{"instance": f"g[{i}].l", "delay_ns": 0.1} for i in range(1, 5)]


def test_a_module_is_mapped_once_whatever_holds_it():
    def cached():
        return {path: path.stat().st_mtime_ns for path in Path().glob("cache/synth/*.blif")}

    first = measure(CHAIN)
    before = cached()
    longer = measure("// Every line moves.\n" + CHAIN, "--param", "Links=6")
    assert longer["period_ns"] == pytest.approx(first["period_ns"] + 0.2)
    assert (before.items() < cached().items(), len(cached())) == (True, len(before) + 1)

    for path in Path("cache/synth").iterdir():
        path.write_bytes(path.read_bytes()[:-20])
    assert measure(CHAIN) == first
    assert measure(CHAIN, library=PAPER.replace("area : 5", "area : 4"))["area_um2"] == 56


def test_a_path_to_the_other_edge_has_half_a_period():
    text = CHAIN.replace("(posedge clock) last", "(negedge clock) last")
    assert measure(text)["period_ns"] == pytest.approx(2 * (0.3 + 4 * 0.1 + 0.07), abs=0.002)


@pytest.mark.parametrize("source", ["clock & enabled", "enabled"], ids=["gated", "divided"])
def test_registers_on_a_derived_clock_are_timed(source):
    derive = f"reg enabled; always @(posedge clock) enabled <= d; wire derived = {source};"
    text = CHAIN.replace("(posedge clock)", "(posedge derived)").replace(
        "first;", "first;" + derive, 1
    )
    assert measure(text)["period_ns"] == pytest.approx(0.3 + 4 * 0.1 + 0.07)


def test_a_large_array_is_a_memory_with_an_access_time_and_a_small_one_is_flip_flops():
    text = """
    module top #(parameter Words = 4)
        (input clk, input [9:0] at, input [7:0] d, output reg [7:0] q);
      reg [7:0] words[Words];
      reg [7:0] read;
      always @(posedge clk) begin words[at] <= d; read <= words[at]; q <= read; end
    endmodule"""
    small = measure(text)
    assert (small["flip_flops"], small["memory_bits"]) == (4 * 8 + 2 * 8, 0)
    large = measure(text, "--param", "Words=1024")
    assert (large["flip_flops"], large["memory_bits"]) == (8, 8192)
    assert large["period_ns"] == pytest.approx(24 * 0.05 + 0.07)


def test_a_net_with_hundreds_of_loads_in_other_modules_gets_a_shallow_tree():
    text = """
    module link(input a, b, output y); assign y = ~(a & b); endmodule
    module top(input a, input [499:0] b, output [499:0] y);
      for (genvar i = 0; i < 500; i++) begin : g link l(.a, .b(b[i]), .y(y[i])); end
    endmodule"""
    report = measure(text, "--netlist", "cells.v")
    assert report["period_ns"] == pytest.approx(3 * 0.05 + 0.1)
    drivers = re.findall(r"\.a\((\w+)\)", Path("cells.v").read_text())
    assert (len(drivers), max(map(drivers.count, drivers))) == (500, 10)


@needs_osu018
def test_the_netlist_computes_what_the_rtl_does():
    text = """
    module sum #(parameter W = 1) (input [W+3:4] a, input [0:W-1] b, output [W:0] y, output less);
      assign y = a + b;
      assign less = a < b;
    endmodule
    module top(input [36:0] a, b, output [37:0] y, output [5:0] z,
               output [1:0] less, output [9:0] p);
      sum #(37) wide(a, b, y, less[0]);
      sum #(5) narrow(a[4:0], b[4:0], z, less[1]);
      assign p = a[4:0] * b[4:0] - a[9:0];
    endmodule"""
    measure(text, "--netlist", "cells.v", library=OSU018.read_text())
    draw = random.Random(1).getrandbits
    cases = [(2**37 - 1, 1), (5, 5), *((draw(37), draw(37)) for _ in range(20))]
    script = f"read_liberty {OSU018}; read_verilog cells.v; hierarchy -top top; flatten"
    for a, b in cases:
        script += f"; eval -set a 37'd{a} -set b 37'd{b} -show y -show z -show less -show p"
    output = succeed("yosys", "-p", script).stdout
    found = [int(bits, 2) for bits in re.findall(r"Eval result: .* = \d+'([01]+)\.", output)]
    expected = []
    for a, b in cases:
        c, d = a % 32, b % 32
        expected += [a + b, c + d, (a < b) + 2 * (c < d), (c * d - a) % 1024]
    assert found == expected


@needs_osu018
@pytest.mark.parametrize(("edge", "active"), [("posedge", "reset"), ("negedge", "!reset")])
def test_an_asynchronous_reset_is_not_taken_for_a_clock(edge, active):
    text = f"""
    module top(input clock, reset, output reg [7:0] count);
      always @(posedge clock or {edge} reset) if ({active}) count <= 15; else count <= count + 1;
    endmodule"""
    report = measure(text, library=OSU018.read_text())
    assert (report["paths"][0]["from"], report["period_ns"] < 2) == ("count_reg", True)


def test_a_table_is_read_from_the_working_directory_and_again_when_it_changes():
    text = """
    module top(input clock, at, output reg [3:0] q);
      reg [3:0] words[2];
      initial $readmemh("../my table.hex", words);
      always @(posedge clock) q <= words[at];
    endmodule"""
    # A bit that is the same in both words needs no flip-flop, and two that are opposite need two.
    for words, flip_flops in [("1 0", 1), ("1 2", 2)]:
        Path("../my table.hex").write_text(words)
        assert measure(text)["flip_flops"] == flip_flops


@needs_osu018
def test_debians_library_goes_by_name():
    environment = in_place_of_sha2(CHAIN)
    output = expect("synth", "sha2", "--liberty", "osu018", env=environment).stdout
    # The library gives 96 for a flip-flop and 24 for a NAND gate.
    assert re.search(rf"^total +{2 * 96 + 4 * 24} +6 +2 +0$", output, re.MULTILINE)
    assert 0.3 < float(re.search(r"Period: ([\d.]+) ns", output)[1]) < 1


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("always @* if (a) y = b;", "Latch inferred for signal `\\top.\\y'"),
        ("\nalways @* y = a +* b;\n", "the line is: always @* y = a +* b;"),
        ("missing m(a, y);", "missing"),
        ("endmodule module top2(); ", "top is empty"),
    ],
)
def test_what_yosys_cannot_read_is_named(body, cause):
    assert cause in refusal(f"module top(input a, b, output reg y); {body} endmodule")


def test_a_loop_through_two_modules_and_a_module_named_as_a_cell_are_refused():
    text = """
    module link(input a, b, output y); assign y = ~(a & b); endmodule
    module top(input s, r, output q); wire n; link one(s, n, q), two(r, q, n); endmodule"""
    assert re.search("combinational loop .* the instance (one|two);", refusal(text))
    assert "nor_gate has the name of a cell" in refusal(CHAIN.replace("link", "nor_gate"))


@pytest.mark.parametrize(
    ("library", "cause"),
    [
        ("", "starts with library"),
        (CHAIN, "starts with library"),
        (PAPER[:-200], "the file ends inside"),
        (PAPER.replace('"A";\ntiming ()', '"!A";\ntiming ()'), "no buffer"),
        (PAPER[: PAPER.index("cell (flop)")] + "}", "D flip-flops are not supported"),
    ],
    ids=["empty", "verilog", "cut short", "no buffer", "no flip-flop"],
)
def test_a_bad_library_is_named(library, cause):
    assert cause in refusal(CHAIN, library)


@pytest.mark.parametrize(
    ("tool", "rest_of_script"),
    [
        ("sta", " | sed 's/^path /path fast /'"),
        ("sta", " | grep -v ^end"),
        ("yosys", "; sed -i s/.subckt/.gate/ unit.blif; true"),
    ],
)
def test_output_that_cannot_be_understood_gives_no_figure(tool, rest_of_script):
    Path(tool).write_text(f'#!/bin/sh\n{shutil.which(tool)} "$@"{rest_of_script}\n')
    Path(tool).chmod(0o755)
    assert "cannot be understood" in refusal(CHAIN, PATH=f"{Path.cwd()}:{os.environ['PATH']}")


@pytest.mark.parametrize("family", ["ecp5", "ice40", "xc7"])
def test_fpga_resources_are_as_counted_on_paper(family):
    text = """
    module top(input clk, input [7:0] at, from, input [15:0] a, b, output [31:0] product,
               output reg [15:0] read, output reg [2:0] both);
      (* ram_style = "block", no_rw_check *) reg [15:0] words[256];
      assign product = a * b;
      always @(posedge clk) begin words[at] <= a; read <= words[from]; both <= a ^ b; end
    endmodule"""
    report = measure(text, "--fpga", family)
    assert [report[name] for name in ("luts", "flip_flops", "dsps", "block_rams")] == [3, 3, 1, 1]
