// The AES S-box as logic.
module ipsec_sbox (
    input  logic [7:0] byte_i,
    output logic [7:0] byte_o
);

  assign byte_o = ipsec_pkg::sbox(byte_i);

endmodule
