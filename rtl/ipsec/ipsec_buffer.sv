// The storage of a FIFO of 64-bit words, whose halves can be written apart.
module ipsec_buffer (
    input  logic                           clk_i,
    input  logic [                    1:0] write_i,
    input  logic [ipsec_pkg::FifoBits-1:0] write_address_i,
    input  logic [                   63:0] data_i,
    input  logic [ipsec_pkg::FifoBits-1:0] read_address_i,
    output logic [                   63:0] data_o
);

  logic [31:0] low[2**ipsec_pkg::FifoBits];
  logic [31:0] high[2**ipsec_pkg::FifoBits];

  always_ff @(posedge clk_i) begin
    if (write_i[0]) low[write_address_i] <= data_i[31:0];
    if (write_i[1]) high[write_address_i] <= data_i[63:32];
  end

  assign data_o = {high[read_address_i], low[read_address_i]};

endmodule
