#!/usr/bin/env bash
# Checks that each link in the manual reaches a file and a heading, and that the README lists every
# page. Links to the web are not followed.
set -euo pipefail
status=0

complain() {
    echo "links: $*" >&2
    status=1
}

prose() { awk '/^```/ { fenced = !fenced; next } !fenced' "$1"; }
anchors() { prose "$1" | sed -n 's/^##* //p' | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\n-'; }

for page in *.md docs/*.md; do
    while read -r link; do
        file=$(dirname "$page")/${link%%#*}
        [[ $link != '#'* ]] || file=$page
        if [ ! -e "$file" ]; then
            complain "$page: no file for $link"
        elif [[ $link == *'#'* ]] && ! grep -qxF -- "${link#*#}" <(anchors "$file"); then
            complain "$page: no heading for $link"
        fi
    done < <(prose "$page" | grep -o '\]([^) ]*)' | sed 's/^..//; s/.$//' | grep -v '^https\?:')
done

for page in docs/*.md; do
    grep -q "^| \[.*]($page) |" README.md || complain "the README's table lacks $page"
done
exit "$status"
