// The four registers of a descriptor ring: where the next descriptor is, and whether there is one.
// models/core/device/ring_registers.h is its model.
module ring_regs #(
    parameter logic [15:0] Offset = accel_ring_regs_pkg::BASE,  // Of the first register.
    parameter int DescriptorBytes = 32  // A multiple of 8.
) (
    input logic clk_i,
    input logic rst_ni,

    // The side of accel_regs.
    input  logic        write_i,
    input  logic [15:0] offset_i,
    input  logic [31:0] wdata_i,
    output logic [31:0] rdata_o,
    input  logic        busy_i,

    input  logic        may_submit_i,  // While it is low, writes to RING_SUBMITTED are ignored.
    input  logic        advance_i,     // A descriptor has ended.
    input  logic        turn_off_i,
    output logic        doorbell_o,
    output logic        has_next_o,    // After this tick's doorbell and advance.
    output logic [31:0] address_o
);
  localparam logic [15:0] Shift = Offset - accel_ring_regs_pkg::BASE;
  localparam logic [15:0] Base = accel_ring_regs_pkg::BASE + Shift;
  localparam logic [15:0] Size = accel_ring_regs_pkg::SIZE + Shift;
  localparam logic [15:0] Submitted = accel_ring_regs_pkg::SUBMITTED + Shift;
  localparam logic [15:0] Completed = accel_ring_regs_pkg::COMPLETED + Shift;
  localparam int StepsBits = 16 + $clog2(DescriptorBytes / 8);

  logic [31:3] base_q;
  logic [15:0] size_q, submitted_d, submitted_q, completed_d, completed_q, slot_q;
  logic [StepsBits-1:0] steps_q;  // The slot's offset, in steps of 8 bytes.
  logic submits, wraps;

  assign submits = write_i && offset_i == Submitted && may_submit_i;
  assign submitted_d = submits ? wdata_i[15:0] : submitted_q;
  assign completed_d = completed_q + 16'(advance_i);
  assign has_next_o = size_q != '0 && submitted_d != completed_d;
  assign doorbell_o = submits && has_next_o;
  assign wraps = slot_q + 16'd1 == size_q;
  assign address_o = {base_q + 29'(steps_q), 3'b000};

  always_comb begin
    case (offset_i)
      Base: rdata_o = {base_q, 3'b000};
      Size: rdata_o = 32'(size_q);
      Submitted: rdata_o = 32'(submitted_q);
      Completed: rdata_o = 32'(completed_q);
      default: rdata_o = '0;
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      {base_q, size_q, submitted_q, completed_q, slot_q, steps_q} <= '0;
    end else if (write_i && !busy_i && offset_i == Size) begin
      size_q <= wdata_i[15:0];
      {submitted_q, completed_q, slot_q, steps_q} <= '0;
    end else begin
      if (write_i && !busy_i && offset_i == Base) base_q <= wdata_i[31:3];
      if (turn_off_i) size_q <= '0;
      if (advance_i) begin
        slot_q  <= wraps ? '0 : slot_q + 16'd1;
        steps_q <= wraps ? '0 : steps_q + StepsBits'(DescriptorBytes / 8);
      end
      submitted_q <= submitted_d;
      completed_q <= completed_d;
    end
  end
endmodule
