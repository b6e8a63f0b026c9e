// The SHA-2 compression function, one round a tick. It does no padding.
// Symbols are those of FIPS 180-4, section 6.
//
// Push the block's 32-bit big-endian words in order: 16, or 32 for SHA-384 and SHA-512. start_i
// may come with the last push. busy_o is then high for the rounds and one more tick, which has
// done_o and adds the result into state_o. Hold mode_i from init_i to the end of the message.
module sha2_core #(
    parameter bit Wide = 1'b1  // Without it there are only SHA-224 and SHA-256.
) (
    input  logic         clk_i,
    input  logic         rst_ni,
    input  logic         clear_i,      // Stops, and zeroes everything.
    input  logic         stop_i,       // Stops, and keeps state_o.
    input  logic [  1:0] mode_i,       // 0 to 3: SHA-224, SHA-256, SHA-384, SHA-512.
    input  logic         init_i,       // Loads the mode's initial value.
    input  logic         set_i,        // Writes word_i to 32-bit word set_index_i of the state.
    input  logic [  3:0] set_index_i,
    input  logic         push_i,
    input  logic [ 31:0] word_i,
    input  logic         start_i,
    output logic         busy_o,
    output logic         done_o,
    output logic [511:0] state_o       // H, first byte on top. 32-bit modes use the top half.
);
  logic [63:0] w_q[16];  // W of this round and the next 15; in the low halves in 32-bit modes.
  logic [63:0] v_q[8];  // a to h.
  logic [6:0] t_q;
  logic wide;

  assign wide   = Wide && mode_i[1];
  assign done_o = busy_o && t_q == (wide ? 7'd80 : 7'd64);

  // Three rotations, the last of which may be a shift.
  function automatic logic [63:0] sigma64(input logic [63:0] x, input int r1, input int r2,
                                          input int r3, input logic shifts);
    sigma64 = (x >> r1 | x << 64 - r1) ^ (x >> r2 | x << 64 - r2) ^
        (x >> r3 | (shifts ? 64'd0 : x << 64 - r3));
  endfunction

  function automatic logic [63:0] sigma32(input logic [31:0] x, input int r1, input int r2,
                                          input int r3, input logic shifts);
    sigma32 = {
      32'd0,
      (x >> r1 | x << 32 - r1) ^ (x >> r2 | x << 32 - r2) ^
          (x >> r3 | (shifts ? 32'd0 : x << 32 - r3))
    };
  endfunction

  logic [63:0] k, t1, t2, next_w;
  always_comb begin
    k = t_q < 7'd80 ? sha2_pkg::K[64*(79-32'(t_q))+:64] : 64'd0;
    t1 = v_q[7] + (v_q[4] & v_q[5] ^ ~v_q[4] & v_q[6]) + w_q[0] + (wide ? k : k >> 32) +
        (wide ? sigma64(v_q[4], 14, 18, 41, 1'b0) : sigma32(v_q[4][31:0], 6, 11, 25, 1'b0));
    t2 = (v_q[0] & v_q[1] ^ v_q[0] & v_q[2] ^ v_q[1] & v_q[2]) +
        (wide ? sigma64(v_q[0], 28, 34, 39, 1'b0) : sigma32(v_q[0][31:0], 2, 13, 22, 1'b0));
    next_w = w_q[0] + w_q[9] +
        (wide ? sigma64(w_q[1], 1, 8, 7, 1'b1) : sigma32(w_q[1][31:0], 7, 18, 3, 1'b1)) +
        (wide ? sigma64(w_q[14], 19, 61, 6, 1'b1) : sigma32(w_q[14][31:0], 17, 19, 10, 1'b1));
  end

  always_ff @(posedge clk_i) begin : control
    if (!rst_ni || clear_i || stop_i || done_o) begin
      busy_o <= 1'b0;
      t_q <= '0;
    end else if (busy_o) t_q <= t_q + 7'd1;
    else busy_o <= start_i;
  end

  always_ff @(posedge clk_i) begin : schedule
    if (clear_i) begin
      for (int i = 0; i < 16; i++) w_q[i] <= '0;
    end else if (push_i && wide) begin
      for (int i = 0; i < 15; i++) w_q[i] <= {w_q[i][31:0], w_q[i+1][63:32]};
      w_q[15] <= {w_q[15][31:0], word_i};
    end else if (push_i || busy_o) begin
      for (int i = 0; i < 15; i++) w_q[i] <= w_q[i+1];
      w_q[15] <= push_i ? {32'd0, word_i} : next_w;
    end
  end

  always_ff @(posedge clk_i) begin : rounds
    if (clear_i) begin
      for (int i = 0; i < 8; i++) v_q[i] <= '0;
    end else if (busy_o) begin
      for (int i = 1; i < 8; i++) v_q[i] <= v_q[i-1];
      v_q[0] <= t1 + t2;
      v_q[4] <= v_q[3] + t1;
    end else if (start_i) begin
      for (int i = 0; i < 8; i++) begin
        v_q[i] <= wide ? state_o[511-64*i-:64] : {32'd0, state_o[511-32*i-:32]};
      end
    end
  end

  always_ff @(posedge clk_i) begin : chaining
    if (!rst_ni || clear_i) state_o <= '0;
    else if (init_i && wide) state_o <= mode_i[0] ? sha2_pkg::START_512 : sha2_pkg::START_384;
    else if (init_i) begin
      for (int i = 0; i < 8; i++) begin
        state_o[511-32*i-:32] <=
            mode_i[0] ? sha2_pkg::START_512[511-64*i-:32] : sha2_pkg::START_384[479-64*i-:32];
      end
      state_o[255:0] <= '0;
    end else if (set_i) state_o[32*(15-32'(set_index_i))+:32] <= word_i;
    else if (done_o && !stop_i) begin
      for (int i = 0; i < 8; i++) begin
        if (wide) state_o[511-64*i-:64] <= state_o[511-64*i-:64] + v_q[i];
        else state_o[511-32*i-:32] <= state_o[511-32*i-:32] + v_q[i][31:0];
      end
    end
  end
endmodule
