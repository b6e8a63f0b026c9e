// Cuts a job into blocks, pads the last ones (FIPS 180-4, section 5.1), and loads each into the core
// once all of its words are in the FIFO.
module sha2_feeder (
    input logic clk_i,
    input logic rst_ni,

    // The job. All but start_i and stop_i hold while it runs.
    input  logic        start_i,
    input  logic        stop_i,
    input  logic        wide_i,
    input  logic        last_i,
    input  logic [31:0] length_i,
    input  logic [31:0] prior_i,
    output logic        done_o,

    input  logic [ 6:0] level_i,
    input  logic [31:0] word_i,    // Big-endian.
    output logic        pop_o,
    output logic [ 6:0] release_o, // Words whose places in the FIFO are free from the next tick.

    output logic        push_o,
    output logic [31:0] word_o,
    output logic        compress_o,
    input  logic        compressed_i
);
  typedef enum logic [1:0] {
    IDLE,
    WAIT,
    LOAD,
    COMPRESS
  } state_e;

  state_e state_q;
  logic [31:0] bytes_left_q;
  logic [4:0] index_q;  // Of the word in its block.
  logic [6:0] words_q;  // That this block takes from the FIFO.
  logic marked_q;  // The byte 0x80 has been placed.
  logic final_q;  // This is the job's last block.

  logic [31:0] block_bytes;
  logic [4:0] last_index;
  logic [6:0] words;
  logic [63:0] message_bits;
  logic is_final;
  assign block_bytes = wide_i ? 32'd128 : 32'd64;
  assign last_index = wide_i ? 5'd31 : 5'd15;
  assign words = bytes_left_q >= block_bytes ? block_bytes[8:2] : 7'((bytes_left_q[8:0] + 9'd3) >> 2);
  assign is_final = last_i ? bytes_left_q < block_bytes - (block_bytes >> 3) :
                             bytes_left_q == block_bytes;
  assign message_bits = (64'(prior_i) << (wide_i ? 10 : 9)) + (64'(length_i) << 3);

  assign push_o = state_q == LOAD;
  assign pop_o = push_o && bytes_left_q != '0;
  assign compress_o = push_o && index_q == last_index;
  assign release_o = compress_o ? words_q : 7'd0;
  assign done_o = compressed_i && final_q;

  always_comb begin
    if (bytes_left_q >= 32'd4) word_o = word_i;
    else if (!marked_q) begin
      word_o = (word_i & ~(32'hffff_ffff >> 8 * bytes_left_q[1:0])) |
          32'h8000_0000 >> 8 * bytes_left_q[1:0];
    end else if (final_q && index_q == last_index) word_o = message_bits[31:0];
    else if (final_q && index_q == last_index - 5'd1) word_o = message_bits[63:32];
    else word_o = '0;
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni || stop_i) state_q <= IDLE;
    else begin
      unique case (state_q)
        IDLE: begin
          if (start_i) state_q <= WAIT;
          bytes_left_q <= length_i;
          marked_q <= 1'b0;
        end
        WAIT: begin
          if (level_i >= words) state_q <= LOAD;
          index_q <= '0;
          words_q <= words;
          final_q <= is_final;
        end
        LOAD: begin
          if (compress_o) state_q <= COMPRESS;
          index_q <= index_q + 5'd1;
          bytes_left_q <= bytes_left_q >= 32'd4 ? bytes_left_q - 32'd4 : '0;
          if (bytes_left_q < 32'd4) marked_q <= 1'b1;
        end
        COMPRESS: if (compressed_i) state_q <= final_q ? IDLE : WAIT;
      endcase
    end
  end
endmodule
