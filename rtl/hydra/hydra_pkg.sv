// Hydra's word, instruction format and timing. docs/hydra.md describes them.
package hydra_pkg;
  localparam int Limbs = 17;
  localparam int WordBits = 16 * Limbs;
  localparam int CarryCycles = 3;
  localparam int MultiplyCycles = Limbs + CarryCycles;
  localparam int AddCycles = 2;
  // Enough for a load to wait behind one burst of instructions without stalling the units.
  localparam int TransferCycles = 24;
  localparam int OperandCycles = 3;
  localparam int FirstAau = 2;  // Its number in instructions.

  localparam logic [1:0] Input = 2'd0;
  localparam logic [1:0] Output = 2'd1;
  localparam logic [1:0] Scratch = 2'd2;
  localparam logic [1:0] Constant = 2'd3;

  typedef struct packed {
    logic        is_wait;
    logic        is_load;
    logic        is_store;
    logic        is_arithmetic;
    logic        is_product;
    logic        is_difference;
    logic [2:0]  unit;
    logic [7:0]  gap;
    logic [7:0]  d;
    logic [7:0]  a;
    logic [7:0]  b;
    logic [1:0]  area;
    logic [12:0] slot;
  } instruction_t;
endpackage
