// Serves one step of one channel at a time; channel 0 has the highest priority. A step's outcome is
// committed when its command ends, and dropped if firmware has disabled the channel meanwhile.
module dma_engine #(
    localparam int Channels = dma_regs_pkg::CHANNELS,
    localparam int PlanBits = Channels * dma_pkg::StepBits
) (
    input  logic                clk_i,
    input  logic                rst_ni,
    input  logic                enable_i,
    // Channels
    input  logic [PlanBits-1:0] plans_i,
    input  logic [Channels-1:0] disables_i,
    output logic [         2:0] channel_o,
    output logic                is_serving_o,
    output dma_pkg::step_t      step_o,
    output logic                commit_o,
    output logic                fail_o,
    input  logic                ends_item_i,
    input  logic [        31:0] next_address_i,
    output logic                link_o,
    output logic [       127:0] item_o,
    output logic [Channels-1:0] units_o,
    output logic                idle_o,
    // The master port
    output logic                bus_start_o,
    output logic [        31:0] bus_address_o,
    output logic [         4:0] bus_beats_o,
    output logic [         1:0] bus_size_o,
    output logic                bus_write_o,
    output logic                bus_fixed_o,
    output logic                bus_descriptor_o,
    input  logic                bus_wtake_i,
    output logic [        31:0] bus_wdata_o,
    input  logic                bus_rvalid_i,
    input  logic [        31:0] bus_rdata_i,
    input  logic                bus_done_i,
    input  logic                bus_error_i
);

  typedef enum logic [2:0] {
    Pick,
    Move,
    Refuse,
    StartLink,
    Link
  } state_e;

  state_e state_d, state_q;
  dma_pkg::step_t plan;
  logic [2:0] picked;
  logic [5:0] fifo_at_q;
  logic [95:0] item_q;
  logic picks, is_dropped_q, is_live, follows_link;

  always_comb begin
    picked = '0;
    plan   = '0;
    for (int n = Channels - 1; n >= 0; n--) begin
      if (plans_i[dma_pkg::StepBits*(n+1)-2+:2] != dma_pkg::None) begin
        picked = 3'(n);
        plan   = plans_i[dma_pkg::StepBits*n+:dma_pkg::StepBits];
      end
    end
  end

  assign picks = state_q == Pick && enable_i && plan.kind != dma_pkg::None;
  assign idle_o = state_q == Pick && !picks;
  assign units_o = Channels'(!idle_o) << (picks ? picked : channel_o);
  assign is_serving_o = state_q != Pick && !is_dropped_q;
  assign is_live = is_serving_o && !disables_i[channel_o];
  assign commit_o = is_live && state_q == Move && bus_done_i && !bus_error_i;
  assign link_o = is_live && state_q == Link && bus_done_i && !bus_error_i;
  assign fail_o = is_live && (state_q == Refuse || bus_error_i);
  assign follows_link = commit_o && ends_item_i && next_address_i != '0;
  assign item_o = {bus_rdata_i, item_q};

  assign bus_descriptor_o = state_q == StartLink;
  assign bus_start_o = bus_descriptor_o || (picks && plan.kind != dma_pkg::Refuse);
  assign bus_address_o = bus_descriptor_o ? next_address_i : plan.address;
  assign bus_beats_o = bus_descriptor_o ? 5'd4 : plan.beats;
  assign bus_size_o = bus_descriptor_o ? 2'd2 : plan.size;
  assign bus_write_o = !bus_descriptor_o && plan.kind == dma_pkg::Write;
  assign bus_fixed_o = !bus_descriptor_o && plan.fixed;

  always_comb begin
    state_d = state_q;
    case (state_q)
      Pick: if (picks) state_d = plan.kind == dma_pkg::Refuse ? Refuse : Move;
      Move: if (bus_done_i) state_d = follows_link ? StartLink : Pick;
      StartLink: state_d = Link;
      Link: if (bus_done_i) state_d = Pick;
      default: state_d = Pick;
    endcase
  end

  always_ff @(posedge clk_i) begin
    state_q <= rst_ni ? state_d : Pick;
    if (picks) begin
      channel_o <= picked;
      step_o <= plan;
      fifo_at_q <= plan.fifo_at;
      is_dropped_q <= disables_i[picked];
    end else begin
      if (bus_wtake_i || bus_rvalid_i) fifo_at_q <= fifo_at_q + (6'd1 << step_o.size);
      if (disables_i[channel_o]) is_dropped_q <= 1'b1;
    end
    if (bus_rvalid_i && state_q == Link) item_q <= item_o[127:32];
  end

  dma_fifos u_fifos (
      .clk_i,
      .channel_i(channel_o),
      .byte_i   (fifo_at_q),
      .write_i  (bus_rvalid_i && state_q == Move),
      .size_i   (step_o.size),
      .data_i   (bus_rdata_i),
      .data_o   (bus_wdata_o)
  );

endmodule
