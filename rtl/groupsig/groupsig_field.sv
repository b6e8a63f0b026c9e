// Word-serial arithmetic modulo an odd number, over an operand SRAM and a sum SRAM. This is the
// first stage of each pass, which makes the addresses. A step takes one cycle where the SRAMs have
// the ports for it, and two otherwise.
module groupsig_field #(
    parameter int WordBits = 32,
    parameter int OperandPorts = groupsig_pkg::Rw2,
    parameter int SumPorts = groupsig_pkg::R1w1,
    parameter int SlotLimbs = 64,
    parameter int Slots = 24
) (
    input logic clk_i,
    input logic clear_i,
    input logic select_i,
    input groupsig_pkg::bus_t bus_i,
    output logic [31:0] data_o,
    input logic [7:0] limbs_i,
    input logic valid_i,  // The instruction holds, with its slots resolved, until done_o.
    input groupsig_field_pkg::instruction_t instruction_i,
    input logic [9:0] window_i,
    output logic done_o,
    output logic [3:0] digit_o
);
  localparam int Lanes = 32 / WordBits;
  localparam int LaneShift = $clog2(Lanes);
  localparam int LimbBits = $clog2(SlotLimbs);
  localparam int AddressBits = $clog2(Slots * SlotLimbs);

  groupsig_field_pkg::instruction_t instruction_q;
  groupsig_field_pkg::pass_t pass_q, next_pass;
  logic running_q, second_half_q, executes_q, first_row_q, swapped;
  logic [1:0] pass_index_q;
  logic [2:0] step_q, executed_step_q, nibble_q;
  logic [8:0] word_q, row_q, executed_word_q, last_word, b_word, written_word;
  logic [1:0] b_lane_q;

  logic is_row, is_slow, issues, pass_ends, renamed, writes;
  logic [6:0] b_slot;
  logic [31:0] a_limb, t_limb, unused_limb;
  logic [WordBits-1:0] result;
  logic [Lanes-1:0] lanes;
  logic [AddressBits-1:0] bus_address;

  function automatic logic [AddressBits-1:0] address_of(input logic [6:0] slot,
                                                        input logic [8:0] word);
    address_of = (AddressBits'(slot) << LimbBits) + (AddressBits'(word) >> LaneShift);
  endfunction

  function automatic logic [WordBits-1:0] lane_of(input logic [31:0] limb, input logic [1:0] word);
    lane_of = WordBits'(limb >> (32'(word) % Lanes * WordBits));
  endfunction

  assign next_pass = groupsig_field_pkg::pass_of(instruction_i.op, pass_index_q);
  assign last_word = (9'(limbs_i) << LaneShift) - 9'd1;
  assign is_row = pass_q.factor == groupsig_field_pkg::ByQuotient;
  assign is_slow = (pass_q.reads_a && OperandPorts != groupsig_pkg::Rw2) ||
      (pass_q.writes_x && OperandPorts == groupsig_pkg::Rw1) ||
      (pass_q.reads_t && !pass_q.writes_x && SumPorts == groupsig_pkg::Rw1);
  assign issues = running_q && (second_half_q || !is_slow);
  assign pass_ends = step_q == groupsig_field_pkg::StepTail ? !is_row || row_q == last_word :
      step_q == groupsig_field_pkg::StepBit ? word_q == 9'(WordBits - 1) :
      step_q == groupsig_field_pkg::StepDigit;
  assign done_o = issues && pass_ends && pass_q.last;

  always_ff @(posedge clk_i) begin
    executes_q <= issues;
    if (clear_i) begin
      running_q <= 1'b0;
      executes_q <= 1'b0;
      pass_index_q <= '0;
    end else if (issues) begin
      executed_step_q <= step_q;
      executed_word_q <= word_q;
      first_row_q <= row_q == '0;
      b_lane_q <= b_word[1:0];
      second_half_q <= 1'b0;
      if (pass_ends) begin
        running_q <= 1'b0;
        pass_index_q <= pass_q.last ? 2'd0 : pass_index_q + 2'd1;
      end else if (step_q == groupsig_field_pkg::StepTail) begin
        step_q <= groupsig_field_pkg::StepFactor;
        word_q <= '0;
        row_q  <= row_q + 9'd1;
      end else if (step_q < groupsig_field_pkg::StepWord) begin
        step_q <= step_q + 3'd1;
      end else begin
        word_q <= word_q + 9'd1;
        if (step_q == groupsig_field_pkg::StepWord && word_q == last_word) begin
          step_q <= groupsig_field_pkg::StepTail;
        end
      end
    end else if (running_q) begin
      second_half_q <= 1'b1;
    end else if (valid_i) begin
      // The last step of the pass before executes in this cycle, so no port is asked for twice.
      running_q <= 1'b1;
      second_half_q <= 1'b0;
      instruction_q <= instruction_i;
      pass_q <= next_pass;
      word_q <= '0;
      row_q <= '0;
      if (next_pass.factor == groupsig_field_pkg::ByQuotient) begin
        step_q <= groupsig_field_pkg::StepFactor;
      end else if (instruction_i.op == groupsig_field_pkg::Prepare) begin
        step_q <= groupsig_field_pkg::StepBit;
      end else if (instruction_i.op == groupsig_field_pkg::Digit) begin
        step_q <= groupsig_field_pkg::StepDigit;
      end else begin
        step_q <= groupsig_field_pkg::StepWord;
      end
    end
  end

  always_ff @(posedge clk_i) begin
    if (issues) nibble_q <= window_i[2:0];
    if (clear_i) digit_o <= '0;
    else if (executes_q && executed_step_q == groupsig_field_pkg::StepDigit) begin
      digit_o <= data_o[4*nibble_q+:4];
    end
  end

  assign renamed = pass_q.renames && swapped;
  always_comb begin
    b_slot = pass_q.reads_n ? '0 : instruction_q.b ^ 7'(renamed);
    b_word = word_q;
    case (step_q)
      groupsig_field_pkg::StepFactor: begin
        b_slot = instruction_q.b;
        b_word = row_q;
      end
      groupsig_field_pkg::StepBit: b_word = '0;
      groupsig_field_pkg::StepDigit: b_word = 9'(window_i[9:3]) << LaneShift;
      default: ;
    endcase
  end

  assign bus_address = AddressBits'(bus_i.address);
  assign written_word = executed_word_q - 9'd1;
  assign writes = executes_q && executed_word_q != '0 &&
      executed_step_q != groupsig_field_pkg::StepBit;
  assign lanes = Lanes'(1) << (32'(written_word) % Lanes);

  groupsig_sram #(
      .Words(Slots * SlotLimbs),
      .Ports(OperandPorts),
      .LaneBits(WordBits)
  ) u_operands (
      .clk_i,
      .read_a_i(running_q && pass_q.reads_a && !second_half_q),
      .address_a_i(address_of(instruction_q.a ^ 7'(renamed), word_q)),
      .data_a_o(a_limb),
      .read_b_i(issues || (select_i && bus_i.read)),
      .address_b_i(running_q ? address_of(b_slot, b_word) : bus_address),
      .data_b_o(data_o),
      .write_i(writes && pass_q.writes_x ? lanes : {Lanes{select_i && bus_i.write}}),
      .write_address_i(writes ? address_of(instruction_q.d ^ 7'(renamed), written_word) :
                       bus_address),
      .write_data_i(writes ? {Lanes{result}} : bus_i.data)
  );

  groupsig_sram #(
      .Words(SlotLimbs),
      .Ports(SumPorts),
      .LaneBits(WordBits)
  ) u_sum (
      .clk_i,
      .read_a_i(1'b0),
      .address_a_i(LimbBits'(0)),
      .data_a_o(unused_limb),
      .read_b_i(issues && pass_q.reads_t),
      .address_b_i(LimbBits'(word_q >> LaneShift)),
      .data_b_o(t_limb),
      .write_i(writes && !pass_q.writes_x ? lanes : {Lanes{bus_i.scrub}}),
      .write_address_i(writes ? LimbBits'(written_word >> LaneShift) : LimbBits'(bus_i.address)),
      .write_data_i(writes ? {Lanes{result}} : '0)
  );

  groupsig_field_alu #(
      .WordBits(WordBits)
  ) u_alu (
      .clk_i,
      .scrub_i(bus_i.scrub),
      .valid_i(executes_q),
      .op_i(instruction_q.op),
      .pass_i(pass_q),
      .step_i(executed_step_q),
      .first_word_i(executed_word_q == '0),
      .first_row_i(first_row_q),
      .constant_i(instruction_q.op == groupsig_field_pkg::Set && instruction_q.a[0]),
      .a_i(lane_of(a_limb, executed_word_q[1:0])),
      .b_i(lane_of(data_o, b_lane_q)),
      .t_i(lane_of(t_limb, executed_word_q[1:0])),
      .result_o(result),
      .swapped_o(swapped)
  );
endmodule
