// AES-128 or AES-256 key expansion (FIPS 197, 5.2), one round key a step.
module ipsec_key_schedule #(
    parameter int KeyBits = 128
) (
    input  logic               clk_i,
    input  logic               clear_i,
    input  logic               load_i,
    input  logic [KeyBits-1:0] key_i,
    input  logic               step_i,
    output logic [      127:0] round_key_o
);

  logic [KeyBits-1:0] window_q;  // The last Nk words, the oldest lowest.
  logic [7:0] rcon_q;
  logic rotates_q;  // AES-256 rotates and adds Rcon only in every second step.
  logic [31:0] substituted, w0, w1, w2, w3;

  for (genvar k = 0; k < 4; k++) begin : gen_sboxes
    assign substituted[8*k+:8] = ipsec_pkg::sbox(window_q[KeyBits-32+8*k+:8]);
  end

  assign w0 = window_q[31:0] ^
      (rotates_q ? {substituted[7:0], substituted[31:8]} ^ 32'(rcon_q) : substituted);
  assign w1 = window_q[63:32] ^ w0;
  assign w2 = window_q[95:64] ^ w1;
  assign w3 = window_q[127:96] ^ w2;
  assign round_key_o = window_q[127:0];

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      window_q <= '0;
    end else if (load_i) begin
      window_q <= key_i;
      rcon_q <= 8'h01;
      rotates_q <= 1'b1;
    end else if (step_i) begin
      window_q <= KeyBits'({w3, w2, w1, w0, window_q} >> 128);
      if (rotates_q) rcon_q <= 8'(ipsec_pkg::times2(64'(rcon_q)));
      rotates_q <= KeyBits == 128 || !rotates_q;
    end
  end

endmodule
