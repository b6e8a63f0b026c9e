// The El Gamal chip behind the common registers, and the bridge to its 8-bit port: one AHB
// transfer moves one byte.
module elgamal_top (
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

    output logic [2:0] irq_o,      // Completion, error and status.
    output logic       busy_o,
    output logic       compute_o,
    output logic       done_o,
    output logic       idle_o,
    output logic [6:0] units_o
);
  logic [15:0] offset, address;
  logic [31:0] wdata, rdata, command;
  logic [7:0] error, causes, data;
  logic write, start, aborts, done, ready, is_port, unused_read, unused_wipe, unused_bits;

  accel_regs #(
      .Id(elgamal_regs_pkg::ID_VALUE)
  ) regs (
      .*,
      .offset_o(offset),
      .write_o(write),
      .read_o(unused_read),
      .wdata_o(wdata),
      .rdata_i(rdata),
      .mapped_i(elgamal_regs_pkg::is_mapped(offset)),
      .refuse_i(1'b0),
      .start_i(1'b0),
      .start_o(start),
      .abort_o(aborts),
      .wipe_o(unused_wipe),
      .command_o(command),
      .done_i(done),
      .error_i(error),
      .cause_i(6'(ready)),
      .causes_o(causes)
  );

  assign is_port = offset >= 16'(elgamal_regs_pkg::PORT) && !busy_o;
  assign address = (offset - 16'(elgamal_regs_pkg::PORT)) >> 2;
  assign rdata = is_port ? 32'(data) : '0;
  assign irq_o = causes[2:0];
  assign compute_o = busy_o;
  assign unused_bits = ^{wdata[31:8], causes[7:3]};

  elgamal_core core (
      .clk_i,
      .clear_i(!rst_ni || aborts),
      .address_i(address),
      .write_i(write && is_port),
      .data_i(wdata[7:0]),
      .data_o(data),
      .start_i(start),
      .command_i(command),
      .done_o(done),
      .error_o(error),
      .ready_o(ready),
      .clocks_o(units_o)
  );
endmodule
