cryptovp_rtl(ecc TOP ecc_top
    SOURCES ahb_pkg.sv accel_regs_pkg.sv ecc_regs_pkg.sv ahb_slave.sv accel_regs.sv ecc_pe.sv
        ecc_inverter.sv ecc_memory.sv ecc_core.sv ecc_top.sv
    VARIANTS "Width=521" "Width=256")
