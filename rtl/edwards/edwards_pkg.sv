// The coprocessor's control words and Barrett constants. docs/blocks/edwards.md describes them.
package edwards_pkg;
  localparam logic [3:0] End = 4'd1;
  localparam logic [3:0] Loop = 4'd2;

  localparam int AddCycles = 3;
  localparam int ReduceCycles = 10;

  // mu = floor(2^(2n) / q) in non-adjacent form: each term is a sign and a power of two.
  localparam logic [15:0] Plus = 16'h4000;
  localparam logic [15:0] Minus = 16'h8000;
  localparam logic [16*12-1:0] Mu80 = {
    Plus | 16'd522, Minus | 16'd365, Plus | 16'd362, Plus | 16'd208, Minus | 16'd206,
    Plus | 16'd202, Minus | 16'd51, Plus | 16'd49, Plus | 16'd47, Plus | 16'd45,
    Plus | 16'd42, Plus | 16'd2
  };
  localparam logic [16*28-1:0] Mu120 = {
    Plus | 16'd1265, Minus | 16'd1039, Plus | 16'd1007, Plus | 16'd813, Minus | 16'd782,
    Plus | 16'd749, Minus | 16'd587, Plus | 16'd557, Minus | 16'd555, Minus | 16'd525,
    Plus | 16'd523, Plus | 16'd491, Plus | 16'd361, Minus | 16'd331, Plus | 16'd300,
    Minus | 16'd298, Minus | 16'd267, Plus | 16'd233, Minus | 16'd135, Plus | 16'd105,
    Plus | 16'd103, Minus | 16'd74, Minus | 16'd72, Plus | 16'd42, Plus | 16'd40,
    Minus | 16'd9, Minus | 16'd7, Plus | 16'd2
  };
  localparam logic [16*29-1:0] Mu128 = {
    Plus | 16'd1494, Minus | 16'd1239, Plus | 16'd1226, Plus | 16'd984, Minus | 16'd972,
    Plus | 16'd958, Minus | 16'd729, Plus | 16'd718, Minus | 16'd716, Minus | 16'd705,
    Plus | 16'd703, Plus | 16'd690, Plus | 16'd474, Minus | 16'd463, Plus | 16'd451,
    Minus | 16'd449, Minus | 16'd437, Plus | 16'd422, Minus | 16'd219, Plus | 16'd208,
    Plus | 16'd206, Minus | 16'd196, Minus | 16'd194, Plus | 16'd183, Plus | 16'd181,
    Minus | 16'd169, Minus | 16'd167, Plus | 16'd154, Plus | 16'd2
  };
endpackage
