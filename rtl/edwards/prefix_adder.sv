// The classical Kogge-Stone or Brent-Kung adder, with a prefix network over single bits.
module prefix_adder #(
    parameter int Width = 256,
    parameter int BrentKung = 0
) (
    input  logic [Width-1:0] a_i,
    input  logic [Width-1:0] b_i,
    output logic [  Width:0] sum_o
);
  logic [Width:0] carries;

  prefix_network #(
      .Width(Width),
      .BrentKung(BrentKung)
  ) network (
      .generate_i (a_i & b_i),
      .propagate_i(a_i ^ b_i),
      .carries_o  (carries)
  );

  assign sum_o = {1'b0, a_i ^ b_i} ^ carries;
endmodule
