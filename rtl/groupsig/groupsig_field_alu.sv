// The second stage of a pass: two word multipliers, each with a carry chain of its own. The result
// of step j is word j - 1, so that a Montgomery row and a halving can both shift.
module groupsig_field_alu #(
    parameter int WordBits = 32
) (
    input logic clk_i,
    input logic scrub_i,
    input logic valid_i,
    input logic [3:0] op_i,
    input groupsig_field_pkg::pass_t pass_i,
    input logic [2:0] step_i,
    input logic first_word_i,
    input logic first_row_i,
    input logic constant_i,
    input logic [WordBits-1:0] a_i,
    input logic [WordBits-1:0] b_i,
    input logic [WordBits-1:0] t_i,
    output logic [WordBits-1:0] result_o,
    output logic swapped_o
);
  localparam int W = WordBits;

  logic [W-1:0] row_factor_q, factor_q, inverse_q, word_q, top_q, carry1_q, carry2_q, last_b_q;
  logic borrow_q, large_q, odd_q, unit_q;

  logic is_row, is_tail, is_negative, negates, odd, borrow;
  logic [W-1:0] a, b, t, first_factor, factor1, factor2, carry1, carry2, addend, top, bits;
  logic [2*W-1:0] sum1, sum2;

  logic unused_pass;
  assign unused_pass = ^{pass_i.reads_n, pass_i.writes_x, pass_i.renames};

  assign is_row = pass_i.factor == groupsig_field_pkg::ByQuotient;
  assign is_tail = step_i == groupsig_field_pkg::StepTail;
  assign is_negative = top_q[W-1];
  assign negates = pass_i.absolute && is_negative;
  assign odd = op_i == groupsig_field_pkg::StepValue ? a_i[0] : odd_q;

  always_comb begin
    case (pass_i.factor)
      groupsig_field_pkg::Never: first_factor = '0;
      groupsig_field_pkg::Always: first_factor = W'(1);
      groupsig_field_pkg::IfNegative: first_factor = W'(is_negative);
      groupsig_field_pkg::IfLarge: first_factor = W'(large_q);
      groupsig_field_pkg::IfOdd: first_factor = W'(odd);
      groupsig_field_pkg::ToEven: first_factor = W'({is_negative && !t_i[0], t_i[0]});
      groupsig_field_pkg::IfUnit: first_factor = W'(unit_q);
      default: first_factor = factor_q;
    endcase
  end

  always_comb begin
    a = pass_i.reads_a && !is_tail ? a_i : '0;
    b = (is_tail ? '0 : b_i) ^ {W{pass_i.subtracts}};
    t = is_tail ? top_q : t_i;
    t = (pass_i.reads_t && !(is_row && first_row_i) ? t : '0) ^ {W{negates}};
    factor1 = step_i == groupsig_field_pkg::StepFactor ? b_i : is_row ? row_factor_q : W'(1);
    carry1 = first_word_i ? W'(negates || constant_i) : carry1_q;
    sum1 = (2 * W)'(factor1) * (2 * W)'(a) + (2 * W)'(t) + (2 * W)'(carry1);

    factor2 = first_word_i ? first_factor : factor_q;
    carry2 = !first_word_i ? carry2_q : pass_i.subtracts ? first_factor : '0;
    addend = sum1[W-1:0];
    if (step_i == groupsig_field_pkg::StepQuotient) begin
      factor2 = word_q;
      b = inverse_q;
      addend = '0;
    end
    sum2 = (2 * W)'(factor2) * (2 * W)'(b) + (2 * W)'(addend) + (2 * W)'(carry2);
  end

  assign result_o = is_row ? sum2[W-1:0] : pass_i.halves ? {sum2[0], word_q[W-1:1]} : word_q;
  assign top = is_row ? sum1[2*W-1:W] + sum2[2*W-1:W] : sum2[W-1:0];
  // A row compares its sum with n on the way, so the last subtraction takes one pass.
  assign borrow = sum2[W-1:0] < last_b_q || (sum2[W-1:0] == last_b_q && borrow_q);
  assign bits = first_word_i ? W'(1) : word_q;

  always_ff @(posedge clk_i) begin
    if (valid_i) begin
      case (step_i)
        groupsig_field_pkg::StepFactor: begin
          row_factor_q <= b_i;
          word_q <= sum1[W-1:0];
        end
        groupsig_field_pkg::StepQuotient: factor_q <= sum2[W-1:0];
        groupsig_field_pkg::StepWord: begin
          factor_q <= factor2;
          word_q <= sum2[W-1:0];
          carry1_q <= sum1[2*W-1:W];
          carry2_q <= sum2[2*W-1:W];
          last_b_q <= b_i;
          borrow_q <= !first_word_i && borrow;
          if (first_word_i && pass_i.reads_a) odd_q <= odd;
          if (pass_i.reads_a) unit_q <= first_word_i ? a_i == W'(1) : unit_q && a_i == '0;
        end
        groupsig_field_pkg::StepTail: begin
          top_q   <= top;
          large_q <= top != '0 || !borrow;
          if (op_i == groupsig_field_pkg::StepValue && !pass_i.last && top[W-1]) begin
            swapped_o <= !swapped_o;
          end
        end
        groupsig_field_pkg::StepBit: begin
          word_q <= (bits + (bits[0] ? b_i : '0)) >> 1;
          inverse_q <= {bits[0], inverse_q[W-1:1]};
          swapped_o <= 1'b0;
        end
        default: ;
      endcase
    end else if (scrub_i) begin
      row_factor_q <= '0;
      factor_q <= '0;
      word_q <= '0;
      carry1_q <= '0;
      carry2_q <= '0;
      last_b_q <= '0;
    end
  end
endmodule
