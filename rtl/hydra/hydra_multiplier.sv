// The Montgomery product a b / 2^272 mod N on 34 multipliers of 16 x 16 bits: 17 cycles of
// multiply-accumulate, then 3 in which 6 adders resolve the carries. t, m and r are the
// publication's symbols.
module hydra_multiplier (
    input logic       clk_i,
    input logic       clear_i,   // In the cycle before the first step.
    input logic       wipe_i,
    input logic       enable_i,
    input logic [4:0] step_i,    // From 0 to 19; result_o holds from the end of the last on.

    input  logic [hydra_pkg::WordBits-1:0] a_i,
    input  logic [hydra_pkg::WordBits-1:0] b_i,
    input  logic [hydra_pkg::WordBits-1:0] n_i,
    input  logic [                   15:0] n_prime_i,
    output logic [hydra_pkg::WordBits-1:0] result_o
);
  localparam int Limbs = hydra_pkg::Limbs;
  localparam int Bits = 38;  // Holds 34 products.
  localparam int Adders = 6;

  logic [Bits*Limbs-1:0] r_q;

  always_ff @(posedge clk_i) begin : steps
    logic [15:0] a, m;
    logic [Bits-1:0] t;
    logic [Bits*Limbs-1:0] above;  // r_(j+1) in place j.
    logic [16*Adders-1:0] resolved;
    if (enable_i) begin
      above = r_q >> Bits;
      if (step_i < 5'(Limbs)) begin
        a = a_i[16*step_i+:16];
        m = '0;
        for (int j = 0; j < Limbs; j++) begin
          t = above[Bits*j+:Bits] + Bits'(a) * Bits'(b_i[16*j+:16]);
          if (j == 0) begin
            t = t + (r_q[Bits-1:0] >> 16);
            m = t[15:0] * n_prime_i;
          end
          r_q[Bits*j+:Bits] <= t + Bits'(m) * Bits'(n_i[16*j+:16]);
        end
      end else begin
        t = r_q[Bits-1:0];
        for (int j = 0; j < Adders; j++) begin
          t = above[Bits*j+:Bits] + (t >> 16);
          resolved[16*j+:16] = t[15:0];
        end
        r_q <= r_q >> (Bits * Adders);
        r_q[Bits-1:0] <= t;
        if (step_i == 5'(Limbs)) result_o[95:0] <= resolved;
        else if (step_i == 5'(Limbs + 1)) result_o[191:96] <= resolved;
        else result_o[271:192] <= resolved[79:0];
      end
    end
    if (clear_i || wipe_i) r_q <= '0;
    if (wipe_i) result_o <= '0;
  end
endmodule
