// Multiplies in GF(2^89), four bits of b a step, from the top.
module elgamal_field_multiplier (
    input  logic        clk_i,
    input  logic        clear_i,
    input  logic        start_i,
    input  logic [88:0] a_i,
    input  logic [88:0] b_i,
    output logic        busy_o,
    output logic [88:0] product_o
);
  logic [88:0] a_q;
  logic [91:0] b_q;
  logic [ 4:0] steps_q;

  function automatic logic [88:0] step(input logic [88:0] sum, input logic [88:0] a,
                                       input logic [3:0] digit);
    logic [92:0] wide;
    wide = {sum, 4'b0000};
    for (int i = 0; i < 4; i++) wide = wide ^ (digit[i] ? 93'(a) << i : '0);
    step = wide[88:0] ^ 89'(wide[92:89]) ^ (89'(wide[92:89]) << 38);
  endfunction

  assign busy_o = steps_q != '0;

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {a_q, b_q, steps_q, product_o} <= '0;
    end else if (start_i) begin
      a_q <= a_i;
      b_q <= 92'(b_i);
      steps_q <= 5'd23;
      product_o <= '0;
    end else if (busy_o) begin
      b_q <= b_q << 4;
      steps_q <= steps_q - 5'd1;
      product_o <= step(product_o, a_q, b_q[91:88]);
    end
  end
endmodule
