// Moves a block of text to the output FIFO, a word a cycle, back in the input's alignment. The
// bytes around the message in its first and last word are those that came in.
module ipsec_unloader (
    input  logic                            clk_i,
    input  logic                            clear_i,
    /* verilator lint_off UNUSEDSIGNAL */  // Only the stream's shape matters here.
    input  ipsec_pkg::job_t                 job_i,
    /* verilator lint_on UNUSEDSIGNAL */
    input  logic [                    63:0] head_i,
    input  logic [                    63:0] tail_i,
    // The datapath's buffer
    input  logic                            text_ready_i,
    output logic                            unload_o,
    input  logic [                    63:0] word_i,
    // The output FIFO, in 64-bit words since the job's start
    output logic                            write_o,
    output logic [ ipsec_pkg::FifoBits-1:0] address_o,
    output logic [                    63:0] data_o,
    output logic [ipsec_pkg::CountBits-1:0] produced_o
);

  logic [ipsec_pkg::CountBits-1:0] word_q, next_word;
  logic [63:0] previous_q, shifted, kept_head, kept_tail;
  logic [2:0] end_byte;

  assign next_word = word_q + 1'b1;
  assign end_byte = job_i.skip + job_i.length[2:0];
  assign shifted = 64'(({word_i, previous_q} << {job_i.skip, 3'b000}) >> 64);
  assign kept_head = word_q == '0 ? ipsec_pkg::first_bytes(job_i.skip) : '0;
  assign kept_tail =
      next_word == job_i.words && end_byte != '0 ? ~ipsec_pkg::first_bytes(end_byte) : '0;

  assign write_o = unload_o && word_q < job_i.words;
  assign address_o = word_q[ipsec_pkg::FifoBits-1:0];
  assign data_o =
      (shifted & ~(kept_head | kept_tail)) | (head_i & kept_head) | (tail_i & kept_tail);

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      unload_o <= 1'b0;
      word_q <= '0;
      produced_o <= '0;
    end else if (text_ready_i) begin
      unload_o <= 1'b1;
    end else if (unload_o) begin
      previous_q <= word_i;
      word_q <= next_word;
      if ((next_word[3:0] & {job_i.wide, 3'b111}) == '0) begin
        unload_o   <= 1'b0;
        produced_o <= ipsec_pkg::least(next_word, job_i.words);
      end
    end
  end

endmodule
