// One pipeline stage that compresses Rows numbers to two with the same sum modulo 2^Width.
// Each 3:2 layer takes the three oldest rows, which makes a tree of logarithmic depth.
module carry_save_stage #(
    parameter int Width = 64,
    parameter int Rows  = 4
) (
    input  logic                  clk_i,
    input  logic                  clear_i,
    input  logic                  enable_i,
    input  logic [Rows*Width-1:0] rows_i,
    output logic [     Width-1:0] sum_o,
    output logic [     Width-1:0] carry_o
);
  localparam int All = 3 * Rows - 4;

  (* mem2reg *) logic [Width-1:0] row[All];
  logic [Rows*Width-1:0] rows;  // Without this copy, Verilator works it out for every row.

  always_comb begin
    rows = rows_i;
    for (int i = 0; i < Rows; i++) row[i] = rows[Width*i+:Width];
    for (int i = 0; i < Rows - 2; i++) begin
      row[Rows+2*i]   = row[3*i] ^ row[3*i+1] ^ row[3*i+2];
      row[Rows+2*i+1] = ((row[3*i] & row[3*i+1]) | (row[3*i+2] & (row[3*i] | row[3*i+1]))) << 1;
    end
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      sum_o   <= '0;
      carry_o <= '0;
    end else if (enable_i) begin
      sum_o   <= row[All-2];
      carry_o <= row[All-1];
    end
  end
endmodule
