// The DMA controller, with the registers of Arm's PL080 and one master port. It is busy while any
// channel is enabled, and each channel's list is one job.
module dma_top (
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

    output logic [31:0] m_haddr_o,
    output logic [ 1:0] m_htrans_o,
    output logic        m_hwrite_o,
    output logic [ 2:0] m_hsize_o,
    output logic [ 2:0] m_hburst_o,
    output logic [ 3:0] m_hprot_o,
    output logic [31:0] m_hwdata_o,
    input  logic        m_hready_i,
    input  logic        m_hresp_i,
    input  logic [31:0] m_hrdata_i,

    input  logic [15:0] dreq_i,
    output logic        irq_o,
    output logic        busy_o,
    output logic        compute_o,
    output logic [ 7:0] units_o,    // The channel that is being served.
    output logic        done_o,
    output logic        idle_o
);

  localparam int Channels = dma_regs_pkg::CHANNELS;

  logic [15:0] offset;
  logic [31:0] wdata, rdata;
  logic [3:0] unused_lanes;
  logic write, unused_read, is_channel, port_idle, engine_idle;

  logic [Channels-1:0] raw_tc_q, raw_errors_q, masked_tc, masked_errors;
  logic [15:0] dreq_q, soft_burst_q, soft_single_q, sync_q, served_line;
  logic [2:0] config_q;

  logic [Channels-1:0] enabled, disables, tc_unmasked, errors_unmasked, ends_item, wants_interrupt;
  logic [32*Channels-1:0] channel_rdata, next_addresses;
  logic [Channels*dma_pkg::StepBits-1:0] plans;

  dma_pkg::step_t step;
  logic [2:0] channel;
  logic [127:0] item;
  logic [31:0] next_address;
  logic is_serving, commit, fail, link, item_ends;

  logic [31:0] bus_address, bus_wdata, bus_rdata;
  logic [4:0] bus_beats, unused_beats_done;
  logic [1:0] bus_size;
  logic bus_start, bus_write, bus_fixed, bus_descriptor, bus_wtake, bus_rvalid, bus_done, bus_error;
  logic bus_idle, unused_busy;

  assign is_channel = offset[15:8] == dma_regs_pkg::CHANNEL_SOURCE[15:8];
  assign masked_tc = raw_tc_q & tc_unmasked;
  assign masked_errors = raw_errors_q & errors_unmasked;
  assign next_address = next_addresses[32*channel+:32];
  assign item_ends = commit && ends_item[channel];
  assign served_line = 16'(commit) << step.line;

  assign irq_o = (masked_tc | masked_errors) != '0;
  assign busy_o = enabled != '0;
  assign compute_o = 1'b0;  // Moving data counts as transfer.
  assign done_o = fail || (item_ends && next_address == '0);
  assign idle_o = port_idle && engine_idle && bus_idle && dreq_q == dreq_i;

  always_comb begin
    case (offset)
      dma_regs_pkg::INT_STATUS: rdata = 32'({masked_tc | masked_errors});
      dma_regs_pkg::INT_TC_STATUS: rdata = 32'(masked_tc);
      dma_regs_pkg::INT_ERROR_STATUS: rdata = 32'(masked_errors);
      dma_regs_pkg::RAW_INT_TC_STATUS: rdata = 32'(raw_tc_q);
      dma_regs_pkg::RAW_INT_ERROR_STATUS: rdata = 32'(raw_errors_q);
      dma_regs_pkg::ENABLED_CHANNELS: rdata = 32'(enabled);
      dma_regs_pkg::SOFT_BURST, dma_regs_pkg::SOFT_LAST_BURST: rdata = 32'(soft_burst_q);
      dma_regs_pkg::SOFT_SINGLE, dma_regs_pkg::SOFT_LAST_SINGLE: rdata = 32'(soft_single_q);
      dma_regs_pkg::CONFIG: rdata = 32'(config_q);
      dma_regs_pkg::SYNC: rdata = 32'(sync_q);
      default: rdata = '0;
    endcase
    if (is_channel) rdata = channel_rdata[32*offset[7:5]+:32];
    if (offset >= dma_regs_pkg::PERIPHERAL_ID_BYTE) begin
      rdata[7:0] =
          8'({dma_regs_pkg::PRIMECELL_ID, dma_regs_pkg::PERIPHERAL_ID} >> {offset[4:2], 3'b000});
    end
  end

  // The bits that firmware sets or clears in this cycle.
  logic [15:0] new_burst, new_single;
  logic [Channels-1:0] tc_cleared, errors_cleared;

  always_comb begin
    {new_burst, new_single, tc_cleared, errors_cleared} = '0;
    if (write) begin
      case (offset)
        dma_regs_pkg::INT_TC_CLEAR: tc_cleared = wdata[7:0];
        dma_regs_pkg::INT_ERROR_CLEAR: errors_cleared = wdata[7:0];
        dma_regs_pkg::SOFT_BURST, dma_regs_pkg::SOFT_LAST_BURST: new_burst = wdata[15:0];
        dma_regs_pkg::SOFT_SINGLE, dma_regs_pkg::SOFT_LAST_SINGLE: new_single = wdata[15:0];
        default: ;
      endcase
    end
  end

  always_ff @(posedge clk_i) dreq_q <= dreq_i;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      {raw_tc_q, raw_errors_q, soft_burst_q, soft_single_q, sync_q, config_q} <= '0;
    end else begin
      raw_tc_q <= (raw_tc_q & ~tc_cleared) | (wants_interrupt & (Channels'(item_ends) << channel));
      raw_errors_q <= (raw_errors_q & ~errors_cleared) | (Channels'(fail) << channel);
      soft_burst_q <= (soft_burst_q | new_burst) & ~(step.serves_burst ? served_line : '0);
      soft_single_q <= (soft_single_q | new_single) & ~(step.serves_single ? served_line : '0);
      if (write && offset == dma_regs_pkg::CONFIG) config_q <= wdata[2:0];
      if (write && offset == dma_regs_pkg::SYNC) sync_q <= wdata[15:0];
    end
  end

  ahb_slave u_port (
      .*,
      .offset_o(offset),
      .write_o (write),
      .read_o  (unused_read),
      .wdata_o (wdata),
      .lanes_o (unused_lanes),
      .rdata_i (rdata),
      .mapped_i(dma_regs_pkg::is_mapped(offset)),
      .refuse_i(1'b0),
      .idle_o  (port_idle)
  );

  for (genvar n = 0; n < Channels; n++) begin : gen_channels
    dma_channel u_channel (
        .clk_i,
        .rst_ni,
        .write_i          (write && is_channel && offset[7:5] == n),
        .word_i           (offset[4:2]),
        .wdata_i          (wdata),
        .rdata_o          (channel_rdata[32*n+:32]),
        .enabled_o        (enabled[n]),
        .disables_o       (disables[n]),
        .tc_unmasked_o    (tc_unmasked[n]),
        .error_unmasked_o (errors_unmasked[n]),
        .burst_requests_i (dreq_q | soft_burst_q),
        .single_requests_i(soft_single_q),
        .plan_o           (plans[dma_pkg::StepBits*n+:dma_pkg::StepBits]),
        .is_served_i      (is_serving && channel == n),
        .commit_i         (commit && channel == n),
        .step_i           (step),
        .fail_i           (fail && channel == n),
        .link_i           (link && channel == n),
        .item_i           (item),
        .ends_item_o      (ends_item[n]),
        .wants_interrupt_o(wants_interrupt[n]),
        .next_address_o   (next_addresses[32*n+:32])
    );
  end

  dma_engine u_engine (
      .clk_i,
      .rst_ni,
      .enable_i        (config_q[dma_regs_pkg::CONFIG_ENABLE_SHIFT]),
      .plans_i         (plans),
      .disables_i      (disables),
      .channel_o       (channel),
      .is_serving_o    (is_serving),
      .step_o          (step),
      .commit_o        (commit),
      .fail_o          (fail),
      .ends_item_i     (ends_item[channel]),
      .next_address_i  (next_address),
      .link_o          (link),
      .item_o          (item),
      .units_o,
      .idle_o          (engine_idle),
      .bus_start_o     (bus_start),
      .bus_address_o   (bus_address),
      .bus_beats_o     (bus_beats),
      .bus_size_o      (bus_size),
      .bus_write_o     (bus_write),
      .bus_fixed_o     (bus_fixed),
      .bus_descriptor_o(bus_descriptor),
      .bus_wtake_i     (bus_wtake),
      .bus_wdata_o     (bus_wdata),
      .bus_rvalid_i    (bus_rvalid),
      .bus_rdata_i     (bus_rdata),
      .bus_done_i      (bus_done),
      .bus_error_i     (bus_error)
  );

  ahb_master #(
      .BeatBits(5)
  ) u_master (
      .*,
      .start_i      (bus_start),
      .address_i    (bus_address),
      .beats_i      (bus_beats),
      .size_i       (bus_size),
      .write_i      (bus_write),
      .fixed_i      (bus_fixed),
      .burst_beats_i(5'd16),
      .descriptor_i (bus_descriptor),
      .abort_i      (1'b0),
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

endmodule
