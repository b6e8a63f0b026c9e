// The remainder unit: one bit of the dividend a step, from the top.
module elgamal_remainder (
    input  logic         clk_i,
    input  logic         clear_i,
    input  logic         start_i,
    input  logic [354:0] dividend_i,
    input  logic [176:0] order_i,     // Steady while the unit works.
    output logic         busy_o,
    output logic [176:0] remainder_o
);
  logic [354:0] dividend_q;
  logic [  8:0] steps_q;
  logic [177:0] shifted;
  logic [177:0] reduced;

  assign busy_o  = steps_q != '0;
  assign shifted = {remainder_o, dividend_q[354]};
  assign reduced = shifted - 178'(order_i);

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {dividend_q, steps_q, remainder_o} <= '0;
    end else if (start_i) begin
      dividend_q <= dividend_i;
      steps_q <= 9'd355;
      remainder_o <= '0;
    end else if (busy_o) begin
      dividend_q <= dividend_q << 1;
      steps_q <= steps_q - 9'd1;
      remainder_o <= reduced[177] ? shifted[176:0] : reduced[176:0];
    end
  end
endmodule
