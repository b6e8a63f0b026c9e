// Multiplies by a sparse constant modulo 2^OutBits, with shifts and two stages of 3:2 layers.
// Each 16 bits of Terms are one term: bit 14 adds, or bit 15 subtracts, x << the low 14 bits.
module constant_multiplier #(
    parameter int InBits = 32,
    parameter int OutBits = 64,
    parameter int Count = 3,
    parameter logic [16*Count-1:0] Terms = '0
) (
    input  logic               clk_i,
    input  logic               clear_i,
    input  logic [        1:0] enable_i,  // One bit for each stage.
    input  logic [ InBits-1:0] x_i,
    output logic [OutBits-1:0] sum_o,
    output logic [OutBits-1:0] carry_o
);
  localparam int Groups = 4;
  localparam int Rows = (Count + Groups) / Groups;

  // -y = ~y + 1, so one more row holds the number of subtractions.
  function automatic logic [7:0] subtractions(input logic [16*Count-1:0] terms);
    subtractions = '0;
    for (int i = 0; i < Count; i++) subtractions = subtractions + 8'(terms[16*i+15]);
  endfunction

  logic [2*Groups*OutBits-1:0] partial;

  for (genvar group = 0; group < Groups; group++) begin : g_group
    logic [Rows*OutBits-1:0] rows;
    for (genvar i = 0; i < Rows; i++) begin : g_row
      localparam int Index = Rows * group + i;
      localparam logic [15:0] Term = 16'(Terms >> (16 * Index));
      assign rows[OutBits*i+:OutBits] =
          Term[14] ? OutBits'(x_i) << Term[13:0] :
          Term[15] ? ~(OutBits'(x_i) << Term[13:0]) :
          Index == Count ? OutBits'(subtractions(Terms)) : '0;
    end
    carry_save_stage #(
        .Width(OutBits),
        .Rows (Rows)
    ) compress (
        .clk_i,
        .clear_i,
        .enable_i(enable_i[0]),
        .rows_i  (rows),
        .sum_o   (partial[2*group*OutBits+:OutBits]),
        .carry_o (partial[(2*group+1)*OutBits+:OutBits])
    );
  end

  carry_save_stage #(
      .Width(OutBits),
      .Rows (2 * Groups)
  ) merge (
      .clk_i,
      .clear_i,
      .enable_i(enable_i[1]),
      .rows_i  (partial),
      .sum_o,
      .carry_o
  );
endmodule
