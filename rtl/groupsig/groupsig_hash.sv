// The HASH core: SHA-224, fed a byte a cycle. HashBegin takes its bytes from the top down, so that
// numbers are hashed big-endian; the message's chunks are taken in memory order. The digest ends
// in words 0 to 6, as a number.
module groupsig_hash (
    input logic clk_i,
    input logic clear_i,
    input logic select_i,
    input groupsig_pkg::bus_t bus_i,
    output logic [31:0] data_o,
    input logic start_i,
    input groupsig_pkg::operation_t operation_i,
    output logic busy_o
);
  typedef enum logic [2:0] {
    Idle,
    Fetch,
    Data,
    Marker,
    Zeros,
    Length,
    Store
  } state_e;

  state_e state_q;
  logic [1:0] code_q;
  logic [12:0] left_q;
  logic [11:0] pointer_q, next_pointer;
  logic [32:0] total_bytes_q;
  logic [5:0] position_q;
  logic [23:0] bytes_q;
  logic [2:0] stored_q;
  logic [7:0] next_byte;
  logic [31:0] unused_data;
  logic [511:0] digest;
  logic compresses, feeds, stores, unused_done, unused_inputs;

  assign busy_o = state_q != Idle;
  assign feeds = !compresses &&
      (state_q == Data ? left_q != '0 : state_q > Data && state_q < Store);
  assign stores = state_q == Store && !compresses;
  assign next_pointer = !feeds ? pointer_q :
      code_q == groupsig_pkg::HashBegin ? pointer_q - 12'd1 : pointer_q + 12'd1;
  assign unused_inputs = ^{bus_i.scrub, bus_i.address[10], operation_i.limbs, operation_i.size};

  always_comb begin
    case (state_q)
      Data: next_byte = data_o[8*pointer_q[1:0]+:8];
      Marker: next_byte = 8'h80;
      Length: next_byte = 8'({28'd0, total_bytes_q, 3'd0} >> {~position_q[2:0], 3'd0});
      default: next_byte = '0;
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      state_q <= Idle;
      bytes_q <= '0;
    end else if (start_i) begin
      state_q <= Fetch;
      code_q <= operation_i.code;
      left_q <= operation_i.size[12:0];
      pointer_q <= '0;
      stored_q <= '0;
      if (operation_i.code == groupsig_pkg::HashBegin) begin
        pointer_q <= operation_i.size[11:0] - 12'd1;
        total_bytes_q <= '0;
        position_q <= '0;
      end
    end else if (feeds) begin
      pointer_q <= next_pointer;
      position_q <= position_q + 6'd1;
      bytes_q <= {bytes_q[15:0], next_byte};
      if (state_q == Data) begin
        left_q <= left_q - 13'd1;
        total_bytes_q <= total_bytes_q + 33'd1;
      end else if (state_q != Length) begin
        state_q <= position_q == 6'd55 ? Length : Zeros;
      end else if (position_q == 6'd63) begin
        state_q <= Store;
      end
    end else if (state_q == Fetch) begin
      state_q <= Data;
    end else if (state_q == Data && !compresses) begin
      state_q <= code_q == groupsig_pkg::HashLast ? Marker : Idle;
    end else if (stores) begin
      stored_q <= stored_q + 3'd1;
      if (stored_q == 3'd6) state_q <= Idle;
    end
  end

  sha2_core #(
      .Wide(1'b0)
  ) u_sha2 (
      .clk_i,
      .rst_ni(1'b1),
      .clear_i,
      .stop_i(1'b0),
      .mode_i(2'd0),
      .init_i(start_i && operation_i.code == groupsig_pkg::HashBegin),
      .set_i(1'b0),
      .set_index_i(4'd0),
      .push_i(feeds && position_q[1:0] == 2'd3),
      .word_i({bytes_q, next_byte}),
      .start_i(feeds && position_q == 6'd63),
      .busy_o(compresses),
      .done_o(unused_done),
      .state_o(digest)
  );

  groupsig_sram #(
      .Words(1024),
      .Ports(groupsig_pkg::Rw1)
  ) u_sram (
      .clk_i,
      .read_a_i(1'b0),
      .address_a_i(10'd0),
      .data_a_o(unused_data),
      .read_b_i(busy_o || (select_i && bus_i.read)),
      .address_b_i(busy_o ? next_pointer[11:2] : bus_i.address[9:0]),
      .data_b_o(data_o),
      .write_i(stores || (select_i && bus_i.write)),
      .write_address_i(stores ? 10'(stored_q) : bus_i.address[9:0]),
      .write_data_i(stores ? digest[288+32*stored_q+:32] : bus_i.data)
  );
endmodule
