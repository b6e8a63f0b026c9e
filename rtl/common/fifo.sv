// A FIFO whose head is always on data_o. models/core/kernel/channel.h is its model.
// A push when it is full, or a pop when it is empty, does nothing.
module fifo #(
    parameter int Width = 32,
    parameter int Depth = 16
) (
    input  logic                       clk_i,
    input  logic                       rst_ni,
    input  logic                       clear_i,
    input  logic                       push_i,
    input  logic [          Width-1:0] data_i,
    input  logic                       pop_i,
    output logic [          Width-1:0] data_o,
    output logic [$clog2(Depth+1)-1:0] level_o
);
  localparam int IndexBits = Depth > 1 ? $clog2(Depth) : 1;
  localparam int LevelBits = $clog2(Depth + 1);

  logic [Width-1:0] items_q[Depth];
  logic [IndexBits-1:0] head_q, tail_q;

  logic pushes, pops;
  assign pushes = push_i && level_o != LevelBits'(Depth);
  assign pops   = pop_i && level_o != '0;
  assign data_o = items_q[head_q];

  function automatic logic [IndexBits-1:0] after(input logic [IndexBits-1:0] index);
    after = index == IndexBits'(Depth - 1) ? '0 : index + 1'b1;
  endfunction

  always_ff @(posedge clk_i) begin
    if (pushes) items_q[tail_q] <= data_i;
    if (!rst_ni || clear_i) begin
      head_q  <= '0;
      tail_q  <= '0;
      level_o <= '0;
    end else begin
      if (pushes) tail_q <= after(tail_q);
      if (pops) head_q <= after(head_q);
      level_o <= level_o + LevelBits'(pushes) - LevelBits'(pops);
    end
  end
endmodule
