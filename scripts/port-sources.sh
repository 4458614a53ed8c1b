#!/bin/sh
# Unpacks Debian's source packages of cmocka and cJSON, for targets that have no binary package.
# apt checks their signatures. It works on lists of its own, so this needs no root and leaves the
# system's settings alone. Usage: scripts/port-sources.sh FOLDER
set -eu
mkdir -p "$1/lists/partial" "$1/empty"
cd "$1"

# The system's own mirror, for its release and that release's updates.
release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
# shellcheck disable=SC2016 # apt expands these.
apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' |
    grep -E " $release(-security|-updates)? main\$" | sort -u >sources.list

own_apt() {
    apt-get -qq -o Dir::Etc::SourceList="$PWD/sources.list" -o Dir::Etc::SourceParts="$PWD/empty" \
        -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD" "$@"
}

own_apt update
for package in cmocka cjson; do
    own_apt source --download-only "$package"
    dpkg-source -q -x "$package"_*.dsc "$package"
done
rm -rf lists
