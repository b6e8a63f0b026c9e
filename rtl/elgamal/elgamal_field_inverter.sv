// The almost-inverse algorithm in GF(2^89), with the symbols of Schroeppel and others. The search
// skips up to four zeros a step and ends with b = u^k / a; the division removes up to eight
// factors u a step. The operand must not be zero.
module elgamal_field_inverter (
    input  logic        clk_i,
    input  logic        clear_i,
    input  logic        start_i,
    input  logic [88:0] a_i,
    output logic        busy_o,
    output logic [88:0] inverse_o
);
  logic [89:0] f_q, g_q, b_q, c_q;
  logic [7:0] k_q;
  logic searching_q;
  logic [2:0] zeros;
  logic [3:0] factors;

  // The polynomial's middle term lies above the bits that are dropped, so they decide alone.
  function automatic logic [89:0] divided(input logic [89:0] b, input logic [3:0] count);
    logic [96:0] low;
    low = {89'd0, b[7:0] & ~(8'hff << count)};
    divided = 90'((97'(b) ^ (low << 38) ^ (low << 89)) >> count);
  endfunction

  assign zeros = f_q[1] ? 3'd1 : f_q[2] ? 3'd2 : f_q[3] ? 3'd3 : 3'd4;
  assign factors = k_q > 8'd8 ? 4'd8 : k_q[3:0];
  assign busy_o = searching_q || k_q != '0;
  assign inverse_o = b_q[88:0];

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {f_q, g_q, b_q, c_q, k_q, searching_q} <= '0;
    end else if (start_i) begin
      f_q <= 90'(a_i);
      g_q <= elgamal_field_pkg::Polynomial;
      b_q <= 90'd1;
      c_q <= '0;
      k_q <= '0;
      searching_q <= 1'b1;
    end else if (searching_q) begin
      if (!f_q[0]) begin
        f_q <= f_q >> zeros;
        c_q <= c_q << zeros;
        k_q <= k_q + 8'(zeros);
      end else if (f_q == 90'd1) begin
        searching_q <= 1'b0;
      end else begin
        f_q <= f_q ^ g_q;
        b_q <= b_q ^ c_q;
        // deg f < deg g exactly when the top bit of g is above all of f.
        if (f_q < (g_q & ~f_q)) begin
          g_q <= f_q;
          c_q <= b_q;
        end
      end
    end else if (busy_o) begin
      b_q <= divided(b_q, factors);
      k_q <= k_q - 8'(factors);
    end
  end
endmodule
