// Steps through the microcode of a MOD or EC core. Only lengths steer it, never operands.
module groupsig_sequencer #(
    parameter int RowSlots = 1  // The slots of one row of the window table.
) (
    input logic clk_i,
    input logic clear_i,
    input logic start_i,
    input logic [6:0] entry_i,
    input logic [7:0] limbs_i,
    input logic [15:0] bits_i,
    output logic busy_o,
    output logic [6:0] address_o,
    input groupsig_field_pkg::instruction_t instruction_i,
    // To groupsig_field.
    output logic [7:0] limbs_o,
    output logic valid_o,
    output groupsig_field_pkg::instruction_t resolved_o,
    output logic [9:0] window_o,
    input logic done_i,
    input logic [3:0] digit_i
);
  logic [6:0] return_q, point_q, b_offset;
  logic [11:0] counter_q;
  logic [9:0] last_window_q;
  logic [3:0] row;

  assign valid_o = busy_o && instruction_i.op < groupsig_field_pkg::Count;
  assign window_o = counter_q[9:0];
  assign row = ~counter_q[3:0];
  assign b_offset = instruction_i.b >= groupsig_field_pkg::ByPoint ? point_q :
      instruction_i.b >= groupsig_field_pkg::ByDigit ? 7'(digit_i * RowSlots) : '0;

  assign resolved_o.op = instruction_i.op;
  assign resolved_o.d = 7'(instruction_i.d[4:0]) + (instruction_i.d[5] ? 7'(row * RowSlots) : '0);
  assign resolved_o.a = instruction_i.a[6] ? 7'(instruction_i.a[4:0]) + point_q : instruction_i.a;
  assign resolved_o.b = 7'(instruction_i.b[4:0]) + b_offset;

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      busy_o <= 1'b0;
    end else if (start_i) begin
      busy_o <= 1'b1;
      address_o <= entry_i;
      limbs_o <= limbs_i;
      last_window_q <= 10'((bits_i - 16'd1) >> 2);
    end else if (busy_o && (done_i || !valid_o)) begin
      address_o <= address_o + 7'd1;
      case (instruction_i.op)
        groupsig_field_pkg::Count: begin
          case (instruction_i.a)
            groupsig_field_pkg::CountTable: counter_q <= 12'd15;
            groupsig_field_pkg::CountWindows: counter_q <= 12'(last_window_q);
            groupsig_field_pkg::CountLimbs: counter_q <= 12'(limbs_o) - 12'd1;
            groupsig_field_pkg::CountTwiceBits: counter_q <= (12'(limbs_o) << 6) - 12'd1;
            default: ;
          endcase
        end
        groupsig_field_pkg::Loop: begin
          counter_q <= counter_q - 12'd1;
          if (counter_q != '0) address_o <= instruction_i.d;
        end
        groupsig_field_pkg::Call: begin
          address_o <= instruction_i.d;
          return_q  <= address_o + 7'd1;
          point_q   <= resolved_o.b;
        end
        groupsig_field_pkg::Return: address_o <= return_q;
        groupsig_field_pkg::Stop: busy_o <= 1'b0;
        default: ;
      endcase
    end
  end
endmodule
