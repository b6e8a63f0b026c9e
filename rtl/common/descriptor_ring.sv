// A ring of descriptors, and the master port that it shares with its block.
// models/core/device/ring_accelerator.h is its model.
//
// For each descriptor it reads the whole of it, waits for the status that `after` points to, lets
// the block run the job, and writes the descriptor's own status.
module descriptor_ring #(
    parameter int DataBits = 32,
    parameter int DescriptorBytes = 32  // A multiple of 8.
) (
    input logic clk_i,
    input logic rst_ni,
    input logic hclken_i,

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

    // The side of accel_regs.
    input  logic        write_i,
    input  logic [15:0] offset_i,
    input  logic [31:0] wdata_i,
    output logic [31:0] rdata_o,
    input  logic        busy_i,
    input  logic        abort_i,
    output logic        doorbell_o,
    output logic        active_o,    // The busy period is the ring's.
    output logic        advances_o,  // A descriptor has been marked.
    output logic        halts_o,     // One could not be read or marked.
    output logic        stops_o,     // The last tick of the busy period.
    output logic        idle_o,

    // The job. run_o is high through the tick of finished_i.
    output logic        fetches_o,   // beat_o is a part of the descriptor.
    input  logic [31:0] after_i,
    output logic        run_o,
    input  logic        finished_i,
    input  logic [ 7:0] code_i,

    // The job's transfers. Hold one from want_i through done_o. Its beats are as wide as the
    // address, the length and the bus allow.
    input  logic                want_i,
    input  logic [        31:0] address_i,
    input  logic [         7:0] bytes_i,
    input  logic                stores_i,
    input  logic                is_key_i,      // Profiled as descriptor traffic.
    input  logic [DataBits-1:0] store_data_i,
    output logic [         7:0] moved_o,       // The offset of the beat that is read or written.
    output logic [         3:0] beat_bytes_o,
    output logic                has_beat_o,
    output logic [DataBits-1:0] beat_o,
    output logic                done_o,
    output logic                error_o
);
  typedef enum logic [2:0] {
    IDLE,
    FETCH,
    POLL,
    PAUSE,
    RUN,
    MARK
  } state_e;

  state_e state_q;
  logic [31:0] descriptor;
  logic [7:0] code_q, pause_q;
  logic has_next;

  assign active_o = state_q != IDLE;
  assign run_o = state_q == RUN;
  assign advances_o = state_q == MARK && done_o && !error_o && !abort_i;
  assign halts_o = (state_q == FETCH || state_q == MARK) && error_o && !abort_i;
  assign stops_o = halts_o || (advances_o && !has_next);
  assign fetches_o = state_q == FETCH && has_beat_o;

  ring_regs #(
      .DescriptorBytes(DescriptorBytes)
  ) u_regs (
      .*,
      .may_submit_i(!busy_i || active_o),
      .advance_i   (advances_o),
      .turn_off_i  (abort_i || halts_o),
      .has_next_o  (has_next),
      .address_o   (descriptor)
  );

  logic has_ended, has_failed;  // What the awaited status says.
  assign has_ended  = (32'(beat_o[15:0]) & accel_ring_regs_pkg::STATUS_ENDED) != '0;
  assign has_failed = beat_o[7:0] != '0;

  always_ff @(posedge clk_i) begin : control
    if (!rst_ni || abort_i || stops_o) state_q <= IDLE;
    else begin
      case (state_q)
        IDLE:  if (doorbell_o) state_q <= FETCH;
        FETCH: if (done_o) state_q <= POLL;
        POLL: begin
          if (after_i == '0) state_q <= RUN;
          else if (error_o || (done_o && has_ended && has_failed)) state_q <= MARK;
          else if (done_o) state_q <= has_ended ? RUN : PAUSE;
          code_q  <= 8'(error_o ? accel_regs_pkg::ERROR_BUS : accel_ring_regs_pkg::ERROR_SKIPPED);
          pause_q <= 8'(accel_ring_regs_pkg::PAUSE_TICKS - 1);
        end
        PAUSE: begin
          if (pause_q == '0) state_q <= POLL;
          pause_q <= pause_q - 8'd1;
        end
        RUN: begin
          if (finished_i) state_q <= MARK;
          code_q <= code_i;
        end
        default: if (done_o) state_q <= FETCH;
      endcase
    end
  end

  logic wants, starts, issued_q, takes_beat, unused_busy;
  logic [31:0] address, status;
  logic [7:0] bytes, unused_beats_done;
  logic [2:0] odd_bits;
  logic [1:0] size;

  always_comb begin
    case (state_q)
      FETCH: {wants, address, bytes} = {1'b1, descriptor, 8'(DescriptorBytes)};
      POLL: {wants, address, bytes} = {after_i != '0, after_i[31:1], 1'b0, 8'd2};
      MARK: {wants, address, bytes} = {1'b1, descriptor[31:3], 3'd2, 8'd2};
      default: {wants, address, bytes} = {run_o && want_i, address_i, bytes_i};
    endcase
  end

  assign status = accel_ring_regs_pkg::STATUS_ENDED | 32'(code_q);
  assign starts = wants && !issued_q;
  assign odd_bits = address[2:0] | bytes[2:0] | 3'(DataBits / 8);
  assign size = odd_bits[0] ? 2'd0 : odd_bits[1] ? 2'd1 : odd_bits[2] ? 2'd2 : 2'd3;

  always_ff @(posedge clk_i) begin : transfer
    if (!rst_ni || abort_i || done_o) issued_q <= 1'b0;
    else if (starts) issued_q <= 1'b1;
    if (!rst_ni || abort_i || done_o) moved_o <= '0;
    else if (issued_q && (has_beat_o || takes_beat)) moved_o <= moved_o + 8'(beat_bytes_o);
    if (starts) beat_bytes_o <= 4'd1 << size;
  end

  ahb_master #(
      .DataBits(DataBits),
      .BeatBits(8)
  ) u_master (
      .*,
      .start_i      (starts),
      .address_i    (address),
      .beats_i      (bytes >> size),
      .size_i       (size),
      .write_i      (run_o ? stores_i : state_q == MARK),
      .fixed_i      (1'b0),
      .burst_beats_i(5'd16),
      .descriptor_i (!run_o || is_key_i),
      .wtake_o      (takes_beat),
      .wdata_i      (run_o ? store_data_i : DataBits'(status)),
      .rvalid_o     (has_beat_o),
      .rdata_o      (beat_o),
      .beats_done_o (unused_beats_done),
      .busy_o       (unused_busy)
  );
endmodule
