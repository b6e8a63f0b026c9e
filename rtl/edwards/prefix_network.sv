// The carries into Width positions, and out of the last, from their generate and propagate flags.
// Kogge-Stone takes log2(Width) levels. Brent-Kung takes nearly twice as many, and far fewer gates.
module prefix_network #(
    parameter int Width = 16,
    parameter int BrentKung = 0
) (
    input  logic [Width-1:0] generate_i,
    input  logic [Width-1:0] propagate_i,
    output logic [  Width:0] carries_o
);
  localparam int Levels = Width > 1 ? $clog2(Width) : 1;
  localparam int Steps = BrentKung != 0 ? 2 * Levels - 1 : Levels;
  localparam int Padded = 1 << Levels;

  for (genvar step = 0; step <= Steps; step++) begin : g_step
    /* verilator lint_off UNUSEDSIGNAL */
    logic [Width-1:0] g, p;
    /* verilator lint_on UNUSEDSIGNAL */
    if (step == 0) begin : g_first
      assign g = generate_i;
      assign p = propagate_i;
    end else begin : g_next
      // Brent-Kung builds a tree upwards, and then fills in the positions between on the way down.
      localparam int Span = 1 << (step <= Levels ? step - 1 : Steps - step);
      localparam logic [2*Span-1:0] Top = {1'b1, {(2 * Span - 1) {1'b0}}};
      localparam logic [Padded-1:0] Upward = {(Padded / Span / 2) {Top}};
      localparam logic [Width-1:0] Tree = Width'(Upward) << (step <= Levels ? 0 : Span);
      localparam logic [Width-1:0] Cells = BrentKung != 0 ? Tree : {Width{1'b1}};
      assign g = g_step[step-1].g | (Cells & g_step[step-1].p & (g_step[step-1].g << Span));
      assign p = g_step[step-1].p & (~Cells | (g_step[step-1].p << Span));
    end
  end

  assign carries_o = {g_step[Steps].g, 1'b0};
endmodule
