// The instruction cache: a ring of lines that is filled ahead of the branch-free program.
module hydra_cache (
    input logic        clk_i,
    input logic        flush_i,
    input logic [23:0] count_i,  // The program's instructions.

    output logic        wants_o,    // A line is free, and the program goes on.
    output logic [23:0] next_o,     // The first instruction that has not been asked for.
    output logic [ 7:0] length_o,   // How many to fetch from there.
    input  logic        grant_i,
    input  logic        beat_i,
    input  logic [31:0] word_i,
    input  logic        fetched_i,  // The line's words can be taken from the next cycle on.

    output logic        has_word_o,
    output logic [31:0] word_o,
    output logic        is_at_end_o,
    input  logic        take_i
);
  localparam int LineWords = hydra_regs_pkg::LINE_WORDS;
  localparam int Words = hydra_regs_pkg::CACHE_LINES * LineWords;
  localparam int Bits = $clog2(Words);

  logic [31:0] words_q[Words];
  logic [Bits-1:0] fill_q;
  logic [23:0] ready_q, taken_q, left;

  assign left = count_i - next_o;
  assign length_o = left < 24'(LineWords) ? left[7:0] : 8'(LineWords);
  assign wants_o = left != '0 && next_o - taken_q <= 24'(Words - LineWords);
  assign has_word_o = taken_q != ready_q;
  assign word_o = words_q[taken_q[Bits-1:0]];
  assign is_at_end_o = taken_q == count_i;

  always_ff @(posedge clk_i) begin
    if (beat_i) words_q[fill_q] <= word_i;
    if (flush_i) begin
      {next_o, fill_q, ready_q, taken_q} <= '0;
    end else begin
      if (grant_i) next_o <= next_o + 24'(length_o);
      if (beat_i) fill_q <= fill_q + 1'b1;
      if (fetched_i) ready_q <= next_o;
      if (take_i) taken_q <= taken_q + 24'd1;
    end
  end
endmodule
