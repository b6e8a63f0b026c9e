// An AHB-Lite slave port for 32-bit registers with no wait state.
//
// The strobes come in the last tick of the data phase. An unmapped offset or a wrong size gets the
// two-cycle error response and no strobe. refuse_i gives that response to an access that is strobed.
module ahb_slave #(
    parameter int DataBits  = 32,
    parameter bit WordsOnly = 1'b1
) (
    input logic clk_i,
    input logic rst_ni,
    input logic hclken_i,

    input  logic                hsel_i,
    input  logic [        31:0] haddr_i,
    input  logic [         1:0] htrans_i,
    input  logic                hwrite_i,
    input  logic [         2:0] hsize_i,
    input  logic [DataBits-1:0] hwdata_i,
    input  logic                hready_i,
    output logic                hreadyout_o,
    output logic                hresp_o,
    output logic [DataBits-1:0] hrdata_o,

    output logic [15:0] offset_o,  // Of the word, held through the data phase.
    output logic        write_o,
    output logic        read_o,
    output logic [31:0] wdata_o,
    output logic [ 3:0] lanes_o,
    input  logic [31:0] rdata_i,
    input  logic        mapped_i,
    input  logic        refuse_i,
    output logic        idle_o
);
  logic active_q, error_q, write_q;
  logic [15:0] address_q;
  logic [2:0] size_q;

  logic size_fits, is_good, fails;
  assign size_fits = WordsOnly ? size_q == ahb_pkg::WORD : size_q <= ahb_pkg::WORD;
  assign is_good = active_q && size_fits && mapped_i;
  assign fails = active_q && (!is_good || refuse_i);

  assign offset_o = {address_q[15:2], 2'b00};
  assign write_o = hclken_i && is_good && write_q;
  assign read_o = hclken_i && is_good && !write_q;
  assign wdata_o = address_q[2] ? hwdata_i[DataBits-1-:32] : hwdata_i[31:0];
  assign lanes_o = size_q == ahb_pkg::BYTE ? 4'b0001 << address_q[1:0] :
                   size_q == ahb_pkg::HALFWORD ? 4'b0011 << address_q[1:0] : 4'b1111;

  assign hreadyout_o = !fails;
  assign hresp_o = fails || error_q;
  assign hrdata_o = {(DataBits / 32) {rdata_i}};
  assign idle_o = !active_q && !error_q;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      active_q <= 1'b0;
      error_q <= 1'b0;
      write_q <= 1'b0;
      address_q <= '0;
      size_q <= '0;
    end else if (hclken_i) begin
      active_q <= hsel_i && hready_i && htrans_i[1];
      error_q  <= fails;
      if (hsel_i && hready_i) begin
        write_q <= hwrite_i;
        address_q <= haddr_i[15:0];
        size_q <= hsize_i;
      end
    end
  end

  logic unused;
  assign unused = ^{haddr_i[31:16], htrans_i[0]};
endmodule
