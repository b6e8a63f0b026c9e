// The ECDSA and EdDSA processor behind the common registers. Width is 256 or 521.
module ecc_top #(
    parameter int Width = 521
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
    output logic       busy_o,
    output logic       compute_o,
    output logic       done_o,
    output logic       idle_o,
    output logic [4:0] units_o
);
  logic [15:0] offset;
  logic [31:0] wdata, rdata, command, data;
  logic [9:0] verdict;
  logic [7:0] error, causes;
  logic write, start, aborts, done, unused_read, unused_wipe;
  logic is_result, is_program, is_data;

  accel_regs #(
      .Id(ecc_regs_pkg::ID_VALUE)
  ) regs (
      .*,
      .offset_o(offset),
      .write_o(write),
      .read_o(unused_read),
      .wdata_o(wdata),
      .rdata_i(rdata),
      .mapped_i(ecc_regs_pkg::is_mapped(offset)),
      .refuse_i(1'b0),
      .start_i(1'b0),
      .start_o(start),
      .abort_o(aborts),
      .wipe_o(unused_wipe),
      .command_o(command),
      .done_i(done),
      .error_i(error),
      .cause_i(6'd0),
      .causes_o(causes)
  );

  assign is_result = offset[15:8] == ecc_regs_pkg::RESULT[15:8];
  assign is_program = offset[15:12] == ecc_regs_pkg::PROGRAM[15:12];
  assign is_data = offset[15:13] == ecc_regs_pkg::DATA[15:13];
  assign irq_o = causes != '0;
  assign compute_o = units_o != '0;

  always_comb begin
    if (is_result) rdata = data;
    else if (offset == ecc_regs_pkg::WIDTH) rdata = 32'(Width);
    else if (offset == ecc_regs_pkg::VERDICT) rdata = 32'(verdict);
    else rdata = '0;
  end

  ecc_core #(
      .Width(Width)
  ) core (
      .clk_i,
      .clear_i(!rst_ni || aborts),
      .start_i(start),
      .entry_i(command),
      .busy_i(busy_o),
      .done_o(done),
      .error_o(error),
      .verdict_o(verdict),
      .units_o,
      .program_write_i(write && is_program && !busy_o),
      .program_index_i(offset[11:2]),
      .data_write_i(write && is_data && !busy_o),
      .data_word_i(is_result ? 6'(offset[7]) : offset[12:7]),
      .data_limb_i(offset[6:2]),
      .wdata_i(wdata),
      .data_o(data)
  );
endmodule
