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

mkdir -p "$out/corpus"
cd "$out"
clang "${flags[@]}" -c "$root"/firmware/lib/{crypto,ipsec}/*.c \
    "$root"/firmware/lib/words/{text,values}.c
clang++ -std=c++17 "${flags[@]}" ./*.o "$root/tests/firmware/ipsec/harness.cpp" \
    "$root/tests/fuzz/${name}_fuzzer.cpp" -o fuzzer
if [ "$name" = sa ]; then
    cat "$root"/tests/data/ipsec/*/sa.conf | split -l 1 - corpus/line-
fi
exec ./fuzzer -max_total_time="$seconds" -max_len=600 -use_value_profile=1 corpus
