// The storage of all channels' FIFOs, in four byte lanes. Data is in the low bytes of a word.
module dma_fifos (
    input  logic        clk_i,
    input  logic [ 2:0] channel_i,
    input  logic [ 5:0] byte_i,
    input  logic        write_i,
    input  logic [ 1:0] size_i,
    input  logic [31:0] data_i,
    output logic [31:0] data_o
);

  logic [31:0] entering, stored;
  logic [3:0] lanes;

  assign entering = data_i << {byte_i[1:0], 3'b000};
  assign lanes = ~(4'b1111 << (3'd1 << size_i)) << byte_i[1:0];
  assign data_o = stored >> {byte_i[1:0], 3'b000};

  for (genvar lane = 0; lane < 4; lane++) begin : gen_lanes
    logic [7:0] bytes[dma_regs_pkg::CHANNELS*dma_regs_pkg::FIFO_BYTES/4];

    always_ff @(posedge clk_i) begin
      if (write_i && lanes[lane]) bytes[{channel_i, byte_i[5:2]}] <= entering[8*lane+:8];
    end
    assign stored[8*lane+:8] = bytes[{channel_i, byte_i[5:2]}];
  end

endmodule
