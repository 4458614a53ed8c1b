#!/usr/bin/env bash
# Installs from a fresh copy, deletes the copy, and uses what was installed as a host would.
set -euo pipefail
trap 'echo "install: line $LINENO failed" >&2' ERR

# The caller's settings must not choose where this installs.
unset MAKEFLAGS BUILD JSON THREADS DESTDIR PREFIX BINDIR INCLUDEDIR LIBDIR PKGCONFIGDIR
project=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Unoptimised, because this checks packaging and the kernels are slow to compile.
make_in() {
    make -s -j2 -C "$@" CFLAGS='-O0 -Werror' KERNEL_CFLAGS= >/dev/null
}

# expect LINE COMMAND...: the command succeeds, and prints this line.
expect() {
    local output
    output=$("${@:2}")
    grep -qxF -- "$1" <<<"$output" || {
        printf 'install: %s did not print "%s", but:\n%s\n' "${*:2}" "$1" "$output" >&2
        exit 1
    }
}

# run_example SOURCE LINE FLAGS: builds the example with the flags, and runs it.
run_example() {
    local compiler=(cc -std=c99) flags
    [[ $1 == *.c ]] || compiler=(c++ -std=c++11)
    read -ra flags <<<"$3"
    "${compiler[@]}" "$project/examples/$1" -o host "${flags[@]}"
    expect "$2" ./host model.json
}

run_examples() {
    run_example first.c 'P(buys) = 1.00' "$1"
    run_example mixed.c 'P(yes) = 1.00' "$1"
    run_example regression.cpp 'area 70: rent 830' "$1"
}

mkdir "$work/copy"
cp -R Makefile mk include lib src pkgconfig "$work/copy"
cd "$work"
make_in copy install PREFIX="$work/full"
make_in copy install DESTDIR="$work/stage" PREFIX=/usr LIBDIR=/usr/lib64
make_in copy install PREFIX="$work/small" JSON=0 THREADS=0
rm -rf copy

echo "install: shared"
export PKG_CONFIG_LIBDIR=$work/full/lib/pkgconfig
run_examples "$(pkg-config --cflags --libs dtree) -Wl,-rpath,$work/full/lib"
grep -q 'NEEDED *libdtree.so.1$' <(objdump -p host)

# With no rpath, these run only if the library is inside them.
echo "install: static"
static=$(pkg-config --static --cflags --libs dtree)
run_examples "${static/-ldtree/-l:libdtree.a}"

echo "install: fully static, for a host that does not use JSON"
run_example first.c 'P(buys) = 1.00' "-static $(pkg-config --cflags --libs dtree)"

echo "install: fully static, built with JSON=0 THREADS=0"
export PKG_CONFIG_LIBDIR=$work/small/lib/pkgconfig
run_example mixed.c 'P(yes) = 1.00' "-static $(pkg-config --static --cflags --libs dtree)"
exports() { nm -D --defined-only "$1" | cut -d " " -f 3; }
diff <(exports full/lib/libdtree.so) <(exports small/lib/libdtree.so)

echo "install: the command"
full/bin/dtree train "$project/examples/data/loan12.csv" -o loans.json >/dev/null
expect Yes full/bin/dtree predict loans.json "$project/examples/data/applicants.csv"

echo "install: a binary model, in fully static hosts without cJSON"
full/bin/dtree train "$project/examples/data/loan12.csv" -o loans.dtb >/dev/null
cc -std=c99 -static -Ifull/include "$project/examples/heapless.c" -o host full/lib/libdtree.a \
    -Wl,--require-defined=dt_tree_load_binary -lm -pthread
./host 45 650 15 1 0 <loans.dtb | grep -q ': class 1$'

echo "install: the manual page matches --help (if not, run make manual)"
"$project/scripts/manual.sh" "$work/full/bin/dtree" | diff "$work/full/share/man/man1/dtree.1" -

echo "install: DESTDIR and LIBDIR"
export PKG_CONFIG_LIBDIR=$work/stage/usr/lib64/pkgconfig
expect /usr/lib64 pkg-config --variable=libdir dtree
test -f stage/usr/lib64/libdtree.so

echo "install: uninstall"
make_in "$project" uninstall PREFIX="$work/full"
make_in "$project" uninstall DESTDIR="$work/stage" PREFIX=/usr LIBDIR=/usr/lib64
diff /dev/null <(find full stage ! -type d)
