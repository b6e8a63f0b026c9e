// The slave port of an accelerator, with the registers and the job state that all of them have.
// models/core/device/accelerator.h is its model.
module accel_regs #(
    parameter int unsigned Id = 0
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

    // The block's own registers. mapped_i is its package's is_mapped(offset_o).
    output logic [15:0] offset_o,
    output logic        write_o,
    output logic        read_o,
    output logic [31:0] wdata_o,
    input  logic [31:0] rdata_i,
    input  logic        mapped_i,
    input  logic        refuse_i,

    // The job. busy_o is high from the tick after start_o through the tick of done_i.
    input  logic        start_i,    // The block starts a job by itself, unless one is running.
    output logic        start_o,
    output logic        abort_o,    // Also with wipe_o.
    output logic        wipe_o,
    output logic [31:0] command_o,
    output logic        busy_o,
    input  logic        done_i,
    output logic        done_o,     // done_i, if it ends a job.
    input  logic [ 7:0] error_i,    // A code to report in this tick, or 0. It ends no job.
    input  logic [ 7:2] cause_i,    // Sets the block's own bits of IRQ_STATUS.
    output logic [ 7:0] causes_o,   // IRQ_STATUS & IRQ_ENABLE: irq_o is their OR.
    output logic        idle_o      // No access and no job.
);
  logic done_q;
  logic [7:0] error_q, irq_enable_q, irq_status_q;
  logic [31:0] rdata;
  logic [3:0] unused_lanes;
  logic port_idle;

  ahb_slave port (
      .*,
      .lanes_o(unused_lanes),
      .rdata_i(rdata),
      .idle_o (port_idle)
  );

  logic is_control, start_asked;
  assign is_control = write_o && offset_o == accel_regs_pkg::CONTROL;
  assign wipe_o = is_control && wdata_o[accel_regs_pkg::CONTROL_WIPE_SHIFT];
  assign abort_o = wipe_o || (is_control && wdata_o[accel_regs_pkg::CONTROL_ABORT_SHIFT]);
  assign start_asked = is_control && wdata_o[accel_regs_pkg::CONTROL_START_SHIFT] && !abort_o;
  assign start_o = (start_asked || (start_i && !abort_o)) && !busy_o;
  assign done_o = done_i && busy_o && !abort_o;
  assign causes_o = irq_status_q & irq_enable_q;
  assign idle_o = port_idle && !busy_o && !start_i;

  logic [7:0] new_error, cleared;
  assign new_error = start_asked && busy_o ? 8'(accel_regs_pkg::ERROR_BUSY) :
                     abort_o ? 8'd0 : error_i;
  assign cleared = write_o && offset_o == accel_regs_pkg::IRQ_STATUS ? wdata_o[7:0] : 8'd0;

  always_comb begin
    case (offset_o)
      accel_regs_pkg::ID: rdata = Id;
      accel_regs_pkg::CONTROL: rdata = '0;
      accel_regs_pkg::STATUS: rdata = {29'd0, error_q != 8'd0, done_q, busy_o};
      accel_regs_pkg::IRQ_ENABLE: rdata = {24'd0, irq_enable_q};
      accel_regs_pkg::IRQ_STATUS: rdata = {24'd0, irq_status_q};
      accel_regs_pkg::ERROR: rdata = {24'd0, error_q};
      accel_regs_pkg::COMMAND: rdata = command_o;
      default: rdata = rdata_i;
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      busy_o <= 1'b0;
      done_q <= 1'b0;
      error_q <= '0;
      irq_enable_q <= '0;
      irq_status_q <= '0;
      command_o <= '0;
    end else begin
      if (start_o || abort_o || done_o) begin
        busy_o <= start_o;
        done_q <= done_o;
      end
      if (start_o || abort_o || error_q == 8'd0) error_q <= new_error;
      irq_status_q <= (irq_status_q & ~cleared) | {cause_i, new_error != 8'd0, done_o};
      if (write_o && offset_o == accel_regs_pkg::IRQ_ENABLE) irq_enable_q <= wdata_o[7:0];
      if (write_o && offset_o == accel_regs_pkg::COMMAND && !busy_o) command_o <= wdata_o;
    end
  end
endmodule
