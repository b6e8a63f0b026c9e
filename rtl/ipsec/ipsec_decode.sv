// Checks a job, and works out its sizes.
module ipsec_decode #(
    parameter bit Has256 = 1,
    parameter bit Has512 = 1
) (
    input  logic [31:0]     command_i,
    input  logic [31:0]     length_i,
    input  logic [15:0]     prefix_i,
    input  logic [ 2:0]     skip_i,
    output ipsec_pkg::job_t job_o,
    output logic [ 7:0]     fault_o
);

  localparam int CountBits = ipsec_pkg::CountBits;
  localparam logic [31:0] Fields = ipsec_regs_pkg::COMMAND_CIPHER_MASK |
      ipsec_regs_pkg::COMMAND_MAC_MASK | ipsec_regs_pkg::COMMAND_WIDE_MASK |
      ipsec_regs_pkg::COMMAND_SUFFIX_MASK | ipsec_regs_pkg::COMMAND_RESULT_WORDS_MASK;

  logic [31:0] cipher, mac;
  logic [7:0] block_bytes;
  logic [CountBits-1:0] covered_bytes;
  logic is_key_state, is_known, is_coherent, is_in_range;

  assign cipher = command_i & ipsec_regs_pkg::COMMAND_CIPHER_MASK;
  assign mac = (command_i & ipsec_regs_pkg::COMMAND_MAC_MASK) >> ipsec_regs_pkg::COMMAND_MAC_SHIFT;
  assign is_key_state = mac == ipsec_regs_pkg::MAC_KEY_STATE;

  always_comb begin
    job_o.wide = (command_i & ipsec_regs_pkg::COMMAND_WIDE_MASK) != '0;
    job_o.ciphers = cipher != ipsec_regs_pkg::CIPHER_NONE;
    job_o.encrypts = cipher == ipsec_regs_pkg::CIPHER_ENCRYPT;
    job_o.is_keyed = mac == ipsec_regs_pkg::MAC_HMAC_KEYED;
    job_o.is_hmac = job_o.is_keyed || mac == ipsec_regs_pkg::MAC_HMAC_STORED;
    job_o.pads = job_o.is_hmac || mac == ipsec_regs_pkg::MAC_HASH;
    job_o.has_suffix = (command_i & ipsec_regs_pkg::COMMAND_SUFFIX_MASK) != '0;
    job_o.result_bytes = {command_i[ipsec_regs_pkg::COMMAND_RESULT_WORDS_SHIFT+:6], 2'b00};
    job_o.skip = skip_i;
    job_o.prefix = prefix_i;
    job_o.length = length_i[CountBits-1:0];
    job_o.words = length_i == '0 ? '0 : (job_o.length + CountBits'(skip_i) + 7) >> 3;

    block_bytes = job_o.wide ? 8'd128 : 8'd64;
    job_o.mac_bytes = is_key_state ? block_bytes : job_o.pads ? block_bytes >> 1 : '0;
    // Padding adds 0x80 and an 8-byte count.
    if (job_o.pads) covered_bytes = job_o.length + (job_o.has_suffix ? 13 : 9);
    else covered_bytes = is_key_state ? job_o.length : job_o.words << 3;
    job_o.blocks = job_o.wide ? (covered_bytes + 127) >> 7 : (covered_bytes + 63) >> 6;
  end

  assign is_known = (command_i & ~Fields) == '0 && cipher <= ipsec_regs_pkg::CIPHER_DECRYPT &&
      mac <= ipsec_regs_pkg::MAC_KEY_STATE && (job_o.wide ? Has512 : Has256);
  assign is_coherent = (job_o.ciphers ? !is_key_state : mac != ipsec_regs_pkg::MAC_NONE) &&
      (job_o.pads || !job_o.has_suffix) && job_o.result_bytes <= job_o.mac_bytes;
  assign is_in_range = length_i <= ipsec_regs_pkg::MAX_LENGTH && (length_i != '0 || job_o.pads) &&
      (!is_key_state || length_i == 32'(block_bytes)) &&
      (!job_o.ciphers || (prefix_i[3:0] == '0 && 32'(prefix_i) <= length_i));

  assign fault_o = !is_known || !is_coherent ? 8'(accel_regs_pkg::ERROR_COMMAND) :
      !is_in_range ? 8'(accel_regs_pkg::ERROR_ARGUMENT) : '0;

endmodule
