// The transfer controller. As a client it follows one list of records, which issue operations to
// cores and retire them in a fixed order. As a server it does what the dispatchers choose.
// models/groupsig/controller.cpp is its model, state for state.
module groupsig_controller #(
    parameter bit Server = 1'b0,
    parameter int Requests = 1,
    parameter int Units = 5,
    parameter logic [47:0] FirstUnits = 48'h050403020100,
    localparam int RequestBits = Requests > 1 ? $clog2(Requests) : 1,
    localparam int UnitBits = $clog2(Units)
) (
    input logic clk_i,
    input logic clear_i,
    input logic begins_i,
    input logic [31:0] command_i,
    input logic [7:0] command_error_i,
    input logic queued_i,
    output logic [4:0] state_o,
    output logic [7:0] error_o,

    // The control store gives the word at next_o in the next cycle.
    output logic [12:0] next_o,
    input logic [31:0] word_i,
    input logic [12:0] loaded_words_i,

    input logic master_beat_i,
    input logic master_done_i,
    input logic master_error_i,

    // To groupsig_requests.
    output logic [RequestBits-1:0] request_o,
    output logic [11:0] index_o,
    output logic rewind_o,
    output logic advance_o,
    input logic [12:0] entry_i,
    input logic misaligned_i,
    input logic [10:0] chunk_bytes_i,
    input logic last_chunk_i,

    // To the mover and the cores.
    output groupsig_pkg::move_t move_o,
    output logic [UnitBits-1:0] unit_o,
    output groupsig_pkg::operation_t operation_o,
    input logic [Units-1:0] busy_i
);
  logic [4:0] state_d, after_operation;
  logic [7:0] fault, named_unit;
  logic [12:0] address_q, record;
  logic [2:0] pool_q, dispatched_pool, asked_pool, named_pool;
  logic [Requests-1:0] in_flight_q, finished;
  logic [RequestBits-1:0] request_d, dispatched_request;
  logic [UnitBits-1:0] unit_d, dispatched_unit;
  logic feeds_q, dispatches, takes, takes_word, bursts, burst_ends;
  logic bad_move, bad_record, chunk_follows;
  groupsig_pkg::move_t move;

  // What each unit is working on.
  logic [Units-1:0] claimed_q, wants_message_q, ended;
  logic [RequestBits-1:0] owner_q[Units];
  logic [5:0] number_q[Units];
  logic [31:0] result_q[Units];

  assign ended = claimed_q & ~busy_i;
  assign move = word_i;
  assign named_pool = word_i[6:4] < 3'(groupsig_pkg::Pools) ? word_i[6:4] : '0;
  assign named_unit = FirstUnits[8*named_pool+:8] + 8'(word_i[11:8]);
  assign bad_record = named_pool != word_i[6:4] || word_i[1:0] > groupsig_pkg::RecordRetire ||
      named_unit >= FirstUnits[8*named_pool+8+:8] ||
      claimed_q[UnitBits'(named_unit)] != (word_i[1:0] == groupsig_pkg::RecordRetire);
  assign bad_move = move.words == '0 ||
      32'(move.request_address) + 32'(move.words) > groupsig_regs_pkg::REQUEST_WORDS ||
      11'(move.core_address) + 11'(move.words) > groupsig_pkg::window_words(pool_q) ||
      (state_o == groupsig_pkg::Result && pool_q == groupsig_pkg::PoolInt && !move.core_address[8]);
  assign burst_ends = index_o + 12'd1 == 12'(move_o.words);
  assign bursts = state_o == groupsig_pkg::ToCore || state_o == groupsig_pkg::FromCore;
  assign takes_word = state_o >= groupsig_pkg::Sizes && state_o <= groupsig_pkg::WaitsHigh;
  assign chunk_follows = wants_message_q[unit_o];
  assign after_operation = Server ? groupsig_pkg::Packet : groupsig_pkg::Head;
  assign rewind_o = state_o == groupsig_pkg::Operation && pool_q == groupsig_pkg::PoolHash;
  assign advance_o = state_o == groupsig_pkg::Start && feeds_q;

  always_comb begin
    state_d = state_o;
    request_d = request_o;
    unit_d = unit_o;
    takes = 1'b0;
    fault = '0;
    case (state_o)
      groupsig_pkg::Idle: begin
        if (begins_i) begin
          fault = command_error_i;
          state_d = command_i == groupsig_regs_pkg::OPERATION_LOAD ? groupsig_pkg::Load :
              groupsig_pkg::Choose;
        end
      end
      groupsig_pkg::Choose: begin
        if (|finished) begin
          state_d = groupsig_pkg::Outputs;
          for (int i = Requests - 1; i >= 0; i--) if (finished[i]) request_d = RequestBits'(i);
        end else if (|ended) begin
          state_d = groupsig_pkg::Retire;
          for (int i = Units - 1; i >= 0; i--) if (ended[i]) unit_d = UnitBits'(i);
          request_d = owner_q[unit_d];
        end else if (dispatches) begin
          state_d = groupsig_pkg::Head;
          takes = 1'b1;
          request_d = dispatched_request;
          unit_d = dispatched_unit;
        end else if (queued_i && !(&in_flight_q)) begin
          state_d = groupsig_pkg::Descriptor;
          for (int i = Requests - 1; i >= 0; i--) if (!in_flight_q[i]) request_d = RequestBits'(i);
        end else if (claimed_q == '0) begin
          state_d = groupsig_pkg::Done;
          if (|in_flight_q) fault = 8'(accel_regs_pkg::ERROR_PROGRAM);
        end
      end
      groupsig_pkg::Load: if (master_done_i) state_d = groupsig_pkg::Done;
      groupsig_pkg::Descriptor: begin
        if (master_done_i) state_d = groupsig_pkg::Sizes;
        if (master_done_i && misaligned_i) fault = 8'(accel_regs_pkg::ERROR_ARGUMENT);
      end
      groupsig_pkg::Sizes: begin
        state_d = groupsig_pkg::Inputs;
        if (word_i[11:0] == '0 || word_i[27:16] == '0 ||
            32'(word_i[11:0]) + 32'(word_i[27:16]) > groupsig_regs_pkg::REQUEST_WORDS) begin
          fault = 8'(accel_regs_pkg::ERROR_PROGRAM);
        end
      end
      groupsig_pkg::Inputs: begin
        if (master_done_i) state_d = Server ? groupsig_pkg::Lanes : groupsig_pkg::Head;
      end
      groupsig_pkg::Lanes: if (pool_q == groupsig_pkg::PoolPrng) state_d = groupsig_pkg::Packet;
      groupsig_pkg::Packet: state_d = groupsig_pkg::WaitsLow;
      groupsig_pkg::WaitsLow: state_d = groupsig_pkg::WaitsHigh;
      groupsig_pkg::WaitsHigh: begin
        state_d = pool_q == groupsig_pkg::PoolPrng ? groupsig_pkg::Choose : groupsig_pkg::Packet;
      end
      groupsig_pkg::Head: begin
        state_d = groupsig_pkg::Operation;
        if (!Server && word_i[1:0] == groupsig_pkg::RecordEnd) begin
          state_d = groupsig_pkg::Outputs;
          if (|claimed_q) fault = 8'(accel_regs_pkg::ERROR_PROGRAM);
        end else if (!Server) begin
          if (word_i[1:0] == groupsig_pkg::RecordRetire) state_d = groupsig_pkg::Retire;
          if (bad_record) fault = 8'(accel_regs_pkg::ERROR_PROGRAM);
          else unit_d = UnitBits'(named_unit);
        end
      end
      groupsig_pkg::Operation: begin
        state_d = groupsig_pkg::Result;
        if (!groupsig_pkg::is_valid(pool_q, word_i[25:24], 16'(word_i[23:16]), word_i[15:0])) begin
          fault = 8'(accel_regs_pkg::ERROR_PROGRAM);
        end
      end
      groupsig_pkg::Result, groupsig_pkg::Move: begin
        state_d = state_o == groupsig_pkg::Result ? groupsig_pkg::Move : groupsig_pkg::ToCore;
        if (bad_move) fault = 8'(accel_regs_pkg::ERROR_PROGRAM);
      end
      groupsig_pkg::ToCore: begin
        if (burst_ends) state_d = move_o.last ? groupsig_pkg::Start : groupsig_pkg::Move;
      end
      groupsig_pkg::Start: state_d = feeds_q && !Server ? groupsig_pkg::Retire : after_operation;
      groupsig_pkg::Retire: begin
        if (!busy_i[unit_o]) begin
          state_d = !chunk_follows ? groupsig_pkg::FromCore :
              chunk_bytes_i == '0 ? groupsig_pkg::Start : groupsig_pkg::Message;
        end
      end
      groupsig_pkg::Message: if (master_done_i) state_d = groupsig_pkg::Start;
      groupsig_pkg::FromCore: if (burst_ends) state_d = groupsig_pkg::Release;
      groupsig_pkg::Release: state_d = after_operation;
      groupsig_pkg::Outputs: if (master_done_i) state_d = groupsig_pkg::Flag;
      groupsig_pkg::Flag: if (master_done_i) state_d = groupsig_pkg::Choose;
      default: state_d = groupsig_pkg::Idle;
    endcase
    if (takes_word && address_q >= loaded_words_i) fault = 8'(accel_regs_pkg::ERROR_PROGRAM);
    if (master_done_i && master_error_i) fault = 8'(accel_regs_pkg::ERROR_BUS);
  end

  assign asked_pool = takes ? dispatched_pool :
      state_o == groupsig_pkg::WaitsHigh && pool_q != groupsig_pkg::PoolPrng ? pool_q + 3'd1 : '0;

  always_comb begin
    if (state_d == groupsig_pkg::Sizes) next_o = entry_i;
    else if (Server && (takes || state_d == groupsig_pkg::Packet)) next_o = record;
    else if (Server && state_o == groupsig_pkg::Head) next_o = address_q + 13'd3;
    else next_o = address_q + 13'(takes_word);
  end

  always_ff @(posedge clk_i) begin
    state_o <= fault != '0 ? groupsig_pkg::Done : state_d;
    error_o <= fault;
    address_q <= next_o;
    request_o <= request_d;
    unit_o <= unit_d;
    if (state_d != state_o) index_o <= '0;
    else if (master_beat_i || bursts) index_o <= index_o + 12'd1;

    if (takes || state_d == groupsig_pkg::Packet) pool_q <= asked_pool;
    else if (state_o == groupsig_pkg::Inputs) pool_q <= '0;
    else if (state_o == groupsig_pkg::Lanes) pool_q <= pool_q + 3'd1;
    else if (!Server && state_o == groupsig_pkg::Head) pool_q <= named_pool;

    case (state_o)
      groupsig_pkg::Sizes: in_flight_q[request_o] <= 1'b1;
      groupsig_pkg::Head: number_q[unit_o] <= word_i[21:16];
      groupsig_pkg::Operation: begin
        operation_o <= word_i[25:0];
        feeds_q <= 1'b0;
        claimed_q[unit_o] <= 1'b1;
        wants_message_q[unit_o] <= pool_q == groupsig_pkg::PoolHash;
        owner_q[unit_o] <= request_o;
      end
      groupsig_pkg::Result: result_q[unit_o] <= word_i;
      groupsig_pkg::Move: move_o <= move;
      groupsig_pkg::Retire: begin
        move_o <= chunk_follows ? '0 : result_q[unit_o];
        feeds_q <= 1'b1;
        operation_o.code <= last_chunk_i ? groupsig_pkg::HashLast : groupsig_pkg::HashMore;
        operation_o.size <= 16'(chunk_bytes_i);
      end
      groupsig_pkg::Start: if (feeds_q && last_chunk_i) wants_message_q[unit_o] <= 1'b0;
      groupsig_pkg::Release: claimed_q[unit_o] <= 1'b0;
      groupsig_pkg::Flag: in_flight_q[request_o] <= 1'b0;
      default: ;
    endcase

    if (clear_i) begin
      state_o <= groupsig_pkg::Idle;
      error_o <= '0;
      request_o <= '0;
      unit_o <= '0;
      in_flight_q <= '0;
      claimed_q <= '0;
    end
  end

  if (Server) begin : g_server
    logic ready;

    groupsig_packets #(
        .Requests(Requests)
    ) u_packets (
        .clk_i,
        .clear_i,
        .state_i(state_o),
        .request_i(request_o),
        .pool_i(pool_q),
        .word_i,
        .issues_i(!feeds_q),
        .next_record_i(address_q),
        .released_i(number_q[unit_o]),
        .asked_request_i(request_d),
        .asked_pool_i(asked_pool),
        .record_o(record),
        .ready_o(ready),
        .finished_o(finished)
    );

    groupsig_dispatcher #(
        .Requests(Requests),
        .Units(Units),
        .FirstUnits(FirstUnits)
    ) u_dispatcher (
        .clk_i,
        .clear_i,
        .claimed_i(claimed_q),
        .update_i(state_o == groupsig_pkg::WaitsHigh),
        .request_i(request_o),
        .pool_i(pool_q),
        .ready_i(ready),
        .valid_o(dispatches),
        .request_o(dispatched_request),
        .pool_o(dispatched_pool),
        .unit_o(dispatched_unit),
        .take_i(takes)
    );
  end else begin : g_client
    logic unused_number;
    assign unused_number = ^number_q[0];
    assign {record, finished, dispatches} = '0;
    assign {dispatched_request, dispatched_pool, dispatched_unit} = '0;
  end
endmodule
