// Binary Euclid with a fixed number of steps, so that its time tells nothing of the operand.
// With a = u * operand and b = v * operand (mod m) throughout, each step shortens a or b by a bit.
// After twice the modulus's length a is 0, b is the greatest common divisor, and v the inverse.
module ecc_inverter #(
    parameter int Width = 521
) (
    input  logic             clk_i,
    input  logic             clear_i,
    input  logic             start_i,
    input  logic [Width-1:0] operand_i,  // Below the modulus.
    input  logic [Width-1:0] modulus_i,  // Odd.
    input  logic [      9:0] bits_i,     // At least the length of the modulus.
    output logic             busy_o,
    output logic             exists_o,
    output logic [Width-1:0] inverse_o
);
  logic [Width-1:0] a_q, b_q, u_q, v_q;
  logic [11:0] left_q;  // Cycles after this one. Each step subtracts, then halves.

  function automatic logic [Width-1:0] difference(input logic [Width-1:0] x,
                                                  input logic [Width-1:0] y,
                                                  input logic [Width-1:0] m);
    logic [Width:0] plain;
    plain = {1'b0, x} - {1'b0, y};
    difference = plain[Width-1:0] + (plain[Width] ? m : '0);
  endfunction

  function automatic logic [Width-1:0] half(input logic [Width-1:0] x, input logic [Width-1:0] m);
    half = Width'(({1'b0, x} + (x[0] ? {1'b0, m} : '0)) >> 1);
  endfunction

  assign exists_o  = b_q == Width'(1);
  assign inverse_o = v_q;

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      a_q <= '0;
      b_q <= '0;
      u_q <= '0;
      v_q <= '0;
    end else if (start_i) begin
      a_q <= operand_i;
      b_q <= modulus_i;
      u_q <= Width'(1);
      v_q <= '0;
    end else if (busy_o && !left_q[0]) begin
      a_q <= a_q >> 1;
      u_q <= half(u_q, modulus_i);
    end else if (busy_o && a_q[0]) begin
      a_q <= (a_q < b_q ? b_q : a_q) - (a_q < b_q ? a_q : b_q);
      b_q <= a_q < b_q ? a_q : b_q;
      u_q <= difference(a_q < b_q ? v_q : u_q, a_q < b_q ? u_q : v_q, modulus_i);
      v_q <= a_q < b_q ? u_q : v_q;
    end
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      busy_o <= 1'b0;
      left_q <= '0;
    end else if (start_i) begin
      busy_o <= 1'b1;
      left_q <= {bits_i, 2'b00} - 12'd1;
    end else if (busy_o) begin
      busy_o <= left_q != '0;
      left_q <= left_q - 12'd1;
    end
  end
endmodule
