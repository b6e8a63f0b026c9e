package dma_pkg;

  // What a channel wants to do next.
  localparam logic [1:0] None = 2'd0;
  localparam logic [1:0] Read = 2'd1;
  localparam logic [1:0] Write = 2'd2;
  localparam logic [1:0] Refuse = 2'd3;

  // One command of the master port: a burst, or at most 16 beats of a longer one.
  typedef struct packed {
    logic [1:0]  kind;
    logic [31:0] address;
    logic [4:0]  beats;
    logic [1:0]  size;
    logic        fixed;
    logic [8:0]  beats_granted;  // Of the whole burst, from this step on.
    logic [5:0]  fifo_at;        // The first byte that the step fills or drains.
    logic [3:0]  line;
    logic        serves_burst;   // The step answers that line's burst or single request.
    logic        serves_single;
  } step_t;
  localparam int StepBits = 63;

  // The beats that an end may move: the rest of its burst, or else what its request allows.
  function automatic logic [8:0] granted(input logic [8:0] rest, input logic [2:0] burst_code,
                                         input logic may_burst, input logic may_single);
    if (rest != '0) granted = rest;
    else if (may_burst) granted = burst_code == '0 ? 9'd1 : 9'd2 << burst_code;
    else granted = 9'(may_single);
  endfunction

endpackage
