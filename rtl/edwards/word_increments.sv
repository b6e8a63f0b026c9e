// The last layer of a hybrid adder: each word's sum takes its projected carry.
module word_increments #(
    parameter int Words = 16,
    parameter int WordBits = 16
) (
    input  logic [Words*WordBits-1:0] sums_i,
    input  logic [         Words-1:0] carries_i,
    output logic [Words*WordBits-1:0] result_o
);
  always_comb begin
    for (int unsigned i = 0; i < Words; i++) begin
      result_o[WordBits*i+:WordBits] = sums_i[WordBits*i+:WordBits] + WordBits'(carries_i[i]);
    end
  end
endmodule
