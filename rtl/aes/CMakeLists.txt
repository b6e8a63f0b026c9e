cryptovp_rtl(aes TOP aes_top
    SOURCES ahb_pkg.sv accel_regs_pkg.sv accel_ring_regs_pkg.sv aes_regs_pkg.sv aes_pkg.sv
        ahb_slave.sv ahb_master.sv accel_regs.sv ring_regs.sv descriptor_ring.sv
        aes_key_schedule.sv aes_cipher.sv aes_ghash.sv aes_core.sv
        aes_fifos.sv aes_parts.sv aes_job_store.sv aes_control.sv aes_top.sv
    VARIANTS "DataBits=32" "DataBits=64")
