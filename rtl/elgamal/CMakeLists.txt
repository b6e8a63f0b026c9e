cryptovp_rtl(elgamal TOP elgamal_top
    SOURCES ahb_pkg.sv accel_regs_pkg.sv elgamal_regs_pkg.sv elgamal_field_pkg.sv ahb_slave.sv
        accel_regs.sv elgamal_field_multiplier.sv elgamal_field_inverter.sv elgamal_tower.sv
        elgamal_point.sv elgamal_sha1.sv elgamal_remainder.sv elgamal_integer_multiplier.sv
        elgamal_port.sv elgamal_core.sv elgamal_top.sv)
