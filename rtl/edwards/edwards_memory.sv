// The wide memory: two read ports and one write port. A word can be read in the cycle that writes
// it. A word that is not fitted reads as zero.
module edwards_memory #(
    parameter int Width = 521
) (
    input  logic             clk_i,
    input  logic             clear_i,
    input  logic [      5:0] a_i,
    input  logic [      5:0] b_i,
    output logic [Width-1:0] a_o,
    output logic [Width-1:0] b_o,
    input  logic             write_i,
    input  logic [      5:0] d_i,
    input  logic [Width-1:0] data_i,
    input  logic             forward_i,
    input  logic [Width-1:0] forwarded_i,
    output logic             idle_o
);
  localparam int Words = edwards_regs_pkg::MEMORY_WORDS;

  // Clearing hides every word at once. The write port's spare cycles then erase them.
  logic [Width-1:0] words_q[Words];
  logic [63:0] holds_q;
  logic [5:0] unerased_q, address;
  logic writes, sweeps;
  assign writes = write_i && d_i < 6'(Words);
  assign sweeps = !writes && unerased_q != '0;
  assign address = writes ? d_i : unerased_q - 6'd1;
  assign idle_o = unerased_q == '0;

  assign a_o = forward_i && a_i == d_i ? forwarded_i : holds_q[a_i] ? words_q[a_i] : '0;
  assign b_o = forward_i && b_i == d_i ? forwarded_i : holds_q[b_i] ? words_q[b_i] : '0;

  always_ff @(posedge clk_i) begin
    if (writes || (sweeps && !holds_q[address])) words_q[address] <= writes ? data_i : '0;
    if (clear_i) begin
      holds_q <= '0;
      unerased_q <= 6'(Words);
    end else if (writes) holds_q[d_i] <= 1'b1;
    else if (sweeps) unerased_q <= address;
  end
endmodule
