// Reduces one carry-save product a cycle modulo q = 2^(N-1) + 2^Plus - 2^Minus - 1, in ten stages.
// Both products with constants are sums of shifted copies. x, mu, q3, r1 and t are Barrett's.
module barrett_reducer #(
    parameter int N = 521,
    parameter int Plus = 363,
    parameter int Minus = 360,
    parameter int MuTerms = 12,
    parameter logic [16*MuTerms-1:0] Mu = '0  // As constant_multiplier takes it.
) (
    input  logic           clk_i,
    input  logic           clear_i,
    input  logic           valid_i,
    input  logic [2*N-1:0] sum_i,
    input  logic [2*N-1:0] carry_i,
    output logic           valid_o,
    output logic [  N-1:0] result_o
);
  // Rounded up to whole words, which keeps the rows of a sum aligned.
  localparam int Wide = (2 * N + 2 + 31) / 32 * 32;
  localparam int Low = (N + 2 + 31) / 32 * 32;  // Holds t - 2q with its sign.
  localparam logic [Low-1:0] One = 1;
  localparam logic [Low-1:0] Q = (One << (N - 1)) + (One << Plus) - (One << Minus) - One;

  logic [9:1] valid_q;
  logic [9:0] stage;  // Bit i: stage i + 1 works in this cycle.
  assign stage = {valid_q, valid_i};

  // Stages 1 and 2: x.
  logic [2*N-1:0] x;
  pipelined_adder #(
      .Width(2 * N)
  ) resolve_product (
      .clk_i,
      .clear_i,
      .enable_i(stage[1:0]),
      .a_i(sum_i),
      .b_i(carry_i),
      .sum_o(x)
  );

  // Stages 3 to 6: q3 = ((x >> (N - 1)) mu) >> (N + 1), while r1 waits.
  logic [Wide-1:0] estimate_sum, estimate_carry;
  /* verilator lint_off UNUSEDSIGNAL */
  logic [Wide-1:0] estimate;
  /* verilator lint_on UNUSEDSIGNAL */
  constant_multiplier #(
      .InBits (N + 1),
      .OutBits(Wide),
      .Count  (MuTerms),
      .Terms  (Mu)
  ) times_mu (
      .clk_i,
      .clear_i,
      .enable_i(stage[3:2]),
      .x_i(x[2*N-1:N-1]),
      .sum_o(estimate_sum),
      .carry_o(estimate_carry)
  );
  pipelined_adder #(
      .Width(Wide)
  ) resolve_estimate (
      .clk_i,
      .clear_i,
      .enable_i(stage[5:4]),
      .a_i(estimate_sum),
      .b_i(estimate_carry),
      .sum_o(estimate)
  );

  (* mem2reg *) logic [Low-1:0] r1_q[4];
  always_ff @(posedge clk_i) begin
    for (int i = 3; i > 0; i--) begin
      if (clear_i) r1_q[i] <= '0;
      else if (stage[2+i]) r1_q[i] <= r1_q[i-1];
    end
    if (clear_i) r1_q[0] <= '0;
    else if (stage[2]) r1_q[0] <= x[Low-1:0];
  end

  // Stage 7: t = r1 - q3 q in carry-save form, but for the 2 that its two negations owe.
  logic [Low-1:0] q3, t_sum, t_carry;
  assign q3 = Low'(estimate[2*N+1:N+1]);
  carry_save_stage #(
      .Width(Low),
      .Rows (5)
  ) times_q (
      .clk_i,
      .clear_i,
      .enable_i(stage[6]),
      .rows_i({r1_q[3], ~(q3 << (N - 1)), ~(q3 << Plus), q3 << Minus, q3}),
      .sum_o(t_sum),
      .carry_o(t_carry)
  );

  // Stages 8 and 9: t, t - q and t - 2q.
  for (genvar i = 0; i < 3; i++) begin : g_candidate
    localparam logic [Low-1:0] Offset = (One << 1) - (i == 0 ? '0 : i == 1 ? Q : Q << 1);
    /* verilator lint_off UNUSEDSIGNAL */
    logic [Low-1:0] value;
    /* verilator lint_on UNUSEDSIGNAL */
    pipelined_adder #(
        .Width(Low)
    ) resolve (
        .clk_i,
        .clear_i,
        .enable_i(stage[8:7]),
        .a_i(t_sum ^ t_carry ^ Offset),
        .b_i(((t_sum & t_carry) | (Offset & (t_sum | t_carry))) << 1),
        .sum_o(value)
    );
  end

  // Stage 10: the last candidate that is not negative. The top bits alone would not do, since q
  // lies just above 2^(N-1).
  always_ff @(posedge clk_i) begin
    {valid_o, valid_q} <= clear_i ? '0 : stage;
    if (clear_i) result_o <= '0;
    else if (stage[9]) begin
      result_o <= !g_candidate[2].value[Low-1] ? g_candidate[2].value[N-1:0] :
                  !g_candidate[1].value[Low-1] ? g_candidate[1].value[N-1:0] :
                  g_candidate[0].value[N-1:0];
    end
  end
endmodule
