#!/usr/bin/env bash
# Prints the manual page, made from the --help of the command that the arguments run. The page is
# kept in src/dtree.1, so that a cross-compiled build need not run the command.
set -euo pipefail

escape() {
    sed -e 's/\\/\\e/g' -e 's/-/\\-/g' -e "s/'/\\\\(aq/g" -e 's/`/\\(ga/g'
}

cat << 'END'
.\" Made by `make manual` from the command's --help. Do not edit.
.TH DTREE 1 "" dtree "User Commands"
.nh
.ad l
.SH NAME
dtree \- train, apply and inspect decision trees
.SH SYNOPSIS
.B dtree
.I COMMAND
.RI [ ARGUMENT ]...
.SH DESCRIPTION
Each command below reads a CSV file (DATA), a saved tree (MODEL) or both.
The file name \- is standard input.
.B dtree \-\-version
prints the version.
.SH EXIT STATUS
0 on success, 2 for a mistake in the arguments, and 1 for any other failure.
END

for name in $("$@" --help | sed -n 's/^  \([a-z][a-z]*\) .*/\1/p'); do
    echo ".SH DTREE ${name^^}"
    "$@" "$name" --help | escape | awk '
        NR == 1 { sub(/^Usage: /, ""); print "\\fB" $0 "\\fR\n.PP"; next }
        /^$/ { next }
        /^[A-Z].*:$/ { examples = /^Examples/; sub(/:$/, ""); print ".SS " $0; next }
        examples { sub(/^ +/, ""); print "\\&" $0 "\n.br"; next }
        /^  \\-/ {
            split(substr($0, 3), parts, /  +/)
            print ".TP\n\\fB" parts[1] "\\fR"
            if (parts[2] != "") print "\\&" parts[2]
            next
        }
        { sub(/^ +/, ""); print "\\&" $0 }'
done
