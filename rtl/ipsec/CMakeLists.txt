cryptovp_rtl(ipsec TOP ipsec_top
    SOURCES ahb_pkg.sv accel_regs_pkg.sv accel_ring_regs_pkg.sv ipsec_regs_pkg.sv ipsec_pkg.sv
        ahb_slave.sv ahb_master.sv accel_regs.sv ring_regs.sv
        ipsec_column.sv ipsec_round.sv ipsec_key_schedule.sv ipsec_datapath.sv
        ipsec_buffer.sv ipsec_loader.sv ipsec_sequencer.sv ipsec_unloader.sv ipsec_core.sv
        ipsec_decode.sv ipsec_job_store.sv ipsec_control.sv ipsec_top.sv
    VARIANTS
        "DataBits=32,Has256=1,Has512=1,TBox=0"
        "DataBits=64,Has256=1,Has512=1,TBox=0"
        "DataBits=32,Has256=1,Has512=0,TBox=0"
        "DataBits=32,Has256=0,Has512=1,TBox=0"
        "DataBits=32,Has256=1,Has512=1,TBox=1")
