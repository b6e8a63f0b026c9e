// Multiplies on a row of DSP blocks. Each holds BlockBits of a, and all take the same ScanBits of
// b in a cycle, from its low end. The sum of their products is accumulated in carry-save form.
// In double-speed mode it stops after half of b, and a second multiplier takes the other half.
module grid_multiplier #(
    parameter int Width = 521,
    parameter int BlockBits = 17,
    parameter int ScanBits = 24
) (
    input  logic               clk_i,
    input  logic               clear_i,
    input  logic               start_i,
    input  logic               is_half_i,
    input  logic [  Width-1:0] a_i,
    input  logic [  Width-1:0] b_i,
    output logic               can_start_o,  // Also in the last step of the product before.
    output logic               works_o,
    output logic               whole_done_o,  // The outputs are valid in this one cycle.
    output logic               half_done_o,
    output logic [2*Width-1:0] sum_o,
    output logic [2*Width-1:0] carry_o
);
  localparam int Blocks = (Width + BlockBits - 1) / BlockBits;
  localparam int Steps = (Width + ScanBits - 1) / ScanBits;
  localparam int HalfSteps = (Steps + 1) / 2;
  localparam int ProductBits = BlockBits + ScanBits;
  // Products this many blocks apart do not overlap, so they share a row at no cost.
  localparam int Rows = (ProductBits + BlockBits - 1) / BlockBits;
  localparam int HighBits = Blocks * BlockBits;
  localparam int RowBits = HighBits + ScanBits;
  localparam int LowBits = Steps * ScanBits;

  logic [HighBits-1:0] a_q, high_sum_q, high_carry_q;
  logic [Width-1:0] b_q;
  logic [LowBits-1:0] low_sum_q, low_carry_q;
  logic [7:0] left_q;
  logic is_first_q, is_half_q;

  assign can_start_o = left_q <= 8'd1;
  assign works_o = left_q != '0;

  localparam int HalfShift = (Steps - HalfSteps) * ScanBits;
  assign sum_o = (2 * Width)'({high_sum_q, low_sum_q} >> (half_done_o ? HalfShift : 0));
  assign carry_o = (2 * Width)'({high_carry_q, low_carry_q} >> (half_done_o ? HalfShift : 0));

  logic [RowBits-1:0] sum, carry, row, majority;
  always_comb begin
    sum   = is_first_q ? '0 : RowBits'(high_sum_q);
    carry = is_first_q ? '0 : RowBits'(high_carry_q);
    for (int first = 0; first < Rows; first++) begin
      row = '0;
      for (int block = first; block < Blocks; block = block + Rows) begin
        row[BlockBits*block+:ProductBits] =
            ProductBits'(a_q[BlockBits*block+:BlockBits]) * ProductBits'(b_q[ScanBits-1:0]);
      end
      majority = (sum & carry) | (row & (sum | carry));
      sum = sum ^ carry ^ row;
      carry = majority << 1;
    end
  end

  always_ff @(posedge clk_i) begin : accumulate
    if (clear_i) begin
      high_sum_q <= '0;
      high_carry_q <= '0;
      low_sum_q <= '0;
      low_carry_q <= '0;
    end else if (works_o) begin
      high_sum_q <= sum[RowBits-1:ScanBits];
      high_carry_q <= carry[RowBits-1:ScanBits];
      low_sum_q <= {sum[ScanBits-1:0], low_sum_q[LowBits-1:ScanBits]};
      low_carry_q <= {carry[ScanBits-1:0], low_carry_q[LowBits-1:ScanBits]};
    end
  end

  always_ff @(posedge clk_i) begin : control
    if (clear_i) begin
      {left_q, is_first_q, is_half_q, whole_done_o, half_done_o} <= '0;
      a_q <= '0;
      b_q <= '0;
    end else begin
      is_first_q <= start_i;
      whole_done_o <= left_q == 8'd1 && !is_half_q;
      half_done_o <= left_q == 8'd1 && is_half_q;
      if (start_i) begin
        left_q <= is_half_i ? 8'(HalfSteps) : 8'(Steps);
        is_half_q <= is_half_i;
        a_q <= HighBits'(a_i);
        b_q <= b_i;
      end else if (works_o) begin
        left_q <= left_q - 8'd1;
        b_q <= b_q >> ScanBits;
      end
    end
  end
endmodule
