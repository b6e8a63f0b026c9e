// A core's SRAM, with two read/write ports, a read and a write port, or a single port. Data
// follows a read by one cycle. With one read port, read a and then b; both come after the second.
module groupsig_sram #(
    parameter int Words = 256,
    parameter int Ports = groupsig_pkg::R1w1,
    parameter int LaneBits = 32,
    localparam int AddressBits = $clog2(Words)
) (
    input logic clk_i,
    input logic read_a_i,
    input logic [AddressBits-1:0] address_a_i,
    output logic [31:0] data_a_o,
    input logic read_b_i,
    input logic [AddressBits-1:0] address_b_i,
    output logic [31:0] data_b_o,
    input logic [32/LaneBits-1:0] write_i,
    input logic [AddressBits-1:0] write_address_i,
    input logic [31:0] write_data_i
);
  logic [31:0] words[Words];
  logic [AddressBits-1:0] read_address, shared_address;

  assign read_address = read_a_i ? address_a_i : address_b_i;
  assign shared_address = Ports == groupsig_pkg::R1w1 || |write_i ? write_address_i : read_address;

  always_ff @(posedge clk_i) begin
    for (int lane = 0; lane < 32 / LaneBits; lane++) begin
      if (write_i[lane]) begin
        words[shared_address][lane*LaneBits+:LaneBits] <= write_data_i[lane*LaneBits+:LaneBits];
      end
    end
    if (Ports == groupsig_pkg::Rw2) begin
      if (read_a_i) data_a_o <= words[shared_address];
      if (read_b_i) data_b_o <= words[address_b_i];
    end else if (read_a_i || read_b_i) begin
      data_a_o <= data_b_o;
      data_b_o <= words[Ports == groupsig_pkg::Rw1 ? shared_address : read_address];
    end
  end
endmodule
