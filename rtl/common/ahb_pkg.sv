// Encodings of AMBA 3 AHB-Lite.
/* verilator lint_off UNUSEDPARAM */
package ahb_pkg;
  localparam logic [1:0] IDLE = 2'b00;
  localparam logic [1:0] BUSY = 2'b01;
  localparam logic [1:0] NONSEQ = 2'b10;
  localparam logic [1:0] SEQ = 2'b11;

  localparam logic [2:0] SINGLE = 3'b000;
  localparam logic [2:0] INCR = 3'b001;

  localparam logic [2:0] BYTE = 3'd0;
  localparam logic [2:0] HALFWORD = 3'd1;
  localparam logic [2:0] WORD = 3'd2;
  localparam logic [2:0] DOUBLEWORD = 3'd3;
endpackage
/* verilator lint_on UNUSEDPARAM */
