// Takes a job from its descriptor or the registers to its end, and gives the master port its
// commands. A command's data is committed when the command ends.
module ipsec_control #(
    parameter int DataBits = 32
) (
    input  logic                            clk_i,
    input  logic                            clear_i,
    input  logic                            start_i,
    input  logic                            doorbell_i,
    input  logic                            has_next_i,
    input  logic [                    31:0] descriptor_address_i,
    /* verilator lint_off UNUSEDSIGNAL */  // Only addresses and sizes matter here.
    input  ipsec_pkg::descriptor_t          descriptor_i,
    input  ipsec_pkg::job_t                 job_i,
    /* verilator lint_on UNUSEDSIGNAL */
    input  logic [                     7:0] fault_i,
    output logic                            is_on_ring_o,
    output logic                            ends_o,
    output logic [                     7:0] error_o,
    // The core, with its FIFOs counted in 32-bit words
    output logic                            core_start_o,
    input  logic                            core_done_i,
    input  logic [ipsec_pkg::CountBits-1:0] freed_i,
    input  logic [ipsec_pkg::CountBits-1:0] produced_i,
    output logic [ipsec_pkg::CountBits-1:0] pushed_o,
    output logic [ipsec_pkg::CountBits-1:0] popped_o,
    // The data registers
    input  logic [                     4:0] burst_beats_i,
    input  logic                            push_i,
    input  logic                            pop_i,
    output logic [                     7:0] room_o,
    output logic [                     7:0] level_o,
    output logic [                     1:0] dreq_o,
    // The master port
    output logic                            bus_start_o,
    output logic [                    31:0] bus_address_o,
    output logic [                     8:0] bus_beats_o,
    output logic [                     1:0] bus_size_o,
    output logic                            bus_write_o,
    input  logic                            bus_beat_i,
    input  logic                            bus_done_i,
    input  logic                            bus_error_i,
    // What the present command moves, and how many bytes it has moved
    output logic                            moves_descriptor_o,
    output logic                            moves_context_o,
    output logic                            moves_message_o,
    output logic [                     8:0] moved_o
);

  localparam int CountBits = ipsec_pkg::CountBits;
  localparam logic [CountBits-1:0] FifoWords = CountBits'(ipsec_regs_pkg::FIFO_WORDS);
  localparam logic [CountBits-1:0] ChunkWords = CountBits'(ipsec_regs_pkg::CHUNK_WORDS);
  localparam logic [8:0] KeyBytes = 9'(ipsec_regs_pkg::MAC_KEY - ipsec_regs_pkg::CIPHER_KEY);

  typedef enum logic [2:0] {
    Idle,
    Descriptor,
    Check,
    Context,
    Run,
    Result,
    WriteBack,
    Finish
  } state_e;

  state_e state_d, state_q;
  logic [7:0] fault;
  logic needs_context_q, is_waiting_q, writes_q;
  logic [1:0] size_q;
  logic [8:0] bytes;
  logic [6:0] words_q;
  logic [2:0] limits;
  logic [CountBits-1:0] input_left, output_left, room, level, unit, to_read, to_write;
  logic has_context, is_register_job, can_read, can_write, is_done;

  assign input_left = (job_i.words << 1) - pushed_o;
  assign output_left = job_i.ciphers ? (job_i.words << 1) - popped_o : '0;
  assign room = ipsec_pkg::least(input_left, freed_i + FifoWords - pushed_o);
  assign level = produced_i - popped_o;
  // The ring moves a chunk at a time and a DMA request stands for a burst, or for all that is left.
  assign unit = is_on_ring_o ? ChunkWords : CountBits'(burst_beats_i);
  assign to_read = ipsec_pkg::least(unit, input_left);
  assign to_write = ipsec_pkg::least(unit, output_left);
  assign can_read = to_read != '0 && room >= to_read;
  assign can_write = to_write != '0 && level >= to_write;
  assign is_done = core_done_i && output_left == '0;

  assign is_register_job = state_q == Run && !is_on_ring_o;
  assign room_o = is_register_job ? room[7:0] : '0;
  assign level_o = is_register_job ? level[7:0] : '0;
  assign dreq_o = is_register_job ? {can_write, can_read} : '0;

  assign has_context = needs_context_q && descriptor_i.context_address != '0;
  assign fault = fault_i == '0 && has_context && descriptor_i.context_address[2:0] != '0 ?
      8'(accel_regs_pkg::ERROR_ARGUMENT) : fault_i;
  assign core_start_o = state_q == Check && state_d == Run;
  assign ends_o = state_q == Finish && !clear_i;
  assign moves_descriptor_o = state_q == Descriptor || state_q == WriteBack;
  assign moves_context_o = state_q == Context;
  assign moves_message_o = state_q == Run;

  // Reads come first, so that the core never starves; writes catch up in the closing slots.
  always_comb begin
    bus_start_o = !is_waiting_q && !clear_i;
    bus_write_o = 1'b0;
    bus_address_o = descriptor_address_i;
    bytes = 9'(ipsec_regs_pkg::DESCRIPTOR_BYTES);
    unique case (state_q)
      Descriptor: ;
      Context: begin
        bus_address_o = descriptor_i.context_address;
        bytes = KeyBytes + (job_i.wide ? 9'd256 : 9'd128);
      end
      Run: begin
        if (!is_on_ring_o || !(can_read || can_write)) bus_start_o = 1'b0;
        bus_write_o = !can_read;
        bus_address_o = {descriptor_i.data_address[31:3], 3'b000} +
            32'({can_read ? pushed_o : popped_o, 2'b00});
        bytes = {can_read ? to_read[6:0] : to_write[6:0], 2'b00};
      end
      Result: begin
        bus_write_o = 1'b1;
        bus_address_o = descriptor_i.result_address;
        bytes = 9'(job_i.result_bytes);
      end
      WriteBack: begin
        bus_write_o = 1'b1;
        bytes = 9'd2;
      end
      default: bus_start_o = 1'b0;
    endcase
  end

  // Beats are as wide as the address, the size and the bus allow.
  assign limits = bus_address_o[2:0] | bytes[2:0] | 3'(DataBits / 8);
  assign bus_size_o = limits[0] ? 2'd0 : limits[1] ? 2'd1 : limits[2] ? 2'd2 : 2'd3;
  assign bus_beats_o = bytes >> bus_size_o;

  always_comb begin
    state_d = state_q;
    unique case (state_q)
      Idle: if (start_i) state_d = doorbell_i ? Descriptor : Check;
      Descriptor, Context: if (bus_done_i) state_d = Check;
      Check: state_d = fault != '0 ? Finish : has_context ? Context : Run;
      Run: begin
        if (is_done && !is_on_ring_o) state_d = Finish;
        else if (is_done) state_d = job_i.result_bytes != '0 ? Result : WriteBack;
      end
      Result: if (bus_done_i) state_d = WriteBack;
      WriteBack: if (bus_done_i) state_d = Finish;
      Finish: state_d = error_o == '0 && has_next_i ? Descriptor : Idle;
    endcase
    if (is_waiting_q && bus_error_i) state_d = Finish;
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      state_q <= Idle;
      error_o <= '0;
      {is_on_ring_o, needs_context_q, is_waiting_q} <= '0;
    end else begin
      state_q <= state_d;
      if (state_q == Check) error_o <= fault;
      else error_o <= is_waiting_q && bus_error_i ? 8'(accel_regs_pkg::ERROR_BUS) : '0;
      if (start_i || state_d == Descriptor) is_on_ring_o <= state_d == Descriptor;
      needs_context_q <= state_q == Descriptor && state_d == Check;
      is_waiting_q <= bus_start_o || (is_waiting_q && !bus_done_i);
    end
  end

  always_ff @(posedge clk_i) begin
    if (bus_start_o) {writes_q, size_q, words_q} <= {bus_write_o, bus_size_o, bytes[8:2]};
    if (!is_waiting_q || bus_done_i) moved_o <= '0;
    else if (bus_beat_i) moved_o <= moved_o + (9'd1 << size_q);

    if (core_start_o) begin
      pushed_o <= '0;
      popped_o <= '0;
    end else if (is_waiting_q && bus_done_i && !bus_error_i) begin
      if (writes_q) popped_o <= popped_o + CountBits'(words_q);
      else pushed_o <= pushed_o + CountBits'(words_q);
    end else if (!is_waiting_q) begin
      pushed_o <= pushed_o + CountBits'(push_i);
      popped_o <= popped_o + CountBits'(pop_i);
    end
  end

endmodule
