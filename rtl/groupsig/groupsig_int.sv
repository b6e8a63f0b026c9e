// The INT core. Words 0 to 127 hold a, 128 to 255 hold b, and 256 to 383 the addend and then the
// result. It works in rows: one for each word of b in a product, and one for each bit of a in a
// remainder, which does not restore and so ends with a row that adds b to a negative result.
module groupsig_int (
    input logic clk_i,
    input logic clear_i,
    input logic select_i,
    input groupsig_pkg::bus_t bus_i,
    output logic [31:0] data_o,
    input logic start_i,
    input groupsig_pkg::operation_t operation_i,
    output logic busy_o
);
  groupsig_pkg::operation_t operation_q;
  logic [12:0] row_q, last_row;
  logic [7:0] word_q, last_word, offset;
  logic [6:0] executed_word_q;
  logic fetches_q, issues_q, executes_q, first_word_q, past_a_q, divides, is_last_row;
  logic first_row_q, corrects_q, negative_q, shifted_q, shift_in, writes_result;
  logic [11:0] bit_index;
  logic [31:0] operand, stored, unused_operand, unused_result, factor_q, carry_q;
  logic [31:0] old, factor, term, carry;
  logic [63:0] sum;

  assign divides = operation_q.code == groupsig_pkg::IntRemainder;
  assign last_row = divides ? {operation_q.size[7:0], 5'd0} : 13'(operation_q.size[7:0]) - 13'd1;
  assign last_word = (divides ? operation_q.limbs : operation_q.size[15:8]) - 8'd1;
  assign is_last_row = row_q == last_row;
  assign offset = divides ? word_q : word_q - row_q[7:0];
  assign bit_index = 12'(last_row - row_q - 13'd1);
  assign busy_o = fetches_q || issues_q || executes_q;

  always_ff @(posedge clk_i) begin
    executes_q <= issues_q;
    if (clear_i) begin
      fetches_q <= 1'b0;
      issues_q <= 1'b0;
      executes_q <= 1'b0;
      factor_q <= '0;
    end else if (start_i) begin
      operation_q <= operation_i;
      row_q <= '0;
      fetches_q <= 1'b1;
    end else if (fetches_q) begin
      word_q <= divides ? '0 : row_q[7:0];
      fetches_q <= 1'b0;
      issues_q <= 1'b1;
    end else if (issues_q) begin
      if (offset == '0) factor_q <= divides ? 32'(operand[bit_index[4:0]]) : operand;
      executed_word_q <= word_q[6:0];
      first_word_q <= offset == '0;
      first_row_q <= row_q == '0;
      corrects_q <= is_last_row;
      past_a_q <= offset >= operation_q.limbs;
      word_q <= word_q + 8'd1;
      if (word_q == last_word) begin
        row_q <= row_q + 13'd1;
        issues_q <= 1'b0;
        fetches_q <= !is_last_row;
      end
    end
  end

  assign shift_in = first_word_q ? factor_q[0] : shifted_q;
  always_comb begin
    old = first_row_q && operation_q.code != groupsig_pkg::IntMultiplyAdd ? '0 : stored;
    factor = factor_q;
    term = past_a_q ? '0 : operand;
    carry = first_word_q ? '0 : carry_q;
    if (divides) factor = 32'(negative_q || !corrects_q);
    if (divides && !corrects_q && !negative_q) begin
      term = ~operand;
      if (first_word_q) carry = 32'd1;
    end
    sum = 64'(factor) * 64'(term) + 64'(carry) +
        (divides && !corrects_q ? {32'd0, old[30:0], shift_in} : 64'(old));
  end

  always_ff @(posedge clk_i) begin
    if (start_i || clear_i) begin
      negative_q <= 1'b0;
      carry_q <= '0;
    end else if (executes_q) begin
      carry_q   <= sum[63:32];
      shifted_q <= old[31];
      if (!issues_q) negative_q <= old[31] ^ !negative_q ^ sum[32];
    end
  end

  groupsig_sram #(
      .Words(256),
      .Ports(groupsig_pkg::Rw1)
  ) u_operands (
      .clk_i,
      .read_a_i(1'b0),
      .address_a_i(8'd0),
      .data_a_o(unused_operand),
      .read_b_i(fetches_q || issues_q),
      .address_b_i(issues_q ? {divides, offset[6:0]} :
                   divides ? {1'b0, bit_index[11:5]} : {1'b1, row_q[6:0]}),
      .data_b_o(operand),
      .write_i(select_i && bus_i.write && !bus_i.address[8]),
      .write_address_i(bus_i.address[7:0]),
      .write_data_i(bus_i.data)
  );

  assign writes_result = select_i && bus_i.write && bus_i.address[8];
  groupsig_sram #(
      .Words(128)
  ) u_result (
      .clk_i,
      .read_a_i(1'b0),
      .address_a_i(7'd0),
      .data_a_o(unused_result),
      .read_b_i(issues_q || (select_i && bus_i.read)),
      .address_b_i(issues_q ? word_q[6:0] : bus_i.address[6:0]),
      .data_b_o(stored),
      .write_i(executes_q || writes_result),
      .write_address_i(executes_q ? executed_word_q : bus_i.address[6:0]),
      .write_data_i(executes_q ? sum[31:0] : bus_i.data)
  );
  assign data_o = stored;

  logic unused_bus;
  assign unused_bus = ^{bus_i.scrub, bus_i.address[10:9]};
endmodule
