#!/usr/bin/env bash
# Fuzzes the packet code or the SA parser under ASan and UBSan. It needs clang and libclang-rt-dev.
# Usage: tests/fuzz/ipsec.sh packet|sa [SECONDS]
# The corpus and any finding stay in build/fuzz/. Make each finding a test in tests/firmware/ipsec.
set -euo pipefail

name=${1:?Usage: tests/fuzz/ipsec.sh packet|sa [SECONDS]}
seconds=${2:-600}
root=$(cd "$(dirname "$0")/../.." && pwd)
out=$root/build/fuzz/$name
flags=(-g1 -O1 "-fsanitize=fuzzer,address,undefined" -fno-sanitize-recover=all
    -I"$root" -I"$root/firmware")

zeros() { printf "%0$((2 * $1))d" 0; }

# For each SA that the first byte can choose: IPv4 and IPv6 with options, around UDP, ESP and AH.
seed_packets() {
    local inner packet
    inner=4500001C000000004011$(zeros 10)0001000100080000
    local uppers=("11 00010001000800000000000100000001${inner}01020204$(zeros 12)"
        "32 0000000100000001$(zeros 16)${inner}01020204$(zeros 12)"
        "33 040400000000000100000001$(zeros 12)${inner}")
    for choice in {0..31}; do
        for upper in "${uppers[@]}"; do
            local protocol=${upper%% *} body=${upper##* }
            printf -v packet '%02X4700%04X0000000040%s%s0107030494040000%s' \
                "$choice" $((28 + ${#body} / 2)) "$protocol" "$(zeros 10)" "$body"
            basenc --base16 -d <<<"$packet" >"corpus/ipv4-$choice-$protocol"
            printf -v packet '%02X60000000%04X0040%s2B003E0401020304%s00000000000000%s' \
                "$choice" $((16 + ${#body} / 2)) "$(zeros 32)" "$protocol" "$body"
            basenc --base16 -d <<<"$packet" >"corpus/ipv6-$choice-$protocol"
        done
    done
}

mkdir -p "$out/corpus"
cd "$out"
clang "${flags[@]}" -c "$root"/firmware/lib/{crypto,ipsec}/*.c \
    "$root"/firmware/lib/words/{text,values}.c
clang++ -std=c++17 "${flags[@]}" ./*.o "$root/tests/firmware/ipsec/harness.cpp" \
    "$root/tests/fuzz/${name}_fuzzer.cpp" -o fuzzer
if [ "$name" = sa ]; then
    cat "$root"/tests/data/ipsec/*/sa.conf | split -l 1 - corpus/line-
else
    seed_packets
fi
exec ./fuzzer -max_total_time="$seconds" -max_len=600 corpus
