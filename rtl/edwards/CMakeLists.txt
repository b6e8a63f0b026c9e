cryptovp_rtl(edwards TOP edwards_top
    SOURCES ahb_pkg.sv accel_regs_pkg.sv edwards_regs_pkg.sv edwards_pkg.sv ahb_slave.sv accel_regs.sv
        prefix_network.sv word_sums.sv word_increments.sv pipelined_adder.sv modular_adder.sv
        carry_save_stage.sv constant_multiplier.sv barrett_reducer.sv grid_multiplier.sv
        multiplier_bank.sv edwards_memory.sv edwards_sequencer.sv edwards_core.sv edwards_top.sv
    # Left as loops and calls, the wide operations compile several times as fast.
    FLAGS --expand-limit 4 --unroll-count 8
    VARIANTS "Level=80,ScanBits=24" "Level=120,ScanBits=24" "Level=128,ScanBits=24"
        "Level=80,ScanBits=36" "Level=120,ScanBits=36" "Level=128,ScanBits=36")
