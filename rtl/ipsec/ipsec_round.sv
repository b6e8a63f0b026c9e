// One round circuit in three pipeline stages. Q, P and AES circulate in it, one cycle apart, each
// with a tag that names it and counts its rounds.
//
// ShiftBytes and ShiftRows are wiring and commute with SubBytes, so they sit before stage 1's
// multiplexer and need none of their own.
module ipsec_round #(
    parameter int Bytes = 64,
    parameter bit TBox  = 0
) (
    input  logic               clk_i,
    input  logic               clear_i,
    input  logic [        1:0] load_i,         // What enters with `block_i`, if anything.
    input  logic [8*Bytes-1:0] block_i,
    input  logic [      127:0] round_key_i,
    output logic               key_used_o,
    output logic [        1:0] finished_o,     // What `state_o` holds after its last round.
    output logic [8*Bytes-1:0] state_o,
    output logic               keystream_ready_o,
    output logic [8*Bytes-1:0] keystream_o     // Still without the last round key.
);

  localparam int Columns = Bytes / 8;
  localparam logic [3:0] LastRound = Bytes == 64 ? 4'd9 : 4'd13;
  localparam logic [3:0] Far = Bytes == 64 ? 4'd7 : 4'd11;
  // Each row's left rotation, row 0 last.
  localparam logic [31:0] RotationsP = {Far, 28'h6543210};
  localparam logic [31:0] RotationsQ = {16'h6420, Far, 12'h531};

  logic [1:0] kind, kind1_q, kind2_q, kind3_q;
  logic [3:0] round, round1_q, round2_q, round3_q;
  logic [8*Bytes-1:0] state, added, shifted, hash2, cipher2, state3_q;

  assign finished_o = round3_q == LastRound ? kind3_q : ipsec_pkg::Empty;
  assign state_o = state3_q;
  // The last round of AES skips MixColumns, so its result is taken from stage 1.
  assign keystream_ready_o = kind1_q == ipsec_pkg::Aes && round1_q == LastRound;
  assign key_used_o = kind == ipsec_pkg::Aes;

  always_comb begin
    if (load_i != ipsec_pkg::Empty) begin
      kind  = load_i;
      round = '0;
      state = block_i;
    end else begin
      kind  = round3_q == LastRound ? ipsec_pkg::Empty : kind3_q;
      round = round3_q + 4'd1;
      state = state3_q;
    end
  end

  // Stage 1: the round constant or key, the shift and SubBytes.
  always_comb begin
    added   = state;
    shifted = '0;
    unique case (kind)
      ipsec_pkg::PermutationQ: begin
        for (int j = 0; j < Columns; j++) begin
          added[64*j+:64] = ~state[64*j+:64] ^ {4'(j), round, 56'd0};
        end
        for (int j = 0; j < Columns; j++) begin
          for (int i = 0; i < 8; i++) begin
            shifted[64*j+8*i+:8] = added[64*((j+32'(RotationsQ[4*i+:4]))&(Columns-1))+8*i+:8];
          end
        end
      end
      ipsec_pkg::PermutationP: begin
        for (int j = 0; j < Columns; j++) begin
          added[64*j+:64] = state[64*j+:64] ^ {56'd0, 4'(j), round};
        end
        for (int j = 0; j < Columns; j++) begin
          for (int i = 0; i < 8; i++) begin
            shifted[64*j+8*i+:8] = added[64*((j+32'(RotationsP[4*i+:4]))&(Columns-1))+8*i+:8];
          end
        end
      end
      ipsec_pkg::Aes: begin
        added = state ^ {(Bytes / 16) {round_key_i}};
        for (int lane = 0; lane < Bytes / 16; lane++) begin
          for (int k = 0; k < 16; k++) shifted[128*lane+8*k+:8] = added[128*lane+8*((5*k)&15)+:8];
        end
      end
      default: ;
    endcase
  end

  // Stage 2: MixBytes and MixColumns.
  for (genvar j = 0; j < Columns; j++) begin : gen_columns
    ipsec_column #(
        .TBox(TBox)
    ) u_column (
        .clk_i,
        .substitute_i (kind != ipsec_pkg::Empty),
        .state_i      (shifted[64*j+:64]),
        .substituted_o(keystream_o[64*j+:64]),
        .mix_i        (kind1_q != ipsec_pkg::Empty),
        .hash_o       (hash2[64*j+:64]),
        .cipher_o     (cipher2[64*j+:64])
    );
  end

  // Stage 3: the hash's result or the cipher's.
  always_ff @(posedge clk_i) begin
    if (kind2_q != ipsec_pkg::Empty) state3_q <= kind2_q == ipsec_pkg::Aes ? cipher2 : hash2;
  end

  always_ff @(posedge clk_i) begin
    {kind1_q, round1_q} <= {kind, round};
    {kind2_q, round2_q} <= {kind1_q, round1_q};
    {kind3_q, round3_q} <= {kind2_q, round2_q};
    if (clear_i) {kind1_q, kind2_q, kind3_q} <= '0;
  end

endmodule
