// Four grid multipliers, which work alone or in pairs, and the adder that joins a pair's halves.
// A product appears Steps + 1 cycles after its start, or HalfSteps + 2 at double speed. The caller
// sees to it that no two appear at once.
module multiplier_bank #(
    parameter int Width = 521,
    parameter int ScanBits = 24
) (
    input  logic               clk_i,
    input  logic               clear_i,
    input  logic [        3:0] start_i,      // One multiplier, or 0 and 1, or 2 and 3.
    input  logic               is_double_i,
    input  logic [  Width-1:0] a_i,
    input  logic [  Width-1:0] b_i,
    output logic [        3:0] can_start_o,
    output logic [        3:0] works_o,
    output logic               valid_o,
    output logic [2*Width-1:0] sum_o,
    output logic [2*Width-1:0] carry_o
);
  localparam int Steps = (Width + ScanBits - 1) / ScanBits;
  localparam int HalfBits = (Steps + 1) / 2 * ScanBits;

  logic [3:0] whole_done, half_done;
  (* mem2reg *) logic [2*Width-1:0] sums[4], carries[4];

  for (genvar i = 0; i < 4; i++) begin : g_multiplier
    grid_multiplier #(
        .Width(Width),
        .BlockBits(ScanBits == 24 ? 17 : ScanBits),
        .ScanBits(ScanBits)
    ) multiplier (
        .clk_i,
        .clear_i,
        .start_i(start_i[i]),
        .is_half_i(is_double_i),
        .a_i,
        .b_i(is_double_i && i % 2 == 1 ? b_i >> HalfBits : b_i),
        .can_start_o(can_start_o[i]),
        .works_o(works_o[i]),
        .whole_done_o(whole_done[i]),
        .half_done_o(half_done[i]),
        .sum_o(sums[i]),
        .carry_o(carries[i])
    );
  end

  localparam int Padded = (2 * Width + 31) / 32 * 32;
  logic [1:0] low, high, whole;
  logic is_joined_q;
  /* verilator lint_off UNUSEDSIGNAL */
  logic [Padded-1:0] joined_sum, joined_carry;
  /* verilator lint_on UNUSEDSIGNAL */
  assign low   = {half_done[2], 1'b0};
  assign high  = {half_done[2], 1'b1};
  assign whole = {whole_done[3] || whole_done[2], whole_done[3] || whole_done[1]};

  carry_save_stage #(
      .Width(Padded),
      .Rows (4)
  ) join_halves (
      .clk_i,
      .clear_i,
      .enable_i(half_done != '0),
      .rows_i({
        Padded'(sums[high]) << HalfBits,
        Padded'(carries[high]) << HalfBits,
        Padded'(sums[low]),
        Padded'(carries[low])
      }),
      .sum_o(joined_sum),
      .carry_o(joined_carry)
  );

  always_ff @(posedge clk_i) is_joined_q <= half_done != '0 && !clear_i;

  assign valid_o = is_joined_q || whole_done != '0;
  assign sum_o   = is_joined_q ? joined_sum[2*Width-1:0] : sums[whole];
  assign carry_o = is_joined_q ? joined_carry[2*Width-1:0] : carries[whole];
endmodule
