// The block's own registers: where the programs are, and the queue.
module groupsig_registers #(
    parameter logic [31:0] Hardware = 0
) (
    input logic clk_i,
    input logic rst_ni,
    input logic abort_i,
    input logic busy_i,
    input logic [15:0] offset_i,
    input logic write_i,
    input logic [31:0] wdata_i,
    output logic [31:0] rdata_o,

    input logic [31:0] command_i,
    output logic [7:0] command_error_o,
    output logic [31:0] program_address_o,
    output logic [15:0] program_words_o,
    output logic [12:0] loaded_words_o,
    output logic [31:0] next_descriptor_o,
    output logic queued_o,

    // What the controller and the master are doing.
    input logic [4:0] state_i,
    input logic completes_i,
    input logic [11:0] index_i,
    input logic read_valid_i,
    input logic [31:0] read_data_i,
    input logic read_ends_well_i
);
  logic [31:0] queue_address_q;
  logic [15:0] queue_mask_q, submitted_q, admitted_q, completed_q;
  logic header_matches_q, header_matches;

  assign queued_o = admitted_q != submitted_q;
  assign next_descriptor_o =
      queue_address_q + {16'd0, admitted_q & queue_mask_q} * groupsig_regs_pkg::DESCRIPTOR_BYTES;
  assign header_matches = !read_valid_i || index_i > 1 ? header_matches_q :
      index_i == 0 ? read_data_i == groupsig_regs_pkg::PROGRAM_FORMAT :
      header_matches_q && read_data_i == Hardware;

  always_comb begin
    command_error_o = '0;
    if (command_i == groupsig_regs_pkg::OPERATION_LOAD) begin
      if (program_words_o < 2 || 32'(program_words_o) > groupsig_regs_pkg::CONTROL_WORDS ||
          program_address_o[1:0] != '0) begin
        command_error_o = 8'(accel_regs_pkg::ERROR_ARGUMENT);
      end
    end else if (command_i != groupsig_regs_pkg::OPERATION_SERVE) begin
      command_error_o = 8'(accel_regs_pkg::ERROR_COMMAND);
    end else if (queue_address_q[1:0] != '0) begin
      command_error_o = 8'(accel_regs_pkg::ERROR_ARGUMENT);
    end else if (loaded_words_o == '0) begin
      command_error_o = 8'(accel_regs_pkg::ERROR_PROGRAM);
    end
  end

  always_comb begin
    case (offset_i)
      groupsig_regs_pkg::HARDWARE: rdata_o = Hardware;
      groupsig_regs_pkg::PROGRAM_ADDRESS: rdata_o = program_address_o;
      groupsig_regs_pkg::PROGRAM_WORDS: rdata_o = 32'(program_words_o);
      groupsig_regs_pkg::QUEUE_ADDRESS: rdata_o = queue_address_q;
      groupsig_regs_pkg::QUEUE_MASK: rdata_o = 32'(queue_mask_q);
      groupsig_regs_pkg::SUBMITTED: rdata_o = 32'(submitted_q);
      groupsig_regs_pkg::ADMITTED: rdata_o = 32'(admitted_q);
      groupsig_regs_pkg::COMPLETED: rdata_o = 32'(completed_q);
      default: rdata_o = '0;
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (write_i && offset_i == groupsig_regs_pkg::SUBMITTED) submitted_q <= wdata_i[15:0];
    if (write_i && !busy_i) begin
      case (offset_i)
        groupsig_regs_pkg::PROGRAM_ADDRESS: program_address_o <= wdata_i;
        groupsig_regs_pkg::PROGRAM_WORDS: program_words_o <= wdata_i[15:0];
        groupsig_regs_pkg::QUEUE_ADDRESS: queue_address_q <= wdata_i;
        groupsig_regs_pkg::QUEUE_MASK: queue_mask_q <= wdata_i[15:0];
        default: ;
      endcase
    end
    if (state_i == groupsig_pkg::Sizes) admitted_q <= admitted_q + 16'd1;
    if (completes_i) completed_q <= completed_q + 16'd1;

    // Programs begin with their format and their hardware. Nothing runs from a load that failed.
    if (state_i == groupsig_pkg::Load) begin
      header_matches_q <= header_matches;
      loaded_words_o <= read_ends_well_i && header_matches ? program_words_o[12:0] : '0;
    end

    if (!rst_ni || abort_i) {submitted_q, admitted_q, completed_q} <= '0;
    if (!rst_ni) begin
      {program_address_o, program_words_o, queue_address_q, queue_mask_q, loaded_words_o} <= '0;
    end
  end
endmodule
