# test_installed.py copies this to CMakeLists.txt; under that name the main build would enter it.
cmake_minimum_required(VERSION 3.25)
project(plugins CXX)

find_package(cryptovp REQUIRED)

set(ports clk_i=ck rst_ni=clear hsel_i=sel haddr_i=adr htrans_i=kind hwrite_i=we hwdata_i=din
    hrdata_o=dout irq_o=attention)
cryptovp_add_rtl(adder TOP adder SOURCES adder.v PARAMETERS WORDS=5 RESET_ACTIVE_HIGH
    PORTS ${ports} hreadyout_o=rdy
        m_haddr_o=rd_adr m_htrans_o=rd_kind m_hready_i=rd_rdy m_hrdata_i=rd_data)
cryptovp_add_rtl(unmapped TOP adder SOURCES adder.v PORTS ${ports})

# As if it had been built against another release.
block()
    set(cryptovp_VERSION 0.0.1)
    cryptovp_add_model(older SOURCES older.cpp)
endblock()

cryptovp_add_firmware(add SOURCES add.c)
cryptovp_add_firmware(own_mac SOURCES own_mac.c)
