// What the controller knows of each request in flight, and the commands of the AHB master that
// bring a request in and take its results out.
module groupsig_requests #(
    parameter int Requests = 1,
    localparam int RequestBits = Requests > 1 ? $clog2(Requests) : 1
) (
    input logic clk_i,
    input logic [4:0] state_i,
    input logic [RequestBits-1:0] request_i,
    input logic [11:0] index_i,
    input logic [11:0] input_words_i,  // These two are taken in the state Sizes.
    input logic [11:0] output_words_i,
    input logic rewind_i,  // A hash begins, so its message does too.
    input logic advance_i,  // A chunk of the message was fed.

    input logic [31:0] program_address_i,
    input logic [15:0] program_words_i,
    input logic [31:0] next_descriptor_i,
    input logic read_valid_i,
    input logic [31:0] read_data_i,
    output logic [31:0] address_o,
    output logic [15:0] beats_o,

    output logic [12:0] entry_o,
    output logic misaligned_o,
    output logic [11:0] first_output_o,
    output logic [10:0] chunk_bytes_o,
    output logic last_chunk_o
);
  logic [31:0] input_q, left;
  logic [31:0] descriptor_q[Requests], output_q[Requests], message_q[Requests];
  logic [31:0] message_bytes_q[Requests], fed_bytes_q[Requests];
  logic [11:0] input_words_q[Requests], output_words_q[Requests];

  assign left = message_bytes_q[request_i] - fed_bytes_q[request_i];
  assign last_chunk_o = left <= groupsig_regs_pkg::CHUNK_BYTES;
  assign chunk_bytes_o = last_chunk_o ? left[10:0] : 11'(groupsig_regs_pkg::CHUNK_BYTES);
  assign first_output_o = input_words_q[request_i];
  assign misaligned_o = |{input_q[1:0], output_q[request_i][1:0], message_q[request_i][1:0]};

  always_comb begin
    case (state_i)
      groupsig_pkg::Load: begin
        address_o = program_address_i;
        beats_o   = program_words_i;
      end
      groupsig_pkg::Descriptor: begin
        address_o = next_descriptor_i;
        beats_o   = 16'(groupsig_regs_pkg::DESCRIPTOR_DONE);
      end
      groupsig_pkg::Inputs: begin
        address_o = input_q;
        beats_o   = 16'(input_words_q[request_i]);
      end
      groupsig_pkg::Message: begin
        address_o = message_q[request_i] + fed_bytes_q[request_i];
        beats_o   = (16'(chunk_bytes_o) + 16'd3) >> 2;
      end
      groupsig_pkg::Outputs: begin
        address_o = output_q[request_i];
        beats_o   = 16'(output_words_q[request_i]);
      end
      default: begin
        address_o = descriptor_q[request_i] + 4 * groupsig_regs_pkg::DESCRIPTOR_DONE;
        beats_o   = 16'd1;
      end
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (state_i == groupsig_pkg::Descriptor && read_valid_i) begin
      descriptor_q[request_i] <= next_descriptor_i;
      case (32'(index_i))
        groupsig_regs_pkg::DESCRIPTOR_ENTRY: entry_o <= {|read_data_i[31:12], read_data_i[11:0]};
        groupsig_regs_pkg::DESCRIPTOR_INPUT: input_q <= read_data_i;
        groupsig_regs_pkg::DESCRIPTOR_OUTPUT: output_q[request_i] <= read_data_i;
        groupsig_regs_pkg::DESCRIPTOR_MESSAGE: message_q[request_i] <= read_data_i;
        default: message_bytes_q[request_i] <= read_data_i;
      endcase
    end
    if (state_i == groupsig_pkg::Sizes) begin
      input_words_q[request_i]  <= input_words_i;
      output_words_q[request_i] <= output_words_i;
    end
    if (rewind_i || advance_i) begin
      fed_bytes_q[request_i] <= rewind_i ? '0 : fed_bytes_q[request_i] + 32'(chunk_bytes_o);
    end
  end
endmodule
