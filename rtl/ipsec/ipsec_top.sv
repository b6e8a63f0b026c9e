// The IPsec block: the core, behind registers and a descriptor ring with its own AHB master.
module ipsec_top #(
    parameter int DataBits = 32,
    parameter int Has256   = 1,
    parameter int Has512   = 1,
    parameter int TBox     = 0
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

    output logic [        31:0] m_haddr_o,
    output logic [         1:0] m_htrans_o,
    output logic                m_hwrite_o,
    output logic [         2:0] m_hsize_o,
    output logic [         2:0] m_hburst_o,
    output logic [         3:0] m_hprot_o,
    output logic [DataBits-1:0] m_hwdata_o,
    input  logic                m_hready_i,
    input  logic                m_hresp_i,
    input  logic [DataBits-1:0] m_hrdata_i,

    output logic       irq_o,
    output logic [1:0] dreq_o,     // Input, output.
    output logic       busy_o,
    output logic       compute_o,
    output logic [2:0] units_o,    // Loader, unloader, and the rounds of the 512 build.
    output logic       done_o,
    output logic       idle_o
);

  localparam int CountBits = ipsec_pkg::CountBits;

  logic [15:0] offset;
  logic [31:0] wdata, rdata, ring_rdata, command, descriptor_address, nonce;
  logic write, read, start, abort, wipe, regs_idle, doorbell, has_next, is_on_ring, unused_done;
  logic [7:0] fault, error, new_error, causes, room, level;
  logic [3:0] last_beat_q;
  logic [4:0] burst_beats;

  ipsec_pkg::descriptor_t descriptor;
  ipsec_pkg::job_t job;
  logic [255:0] cipher_key;
  logic [2047:0] mac_key;
  logic core_start, core_done, has_failed, advances;
  logic [CountBits-1:0] pushed, freed, produced, popped;

  logic bus_start, bus_write, bus_wtake, bus_rvalid, bus_done, bus_error, bus_idle, unused_busy;
  logic moves_descriptor, moves_context, moves_message;
  logic [31:0] bus_address;
  logic [8:0] bus_beats, moved, unused_beats_done;
  logic [1:0] bus_size;
  logic [DataBits-1:0] bus_rdata, bus_wdata;

  // The data registers and the master share the FIFOs' ports and the result's.
  logic is_data_in, is_data_out, is_result, push, pop, fifo_error;
  logic [8:2] input_at, output_at;
  logic [7:0] result_at;
  logic [1:0] input_halves;
  logic [63:0] output_word, state_word, output_bytes, result_bytes;

  assign is_data_in = offset[15:6] == ipsec_regs_pkg::DATA_IN[15:6];
  assign is_data_out = offset[15:6] == ipsec_regs_pkg::DATA_OUT[15:6];
  assign is_result = offset[15:7] == ipsec_regs_pkg::RESULT[15:7];
  assign push = write && is_data_in && room != '0;
  assign pop = read && is_data_out && level != '0;
  assign fifo_error = (write && is_data_in && !push) || (read && is_data_out && !pop);

  assign input_at = pushed[6:0] + moved[8:2];
  assign output_at = popped[6:0] + moved[8:2];
  assign input_halves = !push && !(bus_rvalid && moves_message) ? 2'b00 :
      DataBits == 64 && !push ? 2'b11 : 2'b01 << input_at[2];
  assign output_bytes = output_word >> {output_at[2], 5'd0};
  // A digest is the second half of the chaining value.
  assign result_at = (busy_o ? moved[7:0] : 8'(offset[6:0])) + (job.pads ? job.mac_bytes : '0);
  assign result_bytes = state_word >> {result_at[2:0], 3'd0};
  assign bus_wdata = moves_message ? output_bytes[DataBits-1:0] :
      moves_descriptor ? DataBits'({1'b1, descriptor.command[14:0]}) : result_bytes[DataBits-1:0];

  assign burst_beats = 5'(last_beat_q) + 5'd1;
  assign new_error = fifo_error ? 8'(accel_regs_pkg::ERROR_FIFO) : error;
  assign has_failed = done_o && error != '0;
  assign advances = done_o && is_on_ring && error == '0;
  assign irq_o = causes != '0;
  assign idle_o = regs_idle && bus_idle;

  always_comb begin
    rdata = ring_rdata;
    if (offset == ipsec_regs_pkg::CORES) rdata = {30'd0, Has512 != 0, Has256 != 0};
    if (offset == ipsec_regs_pkg::BURST) rdata = 32'(last_beat_q);
    if (offset == ipsec_regs_pkg::FIFO) rdata = {8'd0, level, 8'd0, room};
    if (is_data_out && level != '0) rdata = output_bytes[31:0];
    if (is_result && !busy_o && core_done && 8'(offset[6:0]) < job.mac_bytes) begin
      rdata = result_bytes[31:0];
    end
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni) last_beat_q <= 4'(ipsec_regs_pkg::BURST_RESET);
    else if (write && !busy_o && offset == ipsec_regs_pkg::BURST) last_beat_q <= wdata[3:0];
  end

  accel_regs #(
      .Id(ipsec_regs_pkg::ID_VALUE)
  ) u_regs (
      .*,
      .offset_o (offset),
      .write_o  (write),
      .read_o   (read),
      .wdata_o  (wdata),
      .rdata_i  (rdata),
      .mapped_i (ipsec_regs_pkg::is_mapped(offset)),
      .refuse_i (1'b0),
      .start_i  (doorbell),
      .start_o  (start),
      .abort_o  (abort),
      .wipe_o   (wipe),
      .command_o(command),
      .done_i   (has_failed || (done_o && !has_next)),
      .done_o   (unused_done),
      .error_i  (new_error),
      .cause_i  (6'(advances)),
      .causes_o (causes),
      .idle_o   (regs_idle)
  );

  ring_regs #(
      .Offset         (ipsec_regs_pkg::RING_BASE),
      .DescriptorBytes(ipsec_regs_pkg::DESCRIPTOR_BYTES)
  ) u_ring (
      .clk_i,
      .rst_ni,
      .write_i     (write),
      .offset_i    (offset),
      .wdata_i     (wdata),
      .rdata_o     (ring_rdata),
      .busy_i      (busy_o),
      .may_submit_i(1'b1),
      .advance_i   (advances),
      .turn_off_i  (abort || (has_failed && is_on_ring)),
      .doorbell_o  (doorbell),
      .has_next_o  (has_next),
      .address_o   (descriptor_address)
  );

  ipsec_job_store #(
      .DataBits(DataBits)
  ) u_store (
      .clk_i,
      .clear_i          (!rst_ni || wipe),
      .write_i          (write && !busy_o),
      .offset_i         (offset),
      .wdata_i          (wdata),
      .takes_command_i  (start && !doorbell),
      .command_i        (command[15:0]),
      .descriptor_beat_i(bus_rvalid && moves_descriptor),
      .context_beat_i   (bus_rvalid && moves_context),
      .beat_offset_i    (moved),
      .beat_i           (bus_rdata),
      .descriptor_o     (descriptor),
      .cipher_key_o     (cipher_key),
      .nonce_o          (nonce),
      .mac_key_o        (mac_key)
  );

  ipsec_decode #(
      .Has256(Has256 != 0),
      .Has512(Has512 != 0)
  ) u_decode (
      .command_i({is_on_ring ? 16'd0 : command[31:16], descriptor.command}),
      .length_i (descriptor.length),
      .prefix_i (descriptor.prefix),
      .skip_i   (descriptor.data_address[2:0]),
      .job_o    (job),
      .fault_o  (fault)
  );

  ipsec_control #(
      .DataBits(DataBits)
  ) u_control (
      .clk_i,
      .clear_i             (!rst_ni || abort),
      .start_i             (start),
      .doorbell_i          (doorbell),
      .has_next_i          (has_next),
      .descriptor_address_i(descriptor_address),
      .descriptor_i        (descriptor),
      .job_i               (job),
      .fault_i             (fault),
      .is_on_ring_o        (is_on_ring),
      .ends_o              (done_o),
      .error_o             (error),
      .core_start_o        (core_start),
      .core_done_i         (core_done),
      .freed_i             (freed),
      .produced_i          (produced),
      .pushed_o            (pushed),
      .popped_o            (popped),
      .burst_beats_i       (burst_beats),
      .push_i              (push),
      .pop_i               (pop),
      .room_o              (room),
      .level_o             (level),
      .dreq_o,
      .bus_start_o         (bus_start),
      .bus_address_o       (bus_address),
      .bus_beats_o         (bus_beats),
      .bus_size_o          (bus_size),
      .bus_write_o         (bus_write),
      .bus_beat_i          (bus_rvalid || bus_wtake),
      .bus_done_i          (bus_done),
      .bus_error_i         (bus_error),
      .moves_descriptor_o  (moves_descriptor),
      .moves_context_o     (moves_context),
      .moves_message_o     (moves_message),
      .moved_o             (moved)
  );

  assign units_o[2] = compute_o && job.wide;

  ipsec_core #(
      .Has256(Has256 != 0),
      .Has512(Has512 != 0),
      .TBox  (TBox != 0)
  ) u_core (
      .clk_i,
      .clear_i        (!rst_ni || abort || has_failed),
      .start_i        (core_start),
      .job_i          (job),
      .cipher_key_i   (cipher_key),
      .mac_key_i      (mac_key),
      .state_index_i  (result_at[6:3]),
      .state_word_o   (state_word),
      .nonce_iv_i     ({descriptor.iv, nonce}),
      .suffix_i       (descriptor.suffix),
      .compute_o,
      .units_o        (units_o[1:0]),
      .done_o         (core_done),
      .write_i        (input_halves),
      .write_address_i(input_at[8:3]),
      .write_data_i   (push ? {2{wdata}} : {(64 / DataBits) {bus_rdata}}),
      .pushed_i       (pushed),
      .freed_o        (freed),
      .read_address_i (output_at[8:3]),
      .read_data_o    (output_word),
      .popped_i       (popped),
      .produced_o     (produced)
  );

  ahb_master #(
      .DataBits(DataBits),
      .BeatBits(9)
  ) u_master (
      .*,
      .start_i      (bus_start),
      .address_i    (bus_address),
      .beats_i      (bus_beats),
      .size_i       (bus_size),
      .write_i      (bus_write),
      .fixed_i      (1'b0),
      .burst_beats_i(burst_beats),
      .descriptor_i (moves_descriptor || moves_context),
      .abort_i      (abort),
      .wtake_o      (bus_wtake),
      .wdata_i      (bus_wdata),
      .rvalid_o     (bus_rvalid),
      .rdata_o      (bus_rdata),
      .done_o       (bus_done),
      .error_o      (bus_error),
      .beats_done_o (unused_beats_done),
      .busy_o       (unused_busy),
      .idle_o       (bus_idle)
  );

  logic unused;
  assign unused = ^{result_at[7], output_bytes[63:32], result_bytes[63:32]};

endmodule
