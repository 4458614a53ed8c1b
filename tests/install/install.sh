#!/usr/bin/env bash
# Installs from the source tarball, deletes the sources, and uses what was installed as a host would.
set -Eeuo pipefail
trap '[ "$BASH_SUBSHELL" != 0 ] || echo "install: line $LINENO failed" >&2' ERR

# The caller's settings must not choose where this installs.
unset MAKEFLAGS BUILD JSON THREADS DESTDIR PREFIX BINDIR INCLUDEDIR LIBDIR PKGCONFIGDIR CMAKEDIR MANDIR
project=$PWD
work=$(mktemp -d)
# The command's notices would bury the progress, so standard error is shown only on failure.
exec 4>&2 2>"$work/errors.txt"
trap '[ $? = 0 ] || cat "$work/errors.txt" >&4; rm -rf "$work"' EXIT
multiarch=/usr/lib/$(cc -print-multiarch)
examples=(first.c mixed.c regression.cpp service.c heapless.c)

# Unoptimised, because this checks packaging and the kernels are slow to compile.
export CPPFLAGS=-DFROM_CALLER CFLAGS='-O0 -Werror' LDFLAGS=-Wl,-z,now KERNEL_CFLAGS='' COLD_CFLAGS=''

make_in() {
    make -s -j2 -C "$@" >/dev/null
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

# build FLAGS SOURCE...: each example becomes a program in hosts/.
build() {
    local compiler flags source
    read -ra flags <<<"$1"
    for source in "${@:2}"; do
        compiler=(cc -std=c99)
        [[ $source == *.c ]] || compiler=(c++ -std=c++11)
        "${compiler[@]}" "$project/examples/$source" -o "hosts/${source%.*}" "${flags[@]}"
    done
}

# run_examples FOLDER: together they print examples.expected.
run_examples() {
    {
        "$1/first"
        "$1/mixed"
        "$1/regression" rent.json
        "$1/service" old.json other.json new.dtb
        "$1/heapless" 45 650 15 1 0 <new.dtb
    } >printed.txt
    diff "$project/tests/install/examples.expected" printed.txt
}

needs_shared_library() { grep -q 'NEEDED *libdtree.so.1$' <(objdump -p "$1"); }

# cmake_finds VERSION [EXACT]: prints whether the moved installation serves this request.
cmake_finds() {
    rm -rf probe && mkdir probe
    cat >probe/CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.19)
project(probe NONE)
find_package(dtree $* QUIET PATHS "$work/moved${multiarch#/usr}/cmake" NO_DEFAULT_PATH)
message(STATUS "found \${dtree_FOUND}")
END
    cmake -S probe -B probe/build
}

echo "install: the tarball has every tracked file (if not, add to DIST_FILES)"
make_in "$project" dist BUILD="$work"
cd "$work"
mkdir source hosts
tar -xzf dtree-*.tar.gz -C source --strip-components=1
if [ -e "$project/.git" ]; then
    diff /dev/null <(git -C "$project" ls-files | sort |
        comm -23 - <(find source ! -type d -printf '%P\n' | sort))
fi

echo "install: the caller's flags reach every command"
make -j2 -C source V=1 >commands.txt
grep -qF -- "$CPPFLAGS $CFLAGS" commands.txt
diff /dev/null <(grep -F -- ' -c ' commands.txt | grep -vF -- "$CPPFLAGS $CFLAGS")
for product in libdtree.so dtree; do grep -q BIND_NOW <(readelf -d "source/build/$product"); done

echo "install: the commands and code of the README and the guides"
export PKG_CONFIG_LIBDIR=$work/full/lib/pkgconfig
for page in README.md docs/getting-started.md docs/c-api.md; do
    (cd source && PREFIX=$work/full PATH=$work/full/bin:$PATH LD_LIBRARY_PATH=$work/full/lib \
        tests/install/page.sh "$page")
done

make_in source install DESTDIR="$work/stage" PREFIX=/usr LIBDIR="$multiarch"
make_in source install PREFIX="$work/small" JSON=0 THREADS=0
rm -rf source

echo "install: the command"
data=$project/examples/data
{
    full/bin/dtree train "$data/loan12.csv" --max-depth 1 -o old.json
    full/bin/dtree train "$data/loan12.csv" --max-depth 2 -o new.dtb
    full/bin/dtree train "$data/loan10.csv" -o other.json
} >/dev/null
expect Yes full/bin/dtree predict old.json "$data/applicants.csv"

echo "install: the manual page matches --help (if not, run make manual)"
"$project/scripts/manual.sh" "$work/full/bin/dtree" | diff "$work/full/share/man/man1/dtree.1" -

echo "install: shared"
build "$(pkg-config --cflags --libs dtree) -Wl,-rpath,$work/full/lib" "${examples[@]}"
run_examples hosts
needs_shared_library hosts/first

# With no rpath, these run only if the library is inside them.
echo "install: static"
static=$(pkg-config --static --cflags --libs dtree)
build "${static/-ldtree/-l:libdtree.a}" "${examples[@]}"
run_examples hosts

echo "install: fully static, for hosts that do not use JSON"
build "-static $(pkg-config --cflags --libs dtree) -Wl,--require-defined=dt_tree_load_binary" \
    first.c heapless.c
run_examples hosts

echo "install: fully static, built with JSON=0 THREADS=0"
export PKG_CONFIG_LIBDIR=$work/small/lib/pkgconfig
build "-static $(pkg-config --static --cflags --libs dtree)" mixed.c
run_examples hosts
exports() { nm -D --defined-only "$1" | cut -d " " -f 3; }
diff <(exports full/lib/libdtree.so) <(exports small/lib/libdtree.so)

echo "install: DESTDIR and a multiarch LIBDIR"
export PKG_CONFIG_LIBDIR=$work/stage$multiarch/pkgconfig
expect "$multiarch" pkg-config --variable=libdir dtree
diff /dev/null <(grep -rlIF "$work" stage)

echo "install: CMake, shared and static, from an installation that has moved"
mv stage/usr moved
with_cmake() {
    cmake -S "$project/examples" -B cmake -DCMAKE_PREFIX_PATH="$work/moved" -DDTREE="$1" >/dev/null
    cmake --build cmake >/dev/null
    run_examples cmake
}
with_cmake dtree::dtree
grep -qF "$work/moved/" <(ldd cmake/first)
with_cmake dtree::static
if needs_shared_library cmake/first; then false; fi

version=$(moved/bin/dtree --version | grep -o '[0-9][0-9.]*')
IFS=. read -r major minor _ <<<"$version"
expect '-- found 1' cmake_finds "$major"
expect '-- found 1' cmake_finds "$version" EXACT
expect '-- found 1' cmake_finds "0...$version"
expect '-- found 0' cmake_finds "0...<$version"
expect '-- found 0' cmake_finds "$major.$((minor + 1))"
expect '-- found 0' cmake_finds "$((major + 1))"
mv moved stage/usr

echo "install: uninstall"
make_in "$project" uninstall PREFIX="$work/full"
make_in "$project" uninstall DESTDIR="$work/stage" PREFIX=/usr LIBDIR="$multiarch"
diff /dev/null <(find full stage ! -type d)
