// An AHB-Lite master port. It runs one command at a time as pipelined bursts, and never stalls.
// models/core/bus/master_port.h is its model.
//
// A command started in any tick of bus cycle c has its first address phase in c + 1. done_o comes
// in the first tick after the last data phase, with the last rvalid_o, and the next command may
// start in that tick. Data is in the low bytes of wdata_i and rdata_o.
module ahb_master #(
    parameter int DataBits = 32,
    parameter int BeatBits = 16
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

    // The command is read with start_i, which may come only while busy_o is low.
    input logic                start_i,
    input logic [        31:0] address_i,      // Rounded down to a multiple of the size.
    input logic [BeatBits-1:0] beats_i,        // At least 1.
    input logic [         1:0] size_i,         // log2 of a beat's bytes.
    input logic                write_i,
    input logic                fixed_i,        // Single transfers, all to one address.
    input logic [         4:0] burst_beats_i,  // From 1 to 16; others are clamped to that.
    input logic                descriptor_i,   // Profiled as descriptor traffic: HPROT[0] is low.
    input logic                abort_i,        // Beats under way end unreported; busy_o falls.

    output logic                wtake_o,       // wdata_i is taken: present the next beat.
    input  logic [DataBits-1:0] wdata_i,
    output logic                rvalid_o,
    output logic [DataBits-1:0] rdata_o,
    output logic                done_o,
    output logic                error_o,       // With done_o: the rest was not tried.
    output logic [BeatBits-1:0] beats_done_o,  // Without one that failed.
    output logic                busy_o,
    output logic                idle_o
);
  localparam int LaneBits = $clog2(DataBits / 8);

  typedef struct packed {
    logic [31:0]         address;
    logic [BeatBits-1:0] beats;
    logic [1:0]          size;
    logic                write;
    logic                fixed;
    logic [4:0]          burst_beats;
    logic [4:0]          left_in_burst;
    logic                descriptor;
  } command_t;

  // What is left of the command, in this tick and after it.
  command_t rest, rest_q, after_beat;
  // A live beat belongs to the present command, not to an aborted one.
  logic address_live_q, address_last_q, data_live_q, data_last_q, data_valid_q, data_write_q;
  logic [1:0] data_size_q;
  logic [LaneBits-1:0] data_lane_q;

  always_comb begin
    rest = rest_q;
    if (start_i) begin
      rest.address = address_i & (32'hffff_ffff << size_i);
      rest.beats = beats_i;
      rest.size = size_i;
      rest.write = write_i;
      rest.fixed = fixed_i;
      rest.burst_beats = burst_beats_i > 5'd16 ? 5'd16 : burst_beats_i == 5'd0 ? 5'd1 : burst_beats_i;
      rest.left_in_burst = '0;
      rest.descriptor = descriptor_i;
    end
  end

  logic [10:0] beats_to_boundary;  // No burst crosses a multiple of 1 KiB.
  logic [4:0] new_burst_beats;
  logic continues_burst;
  always_comb begin
    beats_to_boundary = (11'd1024 - {1'b0, rest.address[9:0]}) >> rest.size;
    new_burst_beats   = rest.fixed ? 5'd1 : rest.burst_beats;
    if (32'(rest.beats) < 32'(new_burst_beats)) new_burst_beats = 5'(rest.beats);
    if (beats_to_boundary < 11'(new_burst_beats)) new_burst_beats = beats_to_boundary[4:0];
    continues_burst = rest.left_in_burst != 5'd0;
    after_beat = rest;
    after_beat.beats = rest.beats - 1'b1;
    after_beat.left_in_burst = (continues_burst ? rest.left_in_burst : new_burst_beats) - 5'd1;
    if (!rest.fixed) after_beat.address = rest.address + (32'd1 << rest.size);
  end

  logic advances, fails, issues, ends_beat;
  assign advances = hclken_i && m_hready_i;
  assign fails = hclken_i && data_live_q && m_hresp_i && !m_hready_i;  // The response's first cycle.
  assign issues = advances && rest.beats != '0 && !abort_i;
  assign ends_beat = advances && data_live_q && !abort_i;
  assign wtake_o = advances && address_live_q && m_hwrite_o;
  assign busy_o = rest_q.beats != '0 || address_live_q || data_live_q;
  assign idle_o = !busy_o && !m_htrans_o[1] && !data_valid_q && !done_o && !rvalid_o;

  function automatic logic [DataBits-1:0] on_every_lane(input logic [DataBits-1:0] data,
                                                        input logic [1:0] size);
    case (size)
      2'd0: on_every_lane = {(DataBits / 8) {data[7:0]}};
      2'd1: on_every_lane = {(DataBits / 16) {data[15:0]}};
      2'd2: on_every_lane = {(DataBits / 32) {data[31:0]}};
      default: on_every_lane = data;
    endcase
  endfunction

  always_ff @(posedge clk_i) begin : address_phase
    if (!rst_ni) begin
      rest_q <= '0;
      m_htrans_o <= ahb_pkg::IDLE;
      {m_haddr_o, m_hwrite_o, m_hsize_o, m_hburst_o, m_hprot_o} <= '0;
      {address_live_q, address_last_q} <= '0;
    end else begin
      rest_q <= abort_i || fails ? '0 : issues ? after_beat : rest;
      if (advances || fails) m_htrans_o <= ahb_pkg::IDLE;
      if (advances || fails || abort_i) address_live_q <= issues;
      if (issues) begin
        m_htrans_o <= continues_burst ? ahb_pkg::SEQ : ahb_pkg::NONSEQ;
        m_hburst_o <= continues_burst || new_burst_beats != 5'd1 ? ahb_pkg::INCR : ahb_pkg::SINGLE;
        m_haddr_o <= rest.address;
        m_hwrite_o <= rest.write;
        m_hsize_o <= {1'b0, rest.size};
        m_hprot_o <= {3'b001, !rest.descriptor};
        address_last_q <= after_beat.beats == '0;
      end
    end
  end

  always_ff @(posedge clk_i) begin : data_phase
    if (!rst_ni) begin
      {data_live_q, data_last_q, data_valid_q, data_write_q, data_size_q, data_lane_q} <= '0;
      {m_hwdata_o, rdata_o, rvalid_o, done_o, error_o, beats_done_o} <= '0;
    end else begin
      if (advances) begin
        data_valid_q <= m_htrans_o[1];
        data_live_q  <= address_live_q;
        data_last_q  <= address_last_q;
        data_write_q <= m_hwrite_o;
        data_size_q  <= m_hsize_o[1:0];
        data_lane_q  <= m_haddr_o[LaneBits-1:0];
      end
      if (abort_i) data_live_q <= 1'b0;
      if (wtake_o) m_hwdata_o <= on_every_lane(wdata_i, m_hsize_o[1:0]);
      rvalid_o <= ends_beat && !data_write_q && !m_hresp_i;
      done_o   <= ends_beat && (data_last_q || m_hresp_i);
      error_o  <= ends_beat && m_hresp_i;
      if (ends_beat) begin
        rdata_o <= (m_hrdata_i >> {data_lane_q, 3'b000}) & ~({DataBits{1'b1}} << (8 << data_size_q));
      end
      if (start_i) beats_done_o <= '0;
      else if (ends_beat && !m_hresp_i) beats_done_o <= beats_done_o + 1'b1;
    end
  end
endmodule
