// The microcode of the EC core. Points are projective, so they need no conversion: as Montgomery
// forms, their coordinates name the same point. The result replaces (X1, Y1, Z1).
module groupsig_ec_code (
    input logic [1:0] code_i,
    output logic [6:0] entry_o,
    input logic [6:0] address_i,
    output groupsig_field_pkg::instruction_t instruction_o
);
  localparam logic [6:0] N = 0, A = 1, B3 = 2, K = 3, X1 = 4, Y1 = 5, Z1 = 6, Q = 8, Y = 1, Z = 2;
  localparam logic [6:0] T0 = 12, T1 = 13, T2 = 14, T3 = 15, T4 = 16, T5 = 17, Table = 18;
  localparam logic [6:0] X2 = groupsig_field_pkg::ByPoint, Y2 = X2 + Y, Z2 = X2 + Z;
  localparam logic [6:0] NewRow = Table + groupsig_field_pkg::ByCounter;
  localparam logic [6:0] DigitRow = Table + groupsig_field_pkg::ByDigit;
  localparam logic [6:0] Rows = groupsig_field_pkg::CountTable;
  localparam logic [6:0] Windows = groupsig_field_pkg::CountWindows;
  localparam logic [6:0] TwiceBits = groupsig_field_pkg::CountTwiceBits;
  localparam logic [6:0] None = 0, Unity = 1;

  localparam logic [6:0] AtSubtract = 0, AtAdd = 6, AtMultiply = 9, AtTable = 15;
  localparam logic [6:0] AtWindow = 22, AtAffine = 30, AtStep = 36, AtInfinity = 43;
  localparam logic [6:0] AtSum = 47;

  always_comb begin
    unique case (code_i)
      groupsig_pkg::EcMultiply: entry_o = AtMultiply;
      groupsig_pkg::EcAdd: entry_o = AtAdd;
      groupsig_pkg::EcSubtract: entry_o = AtSubtract;
      groupsig_pkg::EcAffine: entry_o = AtAffine;
    endcase
  end

  always_comb begin
    case (address_i)
      AtSubtract: instruction_o = {groupsig_field_pkg::Prepare, None, None, None};
      AtSubtract + 1: instruction_o = {groupsig_field_pkg::Set, T0, None, None};
      AtSubtract + 2: instruction_o = {groupsig_field_pkg::Sub, T0, T0, Q + Y};
      AtSubtract + 3: instruction_o = {groupsig_field_pkg::Copy, Q + Y, None, T0};
      AtSubtract + 4: instruction_o = {groupsig_field_pkg::Call, AtSum, None, Q};
      AtSubtract + 5: instruction_o = {groupsig_field_pkg::Stop, None, None, None};
      AtAdd: instruction_o = {groupsig_field_pkg::Prepare, None, None, None};
      AtAdd + 1: instruction_o = {groupsig_field_pkg::Call, AtSum, None, Q};
      AtAdd + 2: instruction_o = {groupsig_field_pkg::Stop, None, None, None};
      AtMultiply: instruction_o = {groupsig_field_pkg::Prepare, None, None, None};
      AtMultiply + 1: instruction_o = {groupsig_field_pkg::Copy, Q, None, X1};
      AtMultiply + 2: instruction_o = {groupsig_field_pkg::Copy, Q + Y, None, Y1};
      AtMultiply + 3: instruction_o = {groupsig_field_pkg::Copy, Q + Z, None, Z1};
      AtMultiply + 4: instruction_o = {groupsig_field_pkg::Call, AtInfinity, None, None};
      AtMultiply + 5: instruction_o = {groupsig_field_pkg::Count, None, Rows, None};
      AtTable: instruction_o = {groupsig_field_pkg::Copy, NewRow, None, X1};
      AtTable + 1: instruction_o = {groupsig_field_pkg::Copy, NewRow + Y, None, Y1};
      AtTable + 2: instruction_o = {groupsig_field_pkg::Copy, NewRow + Z, None, Z1};
      AtTable + 3: instruction_o = {groupsig_field_pkg::Call, AtSum, None, Q};
      AtTable + 4: instruction_o = {groupsig_field_pkg::Loop, AtTable, None, None};
      AtTable + 5: instruction_o = {groupsig_field_pkg::Call, AtInfinity, None, None};
      AtTable + 6: instruction_o = {groupsig_field_pkg::Count, None, Windows, None};
      AtWindow: instruction_o = {groupsig_field_pkg::Digit, None, None, K};
      AtWindow + 1: instruction_o = {groupsig_field_pkg::Call, AtSum, None, X1};
      AtWindow + 2: instruction_o = {groupsig_field_pkg::Call, AtSum, None, X1};
      AtWindow + 3: instruction_o = {groupsig_field_pkg::Call, AtSum, None, X1};
      AtWindow + 4: instruction_o = {groupsig_field_pkg::Call, AtSum, None, X1};
      AtWindow + 5: instruction_o = {groupsig_field_pkg::Call, AtSum, None, DigitRow};
      AtWindow + 6: instruction_o = {groupsig_field_pkg::Loop, AtWindow, None, None};
      AtWindow + 7: instruction_o = {groupsig_field_pkg::Stop, None, None, None};
      // The cofactor starts at R, so that it ends as R/Z, or as 0 for infinity.
      AtAffine: instruction_o = {groupsig_field_pkg::Prepare, None, None, None};
      AtAffine + 1: instruction_o = {groupsig_field_pkg::Copy, T0, None, Z1};
      AtAffine + 2: instruction_o = {groupsig_field_pkg::Copy, T1, None, N};
      AtAffine + 3: instruction_o = {groupsig_field_pkg::One, T2, None, None};
      AtAffine + 4: instruction_o = {groupsig_field_pkg::Set, T3, None, None};
      AtAffine + 5: instruction_o = {groupsig_field_pkg::Count, None, TwiceBits, None};
      AtStep: instruction_o = {groupsig_field_pkg::StepValue, T0, T0, T1};
      AtStep + 1: instruction_o = {groupsig_field_pkg::StepCofactor, T2, T2, T3};
      AtStep + 2: instruction_o = {groupsig_field_pkg::Loop, AtStep, None, None};
      AtStep + 3: instruction_o = {groupsig_field_pkg::KeepIfUnit, T4, T1, T3};
      AtStep + 4: instruction_o = {groupsig_field_pkg::Mul, X1, X1, T4};
      AtStep + 5: instruction_o = {groupsig_field_pkg::Mul, Y1, Y1, T4};
      AtStep + 6: instruction_o = {groupsig_field_pkg::Stop, None, None, None};
      AtInfinity: instruction_o = {groupsig_field_pkg::Set, X1, None, None};
      AtInfinity + 1: instruction_o = {groupsig_field_pkg::Set, Y1, Unity, None};
      AtInfinity + 2: instruction_o = {groupsig_field_pkg::Set, Z1, None, None};
      AtInfinity + 3: instruction_o = {groupsig_field_pkg::Return, None, None, None};
      // Algorithm 1 of Renes, Costello and Batina, "Complete addition formulas for prime order
      // elliptic curves" (2016), with its symbols. It also doubles, and handles infinity.
      AtSum: instruction_o = {groupsig_field_pkg::Mul, T0, X1, X2};
      AtSum + 1: instruction_o = {groupsig_field_pkg::Mul, T1, Y1, Y2};
      AtSum + 2: instruction_o = {groupsig_field_pkg::Mul, T2, Z1, Z2};
      AtSum + 3: instruction_o = {groupsig_field_pkg::Add, T3, X1, Y1};
      AtSum + 4: instruction_o = {groupsig_field_pkg::Add, T4, X2, Y2};
      AtSum + 5: instruction_o = {groupsig_field_pkg::Mul, T3, T3, T4};
      AtSum + 6: instruction_o = {groupsig_field_pkg::Sub, T3, T3, T0};
      AtSum + 7: instruction_o = {groupsig_field_pkg::Sub, T3, T3, T1};
      AtSum + 8: instruction_o = {groupsig_field_pkg::Add, T4, X1, Z1};
      AtSum + 9: instruction_o = {groupsig_field_pkg::Add, T5, X2, Z2};
      AtSum + 10: instruction_o = {groupsig_field_pkg::Mul, T4, T4, T5};
      AtSum + 11: instruction_o = {groupsig_field_pkg::Sub, T4, T4, T0};
      AtSum + 12: instruction_o = {groupsig_field_pkg::Sub, T4, T4, T2};
      AtSum + 13: instruction_o = {groupsig_field_pkg::Add, T5, Y1, Z1};
      AtSum + 14: instruction_o = {groupsig_field_pkg::Add, X1, Y2, Z2};
      AtSum + 15: instruction_o = {groupsig_field_pkg::Mul, T5, T5, X1};
      AtSum + 16: instruction_o = {groupsig_field_pkg::Sub, T5, T5, T1};
      AtSum + 17: instruction_o = {groupsig_field_pkg::Sub, T5, T5, T2};
      AtSum + 18: instruction_o = {groupsig_field_pkg::Mul, Z1, A, T4};
      AtSum + 19: instruction_o = {groupsig_field_pkg::Mul, X1, B3, T2};
      AtSum + 20: instruction_o = {groupsig_field_pkg::Add, Z1, X1, Z1};
      AtSum + 21: instruction_o = {groupsig_field_pkg::Sub, X1, T1, Z1};
      AtSum + 22: instruction_o = {groupsig_field_pkg::Add, Z1, T1, Z1};
      AtSum + 23: instruction_o = {groupsig_field_pkg::Mul, Y1, X1, Z1};
      AtSum + 24: instruction_o = {groupsig_field_pkg::Add, T1, T0, T0};
      AtSum + 25: instruction_o = {groupsig_field_pkg::Add, T1, T1, T0};
      AtSum + 26: instruction_o = {groupsig_field_pkg::Mul, T2, A, T2};
      AtSum + 27: instruction_o = {groupsig_field_pkg::Mul, T4, B3, T4};
      AtSum + 28: instruction_o = {groupsig_field_pkg::Add, T1, T1, T2};
      AtSum + 29: instruction_o = {groupsig_field_pkg::Sub, T2, T0, T2};
      AtSum + 30: instruction_o = {groupsig_field_pkg::Mul, T2, A, T2};
      AtSum + 31: instruction_o = {groupsig_field_pkg::Add, T4, T4, T2};
      AtSum + 32: instruction_o = {groupsig_field_pkg::Mul, T0, T1, T4};
      AtSum + 33: instruction_o = {groupsig_field_pkg::Add, Y1, Y1, T0};
      AtSum + 34: instruction_o = {groupsig_field_pkg::Mul, T0, T5, T4};
      AtSum + 35: instruction_o = {groupsig_field_pkg::Mul, X1, T3, X1};
      AtSum + 36: instruction_o = {groupsig_field_pkg::Sub, X1, X1, T0};
      AtSum + 37: instruction_o = {groupsig_field_pkg::Mul, T0, T3, T1};
      AtSum + 38: instruction_o = {groupsig_field_pkg::Mul, Z1, T5, Z1};
      AtSum + 39: instruction_o = {groupsig_field_pkg::Add, Z1, Z1, T0};
      AtSum + 40: instruction_o = {groupsig_field_pkg::Return, None, None, None};
      default: instruction_o = {groupsig_field_pkg::Stop, None, None, None};
    endcase
  end
endmodule
