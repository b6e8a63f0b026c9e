// One SHA-1 compression (FIPS 180-4, 6.1.2), a round a step, and a last step for the addition.
module elgamal_sha1 (
    input  logic         clk_i,
    input  logic         clear_i,
    input  logic         start_i,
    input  logic         is_first_i,  // Start from the standard's initial value, not from chain_i.
    input  logic [159:0] chain_i,     // Steady while the unit works.
    input  logic [511:0] block_i,
    output logic         busy_o,
    output logic [159:0] digest_o
);
  localparam logic [159:0] Initial = 160'h67452301_efcdab89_98badcfe_10325476_c3d2e1f0;

  logic [511:0] w_q;
  logic [6:0] round_q;
  logic is_first_q;
  logic [159:0] chain;
  logic [31:0] a, b, c, d, e, f, k, w;

  assign {a, b, c, d, e} = digest_o;
  assign chain = is_first_q ? Initial : chain_i;
  assign w = w_q[511:480] ^ w_q[447:416] ^ w_q[255:224] ^ w_q[95:64];

  always_comb begin
    if (round_q < 7'd20) {f, k} = {(b & c) | (~b & d), 32'h5a827999};
    else if (round_q < 7'd40) {f, k} = {b ^ c ^ d, 32'h6ed9eba1};
    else if (round_q < 7'd60) {f, k} = {(b & c) | (b & d) | (c & d), 32'h8f1bbcdc};
    else {f, k} = {b ^ c ^ d, 32'hca62c1d6};
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {w_q, round_q, is_first_q, busy_o, digest_o} <= '0;
    end else if (start_i) begin
      w_q <= block_i;
      round_q <= '0;
      is_first_q <= is_first_i;
      busy_o <= 1'b1;
      digest_o <= is_first_i ? Initial : chain_i;
    end else if (busy_o && round_q == 7'd80) begin
      for (int i = 0; i < 5; i++) digest_o[32*i+:32] <= digest_o[32*i+:32] + chain[32*i+:32];
      busy_o <= 1'b0;
    end else if (busy_o) begin
      digest_o <= {{a[26:0], a[31:27]} + f + e + k + w_q[511:480], a, b[1:0], b[31:2], c, d};
      w_q <= {w_q[479:0], w[30:0], w[31]};
      round_q <= round_q + 7'd1;
    end
  end
endmodule
