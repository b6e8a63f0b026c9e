// Orders the slots of a job. A data slot begins only when its block is loaded and the output FIFO
// has room for its text, so a slot never stalls.
module ipsec_sequencer (
    input  logic                            clk_i,
    input  logic                            clear_i,
    input  logic                            start_i,
    /* verilator lint_off UNUSEDSIGNAL */  // Only the mode and the block count matter here.
    input  ipsec_pkg::job_t                 job_i,
    /* verilator lint_on UNUSEDSIGNAL */
    input  logic                            data_ready_i,
    output logic                            begin_o,
    output logic [                     2:0] step_o,
    output logic [ipsec_pkg::CountBits-1:0] block_o,
    input  logic                            end_i,
    output logic                            text_ready_o,
    output logic                            compute_o,
    output logic                            done_o
);

  logic active_q, running_q, has_text_q;
  logic [2:0] next_step;

  assign begin_o = active_q && !running_q && step_o != ipsec_pkg::StepEnd &&
      (step_o != ipsec_pkg::StepData || data_ready_i);
  assign compute_o = begin_o || running_q;
  assign text_ready_o = end_i && has_text_q;

  always_comb begin
    unique case (step_o)
      ipsec_pkg::StepData: begin
        if (block_o + 1'b1 != job_i.blocks) next_step = ipsec_pkg::StepData;
        else if (!job_i.pads) next_step = ipsec_pkg::StepEnd;
        else next_step = job_i.encrypts ? ipsec_pkg::StepFlush : ipsec_pkg::StepInnerFinal;
      end
      ipsec_pkg::StepInnerFinal: begin
        if (!job_i.is_hmac) next_step = ipsec_pkg::StepEnd;
        else next_step = job_i.is_keyed ? ipsec_pkg::StepOuterKey : ipsec_pkg::StepDigest;
      end
      default: next_step = step_o + 3'd1;
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (clear_i || start_i) begin
      active_q <= !clear_i;
      running_q <= 1'b0;
      done_o <= 1'b0;
      step_o <= job_i.is_keyed ? ipsec_pkg::StepInnerKey : ipsec_pkg::StepData;
      block_o <= '0;
    end else if (begin_o) begin
      running_q <= 1'b1;
      has_text_q <= step_o == ipsec_pkg::StepData && job_i.ciphers;
      step_o <= next_step;
      if (step_o == ipsec_pkg::StepData) block_o <= block_o + 1'b1;
    end else if (end_i) begin
      running_q <= 1'b0;
    end else if (active_q && !running_q && step_o == ipsec_pkg::StepEnd) begin
      // The last P is folded into h in this cycle.
      active_q <= 1'b0;
      done_o   <= 1'b1;
    end
  end

endmodule
