// The group-signature accelerator: its registers, control store, controller and cores.
module groupsig_top #(
    parameter int Server = 0,
    parameter int Requests = 1,
    parameter int ModCores = 1,
    parameter int EcCores = 1,
    parameter int IntCores = 1,
    parameter int HashCores = 1,
    parameter int PrngCores = 1,
    parameter int WordBits = 32,
    parameter int Porting = 0,
    localparam int Units = ModCores + EcCores + IntCores + HashCores + PrngCores
) (
    input logic clk_i,
    input logic rst_ni,
    input logic hclken_i,

    input logic hsel_i,
    input logic [31:0] haddr_i,
    input logic [1:0] htrans_i,
    input logic hwrite_i,
    input logic [2:0] hsize_i,
    input logic [31:0] hwdata_i,
    input logic hready_i,
    output logic hreadyout_o,
    output logic hresp_o,
    output logic [31:0] hrdata_o,

    output logic [31:0] m_haddr_o,
    output logic [1:0] m_htrans_o,
    output logic m_hwrite_o,
    output logic [2:0] m_hsize_o,
    output logic [2:0] m_hburst_o,
    output logic [3:0] m_hprot_o,
    output logic [31:0] m_hwdata_o,
    input logic m_hready_i,
    input logic m_hresp_i,
    input logic [31:0] m_hrdata_i,

    output logic irq_o,
    output logic busy_o,
    output logic compute_o,
    output logic transfer_o,
    output logic [Units-1:0] units_o,
    output logic done_o,  // A pulse for each request.
    output logic idle_o
);
  localparam int RequestBits = Requests > 1 ? $clog2(Requests) : 1;
  localparam logic [47:0] FirstUnits = {
    8'(Units),
    8'(Units - PrngCores),
    8'(ModCores + EcCores + IntCores),
    8'(ModCores + EcCores),
    8'(ModCores),
    8'd0
  };
  localparam logic [31:0] Hardware = {
    12'(Server),
    4'(PrngCores - 1),
    4'(HashCores - 1),
    4'(IntCores - 1),
    4'(EcCores - 1),
    4'(ModCores - 1)
  };

  logic launched_q, queued;
  logic [31:0] program_address, next_descriptor;
  logic [31:0] wdata, rdata, command, word, master_address, master_data, request_data, core_data;
  logic [15:0] offset, beats, program_words;
  logic [12:0] next_word, entry, loaded_words;
  logic [11:0] index, first_output;
  logic [10:0] chunk_bytes;
  logic [7:0] causes, command_error, fault, error;
  logic [4:0] state;
  logic [RequestBits-1:0] request;
  logic [$clog2(Units)-1:0] unit;
  logic write, abort, wipe, clear, registers_idle, scrubbing, rewind, advance, misaligned;
  logic last_chunk, uses_master, takes_word, read_valid, master_done, master_error, master_idle;
  groupsig_pkg::move_t move;
  groupsig_pkg::operation_t operation;
  groupsig_pkg::bus_t bus;

  logic [31:0] unused_word;
  logic [15:0] unused_beats;
  logic unused_read, unused_start, unused_done, unused_busy, unused_move;

  assign clear = !rst_ni || abort || state == groupsig_pkg::Done;
  assign uses_master = state >= groupsig_pkg::Load && state <= groupsig_pkg::Flag;
  assign irq_o = |causes;
  assign compute_o = |units_o;
  assign transfer_o = state == groupsig_pkg::ToCore || state == groupsig_pkg::FromCore;
  assign done_o = state == groupsig_pkg::Flag && master_done && !master_error && !abort;
  assign idle_o = registers_idle && master_idle && !scrubbing;
  assign unused_move = ^{move.last, move.words, next_word[12]};
  // A load whose header is wrong ends with nothing loaded.
  assign error = state == groupsig_pkg::Done && fault == '0 && loaded_words == '0 ?
      8'(accel_regs_pkg::ERROR_PROGRAM) : fault;

  always_ff @(posedge clk_i) launched_q <= uses_master && !master_done && !clear;

  groupsig_registers #(
      .Hardware(Hardware)
  ) u_own_registers (
      .clk_i,
      .rst_ni,
      .abort_i(abort),
      .busy_i(busy_o),
      .offset_i(offset),
      .write_i(write),
      .wdata_i(wdata),
      .rdata_o(rdata),
      .command_i(command),
      .command_error_o(command_error),
      .program_address_o(program_address),
      .program_words_o(program_words),
      .loaded_words_o(loaded_words),
      .next_descriptor_o(next_descriptor),
      .queued_o(queued),
      .state_i(state),
      .completes_i(done_o),
      .index_i(index),
      .read_valid_i(read_valid),
      .read_data_i(master_data),
      .read_ends_well_i(master_done && !master_error)
  );

  accel_regs #(
      .Id(groupsig_regs_pkg::ID_VALUE)
  ) u_registers (
      .*,
      .offset_o(offset),
      .write_o(write),
      .read_o(unused_read),
      .wdata_o(wdata),
      .rdata_i(rdata),
      .mapped_i(groupsig_regs_pkg::is_mapped(offset)),
      .refuse_i(1'b0),
      .start_i(1'b0),
      .start_o(unused_start),
      .abort_o(abort),
      .wipe_o(wipe),
      .command_o(command),
      .done_i(state == groupsig_pkg::Done),
      .done_o(unused_done),
      .error_i(error),
      .cause_i(6'(done_o)),
      .causes_o(causes),
      .idle_o(registers_idle)
  );

  ahb_master u_master (
      .*,
      .start_i(uses_master && !launched_q),
      .address_i(master_address),
      .beats_i(beats),
      .size_i(2'd2),
      .write_i(state >= groupsig_pkg::Outputs),
      .fixed_i(1'b0),
      .burst_beats_i(5'd16),
      .descriptor_i(state <= groupsig_pkg::Descriptor || state == groupsig_pkg::Flag),
      .abort_i(abort),
      .wtake_o(takes_word),
      .wdata_i(state == groupsig_pkg::Flag ? 32'd1 : request_data),
      .rvalid_o(read_valid),
      .rdata_o(master_data),
      .done_o(master_done),
      .error_o(master_error),
      .beats_done_o(unused_beats),
      .busy_o(unused_busy),
      .idle_o(master_idle)
  );

  groupsig_sram #(
      .Words(groupsig_regs_pkg::CONTROL_WORDS),
      .Ports(groupsig_pkg::Rw1)
  ) u_control_store (
      .clk_i,
      .read_a_i(1'b0),
      .address_a_i(12'd0),
      .data_a_o(unused_word),
      .read_b_i(1'b1),
      .address_b_i(next_word[11:0]),
      .data_b_o(word),
      .write_i(state == groupsig_pkg::Load && read_valid),
      .write_address_i(index),
      .write_data_i(master_data)
  );

  groupsig_controller #(
      .Server(Server != 0),
      .Requests(Requests),
      .Units(Units),
      .FirstUnits(FirstUnits)
  ) u_controller (
      .clk_i,
      .clear_i(clear),
      .begins_i(busy_o && !scrubbing),
      .command_i(command),
      .command_error_i(command_error),
      .queued_i(queued),
      .state_o(state),
      .error_o(fault),
      .next_o(next_word),
      .word_i(word),
      .loaded_words_i(loaded_words),
      .master_beat_i(read_valid || takes_word),
      .master_done_i(master_done),
      .master_error_i(master_error),
      .request_o(request),
      .index_o(index),
      .rewind_o(rewind),
      .advance_o(advance),
      .entry_i(entry),
      .misaligned_i(misaligned),
      .chunk_bytes_i(chunk_bytes),
      .last_chunk_i(last_chunk),
      .move_o(move),
      .unit_o(unit),
      .operation_o(operation),
      .busy_i(units_o)
  );

  groupsig_requests #(
      .Requests(Requests)
  ) u_requests (
      .clk_i,
      .state_i(state),
      .request_i(request),
      .index_i(index),
      .input_words_i(word[11:0]),
      .output_words_i(word[27:16]),
      .rewind_i(rewind),
      .advance_i(advance),
      .program_address_i(program_address),
      .program_words_i(program_words),
      .next_descriptor_i(next_descriptor),
      .read_valid_i(read_valid),
      .read_data_i(master_data),
      .address_o(master_address),
      .beats_o(beats),
      .entry_o(entry),
      .misaligned_o(misaligned),
      .first_output_o(first_output),
      .chunk_bytes_o(chunk_bytes),
      .last_chunk_o(last_chunk)
  );

  groupsig_mover #(
      .Requests(Requests)
  ) u_mover (
      .clk_i,
      .rst_ni,
      .wipe_i(wipe),
      .scrubbing_o(scrubbing),
      .request_i(request),
      .request_address_i(index + (transfer_o ? move.request_address :
                                  state == groupsig_pkg::Outputs ? first_output : '0)),
      .core_address_i(move.core_address + index[9:0]),
      .to_core_i(state == groupsig_pkg::ToCore && !abort),
      .from_core_i(state == groupsig_pkg::FromCore && !abort),
      .from_master_i(state == groupsig_pkg::Inputs && read_valid),
      .master_to_core_i(state == groupsig_pkg::Message && read_valid),
      .master_data_i(master_data),
      .read_ahead_i(takes_word),
      .data_o(request_data),
      .bus_o(bus),
      .core_data_i(core_data)
  );

  groupsig_cores #(
      .Units(Units),
      .FirstUnits(FirstUnits),
      .WordBits(WordBits),
      .Porting(Porting)
  ) u_cores (
      .clk_i,
      .clear_i(clear),
      .unit_i(unit),
      .bus_i(bus),
      .data_o(core_data),
      .start_i(state == groupsig_pkg::Start),
      .operation_i(operation),
      .busy_o(units_o)
  );
endmodule
