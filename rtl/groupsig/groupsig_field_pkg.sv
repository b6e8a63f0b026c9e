// The microcode format of the MOD and EC cores, and the passes that each instruction makes over
// its operands. X is the operand SRAM, T the sum SRAM and n the modulus, in slot 0 of X.
package groupsig_field_pkg;
  localparam logic [3:0] Prepare = 0;  // Finds -1/n modulo the word.
  localparam logic [3:0] Set = 1;  // d = the low bit of field a.
  localparam logic [3:0] One = 2;  // d = R mod n, which is -n as n has its top bit set.
  localparam logic [3:0] Copy = 3;  // d = b
  localparam logic [3:0] Add = 4;  // d = a + b mod n
  localparam logic [3:0] Sub = 5;  // d = a - b mod n
  localparam logic [3:0] Mul = 6;  // d = a * b / R mod n
  localparam logic [3:0] Digit = 7;  // Takes the four bits of b that the counter names.
  // One step of the binary inversion. Where a is odd, b is subtracted, after a swap if b is the
  // larger; then a is halved. A swap only renames the even and odd slots.
  localparam logic [3:0] StepValue = 8;
  localparam logic [3:0] StepCofactor = 9;  // The same subtraction and halving, modulo n.
  localparam logic [3:0] KeepIfUnit = 10;  // d = b if a is 1, and 0 otherwise.
  localparam logic [3:0] Count = 11;  // Loads the counter as field a says.
  localparam logic [3:0] Loop = 12;  // Counts down and goes to d, unless the counter is 0.
  localparam logic [3:0] Call = 13;  // Goes to d, with b as the point.
  localparam logic [3:0] Return = 14;
  localparam logic [3:0] Stop = 15;

  localparam logic [6:0] CountTable = 0, CountWindows = 1, CountLimbs = 2, CountTwiceBits = 3;

  // Added to a slot in field d or b: the table row of the counter or the digit, or the point.
  localparam logic [6:0] ByCounter = 32, ByDigit = 64, ByPoint = 96;

  typedef struct packed {
    logic [3:0] op;
    logic [6:0] d;
    logic [6:0] a;
    logic [6:0] b;
  } instruction_t;

  localparam logic [2:0] StepFactor = 0, StepQuotient = 1, StepWord = 2, StepTail = 3;
  localparam logic [2:0] StepBit = 4, StepDigit = 5;

  // By how much a pass multiplies b or n.
  localparam logic [2:0] Never = 0, Always = 1, IfNegative = 2, IfLarge = 3, IfOdd = 4;
  localparam logic [2:0] ToEven = 5, IfUnit = 6, ByQuotient = 7;

  // A pass computes T + a + factor * b, or the parts of that which it names, into T or X.
  typedef struct packed {
    logic [2:0] factor;
    logic reads_t;
    logic reads_a;
    logic reads_n;  // In place of b.
    logic subtracts;
    logic writes_x;
    logic halves;
    logic absolute;  // Of T.
    logic renames;  // Its slots follow the swaps.
    logic last;
  } pass_t;

  localparam logic [8:0] ReadsT = 256, ReadsA = 128, ReadsN = 64, Subtracts = 32, WritesX = 16;
  localparam logic [8:0] Halves = 8, Absolute = 4, Renames = 2, Last = 1;
  localparam logic [8:0] Store = ReadsT | ReadsN | WritesX | Last;

  function automatic logic [11:0] pass_of(input logic [3:0] op, input logic [1:0] index);
    case ({op, index})
      {Prepare, 2'd0}: pass_of = {Never, ReadsN | Last};
      {Set, 2'd0}: pass_of = {Never, WritesX | Last};
      {One, 2'd0}: pass_of = {Always, ReadsN | Subtracts | WritesX | Last};
      {Copy, 2'd0}: pass_of = {Always, 9'd0};
      {Add, 2'd0}: pass_of = {Always, ReadsA | ReadsN | Subtracts};
      {Add, 2'd1}: pass_of = {Always, ReadsT};
      {Sub, 2'd0}: pass_of = {Always, ReadsA | Subtracts};
      {Add, 2'd2}, {Sub, 2'd1}: pass_of = {IfNegative, Store};
      {Mul, 2'd0}: pass_of = {ByQuotient, ReadsT | ReadsA | ReadsN};
      {Mul, 2'd1}: pass_of = {IfLarge, Store | Subtracts};
      {Digit, 2'd0}: pass_of = {Never, Last};
      {StepValue, 2'd0}, {StepCofactor, 2'd0}: pass_of = {IfOdd, ReadsA | Subtracts | Renames};
      {StepValue, 2'd1}: pass_of = {Never, Store | Halves | Absolute | Renames};
      {StepCofactor, 2'd1}: pass_of = {ToEven, Store | Halves | Renames};
      {KeepIfUnit, 2'd0}: pass_of = {Never, ReadsA | Renames};
      {KeepIfUnit, 2'd1}: pass_of = {IfUnit, Renames};
      default: pass_of = {Never, Store};
    endcase
  endfunction
endpackage
