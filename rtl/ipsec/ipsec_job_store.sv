// The present job and its keys. Register writes and the ring's reads fill the same storage.
module ipsec_job_store #(
    parameter int DataBits = 32
) (
    input  logic                   clk_i,
    input  logic                   clear_i,
    // Registers
    input  logic                   write_i,
    input  logic [           15:0] offset_i,
    input  logic [           31:0] wdata_i,
    input  logic                   takes_command_i,
    input  logic [           15:0] command_i,
    // The ring
    input  logic                   descriptor_beat_i,
    input  logic                   context_beat_i,
    input  logic [            8:0] beat_offset_i,
    input  logic [   DataBits-1:0] beat_i,
    // What is stored
    output ipsec_pkg::descriptor_t descriptor_o,
    output logic [          255:0] cipher_key_o,
    output logic [           31:0] nonce_o,
    output logic [         2047:0] mac_key_o
);

  localparam int ContextWords = ipsec_regs_pkg::CONTEXT_BYTES / 4;
  localparam int BeatWords = DataBits / 32;
  localparam logic [15:0] NonceAt = ipsec_regs_pkg::NONCE - ipsec_regs_pkg::CIPHER_KEY;
  localparam logic [15:0] MacKeyAt = ipsec_regs_pkg::MAC_KEY - ipsec_regs_pkg::CIPHER_KEY;

  /* verilator lint_off UNUSEDSIGNAL */  // The word after the nonce is reserved.
  logic [32*ContextWords-1:0] context_q;
  /* verilator lint_on UNUSEDSIGNAL */
  logic [15:0] context_offset;

  assign context_offset = offset_i - ipsec_regs_pkg::CIPHER_KEY;
  assign cipher_key_o = context_q[255:0];
  assign nonce_o = context_q[8*NonceAt+:32];
  assign mac_key_o = context_q[8*MacKeyAt+:2048];

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      context_q <= '0;
    end else if (context_beat_i) begin
      for (int k = 0; k < ContextWords; k++) begin
        if (beat_offset_i == 9'(4 * (k - k % BeatWords))) begin
          context_q[32*k+:32] <= beat_i[32*(k%BeatWords)+:32];
        end
      end
    end else if (write_i) begin
      for (int k = 0; k < ContextWords; k++) begin
        if (context_offset == 16'(4 * k)) context_q[32*k+:32] <= wdata_i;
      end
    end
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      descriptor_o <= '0;
    end else if (descriptor_beat_i) begin
      for (int k = 0; k < 256 / DataBits; k++) begin
        if (beat_offset_i == 9'(k * DataBits / 8)) descriptor_o[DataBits*k+:DataBits] <= beat_i;
      end
    end else if (takes_command_i) begin
      descriptor_o.command <= command_i;
    end else if (write_i) begin
      case (offset_i)
        ipsec_regs_pkg::LENGTH: descriptor_o.length <= wdata_i;
        ipsec_regs_pkg::PREFIX: descriptor_o.prefix <= wdata_i[15:0];
        ipsec_regs_pkg::SKIP: descriptor_o.data_address <= 32'(wdata_i[2:0]);
        ipsec_regs_pkg::SUFFIX: descriptor_o.suffix <= wdata_i;
        ipsec_regs_pkg::IV: descriptor_o.iv[31:0] <= wdata_i;
        ipsec_regs_pkg::IV + 16'd4: descriptor_o.iv[63:32] <= wdata_i;
        default: ;
      endcase
    end
  end

endmodule
