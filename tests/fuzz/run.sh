#!/bin/sh
# Runs one fuzz target: briefly from its seeds alone, or for some seconds on a corpus that is kept.
# Usage: tests/fuzz/run.sh FOLDER TARGET [SECONDS]
set -eu
folder=$1 target=$2 seconds=${3:-}
log=$folder/$target.log

# The brief runs take a second or two each.
case $target in
json) runs=4000 max_len=8192 ;;
binary) runs=4000 max_len=4096 ;;
params) runs=2000 max_len=256 ;;
csv) runs=2000 max_len=1024 ;;
fit) runs=300 max_len=800 ;;
*) echo "fuzz: give '$target' a line in $0" >&2 && exit 2 ;;
esac

if [ -n "$seconds" ]; then
    corpus=$folder/corpus/$target
    set -- -max_total_time="$seconds" -len_control=0
else
    corpus=$folder/brief/$target
    rm -rf "$corpus"
    set -- -seed=1 -runs="$runs" -reload=0
fi
dictionary=$folder/seeds/$target.dict
[ ! -f "$dictionary" ] || set -- "$@" -dict="$dictionary"
mkdir -p "$corpus"

# The CSV reader's own messages go to stderr, which is closed; libFuzzer keeps a copy for reports.
if ! UBSAN_OPTIONS=print_stacktrace=1 "$folder/fuzz_$target" "$@" -max_len="$max_len" -timeout=60 \
    -close_fd_mask=2 -print_funcs=0 -artifact_prefix="$folder/$target-" \
    "$corpus" "$folder/seeds/$target" >"$log" 2>&1; then
    grep -v '^#[0-9]' "$log"
    exit 1
fi
echo "fuzz $target: $(grep '^Done' "$log")"
