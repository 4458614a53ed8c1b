#!/bin/sh
# Runs a command beside a throw-away PostgreSQL, which listens only on a Unix socket in a private
# folder. DTREE_POSTGRES names that folder.
# Usage: with_postgres.sh COMMAND...
set -eu

# The caller's settings could send the client to another server.
for name in $(env | sed -n 's/^\(PG[A-Z_]*\)=.*/\1/p'); do
    unset "$name"
done

programs=$(pg_config --bindir)
if [ ! -x "$programs/initdb" ]; then
    echo "PostgreSQL's server is not in $programs" >&2
    exit 1
fi

# Not TMPDIR: a socket's path must be short, and the server's user must be able to reach it.
folder=$(mktemp -d /tmp/dtree-postgres-XXXXXX)

# The server refuses to run as root.
as_owner=
if [ "$(id -u)" -eq 0 ]; then
    chown postgres "$folder"
    as_owner='setpriv --reuid=postgres --regid=postgres --clear-groups'
fi

server() (
    cd "$folder"
    program=$1
    shift
    LC_ALL=C $as_owner "$programs/$program" --pgdata=data "$@" >/dev/null
)

clean_up() {
    [ ! -f "$folder/data/postmaster.pid" ] || server pg_ctl --mode=immediate stop
    rm -rf "$folder"
}
trap clean_up EXIT
trap 'exit 1' HUP INT TERM

server initdb --username=dtree --auth=trust --encoding=UTF8 --no-sync
server pg_ctl --log=log start \
    --options="-c listen_addresses= -c unix_socket_directories=$folder -c fsync=off -c jit=off" ||
    { cat "$folder/log" >&2 && exit 1; }
DTREE_POSTGRES=$folder "$@"
