// The server's packets: for each request, where its list of operations for each pool goes on, and
// which operations have ended. The controller looks at all five again after each change.
module groupsig_packets #(
    parameter int Requests = 9,
    localparam int RequestBits = Requests > 1 ? $clog2(Requests) : 1
) (
    input logic clk_i,
    input logic clear_i,
    input logic [4:0] state_i,
    input logic [RequestBits-1:0] request_i,
    input logic [2:0] pool_i,
    input logic [31:0] word_i,  // Of the control store.
    input logic issues_i,
    input logic [12:0] next_record_i,
    input logic [5:0] released_i,  // The number of the operation that ends in the state Release.

    input logic [RequestBits-1:0] asked_request_i,
    input logic [2:0] asked_pool_i,
    output logic [12:0] record_o,
    output logic ready_o,  // In the state WaitsHigh.
    output logic [Requests-1:0] finished_o
);
  localparam int Pools = groupsig_pkg::Pools;

  logic [Pools*13-1:0] records_q[Requests];
  logic [63:0] ended_q[Requests];
  logic [6:0] running_q[Requests];
  logic ready_q, more_q;

  assign record_o = records_q[asked_request_i][13*asked_pool_i+:13];
  assign ready_o  = ready_q && (word_i & ~ended_q[request_i][63:32]) == '0;

  always_ff @(posedge clk_i) begin
    case (state_i)
      groupsig_pkg::Lanes: begin
        records_q[request_i][13*pool_i+:13] <= 13'(word_i[11:0]);
        ended_q[request_i] <= '0;
        running_q[request_i] <= '0;
      end
      groupsig_pkg::Start: running_q[request_i] <= running_q[request_i] + 7'(issues_i);
      groupsig_pkg::ToCore: records_q[request_i][13*pool_i+:13] <= next_record_i;
      groupsig_pkg::Release: begin
        ended_q[request_i][released_i] <= 1'b1;
        running_q[request_i] <= running_q[request_i] - 7'd1;
      end
      groupsig_pkg::Packet: begin
        ready_q <= word_i[1:0] == groupsig_pkg::RecordIssue;
        more_q  <= word_i[1:0] == groupsig_pkg::RecordIssue || (pool_i != '0 && more_q);
      end
      groupsig_pkg::WaitsLow: ready_q <= ready_q && (word_i & ~ended_q[request_i][31:0]) == '0;
      groupsig_pkg::WaitsHigh: begin
        finished_o[request_i] <= !more_q && running_q[request_i] == '0;
      end
      groupsig_pkg::Flag: finished_o[request_i] <= 1'b0;
      default: ;
    endcase
    if (clear_i) finished_o <= '0;
  end
endmodule
