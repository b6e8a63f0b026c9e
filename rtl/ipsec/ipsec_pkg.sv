// Field arithmetic and constants of the shared Groestl and AES round. Byte k of any wide value is
// at bits 8k+7:8k, so a 64-bit word is one Groestl column, or two AES columns.
package ipsec_pkg;

  // What a pipeline stage holds.
  localparam logic [1:0] Empty = 2'd0;
  localparam logic [1:0] PermutationQ = 2'd1;
  localparam logic [1:0] PermutationP = 2'd2;
  localparam logic [1:0] Aes = 2'd3;

  // What a slot does, in the order of a job.
  localparam logic [2:0] StepInnerKey = 3'd0;
  localparam logic [2:0] StepData = 3'd1;
  localparam logic [2:0] StepFlush = 3'd2;  // Hashes the last block of ciphertext.
  localparam logic [2:0] StepInnerFinal = 3'd3;
  localparam logic [2:0] StepOuterKey = 3'd4;
  localparam logic [2:0] StepDigest = 3'd5;
  localparam logic [2:0] StepOuterFinal = 3'd6;
  localparam logic [2:0] StepEnd = 3'd7;

  // Lengths and positions in a message, in bytes or words, with room for the padding.
  localparam int CountBits = 25;

  // Both FIFOs hold 2^FifoBits words of 64 bits. Yosys lets no package read another.
  localparam int FifoBits = 6;

  // A ring descriptor, its last word first. Register writes fill one in too.
  typedef struct packed {
    logic [31:0] result_address;
    logic [31:0] suffix;
    logic [63:0] iv;
    logic [31:0] context_address;
    logic [31:0] data_address;
    logic [31:0] length;
    logic [15:0] prefix;
    logic [15:0] command;
  } descriptor_t;

  // A job, decoded. It stays unchanged from the core's start to its end.
  typedef struct packed {
    logic wide;
    logic ciphers;
    logic encrypts;
    logic pads;  // False when the result is a key state, which is not finalised either.
    logic is_hmac;
    logic is_keyed;
    logic has_suffix;
    logic [7:0] mac_bytes;  // The size of the digest or key state.
    logic [7:0] result_bytes;
    logic [2:0] skip;  // Bytes of the stream's first word that precede the message.
    logic [15:0] prefix;
    logic [CountBits-1:0] length;
    logic [CountBits-1:0] words;  // 64-bit words in the stream.
    logic [CountBits-1:0] blocks;
  } job_t;

  // FIPS 197, figure 7, in reading order.
  localparam logic [2047:0] SboxTable = {
      128'h637c777b_f26b6fc5_3001672b_fed7ab76,
      128'hca82c97d_fa5947f0_add4a2af_9ca472c0,
      128'hb7fd9326_363ff7cc_34a5e5f1_71d83115,
      128'h04c723c3_1896059a_071280e2_eb27b275,
      128'h09832c1a_1b6e5aa0_523bd6b3_29e32f84,
      128'h53d100ed_20fcb15b_6acbbe39_4a4c58cf,
      128'hd0efaafb_434d3385_45f9027f_503c9fa8,
      128'h51a3408f_929d38f5_bcb6da21_10fff3d2,
      128'hcd0c13ec_5f974417_c4a77e3d_645d1973,
      128'h60814fdc_222a9088_46eeb814_de5e0bdb,
      128'he0323a0a_4906245c_c2d3ac62_9195e479,
      128'he7c8376d_8dd54ea9_6c56f4ea_657aae08,
      128'hba78252e_1ca6b4c6_e8dd741f_4bbd8b8a,
      128'h703eb566_4803f60e_613557b9_86c11d9e,
      128'he1f89811_69d98e94_9b1e87e9_ce5528df,
      128'h8ca1890d_bfe64268_41992d0f_b054bb16
  };

  function automatic logic [7:0] sbox(input logic [7:0] x);
    sbox = SboxTable[{~x, 3'b000}+:8];
  endfunction

  // Doubles eight field elements at once.
  function automatic logic [63:0] times2(input logic [63:0] bytes);
    logic [63:0] carry;
    carry  = (bytes >> 7) & {8{8'h01}};
    times2 = ((bytes << 1) & {8{8'hfe}}) ^ carry ^ (carry << 1) ^ (carry << 3) ^ (carry << 4);
  endfunction

  // MixBytes: row i is the sum of m[k] times row i + k, with m = 2 2 3 4 5 3 5 7.
  function automatic logic [63:0] mix_bytes(input logic [63:0] s2, input logic [63:0] s3,
                                            input logic [63:0] s4, input logic [63:0] s5,
                                            input logic [63:0] s7);
    mix_bytes = s2 ^ {s2[7:0], s2[63:8]} ^ {s3[15:0], s3[63:16]} ^ {s4[23:0], s4[63:24]} ^
        {s5[31:0], s5[63:32]} ^ {s3[39:0], s3[63:40]} ^ {s5[47:0], s5[63:48]} ^
        {s7[55:0], s7[63:56]};
  endfunction

  // MixColumns, FIPS 197 5.1.3: the factors are 2 3 1 1.
  function automatic logic [31:0] mix_column(input logic [31:0] s1, input logic [31:0] s2,
                                             input logic [31:0] s3);
    mix_column = s2 ^ {s3[7:0], s3[31:8]} ^ {s1[15:0], s1[31:16]} ^ {s1[23:0], s1[31:24]};
  endfunction

  function automatic logic [31:0] big_endian(input logic [31:0] value);
    big_endian = {value[7:0], value[15:8], value[23:16], value[31:24]};
  endfunction

  // Ones in the first `count` bytes of a word.
  function automatic logic [63:0] first_bytes(input logic [2:0] count);
    first_bytes = ~({64{1'b1}} << {count, 3'b000});
  endfunction

  function automatic logic [CountBits-1:0] least(input logic [CountBits-1:0] a,
                                                 input logic [CountBits-1:0] b);
    least = a < b ? a : b;
  endfunction

endpackage
