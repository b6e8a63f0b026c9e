// The requests' memory and the local bus. A burst moves one word a cycle between that memory and a
// core, and its last word is written in the cycle after it. The AHB master's beats pass here too.
module groupsig_mover #(
    parameter int Requests = 1,
    localparam int RequestBits = Requests > 1 ? $clog2(Requests) : 1
) (
    input logic clk_i,
    input logic rst_ni,
    input logic wipe_i,
    output logic scrubbing_o,

    input logic [RequestBits-1:0] request_i,
    input logic [11:0] request_address_i,
    input logic [9:0] core_address_i,
    input logic to_core_i,
    input logic from_core_i,
    input logic from_master_i,  // master_data_i goes to the request,
    input logic master_to_core_i,  // or to the core.
    input logic [31:0] master_data_i,
    input logic read_ahead_i,  // The master takes data_o: read the word after it.
    output logic [31:0] data_o,

    output groupsig_pkg::bus_t bus_o,
    input logic [31:0] core_data_i
);
  localparam int Words = Requests * groupsig_regs_pkg::REQUEST_WORDS;
  localparam int AddressBits = $clog2(Words);

  logic [AddressBits-1:0] address, address_q, scrubbed_q;
  logic [9:0] core_address_q;
  logic [31:0] unused_data;
  logic to_core_q, from_core_q;

  assign address = AddressBits'(request_i * groupsig_regs_pkg::REQUEST_WORDS) +
      AddressBits'(request_address_i) + AddressBits'(read_ahead_i);

  assign bus_o.read = from_core_i;
  assign bus_o.write = to_core_q || master_to_core_i || scrubbing_o;
  assign bus_o.scrub = scrubbing_o;
  assign bus_o.address = scrubbing_o ? scrubbed_q[10:0] :
      {1'b0, to_core_q ? core_address_q : core_address_i};
  assign bus_o.data = to_core_q ? data_o : master_to_core_i ? master_data_i : '0;

  always_ff @(posedge clk_i) begin
    address_q <= address;
    core_address_q <= core_address_i;
    to_core_q <= to_core_i && rst_ni;
    from_core_q <= from_core_i && rst_ni;
    if (!rst_ni) begin
      scrubbing_o <= 1'b0;
    end else if (wipe_i) begin
      scrubbing_o <= 1'b1;
      scrubbed_q  <= '0;
    end else if (scrubbing_o) begin
      scrubbing_o <= scrubbed_q != AddressBits'(Words - 1);
      scrubbed_q  <= scrubbed_q + 1'b1;
    end
  end

  groupsig_sram #(
      .Words(Words),
      .Ports(groupsig_pkg::Rw1)
  ) u_requests (
      .clk_i,
      .read_a_i(1'b0),
      .address_a_i(AddressBits'(0)),
      .data_a_o(unused_data),
      .read_b_i(1'b1),
      .address_b_i(address),
      .data_b_o(data_o),
      .write_i(from_core_q || from_master_i || scrubbing_o),
      .write_address_i(scrubbing_o ? scrubbed_q : from_core_q ? address_q : address),
      .write_data_i(scrubbing_o ? '0 : from_core_q ? core_data_i : master_data_i)
  );
endmodule
