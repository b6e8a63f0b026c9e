# Every word width and porting is here, because each has latencies of its own to measure.
set(variants default "EcCores=3,ModCores=5" "Requests=9,Server=1"
    "EcCores=6,ModCores=9,Requests=9,Server=1")
foreach(porting 1 2 3)
    list(APPEND variants "Porting=${porting}")
endforeach()
foreach(bits 16 8)
    list(APPEND variants "WordBits=${bits}")
    foreach(porting 1 2 3)
        list(APPEND variants "Porting=${porting},WordBits=${bits}")
    endforeach()
endforeach()

cryptovp_rtl(groupsig TOP groupsig_top VARIANTS ${variants}
    SOURCES ahb_pkg.sv accel_regs_pkg.sv sha2_pkg.sv groupsig_regs_pkg.sv groupsig_pkg.sv
        groupsig_field_pkg.sv ahb_slave.sv accel_regs.sv ahb_master.sv sha2_core.sv
        groupsig_sram.sv groupsig_field_alu.sv groupsig_field.sv groupsig_sequencer.sv
        groupsig_mod_code.sv groupsig_ec_code.sv groupsig_field_core.sv groupsig_int.sv
        groupsig_hash.sv groupsig_prng.sv groupsig_cores.sv groupsig_mover.sv groupsig_requests.sv
        groupsig_packets.sv groupsig_dispatcher.sv groupsig_controller.sv groupsig_registers.sv
        groupsig_top.sv)
