#!/usr/bin/env bash
# Checks what the built libraries show to a host's linker. Usage: symbols.sh BUILD_FOLDER
set -euo pipefail
export LC_ALL=C
shared=$1/libdtree.so
static=$1/libdtree.a
status=0

# expect_none WHAT LINES
expect_none() {
    if [ -n "$2" ]; then
        printf 'symbols: %s:\n%s\n' "$1" "$2" >&2
        status=1
    fi
}

declared=$(sed -n 's/^DT_API [^(]*\b\(dt_[a-z0-9_]*\)(.*/\1/p' include/dtree.h | sort)
exported=$(nm -D --defined-only "$shared" | awk '$2 != "A" { sub(/@.*/, "", $3); print $3 }' | sort)
defined=$(nm -g --defined-only "$static" | awk 'NF == 3 { print $3 }' | sort -u)
imported=$(nm -D --undefined-only "$shared" | awk '{ sub(/@.*/, "", $2); print $2 }')

expect_none "declared but not exported" "$(comm -23 <(echo "$declared") <(echo "$exported"))"
expect_none "exported but not declared" "$(comm -13 <(echo "$declared") <(echo "$exported"))"
# Names that start with two underscores are the compiler's.
expect_none "internal, but without the prefix dti_" \
    "$(comm -13 <(echo "$declared") <(echo "$defined") | grep -Ev '^(dti_|__)')"

ends='abort|_?exit|_Exit|(quick|pthread|thrd)_exit|__assert.*|raise|kill|v?errx?|error(_at_line)?'
prints='std(out|err)|(__)?v?[fd]?w?printf(_chk)?|(f?putw?[sc]|putw?char|fwrite)(_unlocked)?|__overflow'
prints+='|perror|psignal|v?warnx?|(__)?v?syslog(_chk)?'
environment='(secure_)?getenv|(set|put|unset|clear)env|_*environ|setlocale'
shared_state='s?rand(om)?|qsort(_r)?|strtok|signal|sigaction|(__cxa_)?atexit'
forbidden="$ends|$prints|$environment|$shared_state"
expect_none "calls that a library in another's process must not make" \
    "$(grep -Ex "$forbidden" <<<"$imported")"

stripped=$(mktemp)
trap 'rm -f "$stripped"' EXIT
strip -o "$stripped" "$shared"
size=$(wc -c <"$stripped")
[ "$size" -lt 400000 ] || expect_none "the stripped library is over 400 KB" "$size bytes"

echo "symbols: $(wc -l <<<"$exported") exported; $size bytes when stripped"
exit "$status"
