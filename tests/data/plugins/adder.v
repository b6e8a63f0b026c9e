// Adds WORDS words that it fetches itself. A write gives their address and starts it; a read gives
// the sum. It has no busy signal, an active-high reset, and port names of its own.
module adder #(
    parameter WORDS = 1
) (
    input  wire        ck,
    input  wire        clear,
    input  wire        sel,
    input  wire [ 3:0] adr,
    input  wire [ 1:0] kind,
    input  wire        we,
    input  wire [31:0] din,
    output wire        rdy,
    output reg  [31:0] dout,
    output reg  [31:0] rd_adr,
    output wire [ 1:0] rd_kind,
    input  wire        rd_rdy,
    input  wire [31:0] rd_data,
    output reg         attention
);
  reg is_write, has_asked;
  reg [7:0] left;

  assign rdy = 1'b1;
  assign rd_kind = left != 0 && !has_asked ? 2'd2 : 2'd0;

  always @(posedge ck) begin
    is_write <= sel && kind >= 2'd2 && we && adr == 0;
    if (clear) begin
      {left, has_asked, attention} <= 0;
    end else if (is_write) begin
      {rd_adr, left, dout, attention} <= {din, WORDS[7:0], 33'd0};
    end else if (left != 0 && rd_rdy) begin
      has_asked <= !has_asked;
      if (has_asked) {dout, rd_adr, left} <= {dout + rd_data, rd_adr + 32'd4, left - 8'd1};
      attention <= has_asked && left == 1;
    end
  end
endmodule
