// The first layer of a hybrid adder: each pair of words is added on its own carry chain.
module word_sums #(
    parameter int Words = 16,
    parameter int WordBits = 16
) (
    input  logic [Words*WordBits-1:0] a_i,
    input  logic [Words*WordBits-1:0] b_i,
    input  logic                      carry_i,     // Into the lowest word.
    output logic [Words*WordBits-1:0] sums_o,
    output logic [         Words-1:0] generate_o,
    output logic [         Words-1:0] propagate_o
);
  logic [WordBits:0] sum;
  // Without these copies, Verilator works out the operands afresh for every word.
  logic [Words*WordBits-1:0] a, b;

  always_comb begin
    a = a_i;
    b = b_i;
    for (int unsigned i = 0; i < Words; i++) begin
      sum = {1'b0, a[WordBits*i+:WordBits]} + {1'b0, b[WordBits*i+:WordBits]} +
          (WordBits + 1)'(i == 0 && carry_i);
      sums_o[WordBits*i+:WordBits] = sum[WordBits-1:0];
      generate_o[i] = sum[WordBits];
      propagate_o[i] = &sum[WordBits-1:0];
    end
  end
endmodule
