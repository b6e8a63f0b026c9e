"""The whole SoC as other tools know a microcontroller: a CMSIS-style header and an SVD file."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from xml.sax.saxutils import escape

from register_model import ROOT, Block, Field, Register

BANNER = "Generated from the SystemRDL files and soc.h by ./build.sh registers. Do not edit."
FOLDER = ROOT / "firmware" / "device"
CORE_EXCEPTIONS = {
    "NonMaskableInt": -14,
    "HardFault": -13,
    "MemoryManagement": -12,
    "BusFault": -11,
    "UsageFault": -10,
    "SVCall": -5,
    "DebugMonitor": -4,
    "PendSV": -2,
    "SysTick": -1,
}
SVD_ACCESS = {
    "r": "<access>read-only</access>",
    "w": "<access>write-only</access>",
    "pulse": "<access>write-only</access>",
    "rw": "",
    "w1c": "<modifiedWriteValues>oneToClear</modifiedWriteValues>",
}


@dataclass(frozen=True)
class Instance:
    name: str
    block: Block
    base: int


def upper(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", name).upper()


def soc_numbers(pattern: str) -> dict[str, int]:
    header = (ROOT / "firmware/runtime/soc.h").read_text(encoding="utf-8")
    rows = re.findall(rf"^#define {pattern} (0x[0-9A-F]+|\d+)U?$", header, re.MULTILINE)
    return {name: int(number, 0) for name, number in rows}


def interrupts() -> dict[str, int]:
    return soc_numbers(r"SOC_IRQ_(?!COUNT)(\w+)")


def instances(blocks: Sequence[Block]) -> Iterator[Instance]:
    for name, base in soc_numbers(r"SOC_(\w+)_BASE").items():
        for block in blocks:
            if re.fullmatch(rf"{block.name.upper()}\d?", name):
                yield Instance(name, block, base)


def c_member(register: Register, count: int) -> str:
    is_written = register.mask("w", "rw", "w1c", "pulse") != 0
    qualifier = "__IM" if not is_written else "__IOM" if register.read_mask else "__OM"
    return f"{qualifier} uint32_t {upper(register.name)}{f'[{count}]' if count > 1 else ''};"


def c_padding(start: int, end: int) -> list[str]:
    return [f"uint32_t RESERVED_{start:X}[{(end - start) // 4}];"] if end > start else []


def c_cluster(registers: Sequence[Register]) -> list[str]:
    """Arrays that interleave, such as a DMA channel's registers, become one array of structures."""
    first = registers[0]
    members, offset = [], first.offset
    for register in registers:
        members += [*c_padding(offset, register.offset), c_member(register, 1)]
        offset = register.offset + 4
    members += c_padding(offset, first.offset + first.stride)
    name = upper(first.name).split("_")[0]
    return ["struct {", *(f"    {member}" for member in members), f"}} {name}[{first.count}];"]


def c_members(block: Block) -> Iterator[str]:
    offset = 0
    ordered = sorted(block.registers, key=lambda register: register.offset)
    for _, group in groupby(ordered, lambda r: (r.stride, r.count) if r.stride > 4 else r.offset):
        registers = list(group)
        first = registers[0]
        yield from c_padding(offset, first.offset)
        yield from c_cluster(registers) if first.stride > 4 else [c_member(first, first.count)]
        offset = first.offset + first.count * first.stride


def c_block(block: Block) -> Iterator[str]:
    prefix = block.name.upper()
    yield from ["", f"/* {block.title} */", "typedef struct {"]
    yield from (f"    {member}" for member in c_members(block))
    yield f"}} {prefix}_Type;"
    for register in block.registers:
        for field in register.fields:
            if field.width < 32:
                name = f"{prefix}_{upper(register.name)}_{upper(field.name)}"
                yield f"#define {name}_Pos {field.low}U"
                yield f"#define {name}_Msk 0x{field.mask:x}U"


def c_header(devices: Sequence[Instance]) -> Iterator[str]:
    yield from [f"/* {BANNER} */", "/* clang-format off */", "#pragma once", ""]
    yield from ["#include <stdint.h>", "", "typedef enum {"]
    yield from (f"    {name}_IRQn = {n}," for name, n in (CORE_EXCEPTIONS | interrupts()).items())
    yield from ["} IRQn_Type;", "", '#include "device/core.h"']
    for block in {device.block.name: device.block for device in devices}.values():
        yield from c_block(block)
    yield ""
    for device in devices:
        yield f"#define {device.name}_BASE 0x{device.base:08x}U"
        # Not a macro, which would also replace a register of the same name.
        kind = f"{device.block.name.upper()}_Type*"
        yield f"static {kind} const {device.name} = ({kind}){device.name}_BASE;"


def tags(**values: object) -> str:
    return "".join(f"<{k}>{escape(str(v))}</{k}>" for k, v in values.items() if v != "")


def svd_field(field: Field) -> str:
    place = tags(bitOffset=field.low, bitWidth=field.width)
    head = tags(name=upper(field.name), description=field.text)
    return f"<field>{head}{place}{SVD_ACCESS[field.access]}</field>"


def svd_register(register: Register) -> Iterator[str]:
    name, array = upper(register.name), ""
    if register.count > 1:
        name += "[%s]" if register.stride == 4 else "%s"
        array = tags(dim=register.count, dimIncrement=register.stride)
    place = tags(addressOffset=hex(register.offset), resetValue=hex(register.reset))
    yield f"<register>{array}{tags(name=name, description=register.text)}{place}<fields>"
    yield from (f"  {svd_field(field)}" for field in register.fields)
    yield "</fields></register>"


def svd_peripheral(device: Instance) -> Iterator[str]:
    registers = device.block.registers
    size = max(r.offset + r.count * r.stride for r in registers)
    head = tags(name=device.name, description=device.block.title, baseAddress=hex(device.base))
    yield f"<peripheral>{head}"
    yield f"  <addressBlock>{tags(offset=0, size=hex(size), usage='registers')}</addressBlock>"
    for name, number in interrupts().items():
        if name.startswith(device.name):
            yield f"  <interrupt>{tags(name=name, value=number)}</interrupt>"
    yield "  <registers>"
    yield from (f"    {line}" for register in registers for line in svd_register(register))
    yield from ["  </registers>", "</peripheral>"]


def svd_file(devices: Sequence[Instance]) -> Iterator[str]:
    core = tags(name="CM3", revision="r2p1", endian="little", mpuPresent="false")
    core += tags(fpuPresent="false", nvicPrioBits=8, vendorSystickConfig="false")
    yield from ['<?xml version="1.0" encoding="utf-8"?>', f"<!-- {BANNER} -->"]
    yield '<device schemaVersion="1.3">'
    yield tags(name="cryptovp", version=1, description="A virtual SoC for cryptographic hardware")
    yield f"<cpu>{core}</cpu>"
    yield tags(addressUnitBits=8, width=32, size=32, access="read-write", resetMask="0xffffffff")
    yield "<peripherals>"
    yield from (line for device in devices for line in svd_peripheral(device))
    yield from ["</peripherals>", "</device>"]


def device_files(blocks: Sequence[Block]) -> dict[Path, list[str]]:
    devices = list(instances(blocks))
    return {
        FOLDER / "cryptovp.h": list(c_header(devices)),
        FOLDER / "cryptovp.svd": list(svd_file(devices)),
    }
