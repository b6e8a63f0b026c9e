// The microcode of the MOD core. The result replaces A; an exponent fills B and the slot after it.
module groupsig_mod_code (
    input logic [1:0] code_i,
    output logic [6:0] entry_o,
    input logic [6:0] address_i,
    output groupsig_field_pkg::instruction_t instruction_o
);
  localparam logic [6:0] N = 0, A = 1, B = 2, Acc = 4, Base = 5, Table = 8;
  localparam logic [6:0] U = 4, V = 5, X = 6, Y = 7;
  localparam logic [6:0] NewRow = Table + groupsig_field_pkg::ByCounter;
  localparam logic [6:0] DigitRow = Table + groupsig_field_pkg::ByDigit;
  localparam logic [6:0] Rows = groupsig_field_pkg::CountTable;
  localparam logic [6:0] Windows = groupsig_field_pkg::CountWindows;
  localparam logic [6:0] TwiceBits = groupsig_field_pkg::CountTwiceBits;
  localparam logic [6:0] Limbs = groupsig_field_pkg::CountLimbs;
  localparam logic [6:0] None = 0, Unity = 1;

  localparam logic [6:0] AtProduct = 0, AtPower = 3, AtPowerScaled = 7, AtInvert = 10;
  localparam logic [6:0] AtStep = 16, AtScaled = 21, AtDouble = 24, AtTable = 34;
  localparam logic [6:0] AtWindow = 39;

  always_comb begin
    unique case (code_i)
      groupsig_pkg::ModProduct: entry_o = AtProduct;
      groupsig_pkg::ModPower: entry_o = AtPower;
      groupsig_pkg::ModPowerScaled: entry_o = AtPowerScaled;
      groupsig_pkg::ModInvert: entry_o = AtInvert;
    endcase
  end

  always_comb begin
    case (address_i)
      AtProduct: instruction_o = {groupsig_field_pkg::Prepare, None, None, None};
      AtProduct + 1: instruction_o = {groupsig_field_pkg::Mul, A, A, B};
      AtProduct + 2: instruction_o = {groupsig_field_pkg::Stop, None, None, None};
      AtPower: instruction_o = {groupsig_field_pkg::Call, AtScaled, None, None};
      AtPower + 1: instruction_o = {groupsig_field_pkg::Set, Base, Unity, None};
      AtPower + 2: instruction_o = {groupsig_field_pkg::Mul, A, Acc, Base};
      AtPower + 3: instruction_o = {groupsig_field_pkg::Stop, None, None, None};
      AtPowerScaled: instruction_o = {groupsig_field_pkg::Call, AtScaled, None, None};
      AtPowerScaled + 1: instruction_o = {groupsig_field_pkg::Copy, A, None, Acc};
      AtPowerScaled + 2: instruction_o = {groupsig_field_pkg::Stop, None, None, None};
      AtInvert: instruction_o = {groupsig_field_pkg::Prepare, None, None, None};
      AtInvert + 1: instruction_o = {groupsig_field_pkg::Copy, U, None, A};
      AtInvert + 2: instruction_o = {groupsig_field_pkg::Copy, V, None, N};
      AtInvert + 3: instruction_o = {groupsig_field_pkg::Set, X, Unity, None};
      AtInvert + 4: instruction_o = {groupsig_field_pkg::Set, Y, None, None};
      AtInvert + 5: instruction_o = {groupsig_field_pkg::Count, None, TwiceBits, None};
      AtStep: instruction_o = {groupsig_field_pkg::StepValue, U, U, V};
      AtStep + 1: instruction_o = {groupsig_field_pkg::StepCofactor, X, X, Y};
      AtStep + 2: instruction_o = {groupsig_field_pkg::Loop, AtStep, None, None};
      AtStep + 3: instruction_o = {groupsig_field_pkg::KeepIfUnit, A, V, Y};
      AtStep + 4: instruction_o = {groupsig_field_pkg::Stop, None, None, None};
      // R^2 is the Montgomery form of (2^limbs)^32.
      AtScaled: instruction_o = {groupsig_field_pkg::Prepare, None, None, None};
      AtScaled + 1: instruction_o = {groupsig_field_pkg::One, Acc, None, None};
      AtScaled + 2: instruction_o = {groupsig_field_pkg::Count, None, Limbs, None};
      AtDouble: instruction_o = {groupsig_field_pkg::Add, Acc, Acc, Acc};
      AtDouble + 1: instruction_o = {groupsig_field_pkg::Loop, AtDouble, None, None};
      AtDouble + 2: instruction_o = {groupsig_field_pkg::Mul, Acc, Acc, Acc};
      AtDouble + 3: instruction_o = {groupsig_field_pkg::Mul, Acc, Acc, Acc};
      AtDouble + 4: instruction_o = {groupsig_field_pkg::Mul, Acc, Acc, Acc};
      AtDouble + 5: instruction_o = {groupsig_field_pkg::Mul, Acc, Acc, Acc};
      AtDouble + 6: instruction_o = {groupsig_field_pkg::Mul, Acc, Acc, Acc};
      AtDouble + 7: instruction_o = {groupsig_field_pkg::Mul, Base, Acc, A};
      AtDouble + 8: instruction_o = {groupsig_field_pkg::One, Acc, None, None};
      AtDouble + 9: instruction_o = {groupsig_field_pkg::Count, None, Rows, None};
      AtTable: instruction_o = {groupsig_field_pkg::Copy, NewRow, None, Acc};
      AtTable + 1: instruction_o = {groupsig_field_pkg::Mul, Acc, Acc, Base};
      AtTable + 2: instruction_o = {groupsig_field_pkg::Loop, AtTable, None, None};
      AtTable + 3: instruction_o = {groupsig_field_pkg::One, Acc, None, None};
      AtTable + 4: instruction_o = {groupsig_field_pkg::Count, None, Windows, None};
      AtWindow: instruction_o = {groupsig_field_pkg::Digit, None, None, B};
      AtWindow + 1: instruction_o = {groupsig_field_pkg::Mul, Acc, Acc, Acc};
      AtWindow + 2: instruction_o = {groupsig_field_pkg::Mul, Acc, Acc, Acc};
      AtWindow + 3: instruction_o = {groupsig_field_pkg::Mul, Acc, Acc, Acc};
      AtWindow + 4: instruction_o = {groupsig_field_pkg::Mul, Acc, Acc, Acc};
      AtWindow + 5: instruction_o = {groupsig_field_pkg::Mul, Acc, Acc, DigitRow};
      AtWindow + 6: instruction_o = {groupsig_field_pkg::Loop, AtWindow, None, None};
      AtWindow + 7: instruction_o = {groupsig_field_pkg::Return, None, None, None};
      default: instruction_o = {groupsig_field_pkg::Stop, None, None, None};
    endcase
  end
endmodule
