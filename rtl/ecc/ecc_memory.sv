// The data memory: two read ports and one write port. It is made of flip-flops, so that a wipe
// erases every key in one cycle. Addresses past the last word read as 0.
module ecc_memory #(
    parameter int Width = 521
) (
    input  logic             clk_i,
    input  logic             clear_i,
    input  logic [      5:0] a_address_i,
    input  logic [      5:0] b_address_i,
    output logic [Width-1:0] a_o,
    output logic [Width-1:0] b_o,
    input  logic             write_i,
    input  logic [      5:0] write_address_i,
    input  logic [Width-1:0] write_data_i
);
  localparam int Words = ecc_regs_pkg::WORDS;

  (* mem2reg *) logic [Width-1:0] words_q[Words];

  assign a_o = a_address_i < 6'(Words) ? words_q[a_address_i] : '0;
  assign b_o = b_address_i < 6'(Words) ? words_q[b_address_i] : '0;

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      for (int i = 0; i < Words; i++) words_q[i] <= '0;
    end else if (write_i) begin
      words_q[write_address_i] <= write_data_i;
    end
  end
endmodule
