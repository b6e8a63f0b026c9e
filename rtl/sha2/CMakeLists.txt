cryptovp_rtl(sha2 TOP sha2_top
    SOURCES ahb_pkg.sv accel_regs_pkg.sv accel_ring_regs_pkg.sv sha2_regs_pkg.sv sha2_pkg.sv
        ahb_slave.sv ahb_master.sv accel_regs.sv ring_regs.sv descriptor_ring.sv
        fifo.sv sha2_core.sv sha2_feeder.sv sha2_descriptor.sv sha2_top.sv)
