// For a SAT prover: equal_o is high if the adder gives what + does. WordBits = 1 is the classical
// adder. Spoilt = 1 plants a fault for one value of a_i, to show that the proof can fail.
module adder_proof #(
    parameter int Width = 256,
    parameter int WordBits = 16,
    parameter int BrentKung = 0,
    parameter int Spoilt = 0
) (
    input  logic [Width-1:0] a_i,
    input  logic [Width-1:0] b_i,
    output logic             equal_o
);
  logic [Width:0] sum;

  if (WordBits == 1) begin : g_classical
    prefix_adder #(
        .Width(Width),
        .BrentKung(BrentKung)
    ) adder (
        .a_i,
        .b_i,
        .sum_o(sum)
    );
  end else begin : g_hybrid
    hybrid_adder #(
        .Width(Width),
        .WordBits(WordBits),
        .BrentKung(BrentKung)
    ) adder (
        .a_i,
        .b_i,
        .sum_o(sum)
    );
  end

  assign equal_o = (sum ^ (Width + 1)'(Spoilt != 0 && &a_i)) == {1'b0, a_i} + {1'b0, b_i};
endmodule
