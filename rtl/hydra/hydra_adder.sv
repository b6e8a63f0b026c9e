// Adds or subtracts modulo 2N in two cycles: the limb sums of both candidates, then their carries.
module hydra_adder (
    input logic clk_i,
    input logic wipe_i,
    input logic sum_i,    // The first cycle.
    input logic carry_i,  // The second; result_o holds from its end on.

    input  logic                           subtract_i,
    input  logic [hydra_pkg::WordBits-1:0] a_i,
    input  logic [hydra_pkg::WordBits-1:0] b_i,
    input  logic [hydra_pkg::WordBits-1:0] twice_n_i,
    output logic [hydra_pkg::WordBits-1:0] result_o
);
  localparam int Limbs = hydra_pkg::Limbs;

  logic subtract_q;
  logic [17*Limbs-1:0] plain_q;  // a + b, or a + ~b.
  logic [18*Limbs-1:0] corrected_q;  // That, plus ~2N or 2N.

  always_ff @(posedge clk_i) begin : limb_sums
    logic [16:0] plain;
    if (wipe_i) begin
      {subtract_q, plain_q, corrected_q} <= '0;
    end else if (sum_i) begin
      subtract_q <= subtract_i;
      for (int j = 0; j < Limbs; j++) begin
        plain = {1'b0, a_i[16*j+:16]} + {1'b0, b_i[16*j+:16] ^ {16{subtract_i}}};
        plain_q[17*j+:17] <= plain;
        corrected_q[18*j+:18] <= {1'b0, plain} + {2'b0, twice_n_i[16*j+:16] ^ {16{!subtract_i}}};
      end
    end
  end

  always_ff @(posedge clk_i) begin : carries
    logic plain_carry;
    logic [1:0] corrected_carry;
    logic [hydra_pkg::WordBits-1:0] plain, corrected;
    if (wipe_i) begin
      result_o <= '0;
    end else if (carry_i) begin
      plain_carry = subtract_q;
      corrected_carry = 2'd1;
      for (int j = 0; j < Limbs; j++) begin
        {plain_carry, plain[16*j+:16]} = plain_q[17*j+:17] + 17'(plain_carry);
        {corrected_carry, corrected[16*j+:16]} = corrected_q[18*j+:18] + 18'(corrected_carry);
      end
      result_o <= (subtract_q ? !plain_carry : corrected_carry != 2'd0) ? corrected : plain;
    end
  end
endmodule
