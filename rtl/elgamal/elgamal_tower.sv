// Products and inverses in GF(2^178), on one multiplier and one inverter of the subfield.
// Its clock is gated while either of those works.
module elgamal_tower (
    input  logic         clk_i,
    input  logic         clear_i,
    input  logic         multiply_i,
    input  logic         invert_i,           // Of a_i, which must not be zero.
    input  logic [177:0] a_i,
    input  logic [177:0] b_i,
    output logic         busy_o,
    output logic         multiplier_busy_o,
    output logic         inverter_busy_o,
    output logic [177:0] result_o
);
  typedef enum logic [3:0] {
    Idle,
    Highs,
    Lows,
    Sums,
    Product,
    Cross,
    Norm,
    InverseHigh,
    InverseLow,
    Inverse
  } state_e;

  state_e state_q;
  logic [88:0] h1_q, l1_q, h2_q, l2_q, high_q, low_q;
  logic [88:0] left, right, product, norm, norm_inverse;
  logic clocked, starts_product;

  assign busy_o = state_q != Idle;
  assign clocked = busy_o && !multiplier_busy_o && !inverter_busy_o;
  assign result_o = {high_q, low_q};

  always_comb begin
    starts_product = clocked;
    {left, right}  = {h1_q, l1_q};
    norm = '0;
    unique case (state_q)
      Highs: right = h2_q;
      Lows: left = l2_q;
      Sums: {left, right} = {h1_q ^ l1_q, h2_q ^ l2_q};
      Cross: ;
      InverseHigh: right = norm_inverse;
      InverseLow: {left, right} = {h1_q ^ l1_q, norm_inverse};
      default: starts_product = 1'b0;
    endcase
    if (clocked && state_q == Norm) norm = elgamal_field_pkg::square(h1_q ^ l1_q) ^ product;
  end

  elgamal_field_multiplier multiplier (
      .clk_i,
      .clear_i,
      .start_i(starts_product),
      .a_i(left),
      .b_i(right),
      .busy_o(multiplier_busy_o),
      .product_o(product)
  );

  elgamal_field_inverter inverter (
      .clk_i,
      .clear_i,
      .start_i(clocked && state_q == Norm),
      .a_i(norm),
      .busy_o(inverter_busy_o),
      .inverse_o(norm_inverse)
  );

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      state_q <= Idle;
      {h1_q, l1_q, h2_q, l2_q, high_q, low_q} <= '0;
    end else if (multiply_i || invert_i) begin
      state_q <= multiply_i ? Highs : Cross;
      {h1_q, l1_q} <= a_i;
      {h2_q, l2_q} <= b_i;
    end else if (clocked) begin
      unique case (state_q)
        Highs: state_q <= Lows;
        Lows: begin
          low_q   <= product;
          state_q <= Sums;
        end
        Sums: begin
          high_q  <= product;
          low_q   <= low_q ^ product;
          state_q <= Product;
        end
        Product: begin
          high_q  <= high_q ^ product;
          state_q <= Idle;
        end
        Cross: state_q <= Norm;
        Norm: state_q <= InverseHigh;
        InverseHigh: state_q <= InverseLow;
        InverseLow: begin
          high_q  <= product;
          state_q <= Inverse;
        end
        default: begin
          low_q   <= product;
          state_q <= Idle;
        end
      endcase
    end
  end
endmodule
