#!/bin/sh
# Makes each fuzz target's first inputs and its dictionary, from the example data.
# Usage: tests/fuzz/seeds.sh DTREE FOLDER
set -eu
dtree=$1 out=$2 loans=examples/data/loan12.csv

rm -rf "$out"
mkdir -p "$out/json" "$out/binary" "$out/params" "$out/csv" "$out/fit"
sed -E '2~3s/^[0-9]+/NA/; 3~4s/Salaried//' $loans >"$out/gaps.csv"

model() {
    name=$1
    shift
    "$dtree" train "$@" -o "$out/json/$name" >/dev/null 2>"$out/log" || { cat "$out/log" && exit 1; }
    "$dtree" export "$out/json/$name" --format binary -o "$out/binary/$name"
}
model plain $loans
model leaf $loans --max-depth 0
model multiway examples/data/loan10.csv --algorithm id3
model gaps "$out/gaps.csv" --drop credit_score,loan --missing NA
model classes $loans --target employment --weights loan --smoothing 2 --max-depth 2
model regression "$out/gaps.csv" --target loan --drop credit_score --max-leaf-nodes 4
model constrained $loans --monotonic income=+1 --class-weight Yes=2,No=1 --max-depth 2
model validated $loans --prune cv --cv-folds 3

# Every word that a model holds, which covers the keys and the parameters' names.
cat "$out"/json/* | grep -o '"[a-z_0-9]*"' | grep -v '""' | sort -u >"$out/json.dict"
printf '"%s"\n' null true 1e308 5e-324 1e-300 2147483647 '\\u0000' '\\ud800' >>"$out/json.dict"

"$dtree" train --help | sed -n '/^Tree parameters/,/^Examples/p' | tr - _ |
    grep -o '[a-z0-9][a-z0-9_.]*' | sort -u | sed 's/.*/"&"/' >"$out/params.dict"
printf 'algorithm=c45\nmax_depth=3\nmin_samples_leaf=0.1\nseed=7\n' >"$out/params/text"
printf '#ccp_alpha=1e-3\n*1=2.5\n^x0=2\n!criterion=\nprune=cv\ncv_folds=2\n' >"$out/params/setters"

# Two zero bytes leave the reader's flags at their defaults. To fuzz_fit, any bytes are a table.
for file in examples/data/*.csv "$out/gaps.csv"; do
    name=$(basename "$file")
    { printf '\0\0' && cat "$file"; } >"$out/csv/$name"
    { printf '\0\0\357\273\277' && sed -E 's/,/;/g; s/[0-9];/,&/; s/[A-Z][a-z]+/"&"/; s/$/\r/' "$file"; } \
        >"$out/csv/spreadsheet-$name"
    cp "$file" "$out/fit/$name"
done
cp tests/fuzz/*.dict "$out"
