#!/usr/bin/env bash
# Does what a page of the manual tells its reader to do, in the current folder.
# Usage: page.sh PAGE
#
# The page's C blocks together become host.c, which must compile. Its sh blocks must succeed. In a
# console block, the lines after "$ " are run, and must print the block's other lines.
set -euo pipefail
page=$1
trap 'echo "$page: failed: $BASH_COMMAND" >&2' ERR

# blocks LANGUAGES: the lines inside the fences of these languages.
blocks() {
    awk -v fence="^\`\`\`($1)\$" '/^```/ { inside = $0 ~ fence; next } inside' "$page"
}

# PREFIX is a scratch folder, so installing needs no privilege and the system's cache is left alone.
sudo() { "$@"; }
ldconfig() { :; }

# The tests are too slow to run twice, so here it is enough that CI has the very same command.
make() {
    if [ "${*: -1}" = test ]; then grep -qxF "make $*" .ci/run; else command make "$@"; fi
}

blocks c >host.c
[ ! -s host.c ] || cc -std=c99 -Wall -Wextra -Werror -Iinclude -fsyntax-only host.c

commands=$(blocks sh)
transcript=$(blocks console)
[ -s host.c ] || [ -n "$commands$transcript" ]

while IFS= read -r -u 3 line; do
    eval "$line" >/dev/null
done 3<<<"$commands"

while IFS= read -r -u 3 line; do
    [[ $line == '$ '* ]] || continue
    echo "$line"
    eval "${line#$ }"
done 3<<<"$transcript" >printed.txt
diff <(blocks console) printed.txt
