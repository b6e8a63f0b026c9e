// The SHA-2 accelerator: registers and an input FIFO around the feeder and the core.
module sha2_top (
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

    output logic irq_o,
    output logic dreq_o,
    output logic busy_o,
    output logic compute_o,
    output logic done_o,
    output logic idle_o
);
  logic [15:0] offset;
  logic [31:0] wdata, rdata, command;
  logic write, unused_read, start, abort, wipe, done;
  logic [7:0] error, job_error, causes;

  accel_regs #(
      .Id(sha2_regs_pkg::ID_VALUE)
  ) regs (
      .*,
      .offset_o (offset),
      .write_o  (write),
      .read_o   (unused_read),
      .wdata_o  (wdata),
      .rdata_i  (rdata),
      .mapped_i (sha2_regs_pkg::is_mapped(offset)),
      .refuse_i (1'b0),
      .start_i  (1'b0),
      .start_o  (start),
      .abort_o  (abort),
      .wipe_o   (wipe),
      .command_o(command),
      .done_i   (done || job_error != 8'd0),
      .error_i  (error),
      .cause_i  (6'd0),
      .causes_o (causes)
  );
  assign irq_o = causes != 8'd0;

  function automatic logic [31:0] swap_bytes(input logic [31:0] word);
    swap_bytes = {word[7:0], word[15:8], word[23:16], word[31:24]};
  endfunction

  logic [31:0] length_q, prior_q;
  logic [6:0] held_q, room, released, unused_level;  // Words are held until their block is loaded.
  logic dma_q, is_state, is_data, resumes, is_last, has_whole_blocks;
  logic [511:0] state;

  assign room = 7'(sha2_regs_pkg::FIFO_WORDS) - held_q;
  assign dreq_o = dma_q && room >= 7'(sha2_regs_pkg::DMA_BURST_WORDS);
  assign is_state = offset >= sha2_regs_pkg::STATE;
  assign is_data = write && offset == sha2_regs_pkg::DATA;
  assign resumes = (command & sha2_regs_pkg::OPTION_RESUME) != '0;
  assign is_last = (command & sha2_regs_pkg::OPTION_LAST) != '0;
  assign has_whole_blocks = length_q != '0 && length_q[5:0] == '0 && !(command[1] && length_q[6]);
  assign job_error = !busy_o ? 8'd0 :
                     command[31:4] != '0 ? 8'(accel_regs_pkg::ERROR_COMMAND) :
                     !is_last && !has_whole_blocks ? 8'(accel_regs_pkg::ERROR_ARGUMENT) : 8'd0;
  assign error = is_data && room == '0 ? 8'(accel_regs_pkg::ERROR_FIFO) : job_error;

  always_comb begin
    case (offset)
      sha2_regs_pkg::LENGTH: rdata = length_q;
      sha2_regs_pkg::PRIOR: rdata = prior_q;
      sha2_regs_pkg::ROOM: rdata = 32'(room);
      sha2_regs_pkg::DMA: rdata = 32'(dma_q);
      default: rdata = is_state ? swap_bytes(state[32*(15-32'(offset[5:2]))+:32]) : '0;
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni) {length_q, prior_q, dma_q, held_q} <= '0;
    else begin
      if (write && !busy_o && offset == sha2_regs_pkg::LENGTH) length_q <= wdata;
      if (write && !busy_o && offset == sha2_regs_pkg::PRIOR) prior_q <= wdata;
      if (write && offset == sha2_regs_pkg::DMA) dma_q <= wdata[0];
      held_q <= abort ? '0 : held_q + 7'(is_data && room != '0) - released;
    end
  end

  logic [31:0] head, padded_word;
  logic pop, push, compress, compressed;

  fifo #(
      .Depth(sha2_regs_pkg::FIFO_WORDS)
  ) input_words (
      .clk_i,
      .rst_ni,
      .clear_i(abort),
      .push_i (is_data && room != '0),
      .data_i (swap_bytes(wdata)),
      .pop_i  (pop),
      .data_o (head),
      .level_o(unused_level)
  );

  sha2_feeder feeder (
      .clk_i,
      .rst_ni,
      .start_i     (start),
      .stop_i      (abort || job_error != 8'd0),
      .wide_i      (command[1]),
      .last_i      (is_last),
      .length_i    (length_q),
      .prior_i     (prior_q),
      .done_o      (done),
      .level_i     (held_q),
      .word_i      (head),
      .pop_o       (pop),
      .release_o   (released),
      .push_o      (push),
      .word_o      (padded_word),
      .compress_o  (compress),
      .compressed_i(compressed)
  );

  sha2_core core (
      .clk_i,
      .rst_ni,
      .clear_i    (wipe),
      .stop_i     (abort),
      .mode_i     (command[1:0]),
      .init_i     (start && !resumes),
      .set_i      (write && !busy_o && is_state),
      .set_index_i(offset[5:2]),
      .push_i     (push),
      .word_i     (busy_o ? padded_word : swap_bytes(wdata)),
      .start_i    (compress),
      .busy_o     (compute_o),
      .done_o     (compressed),
      .state_o    (state)
  );
endmodule
