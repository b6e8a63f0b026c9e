// The local bus, the program format and the cores' operations. models/groupsig/program.h is the
// same in C++.
package groupsig_pkg;
  localparam int Pools = 5;
  localparam logic [2:0] PoolMod = 0, PoolEc = 1, PoolInt = 2, PoolHash = 3, PoolPrng = 4;

  localparam logic [1:0] ModProduct = 0, ModPower = 1, ModPowerScaled = 2, ModInvert = 3;
  localparam logic [1:0] EcMultiply = 0, EcAdd = 1, EcSubtract = 2, EcAffine = 3;
  localparam logic [1:0] IntMultiply = 0, IntMultiplyAdd = 1, IntRemainder = 2;
  // A program names only HashBegin. The controller feeds the message with the other two.
  localparam logic [1:0] HashBegin = 0, HashMore = 1, HashLast = 2;

  // The ports of an SRAM.
  localparam int Rw2 = 0, R1w1 = 1, Rw1 = 2;

  // Read data follows one cycle later. A scrub writes every SRAM of every core.
  typedef struct packed {
    logic read;
    logic write;
    logic scrub;
    logic [10:0] address;
    logic [31:0] data;
  } bus_t;

  typedef struct packed {
    logic [1:0]  code;
    logic [7:0]  limbs;
    logic [15:0] size;
  } operation_t;

  // One burst between a request's memory and a core's.
  typedef struct packed {
    logic last;
    logic [8:0] words;
    logic [9:0] core_address;
    logic [11:0] request_address;
  } move_t;

  localparam logic [1:0] RecordEnd = 0, RecordIssue = 1, RecordRetire = 2;

  // The controller's states. Those from Load to Flag run one command of the AHB master each, and
  // those from Sizes to WaitsHigh take one word of the control store each.
  localparam logic [4:0] Idle = 0, Load = 1, Descriptor = 2, Inputs = 3, Message = 4, Outputs = 5;
  localparam logic [4:0] Flag = 6, Sizes = 7, Lanes = 8, Head = 9, Operation = 10, Result = 11;
  localparam logic [4:0] Move = 12, Packet = 13, WaitsLow = 14, WaitsHigh = 15, Choose = 16;
  localparam logic [4:0] ToCore = 17, Start = 18, Retire = 19, FromCore = 20, Release = 21;
  localparam logic [4:0] Done = 22;

  // The words of a core's SRAM that the local bus reaches.
  function automatic logic [10:0] window_words(input logic [2:0] pool);
    case (pool)
      PoolEc:   window_words = 88;
      PoolInt:  window_words = 384;
      PoolHash: window_words = 1024;
      default:  window_words = 256;
    endcase
  endfunction

  function automatic logic within_range(input logic [15:0] value, input logic [15:0] least,
                                        input logic [15:0] most);
    within_range = value >= least && value <= most;
  endfunction

  function automatic logic is_valid(input logic [2:0] pool, input logic [1:0] code,
                                    input logic [15:0] limbs, input logic [15:0] size);
    case (pool)
      PoolMod: is_valid = within_range(limbs, 2, 64) && within_range(size, 1, 4096);
      PoolEc: is_valid = within_range(limbs, 2, 8) && within_range(size, 1, 256);
      PoolInt: begin
        if (code == IntRemainder) is_valid = within_range(size, 1, 128);
        else if (code != IntMultiply && code != IntMultiplyAdd) is_valid = 1'b0;
        else is_valid = size[15:8] <= 128 && within_range(16'(size[7:0]), 1, size >> 8);
        is_valid = is_valid && within_range(limbs, 1, 128);
      end
      PoolHash: is_valid = code == HashBegin && size <= 4096;
      default: is_valid = code == 0 && within_range(size, 1, 4096);
    endcase
  endfunction
endpackage
