cryptovp_rtl(dma TOP dma_top
    SOURCES ahb_pkg.sv dma_regs_pkg.sv dma_pkg.sv ahb_slave.sv ahb_master.sv
        dma_channel.sv dma_fifos.sv dma_engine.sv dma_top.sv)
