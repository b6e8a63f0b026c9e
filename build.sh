#!/usr/bin/env bash
# Installs what is missing, builds, and runs the demo, the tests, the linters or the benchmarks.
set -euo pipefail
cd "$(dirname "$0")"

usage() {
    cat <<'TEXT'
Usage: ./build.sh [COMMAND]
  (none)            Install missing packages and build; the program is build/bin/cryptovp
  demo              Build only what the IPsec workload needs, run it, and print its profile
  test [OPTION...]  Build and run every test; the options go to CTest
  lint [PATH...]    Check formatting, and run the linters
  format            Format the C, C++ and Python sources
  bench [NAME...]   Measure speed; the names are those of the scripts in tests/bench
  fuzz NAME [SECONDS]
                    Fuzz a parser; the names are those of the fuzzers in tests/fuzz
  sanitize [OPTION...]
                    Run the unit tests under ASan and UBSan; the options go to CTest
  registers         Write the files that are generated from SystemRDL and the built-in system
  manual [PAGE...]  Run the manual's commands, and rewrite the figures in the output that it shows
TEXT
}

# Debian 12 packages.
BUILD_PACKAGES=(
    build-essential cmake ninja-build ccache mold pkg-config verilator zlib1g-dev
    libsystemc-dev libasmjit-dev libgmp-dev libssl-dev libfmt-dev libtomlplusplus-dev
    libboost-dev libboost-context-dev libboost-program-options-dev libboost-filesystem-dev
    nlohmann-json3-dev
    libelf-dev libdw-dev libpcap-dev libcapstone-dev libiberty-dev
    gcc-arm-none-eabi picolibc-arm-none-eabi
)
TEST_PACKAGES=(
    catch2 libunicorn-dev libnewlib-arm-none-eabi qemu-system-arm gdb-multiarch tshark chromium
    clang libclang-rt-dev yosys nextpnr-ice40 gtkwave lcov openssl time python3-venv
    opensta file munge slurmctld slurmd slurm-client user-mode-linux iproute2 netbase kmod
)
# Debian 13 lacks it, and skips the tests that need it.
CELL_LIBRARY=qflow-tech-osu018
LINT_PACKAGES=(clang-format clang-tidy shellcheck git)

CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/cryptovp
VENV=$CACHE/venv-$(cksum <tools/requirements.txt | cut -d' ' -f1)
ESLINT=$CACHE/eslint-$(cksum <tools/eslint/package-lock.json | cut -d' ' -f1)
export CCACHE_BASEDIR=$PWD

install_packages() {
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian: install the equivalents of $* yourself." >&2
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing: ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

install_python_tools() {
    [[ -e $VENV/complete ]] && return
    install_packages python3-venv
    echo "Installing into $VENV: $(xargs <tools/requirements.txt)" >&2
    python3 -m venv --clear "$VENV"
    "$VENV/bin/pip" install --quiet --disable-pip-version-check -r tools/requirements.txt
    touch "$VENV/complete"
}

install_eslint() {
    command -v npm >/dev/null || install_packages npm
    [[ -e $ESLINT/complete ]] && return
    echo "Installing into $ESLINT: eslint" >&2
    mkdir -p "$ESLINT"
    cp tools/eslint/package*.json "$ESLINT"
    (cd "$ESLINT" && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error >/dev/null)
    touch "$ESLINT/complete"
}

configure() {
    local preset=default
    [[ -z ${CI:-} ]] || preset=ci
    cmake --preset "$preset" --log-level=WARNING "$@" >/dev/null
}

build() {
    cmake --build build --parallel "$(nproc)" "$@"
}

configure_program() {
    install_packages "${BUILD_PACKAGES[@]}"
    if [[ -e build/CMakeCache.txt ]]; then configure; else configure -DCRYPTOVP_TESTS=OFF; fi
}

configure_with_tests() {
    install_packages "${BUILD_PACKAGES[@]}" "${TEST_PACKAGES[@]}" "$@"
    if apt-cache show "$CELL_LIBRARY" &>/dev/null; then install_packages "$CELL_LIBRARY"; fi
    install_python_tools
    configure -DCRYPTOVP_TESTS=ON "-DCRYPTOVP_PYTHON=$VENV/bin/python"
}

run_benchmarks() {
    local name script scripts=()
    for name in "$@"; do scripts+=(tests/bench/bench_"$name".*); done
    (($#)) || scripts=(tests/bench/bench_*)
    export CRYPTOVP=$PWD/build/bin/cryptovp CRYPTOVP_BUILD=$PWD/build
    for script in "${scripts[@]}"; do
        printf '\n== %s\n' "$script"
        case $script in
            *.py) "$VENV/bin/python" "$script" ;;
            *.sh) bash "$script" ;;
        esac
    done
}

command=${1:-build}
(($# == 0)) || shift
case $command in
    build)
        configure_program
        build
        ;;
    demo)
        configure_program
        build --target cryptovp firmware_ipsec
        build/bin/cryptovp run ipsec --net-in examples/ipsec/mix.pcap -- \
            protect sa=examples/ipsec/sa.conf
        ;;
    test)
        configure_with_tests
        build
        ctest --test-dir build --parallel "$(nproc)" --output-on-failure --no-tests=error "$@"
        ;;
    lint)
        configure_with_tests "${LINT_PACKAGES[@]}"
        install_eslint
        build --target firmware_project
        PATH=$ESLINT/node_modules/.bin:$PATH NODE_PATH=$ESLINT/node_modules \
            "$VENV/bin/python" tools/lint.py "$@"
        ;;
    format)
        install_packages "${LINT_PACKAGES[@]}"
        install_python_tools
        "$VENV/bin/python" tools/lint.py --format "$@"
        ;;
    bench)
        configure_with_tests
        build
        run_benchmarks "$@"
        ;;
    fuzz)
        install_packages "${BUILD_PACKAGES[@]}" clang libclang-rt-dev wireshark-common
        tests/fuzz/run.sh "$@"
        ;;
    sanitize)
        install_packages "${BUILD_PACKAGES[@]}" "${TEST_PACKAGES[@]}"
        cmake --preset sanitize --log-level=WARNING >/dev/null
        cmake --build --preset sanitize --parallel "$(nproc)"
        ctest --preset sanitize --parallel "$(nproc)" --no-tests=error "$@"
        ;;
    registers)
        install_python_tools
        "$VENV/bin/python" tools/registers.py
        configure_program
        build --target cryptovp
        "$VENV/bin/python" tools/built_in_kit.py build/bin/cryptovp
        ;;
    manual)
        configure_program
        build
        install_python_tools
        "$VENV/bin/python" -B tests/system/manual.py "$@"
        ;;
    help | -h | --help) usage ;;
    *)
        usage >&2
        exit 2
        ;;
esac
