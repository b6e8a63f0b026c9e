// The bus-free core: loading one block, computing the one before and unloading the one before that
// overlap. Its FIFOs are counted in 32-bit words since the job's start. The user of either port
// moves data first, and then commits it by raising its count.
module ipsec_core #(
    parameter bit Has256 = 1,
    parameter bit Has512 = 1,
    parameter bit TBox   = 0
) (
    input  logic                            clk_i,
    input  logic                            clear_i,
    input  logic                            start_i,
    input  ipsec_pkg::job_t                 job_i,
    /* verilator lint_off UNUSEDSIGNAL */  // A chip with only the 256 build needs half of a key.
    input  logic [                   255:0] cipher_key_i,
    input  logic [                  2047:0] mac_key_i,
    input  logic [                     3:0] state_index_i,
    /* verilator lint_on UNUSEDSIGNAL */
    output logic [                    63:0] state_word_o,
    input  logic [                    95:0] nonce_iv_i,
    input  logic [                    31:0] suffix_i,
    output logic                            compute_o,
    output logic [                     1:0] units_o,
    output logic                            done_o,
    // Input
    input  logic [                     1:0] write_i,
    input  logic [ ipsec_pkg::FifoBits-1:0] write_address_i,
    input  logic [                    63:0] write_data_i,
    input  logic [ipsec_pkg::CountBits-1:0] pushed_i,
    output logic [ipsec_pkg::CountBits-1:0] freed_o,
    // Output
    input  logic [ ipsec_pkg::FifoBits-1:0] read_address_i,
    output logic [                    63:0] read_data_o,
    input  logic [ipsec_pkg::CountBits-1:0] popped_i,
    output logic [ipsec_pkg::CountBits-1:0] produced_o
);

  localparam int CountBits = ipsec_pkg::CountBits;

  if (2 << ipsec_pkg::FifoBits != ipsec_regs_pkg::FIFO_WORDS) begin : gen_check
    $error("ipsec_pkg::FifoBits does not match ipsec.rdl");
  end

  logic [CountBits-1:0] freed, produced, block, block_end;
  logic [ipsec_pkg::FifoBits-1:0] load_address, unload_address;
  logic [63:0] load_data, load_word, unload_data, head, tail;
  logic [2:0] step;
  logic load, is_loaded, unload, unload_write, begins, text_ready, has_room;

  // What each build gives, the 256 build first.
  logic [1:0] ends;
  logic [127:0] unload_words, state_words;

  assign units_o[1] = unload;
  assign freed_o = freed << 1;
  assign produced_o = produced << 1;
  assign block_end = job_i.wide ? (block + 1'b1) << 4 : (block + 1'b1) << 3;
  assign has_room = !job_i.ciphers ||
      ipsec_pkg::least(block_end, job_i.words) <= (popped_i >> 1) + 2 ** ipsec_pkg::FifoBits;
  assign state_word_o = state_words[64*job_i.wide+:64];

  ipsec_buffer u_input (
      .clk_i,
      .write_i,
      .write_address_i,
      .data_i        (write_data_i),
      .read_address_i(load_address),
      .data_o        (load_data)
  );

  ipsec_loader u_loader (
      .clk_i,
      .clear_i,
      .start_i,
      .job_i,
      .suffix_i,
      .arrived_i(pushed_i >> 1),
      .freed_o  (freed),
      .address_o(load_address),
      .data_i   (load_data),
      .busy_o   (units_o[0]),
      .load_o   (load),
      .word_o   (load_word),
      .full_o   (is_loaded),
      .taken_i  (begins && step == ipsec_pkg::StepData),
      .head_o   (head),
      .tail_o   (tail)
  );

  ipsec_sequencer u_sequencer (
      .clk_i,
      .clear_i,
      .start_i,
      .job_i,
      .data_ready_i(is_loaded && has_room),
      .begin_o     (begins),
      .step_o      (step),
      .block_o     (block),
      .end_i       (|ends),
      .text_ready_o(text_ready),
      .compute_o,
      .done_o
  );

  for (genvar wide = 0; wide < 2; wide++) begin : gen_builds
    localparam int Bytes = 64 << wide;

    if (wide == 1 ? Has512 : Has256) begin : gen_present
      logic selected;
      assign selected = job_i.wide == 1'(wide);

      ipsec_datapath #(
          .Bytes(Bytes),
          .TBox (TBox)
      ) u_datapath (
          .clk_i,
          .clear_i,
          .start_i      (start_i && selected),
          .job_i,
          .cipher_key_i (cipher_key_i[2*Bytes-1:0]),
          .nonce_iv_i,
          .mac_key_i    (mac_key_i[16*Bytes-1:0]),
          .begin_i      (begins && selected),
          .step_i       (step),
          .block_i      (block),
          .end_o        (ends[wide]),
          .load_i       (load && selected),
          .word_i       (load_word),
          .unload_i     (unload && selected),
          .word_o       (unload_words[64*wide+:64]),
          .state_index_i(state_index_i[2+wide:0]),
          .state_word_o (state_words[64*wide+:64])
      );
    end else begin : gen_absent
      assign ends[wide] = 1'b0;
      assign unload_words[64*wide+:64] = '0;
      assign state_words[64*wide+:64] = '0;
    end
  end

  ipsec_unloader u_unloader (
      .clk_i,
      .clear_i     (clear_i || start_i),
      .job_i,
      .head_i      (head),
      .tail_i      (tail),
      .text_ready_i(text_ready),
      .unload_o    (unload),
      .word_i      (unload_words[64*job_i.wide+:64]),
      .write_o     (unload_write),
      .address_o   (unload_address),
      .data_o      (unload_data),
      .produced_o  (produced)
  );

  ipsec_buffer u_output (
      .clk_i,
      .write_i        ({2{unload_write}}),
      .write_address_i(unload_address),
      .data_i         (unload_data),
      .read_address_i,
      .data_o         (read_data_o)
  );

endmodule
