// The PRNG core. Block i of a draw is SHA-224 of nine big-endian words: the seed in words 0 to 6,
// the draw's label (its `limbs`) and i. The draw goes to word 128 on, unless word 127 is not zero:
// a value that was given there then stays, and the time is the same.
module groupsig_prng (
    input logic clk_i,
    input logic clear_i,
    input logic select_i,
    input groupsig_pkg::bus_t bus_i,
    output logic [31:0] data_o,
    input logic start_i,
    input groupsig_pkg::operation_t operation_i,
    output logic busy_o
);
  typedef enum logic [1:0] {
    Idle,
    Prepare,
    Push,
    Store
  } state_e;

  state_e state_q;
  logic [7:0] label_q, limb_q;
  logic [11:0] top_bit_q;
  logic [4:0] block_q;
  logic [3:0] word_q;
  logic [31:0] word, mask, unused_data;
  logic [511:0] digest;
  logic given_q, compresses, stores, writes, unused_done, unused_inputs;

  assign busy_o = state_q != Idle;
  assign stores = state_q == Store && !compresses;
  assign writes = stores && !given_q && limb_q <= 8'(top_bit_q[11:5]);
  assign mask = limb_q[6:0] == top_bit_q[11:5] ? ~(32'hffff_fffe << top_bit_q[4:0]) : '1;
  assign unused_inputs = ^{bus_i.scrub, bus_i.address[10:8], operation_i.code};

  always_comb begin
    case (word_q)
      4'd7: word = 32'(label_q);
      4'd8: word = 32'(block_q);
      4'd9: word = 32'h8000_0000;
      4'd15: word = 32'd288;
      default: word = word_q < 4'd7 ? data_o : '0;
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      state_q <= Idle;
    end else if (start_i) begin
      state_q <= Prepare;
      label_q <= operation_i.limbs;
      top_bit_q <= 12'(operation_i.size - 16'd1);
      block_q <= '0;
      limb_q <= '0;
    end else if (state_q == Prepare) begin
      state_q <= Push;
      word_q  <= '0;
    end else if (state_q == Push) begin
      word_q <= word_q + 4'd1;
      if (word_q == 4'd7) given_q <= data_o != '0;
      if (word_q == 4'd15) state_q <= Store;
    end else if (stores) begin
      word_q <= word_q + 4'd1;
      limb_q <= limb_q + 8'd1;
      if (word_q == 4'd6) begin
        block_q <= block_q + 5'd1;
        state_q <= limb_q >= 8'(top_bit_q[11:5]) ? Idle : Prepare;
      end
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
      .init_i(state_q == Prepare),
      .set_i(1'b0),
      .set_index_i(4'd0),
      .push_i(state_q == Push),
      .word_i(word),
      .start_i(state_q == Push && word_q == 4'd15),
      .busy_o(compresses),
      .done_o(unused_done),
      .state_o(digest)
  );

  groupsig_sram #(
      .Words(256),
      .Ports(groupsig_pkg::Rw1)
  ) u_sram (
      .clk_i,
      .read_a_i(1'b0),
      .address_a_i(8'd0),
      .data_a_o(unused_data),
      .read_b_i(busy_o || (select_i && bus_i.read)),
      .address_b_i(!busy_o ? bus_i.address[7:0] : state_q == Prepare ? 8'd0 :
                   word_q == 4'd6 ? 8'd127 : 8'(word_q) + 8'd1),
      .data_b_o(data_o),
      .write_i(writes || (select_i && bus_i.write)),
      .write_address_i(stores ? {1'b1, limb_q[6:0]} : bus_i.address[7:0]),
      .write_data_i(stores ? digest[511-32*word_q[2:0]-:32] & mask : bus_i.data)
  );
endmodule
