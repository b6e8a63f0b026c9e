// Takes a block from the input FIFO, a word a cycle, and on the way aligns it to the message's
// first byte and pads it. It starts only when the whole block is there.
module ipsec_loader (
    input  logic                            clk_i,
    input  logic                            clear_i,
    input  logic                            start_i,
    /* verilator lint_off UNUSEDSIGNAL */  // The cipher's fields are the datapath's.
    input  ipsec_pkg::job_t                 job_i,
    /* verilator lint_on UNUSEDSIGNAL */
    input  logic [                    31:0] suffix_i,
    output logic                            busy_o,
    // The input FIFO, in 64-bit words since the job's start
    input  logic [ipsec_pkg::CountBits-1:0] arrived_i,
    output logic [ipsec_pkg::CountBits-1:0] freed_o,
    output logic [ ipsec_pkg::FifoBits-1:0] address_o,
    input  logic [                    63:0] data_i,
    // The datapath's buffer
    output logic                            load_o,
    output logic [                    63:0] word_o,
    output logic                            full_o,
    input  logic                            taken_i,
    // The stream's first and last word, whose other bytes go back out unchanged
    output logic [                    63:0] head_o,
    output logic [                    63:0] tail_o
);

  localparam int CountBits = ipsec_pkg::CountBits;

  logic active_q, begins, is_last_of_block, is_last;
  logic [CountBits-1:0] word_q, read_word, block_end, all_words;
  logic [63:0] previous_q, aligned, trailer;
  logic [CountBits-4:0] end_word;

  assign all_words = job_i.wide ? job_i.blocks << 4 : job_i.blocks << 3;
  assign block_end = (word_q | CountBits'({job_i.wide, 3'b111})) + 1'b1;
  assign is_last_of_block = word_q + 1'b1 == block_end;
  assign is_last = word_q + 1'b1 == all_words;
  // A block's last bytes may lie in the next word of the stream.
  assign begins = active_q && !load_o && !full_o &&
      arrived_i >= ipsec_pkg::least(block_end + 1'b1, job_i.words);
  assign busy_o = begins || load_o;
  assign read_word = word_q + CountBits'(load_o);
  assign address_o = read_word[ipsec_pkg::FifoBits-1:0];

  assign aligned = 64'({data_i, previous_q} >> {job_i.skip, 3'b000});
  assign trailer = job_i.has_suffix ? {32'h80, suffix_i} : 64'h80;
  assign end_word = job_i.length[CountBits-1:3];

  always_comb begin
    if (word_q < CountBits'(end_word)) begin
      word_o = aligned;
    end else if (is_last && job_i.pads) begin
      word_o = {ipsec_pkg::big_endian(32'(job_i.blocks) + 32'(job_i.is_hmac)), 32'd0};
    end else if (word_q == CountBits'(end_word)) begin
      word_o = (aligned & ipsec_pkg::first_bytes(job_i.length[2:0])) |
          (trailer << {job_i.length[2:0], 3'b000});
    end else if (word_q == CountBits'(end_word) + 1'b1) begin
      word_o = (trailer >> 8) >> {~job_i.length[2:0], 3'b000};
    end else begin
      word_o = '0;
    end
  end

  always_ff @(posedge clk_i) begin
    if (begins || load_o) begin
      previous_q <= data_i;
      if (read_word == '0) head_o <= data_i;
      if (read_word + 1'b1 == job_i.words) tail_o <= data_i;
    end
  end

  always_ff @(posedge clk_i) begin
    if (clear_i || start_i) begin
      active_q <= !clear_i;
      load_o <= 1'b0;
      full_o <= 1'b0;
      word_q <= '0;
      freed_o <= '0;
    end else if (begins) begin
      load_o <= 1'b1;
    end else if (load_o) begin
      word_q <= word_q + 1'b1;
      if (is_last_of_block) begin
        active_q <= !is_last;
        load_o <= 1'b0;
        full_o <= 1'b1;
        freed_o <= ipsec_pkg::least(block_end, job_i.words);
      end
    end else if (taken_i) begin
      full_o <= 1'b0;
    end
  end

endmodule
