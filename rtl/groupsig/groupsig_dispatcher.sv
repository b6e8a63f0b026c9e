// The server's dispatchers. A request has a packet in every pool, which names its next operation
// there. A pool takes the ready packets in turn and hands each to its first idle core.
module groupsig_dispatcher #(
    parameter int Requests = 9,
    parameter int Units = 5,
    parameter logic [47:0] FirstUnits = 48'h050403020100,
    localparam int RequestBits = Requests > 1 ? $clog2(Requests) : 1
) (
    input logic clk_i,
    input logic clear_i,
    input logic [Units-1:0] claimed_i,

    // The controller says whether a packet is ready.
    input logic update_i,
    input logic [RequestBits-1:0] request_i,
    input logic [2:0] pool_i,
    input logic ready_i,

    output logic valid_o,
    output logic [RequestBits-1:0] request_o,
    output logic [2:0] pool_o,
    output logic [$clog2(Units)-1:0] unit_o,
    input logic take_i
);
  localparam int Pools = groupsig_pkg::Pools;

  logic [Pools*Requests-1:0] ready_q;
  logic [Pools*RequestBits-1:0] served_q;
  logic [Units-1:0] idle, pool_units;
  logic [Requests-1:0] ready;

  always_comb begin
    valid_o = 1'b0;
    pool_o  = '0;
    idle    = '0;
    for (int pool = Pools - 1; pool >= 0; pool--) begin
      pool_units = ({Units{1'b1}} << FirstUnits[8*pool+:8]) &
          ~({Units{1'b1}} << FirstUnits[8*pool+8+:8]);
      if (|(pool_units & ~claimed_i) && |ready_q[pool*Requests+:Requests]) begin
        valid_o = 1'b1;
        pool_o = 3'(pool);
        idle = pool_units & ~claimed_i;
      end
    end

    unit_o = '0;
    request_o = '0;
    ready = ready_q[pool_o*Requests+:Requests];
    if (valid_o) begin
      for (int unit = Units - 1; unit >= 0; unit--) begin
        if (idle[unit]) unit_o = $clog2(Units)'(unit);
      end
      for (int request = Requests - 1; request >= 0; request--) begin
        if (ready[request]) request_o = RequestBits'(request);
      end
      for (int request = Requests - 1; request > 0; request--) begin
        if (ready[request] && request > 32'(served_q[pool_o*RequestBits+:RequestBits])) begin
          request_o = RequestBits'(request);
        end
      end
    end
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      ready_q  <= '0;
      served_q <= '1;
    end else if (update_i) begin
      ready_q[32'(pool_i)*Requests+32'(request_i)] <= ready_i;
    end else if (take_i) begin
      served_q[pool_o*RequestBits+:RequestBits] <= request_o;
    end
  end
endmodule
