// a * b + c by shifting and adding, one bit of b a step, from the bottom.
module elgamal_integer_multiplier (
    input  logic         clk_i,
    input  logic         clear_i,
    input  logic         start_i,
    input  logic [176:0] a_i,      // Steady while the unit works.
    input  logic [176:0] b_i,
    input  logic [176:0] c_i,
    output logic         busy_o,
    output logic [353:0] result_o  // The low half holds what is left of b.
);
  logic [7:0] steps_q;

  assign busy_o = steps_q != '0;

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {steps_q, result_o} <= '0;
    end else if (start_i) begin
      steps_q  <= 8'd177;
      result_o <= {c_i, b_i};
    end else if (busy_o) begin
      steps_q  <= steps_q - 8'd1;
      result_o <= {178'(result_o[353:177]) + (result_o[0] ? 178'(a_i) : '0), result_o[176:1]};
    end
  end
endmodule
