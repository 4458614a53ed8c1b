#!/usr/bin/env bash
# Fails unless the second ABI is the first, plus any functions in new version nodes.
# Usage: compare.sh BASELINE CURRENT
set -euo pipefail
export LC_ALL=C

# Any status but 0 is a failure: abidiff gives 4, "a change", for some real breaks.
abidiff --no-default-suppression --no-added-syms "$1" "$2"

# Each symbol, as "NODE NAME".
symbols() {
    sed -n "s/.*<elf-symbol name='\([^']*\)' version='\([^']*\)'.*/\2 \1/p" "$1" | sort
}

# A host that needs a new function must be refused by an old library at once, not at the call.
late=$(comm -13 <(symbols "$1") <(symbols "$2") | join - <(symbols "$1" | cut -d' ' -f1 | uniq))
if [ -n "$late" ]; then
    printf 'abi: added to a version node that is already released:\n%s\n' "$late" >&2
    exit 1
fi
echo "abi: the baseline's $(symbols "$1" | wc -l) functions are unchanged"
