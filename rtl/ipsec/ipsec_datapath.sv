// One build of the core: the round circuit, with the chaining value, the text buffers, the
// counters and the key schedule around it. h and m are the symbols of the Groestl specification.
module ipsec_datapath #(
    parameter int Bytes = 64,
    parameter bit TBox  = 0
) (
    input  logic                            clk_i,
    input  logic                            clear_i,
    input  logic                            start_i,
    /* verilator lint_off UNUSEDSIGNAL */  // The stream's fields are the loader's.
    input  ipsec_pkg::job_t                 job_i,
    /* verilator lint_on UNUSEDSIGNAL */
    input  logic [             2*Bytes-1:0] cipher_key_i,
    input  logic [                    95:0] nonce_iv_i,
    input  logic [            16*Bytes-1:0] mac_key_i,
    // Slots
    input  logic                            begin_i,
    input  logic [                     2:0] step_i,
    input  logic [ipsec_pkg::CountBits-1:0] block_i,
    output logic                            end_o,
    // Text
    input  logic                            load_i,
    input  logic [                    63:0] word_i,
    input  logic                            unload_i,
    output logic [                    63:0] word_o,
    // The chaining value, by 64-bit word
    input  logic [     $clog2(Bytes/8)-1:0] state_index_i,
    output logic [                    63:0] state_word_o
);

  localparam int Bits = 8 * Bytes;
  localparam int Lanes = Bytes / 16;
  localparam int CountBits = ipsec_pkg::CountBits;
  // The digest size in bits, as a big-endian integer.
  localparam logic [Bits-1:0] InitialH = {8'h00, 8'(Bytes / 64), {(Bits - 16) {1'b0}}};
  // What follows the inner digest: 0x80, zeros, and the count of two blocks.
  localparam logic [Bits/2-1:0] OuterPadding = {8'h02, {(Bits / 2 - 16) {1'b0}}, 8'h80};

  logic [Bits-1:0] loaded_q, text_q, output_q, m_q, h_q;
  logic [Bits/2-1:0] digest, inner_digest_q;
  logic [31:0] first_count;
  logic [CountBits-1:0] position_q;  // Of `text_q` in the message.
  logic loads_p_q, loads_aes_q, folds_q_q, folds_p_q, ciphers_q;

  logic [1:0] load, finished;
  logic [Bits-1:0] entering, state, keystream;
  logic [127:0] round_key;
  logic key_used, keystream_ready, is_final, hashes, folds_p;

  assign is_final = step_i == ipsec_pkg::StepInnerFinal || step_i == ipsec_pkg::StepOuterFinal;
  // In encryption the hash runs one slot behind, so the first data slot has nothing to hash.
  assign hashes = !(step_i == ipsec_pkg::StepData && job_i.encrypts && block_i == '0);
  assign folds_p = finished == ipsec_pkg::PermutationP && folds_p_q;
  assign end_o = finished == ipsec_pkg::PermutationQ;
  assign word_o = output_q[63:0];
  assign state_word_o = h_q[64*state_index_i+:64];

  // P leaves the pipeline in the next slot's first cycle, so a digest may not be in h yet.
  assign digest = h_q[Bits-1:Bits/2] ^ (folds_p ? state[Bits-1:Bits/2] : '0);
  // RFC 3686, 4: the first block after the prefix has count 1.
  assign first_count = 32'(position_q[CountBits-1:4]) - 32'(job_i.prefix[15:4]) + 1;

  // How many bytes of the block at `position` lie before the message's byte `bound`.
  function automatic logic [7:0] bytes_before(input logic [CountBits-1:0] bound,
                                              input logic [CountBits-1:0] position);
    bytes_before = bound < position ? '0 :
        8'(ipsec_pkg::least(bound - position, CountBits'(Bytes)));
  endfunction

  // The keystream covers the bytes from the prefix's end to the message's.
  logic [7:0] text_from, text_to;
  logic [63:0] mask;
  logic [Bits-1:0] ciphered;

  always_comb begin
    text_from = bytes_before(CountBits'(job_i.prefix), position_q);
    text_to = bytes_before(job_i.length, position_q);
    mask = 'x;
    ciphered = 'x;
    if (keystream_ready) begin
      for (int j = 0; j < Bytes / 8; j++) begin
        mask = {64{5'(j) < text_to[7:3]}};
        if (5'(j) == text_to[7:3]) mask = ipsec_pkg::first_bytes(text_to[2:0]);
        if (8'(8 * j) < text_from) mask = '0;
        ciphered[64*j+:64] =
            text_q[64*j+:64] ^ ((keystream[64*j+:64] ^ round_key[64*(j&1)+:64]) & mask);
      end
    end
  end

  always_comb begin
    load = ipsec_pkg::Empty;
    entering = '0;
    if (begin_i) begin
      load = ipsec_pkg::PermutationQ;
      unique case (step_i)
        ipsec_pkg::StepInnerKey: entering = mac_key_i[Bits-1:0] ^ {Bytes{8'h36}};
        ipsec_pkg::StepOuterKey: entering = mac_key_i[Bits-1:0] ^ {Bytes{8'h5c}};
        ipsec_pkg::StepData: entering = job_i.encrypts ? m_q : loaded_q;
        ipsec_pkg::StepFlush: entering = m_q;
        ipsec_pkg::StepDigest:
        entering = {OuterPadding, job_i.is_keyed ? inner_digest_q : digest};
        default: ;
      endcase
    end else if (loads_p_q) begin
      load = ipsec_pkg::PermutationP;
      entering = h_q ^ m_q;
    end else if (loads_aes_q) begin
      load = ipsec_pkg::Aes;
      for (int lane = 0; lane < Lanes; lane++) begin
        entering[128*lane+:128] = {ipsec_pkg::big_endian(first_count + lane), nonce_iv_i};
      end
    end
  end

  ipsec_round #(
      .Bytes(Bytes),
      .TBox (TBox)
  ) u_round (
      .clk_i,
      .clear_i,
      .load_i           (load),
      .block_i          (entering),
      .round_key_i      (round_key),
      .key_used_o       (key_used),
      .finished_o       (finished),
      .state_o          (state),
      .keystream_ready_o(keystream_ready),
      .keystream_o      (keystream)
  );

  ipsec_key_schedule #(
      .KeyBits(2 * Bytes)
  ) u_key_schedule (
      .clk_i,
      .clear_i,
      .load_i     (loads_p_q),
      .key_i      (cipher_key_i),
      .step_i     (key_used),
      .round_key_o(round_key)
  );

  always_ff @(posedge clk_i) begin
    loads_p_q   <= begin_i && !clear_i;
    loads_aes_q <= loads_p_q && !clear_i;
    if (begin_i) begin
      folds_p_q <= hashes;
      folds_q_q <= hashes && !is_final;
      ciphers_q <= step_i == ipsec_pkg::StepData && job_i.ciphers;
      position_q <= block_i << $clog2(Bytes);
    end
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) h_q <= '0;
    else if (start_i) h_q <= job_i.is_hmac && !job_i.is_keyed ? mac_key_i[Bits-1:0] : InitialH;
    else if (begin_i && step_i == ipsec_pkg::StepOuterKey) h_q <= InitialH;
    else if (begin_i && step_i == ipsec_pkg::StepDigest && !job_i.is_keyed)
      h_q <= mac_key_i[2*Bits-1:Bits];
    else if (folds_p || (end_o && folds_q_q)) h_q <= h_q ^ state;

    if (begin_i && step_i == ipsec_pkg::StepOuterKey) inner_digest_q <= digest;
  end

  always_ff @(posedge clk_i) begin
    if (load_i) loaded_q <= {word_i, loaded_q[Bits-1:64]};
    if (begin_i) text_q <= loaded_q;

    if (clear_i) m_q <= '0;
    else if (begin_i) m_q <= entering;
    else if (keystream_ready && ciphers_q) m_q <= ciphered;

    if (keystream_ready && ciphers_q) output_q <= ciphered;
    else if (unload_i) output_q <= output_q >> 64;
  end

endmodule
