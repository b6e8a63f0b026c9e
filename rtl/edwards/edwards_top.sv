// The Edwards-curve pairing coprocessor: registers and the serial port around its core.
// models/edwards/edwards.cpp is its model.
module edwards_top #(
    parameter int Level = 80,
    parameter int ScanBits = 24
) (
    input logic clk_i,
    input logic rst_ni,
    input logic hclken_i,

    input  logic        hsel_i,
    input  logic [31:0] haddr_i,
    input  logic [ 1:0] htrans_i,
    input  logic        hwrite_i,
    input  logic [ 2:0] hsize_i,
    input  logic [31:0] hwdata_i,
    input  logic        hready_i,
    output logic        hreadyout_o,
    output logic        hresp_o,
    output logic [31:0] hrdata_o,

    output logic       irq_o,
    output logic [1:0] dreq_o,
    output logic       busy_o,
    output logic       compute_o,
    output logic       done_o,
    output logic       idle_o,
    output logic [5:0] units_o
);
  localparam int N = Level == 80 ? edwards_regs_pkg::BITS80 :
                     Level == 120 ? edwards_regs_pkg::BITS120 : edwards_regs_pkg::BITS128;
  localparam int Pieces = (N + 31) / 32;

  logic [15:0] offset, code_size;
  logic [31:0] wdata, rdata, command, hardware;
  logic [7:0] causes, core_error, job_error;
  logic write, read, start, abort, wipe, core_ends, regs_idle, core_idle, overflows;

  accel_regs #(
      .Id(edwards_regs_pkg::ID_VALUE)
  ) regs (
      .*,
      .offset_o(offset),
      .write_o(write),
      .read_o(read),
      .wdata_o(wdata),
      .rdata_i(rdata),
      .mapped_i(edwards_regs_pkg::is_mapped(offset)),
      .refuse_i(1'b0),
      .start_i(1'b0),
      .start_o(start),
      .abort_o(abort),
      .wipe_o(wipe),
      .command_o(command),
      .done_i(core_ends || job_error != '0),
      .error_i(overflows ? 8'(accel_regs_pkg::ERROR_ARGUMENT) : job_error),
      .cause_i(6'd0),
      .causes_o(causes),
      .idle_o(regs_idle)
  );

  logic is_known, sets, is_code, is_input, is_output, is_last_piece, clear;
  logic [5:0] address_q, piece_q;
  logic [1:0] dma_q;
  logic [N-1:0] word;
  logic [32*Pieces-1:0] padded_word;
  logic [32*(Pieces-1)-1:0] gathered_q;

  assign is_known = command == edwards_regs_pkg::OPERATION_RUN;
  assign job_error = busy_o && !is_known ? 8'(accel_regs_pkg::ERROR_COMMAND) : core_error;
  assign clear = !rst_ni || abort || job_error != '0;
  assign sets = write && !busy_o;
  assign is_code = sets && offset == edwards_regs_pkg::CODE;
  assign overflows = is_code && code_size == 16'(edwards_regs_pkg::CONTROL_WORDS);
  assign is_input = sets && offset == edwards_regs_pkg::INPUT;
  assign is_output = read && !busy_o && offset == edwards_regs_pkg::OUTPUT;
  assign is_last_piece = piece_q == 6'(Pieces - 1);
  assign padded_word = (32 * Pieces)'(word);

  always_comb begin
    case (offset)
      edwards_regs_pkg::HARDWARE: rdata = hardware;
      edwards_regs_pkg::CODE_SIZE: rdata = 32'(code_size);
      edwards_regs_pkg::ADDRESS: rdata = 32'(address_q);
      edwards_regs_pkg::OUTPUT: rdata = busy_o ? '0 : padded_word[32*piece_q+:32];
      edwards_regs_pkg::DMA: rdata = 32'(dma_q);
      default: rdata = '0;
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni) dma_q <= '0;
    else if (write && offset == edwards_regs_pkg::DMA) dma_q <= wdata[1:0];

    if (clear) begin
      {address_q, piece_q} <= '0;
      gathered_q <= '0;
    end else if (sets && offset == edwards_regs_pkg::ADDRESS) begin
      {address_q, piece_q} <= {wdata[5:0], 6'd0};
    end else if (is_input || is_output) begin
      address_q <= address_q + 6'(is_last_piece);
      piece_q   <= is_last_piece ? '0 : piece_q + 6'd1;
      if (is_input && !is_last_piece) gathered_q[32*piece_q+:32] <= wdata;
    end
  end

  edwards_core #(
      .Level(Level),
      .ScanBits(ScanBits),
      .N(N)
  ) core (
      .clk_i,
      .start_i(start),
      .clear_i(clear),
      .run_i(busy_o && is_known),
      .empty_i(!rst_ni || wipe || (sets && offset == edwards_regs_pkg::CODE_SIZE)),
      .append_i(is_code && !overflows),
      .code_i(wdata),
      .code_size_o(code_size),
      .address_i(address_q),
      .write_i(is_input && is_last_piece),
      .data_i(N'({wdata, gathered_q})),
      .data_o(word),
      .hardware_o(hardware),
      .compute_o,
      .units_o,
      .ends_o(core_ends),
      .error_o(core_error),
      .idle_o(core_idle)
  );

  assign irq_o  = causes != '0;
  assign dreq_o = busy_o ? '0 : dma_q;
  assign idle_o = regs_idle && core_idle;
endmodule
