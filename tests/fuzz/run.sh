#!/usr/bin/env bash
# Fuzzes one parser under ASan and UBSan; `./build.sh fuzz` installs what this needs.
# The corpus and any finding stay in build/fuzz/. Make each finding a test.
set -euo pipefail

name=${1:-}
seconds=${2:-600}
root=$(cd "$(dirname "$0")/../.." && pwd)
if [[ ! -e $root/tests/fuzz/${name}_fuzzer.cpp ]]; then
    names=$(basename -s _fuzzer.cpp "$root"/tests/fuzz/*_fuzzer.cpp | paste -s -d '|')
    echo "Usage: ./build.sh fuzz $names [SECONDS]" >&2
    exit 2
fi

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

seed_keys() {
    local name form
    for name in P-256 P-521; do
        openssl ecparam -name $name -genkey -out corpus/$name
        openssl dgst -sign corpus/$name -out corpus/$name.signature corpus/$name
        openssl ec -in corpus/$name -conv_form compressed -outform DER -out corpus/$name.compressed
    done
    for name in Ed25519 X25519; do openssl genpkey -algorithm $name -out corpus/$name; done
    for name in P-256 P-521 Ed25519 X25519; do
        for form in PEM DER; do
            openssl pkcs8 -topk8 -nocrypt -in corpus/$name -outform $form -out corpus/$name.$form
            openssl pkey -pubout -in corpus/$name -outform $form -out corpus/$name.public.$form
        done
    done
}

mkdir -p "$root/build/fuzz/$name/corpus"
cd "$root/build/fuzz/$name"
firmware=("$root"/firmware/lib/words/{text,values}.c)
file_sources=("$root"/platform/support/{file_error,files,messages}.cpp
    "$root/models/core/settings.cpp")
sources=()
longest_input=4096
options=()

case $name in
    image)
        sources=("$root"/platform/run/{crash_report,image,image_fit,text_images,vector_table}.cpp
            "$root"/platform/debug/{build_attributes,debug_info,elf_file,line_table,symbols}.cpp
            "${file_sources[@]}")
        echo 'static int g(int* p) { return *p; } int f(int* p) { return g(p) + g(p + 9) * f(0); }' |
            arm-none-eabi-gcc -mcpu=cortex-m3 -O1 -g -nostdlib -Wl,-N,-Ttext=0,-ef -xc - -o corpus/elf
        arm-none-eabi-objcopy -O ihex corpus/elf corpus/hex
        arm-none-eabi-objcopy -O srec corpus/elf corpus/srec
        ;;
    settings)
        sources=("$root"/platform/system/{system_file,table_reader}.cpp
            "$root"/platform/support/{messages,toml_text}.cpp "$root/models/core/settings.cpp")
        # shellcheck disable=SC2016  # The backquotes are Markdown's.
        sed -n '/^```toml/,/^```/{/^```/!p}' "$root"/docs/*/{running,systems,adding-a-block}.md >corpus/docs
        printf '[a]\nchoice="ONE"\nflag=1\ninteger=1e1\naddress="4 MiB"\nreal=0.5\n' >corpus/values
        ;;
    gdb)
        sources=("$root"/platform/debug/gdb_{packets,session}.cpp)
        printf '%s\n' "\$g#67" m0,4 X0,1:a Pf=00000000 Z2,0,4 'vCont;s' qRcmd,61 qSupported \
            qXfer:features:read:target.xml:0,ff >corpus/commands
        ;;
    capture)
        sources=("$root"/platform/host/capture{,_stream}.cpp "${file_sources[@]}")
        # Three frames in each format, and two interfaces in one file.
        for format in pcap nsecpcap pcapng; do
            editcap -F $format -s 60 -r "$root/examples/ipsec/mix.pcap" corpus/$format 1-3
        done
        mergecap -I none -w corpus/merged corpus/{pcap,nsecpcap}
        gzip -c corpus/merged >corpus/gzip
        ;;
    dialogue)
        sources=("$root"/platform/host/dialogue.cpp "${file_sources[@]}")
        cp "$root"/examples/*/*.dialogue corpus/
        printf '%s\n' 'timeout 5e6' 'send "a\x41\n\c"' 'expect send' end >corpus/escapes
        ;;
    formula)
        sources=("$root"/platform/compiler/{formula_file,graph,trace}.cpp)
        cp "$root"/examples/*/*.formula corpus/
        printf '%s\n' 'format 1' 'modulus = 0x6_5' 'input a, b' 'output -a/b^-2*(3+a), 7' >corpus/signs
        ;;
    liberty)
        sources=("$root"/platform/explore/synth/liberty.cpp "${file_sources[@]}")
        printf '%s\n' 'library (a) { /* b */ capacitive_load_unit (1, ff); // c' \
            'cell (b) { area : 2; dont_use : false; pin (A) { direction : input; capacitance : 1; }' \
            'pin (Y) { direction : output; function : "(A)"; max_capacitance : 1; } }' \
            'cell (f) { ff (Q, N) { } pin (C) { direction : input; clock : true; } } }' >corpus/cells
        ;;
    jobs)
        firmware+=("$root"/firmware/lib/words/{job,job_*s,workload}.c)
        printf '%s\n' 'show curve=p256 b = 0x1:f P=1, 2 count=1.5e3 message="ab" # x' \
            'verify good=1 @j' queue 'show message_file=j' >corpus/jobs
        ;;
    keys)
        firmware=("$root"/firmware/lib/{keys,mp}/*.c "$root/firmware/lib/signature/nist_curves.c")
        longest_input=1200
        seed_keys
        ;;
    packet | sa)
        firmware+=("$root"/firmware/lib/{crypto,ipsec}/*.c)
        sources=("$root/tests/firmware/ipsec/harness.cpp")
        longest_input=600
        ;;&
    packet) seed_packets ;;
    sa)
        longest_input=2000
        # The dictionary is every word that the parser's sources quote.
        grep -ohE '"[^" ]+"' "$root"/firmware/lib/ipsec/{sa_*,policy_groups}.c | tr '"|' '\n' |
            grep -E '^[-a-z0-9_(),]+$' | sort -u | sed 's/.*/" & "/' >words.dict
        options=(-dict=words.dict)
        cp "$root"/examples/ipsec/*.conf corpus/
        cat "$root"/tests/data/ipsec/*/sa.conf | split -l 1 - corpus/line-
        marked_sa='ip x s a src ::1 dst ::2 proto ah spi 1 auth sha1 k mark 1 mask 3 if_id 2'
        printf '%s\n' "$marked_sa" 'ip -6 x p a dir out mark 1 if_id 2 tmpl proto ah level use' \
            'ip x p u src 10/8 proto icmp type 1 code 2 dir in priority 1 action block' \
            'ip x p a dst 1/8 proto tcp dport 1 dir in tmpl src ::1 proto esp mode tunnel reqid 1' \
            'ip x p a dst 2/8 dev a dir fwd index 1 ptype main' 'ip x p setdefault in block' \
            'ip x s f' 'ip x p f' >corpus/policies
        esp='ip x s a src ::1 dst ::2 proto esp spi 1'
        printf '%s\n' "$esp aead 'rfc4106(gcm(aes))' 0x$(zeros 20) 64 replay-window 1 flag esn" \
            "$esp aead 'rfc7539esp(chacha20,poly1305)' 0x$(zeros 36) 128" \
            "$esp enc aes 0x$(zeros 16) auth-trunc 'hmac(sha384)' k 192" \
            "$esp enc cipher_null '' auth 'hmac(sha512)' 0x$(zeros 129)" | split -l 1 - corpus/suite-
        printf '%s\n' "$esp mode tunnel reqid 1 enc aes 0x$(zeros 16) sel src 1/8" \
            'ip x s a src ::1 dst ::2 proto ah spi 2 auth sha1 k' \
            "ip x p a "{'src 1/8','dst 2.3/16','proto udp dport 4','dst 5.6.7.8'}" dir "{in,out}" \
                tmpl src ::1 dst ::2 proto esp mode tunnel reqid 1 tmpl proto ah" >corpus/bundles
        ;;
esac

flags=(-g1 -O1 "-fsanitize=fuzzer,address,undefined" -fno-sanitize-recover=all
    -I"$root" -I"$root/firmware")
rm -f ./*.o
clang "${flags[@]}" -c "${firmware[@]}"
# toml++ is compiled in, so that the fuzzer sees its branches.
clang++ -std=c++17 -DNDEBUG "${flags[@]}" ./*.o "${sources[@]}" \
    "$root/tests/fuzz/${name}_fuzzer.cpp" -lfmt -lelf -ldw -lcapstone -liberty -lgmpxx -lgmp \
    -lpcap -lz -o fuzzer
exec ./fuzzer -max_total_time="$seconds" -max_len=$longest_input -timeout=20 -close_fd_mask=3 \
    "${options[@]}" corpus
