// Rogawski's hybrid adder: word sums on carry chains, a prefix network over the words, and an
// increment of each word. With Kogge-Stone it is his Design I, and with Brent-Kung Design II.
module hybrid_adder #(
    parameter int Width = 256,
    parameter int WordBits = 16,
    parameter int BrentKung = 0
) (
    input  logic [Width-1:0] a_i,
    input  logic [Width-1:0] b_i,
    output logic [  Width:0] sum_o
);
  localparam int Words = (Width + WordBits - 1) / WordBits;
  localparam int Padded = Words * WordBits;

  logic [Padded-1:0] sums, result;
  logic [Words-1:0] g, p;
  logic [Words:0] carries;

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
      .generate_i (g),
      .propagate_i(p),
      .carries_o  (carries)
  );

  word_increments #(
      .Words(Words),
      .WordBits(WordBits)
  ) last (
      .sums_i(sums),
      .carries_i(carries[Words-1:0]),
      .result_o(result)
  );

  assign sum_o = (Width + 1)'({carries[Words], result});
endmodule
