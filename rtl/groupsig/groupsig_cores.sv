// Every core, on the local bus. Units are numbered through the pools: MOD, EC, INT, HASH, PRNG.
module groupsig_cores #(
    parameter int Units = 5,
    parameter logic [47:0] FirstUnits = 48'h050403020100,  // A byte for each pool, and the end.
    parameter int WordBits = 32,
    parameter int Porting = 0
) (
    input logic clk_i,
    input logic clear_i,
    input logic [$clog2(Units)-1:0] unit_i,
    input groupsig_pkg::bus_t bus_i,
    output logic [31:0] data_o,
    input logic start_i,
    input groupsig_pkg::operation_t operation_i,
    output logic [Units-1:0] busy_o
);
  localparam int OperandPorts = Porting == groupsig_regs_pkg::PORTING_RW2_R1W1 ? groupsig_pkg::Rw2 :
      Porting == groupsig_regs_pkg::PORTING_RW1_RW1 ? groupsig_pkg::Rw1 : groupsig_pkg::R1w1;
  localparam int SumPorts =
      Porting >= groupsig_regs_pkg::PORTING_R1W1_RW1 ? groupsig_pkg::Rw1 : groupsig_pkg::R1w1;

  logic [31:0] data[Units];
  assign data_o = data[unit_i];

  for (genvar unit = 0; unit < Units; unit++) begin : g_unit
    logic select, start;
    assign select = 32'(unit_i) == unit || bus_i.scrub;
    assign start  = 32'(unit_i) == unit && start_i;

    if (unit < FirstUnits[15:8]) begin : g_mod
      groupsig_field_core #(
          .Pool(groupsig_pkg::PoolMod),
          .WordBits(WordBits),
          .OperandPorts(OperandPorts),
          .SumPorts(SumPorts)
      ) u_core (
          .*,
          .select_i(select),
          .start_i(start),
          .data_o(data[unit]),
          .busy_o(busy_o[unit])
      );
    end else if (unit < FirstUnits[23:16]) begin : g_ec
      groupsig_field_core #(
          .Pool(groupsig_pkg::PoolEc)
      ) u_core (
          .*,
          .select_i(select),
          .start_i(start),
          .data_o(data[unit]),
          .busy_o(busy_o[unit])
      );
    end else if (unit < FirstUnits[31:24]) begin : g_int
      groupsig_int u_core (
          .*,
          .select_i(select),
          .start_i(start),
          .data_o(data[unit]),
          .busy_o(busy_o[unit])
      );
    end else if (unit < FirstUnits[39:32]) begin : g_hash
      groupsig_hash u_core (
          .*,
          .select_i(select),
          .start_i(start),
          .data_o(data[unit]),
          .busy_o(busy_o[unit])
      );
    end else begin : g_prng
      groupsig_prng u_core (
          .*,
          .select_i(select),
          .start_i(start),
          .data_o(data[unit]),
          .busy_o(busy_o[unit])
      );
    end
  end
endmodule
