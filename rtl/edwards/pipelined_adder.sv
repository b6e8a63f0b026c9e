// A hybrid adder modulo 2^Width in two stages: the word sums, then the carries and increments.
module pipelined_adder #(
    parameter int Width = 256,
    parameter int WordBits = 32,
    parameter int BrentKung = 1
) (
    input  logic             clk_i,
    input  logic             clear_i,
    input  logic [      1:0] enable_i,  // One bit for each stage.
    input  logic [Width-1:0] a_i,
    input  logic [Width-1:0] b_i,
    output logic [Width-1:0] sum_o
);
  localparam int Words = (Width + WordBits - 1) / WordBits;
  localparam int Padded = Words * WordBits;

  logic [Padded-1:0] sums, sums_q;
  logic [Words-1:0] g, p, g_q, p_q;
  /* verilator lint_off UNUSEDSIGNAL */
  logic [Padded-1:0] result;
  logic [Words:0] carries;
  /* verilator lint_on UNUSEDSIGNAL */

  word_sums #(
      .Words(Words),
      .WordBits(WordBits)
  ) first (
      .a_i(Padded'(a_i)),
      .b_i(Padded'(b_i)),
      .carry_i(1'b0),
      .sums_o(sums),
      .generate_o(g),
      .propagate_o(p)
  );

  prefix_network #(
      .Width(Words),
      .BrentKung(BrentKung)
  ) network (
      .generate_i (g_q),
      .propagate_i(p_q),
      .carries_o  (carries)
  );

  word_increments #(
      .Words(Words),
      .WordBits(WordBits)
  ) last (
      .sums_i(sums_q),
      .carries_i(carries[Words-1:0]),
      .result_o(result)
  );

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      sums_q <= '0;
      g_q <= '0;
      p_q <= '0;
      sum_o <= '0;
    end else begin
      if (enable_i[1]) sum_o <= result[Width-1:0];
      if (enable_i[0]) begin
        sums_q <= sums;
        g_q <= g;
        p_q <= p;
      end
    end
  end
endmodule
