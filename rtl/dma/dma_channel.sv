// One channel: its registers, what it may do next, and what a finished step changes.
module dma_channel (
    input  logic           clk_i,
    input  logic           rst_ni,
    // Registers
    input  logic           write_i,
    input  logic [    2:0] word_i,
    input  logic [   31:0] wdata_i,
    output logic [   31:0] rdata_o,
    output logic           enabled_o,
    output logic           disables_o,
    output logic           tc_unmasked_o,
    output logic           error_unmasked_o,
    // Steps
    input  logic [   15:0] burst_requests_i,
    input  logic [   15:0] single_requests_i,
    output dma_pkg::step_t plan_o,
    input  logic           is_served_i,
    input  logic           commit_i,
    /* verilator lint_off UNUSEDSIGNAL */  // A step's address and request are the engine's.
    input  dma_pkg::step_t step_i,
    /* verilator lint_on UNUSEDSIGNAL */
    input  logic           fail_i,
    input  logic           link_i,
    input  logic [  127:0] item_i,
    output logic           ends_item_o,        // With commit_i.
    output logic           wants_interrupt_o,
    output logic [   31:0] next_address_o
);

  localparam logic [2:0] Source = dma_regs_pkg::CHANNEL_SOURCE[4:2];
  localparam logic [2:0] Destination = dma_regs_pkg::CHANNEL_DESTINATION[4:2];
  localparam logic [2:0] Next = dma_regs_pkg::CHANNEL_NEXT[4:2];
  localparam logic [2:0] Control = dma_regs_pkg::CHANNEL_CONTROL[4:2];
  localparam logic [2:0] Config = dma_regs_pkg::CHANNEL_CONFIG[4:2];
  localparam logic [31:0] NextBits =
      dma_regs_pkg::CHANNEL_NEXT_ADDRESS_MASK | dma_regs_pkg::CHANNEL_NEXT_MASTER_MASK;
  // Bits 5 and 10 are reserved, and bit 17 is read-only.
  localparam logic [31:0] ConfigBits = 32'h0005_fbdf;

  logic [31:0] source_q, destination_q, next_q, control_q, config_q;
  logic [6:0] held_q, step_bytes;
  logic [5:0] oldest_q;
  logic [8:0] source_beats_q, destination_beats_q;  // Left of the burst under way at each end.

  logic [11:0] size;
  logic [3:0] source_line, destination_line;
  logic [2:0] source_width, destination_width, flow;
  logic is_halted, is_active, is_impossible;

  assign size = control_q[dma_regs_pkg::CHANNEL_CONTROL_SIZE_SHIFT+:12];
  assign source_width = control_q[dma_regs_pkg::CHANNEL_CONTROL_SOURCE_WIDTH_SHIFT+:3];
  assign destination_width = control_q[dma_regs_pkg::CHANNEL_CONTROL_DESTINATION_WIDTH_SHIFT+:3];
  assign wants_interrupt_o = control_q[dma_regs_pkg::CHANNEL_CONTROL_INTERRUPT_SHIFT];
  assign next_address_o = next_q & dma_regs_pkg::CHANNEL_NEXT_ADDRESS_MASK;
  assign enabled_o = config_q[dma_regs_pkg::CHANNEL_CONFIG_ENABLE_SHIFT];
  assign source_line = config_q[dma_regs_pkg::CHANNEL_CONFIG_SOURCE_REQUEST_SHIFT+:4];
  assign destination_line = config_q[dma_regs_pkg::CHANNEL_CONFIG_DESTINATION_REQUEST_SHIFT+:4];
  assign flow = config_q[dma_regs_pkg::CHANNEL_CONFIG_FLOW_SHIFT+:3];
  assign error_unmasked_o = config_q[dma_regs_pkg::CHANNEL_CONFIG_ERROR_INTERRUPT_SHIFT];
  assign tc_unmasked_o = config_q[dma_regs_pkg::CHANNEL_CONFIG_TC_INTERRUPT_SHIFT];
  assign is_halted = config_q[dma_regs_pkg::CHANNEL_CONFIG_HALT_SHIFT];

  assign is_active = is_served_i || held_q != '0 || source_beats_q != '0;
  assign disables_o = write_i && word_i == Config && !wdata_i[0];
  assign step_bytes = 7'(step_i.beats) << step_i.size;
  assign ends_item_o = step_i.kind == dma_pkg::Write && size == '0 && held_q == step_bytes;

  assign is_impossible = flow[2] || source_width > 3'd2 || destination_width > 3'd2 ||
      (source_q[1:0] & ~(2'b11 << source_width)) != '0 ||
      (destination_q[1:0] & ~(2'b11 << destination_width)) != '0 ||
      (size == '0 && held_q != '0 && held_q < 7'd1 << destination_width);

  // Memory is always ready for a burst. flow[1] paces the source, and flow[0] the destination.
  logic [8:0] readable, writable;
  logic [6:0] held_beats;
  logic [4:0] read_beats;
  logic read_fits, begins_paced_burst;

  // Reading comes first, as long as a whole step fits into the FIFO.
  always_comb begin
    plan_o = '0;
    {readable, writable, held_beats, read_beats, read_fits, begins_paced_burst} = '0;
    if (enabled_o) begin
      readable = dma_pkg::granted(
        source_beats_q,
        control_q[dma_regs_pkg::CHANNEL_CONTROL_SOURCE_BURST_SHIFT+:3],
        !is_halted && (!flow[1] || burst_requests_i[source_line]),
        !is_halted && single_requests_i[source_line]
      );
      if (12'(readable) > size) readable = size[8:0];
      read_beats = readable > 9'd16 ? 5'd16 : readable[4:0];
      read_fits = 32'(held_q) + (32'(read_beats) << source_width) <= dma_regs_pkg::FIFO_BYTES;
      writable = dma_pkg::granted(
        destination_beats_q,
        control_q[dma_regs_pkg::CHANNEL_CONTROL_DESTINATION_BURST_SHIFT+:3],
        !flow[0] || burst_requests_i[destination_line],
        single_requests_i[destination_line]
      );
      held_beats = held_q >> destination_width;
      if (held_beats > 7'd16) held_beats = 7'd16;

      if (is_impossible) begin
        plan_o.kind = dma_pkg::Refuse;
      end else if (read_beats != '0 && read_fits) begin
        plan_o.kind = dma_pkg::Read;
        plan_o.address = source_q;
        plan_o.beats = read_beats;
        plan_o.size = source_width[1:0];
        plan_o.fixed = !control_q[dma_regs_pkg::CHANNEL_CONTROL_SOURCE_INCREMENT_SHIFT];
        plan_o.beats_granted = readable;
        plan_o.fifo_at = oldest_q + held_q[5:0];
        plan_o.line = source_line;
        begins_paced_burst = flow[1] && source_beats_q == '0;
      end else if (writable != '0 && held_beats != '0) begin
        plan_o.kind = dma_pkg::Write;
        plan_o.address = destination_q;
        plan_o.beats = writable < 9'(held_beats) ? writable[4:0] : held_beats[4:0];
        plan_o.size = destination_width[1:0];
        plan_o.fixed = !control_q[dma_regs_pkg::CHANNEL_CONTROL_DESTINATION_INCREMENT_SHIFT];
        plan_o.beats_granted = writable;
        plan_o.fifo_at = oldest_q;
        plan_o.line = destination_line;
        begins_paced_burst = flow[0] && destination_beats_q == '0;
      end
      plan_o.serves_burst  = begins_paced_burst && burst_requests_i[plan_o.line];
      plan_o.serves_single = begins_paced_burst && !burst_requests_i[plan_o.line];
    end
  end

  always_comb begin
    case (word_i)
      Source: rdata_o = source_q;
      Destination: rdata_o = destination_q;
      Next: rdata_o = next_q;
      Control: rdata_o = control_q;
      default: rdata_o = config_q | (is_active ? dma_regs_pkg::CHANNEL_CONFIG_ACTIVE_MASK : '0);
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      {source_q, destination_q, next_q, control_q} <= '0;
    end else if (link_i) begin
      {control_q, next_q, destination_q, source_q} <= item_i & {{32{1'b1}}, NextBits, {64{1'b1}}};
    end else if (commit_i && step_i.kind == dma_pkg::Read) begin
      control_q[11:0] <= size - 12'(step_i.beats);
      if (!step_i.fixed) source_q <= source_q + 32'(step_bytes);
    end else if (commit_i) begin
      if (!step_i.fixed) destination_q <= destination_q + 32'(step_bytes);
    end else if (write_i && !enabled_o) begin
      if (word_i == Source) source_q <= wdata_i;
      if (word_i == Destination) destination_q <= wdata_i;
      if (word_i == Next) next_q <= wdata_i & NextBits;
      if (word_i == Control) control_q <= wdata_i;
    end
  end

  always_ff @(posedge clk_i) begin
    if (write_i && word_i == Config) config_q <= wdata_i & ConfigBits;
    if (fail_i || (commit_i && ends_item_o && next_address_o == '0)) config_q[0] <= 1'b0;
    if (!rst_ni) config_q <= '0;
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni || disables_o || fail_i || (commit_i && ends_item_o)) begin
      {held_q, oldest_q, source_beats_q, destination_beats_q} <= '0;
    end else if (commit_i && step_i.kind == dma_pkg::Read) begin
      held_q <= held_q + step_bytes;
      source_beats_q <= step_i.beats_granted - 9'(step_i.beats);
    end else if (commit_i) begin
      held_q <= held_q - step_bytes;
      oldest_q <= oldest_q + step_bytes[5:0];
      destination_beats_q <= step_i.beats_granted - 9'(step_i.beats);
    end
  end

endmodule
