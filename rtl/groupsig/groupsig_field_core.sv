// A MOD core or an EC core: the same arithmetic, with other microcode and other slots.
module groupsig_field_core #(
    parameter logic [2:0] Pool = groupsig_pkg::PoolMod,
    parameter int WordBits = 32,
    parameter int OperandPorts = groupsig_pkg::Rw2,
    parameter int SumPorts = groupsig_pkg::R1w1
) (
    input logic clk_i,
    input logic clear_i,
    input logic select_i,
    input groupsig_pkg::bus_t bus_i,
    output logic [31:0] data_o,
    input logic start_i,
    input groupsig_pkg::operation_t operation_i,
    output logic busy_o
);
  localparam logic IsMod = Pool == groupsig_pkg::PoolMod;

  groupsig_field_pkg::instruction_t instruction, resolved;
  logic [6:0] entry, address;
  logic [7:0] limbs;
  logic [9:0] window;
  logic [3:0] digit;
  logic valid, done;

  if (IsMod) begin : g_mod
    groupsig_mod_code u_code (
        .code_i(operation_i.code),
        .entry_o(entry),
        .address_i(address),
        .instruction_o(instruction)
    );
  end else begin : g_ec
    groupsig_ec_code u_code (
        .code_i(operation_i.code),
        .entry_o(entry),
        .address_i(address),
        .instruction_o(instruction)
    );
  end

  groupsig_sequencer #(
      .RowSlots(IsMod ? 1 : 3)
  ) u_sequencer (
      .clk_i,
      .clear_i,
      .start_i,
      .entry_i(entry),
      .limbs_i(operation_i.limbs),
      .bits_i(operation_i.size),
      .busy_o,
      .address_o(address),
      .instruction_i(instruction),
      .limbs_o(limbs),
      .valid_o(valid),
      .resolved_o(resolved),
      .window_o(window),
      .done_i(done),
      .digit_i(digit)
  );

  groupsig_field #(
      .WordBits(WordBits),
      .OperandPorts(OperandPorts),
      .SumPorts(SumPorts),
      .SlotLimbs(IsMod ? 64 : 8),
      .Slots(IsMod ? 24 : 66)
  ) u_field (
      .clk_i,
      .clear_i,
      .select_i,
      .bus_i,
      .data_o,
      .limbs_i(limbs),
      .valid_i(valid),
      .instruction_i(resolved),
      .window_i(window),
      .done_o(done),
      .digit_o(digit)
  );
endmodule
