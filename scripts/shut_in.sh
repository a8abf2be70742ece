#!/usr/bin/env bash
# Runs a command in a network namespace that has only loopback, and fails if any of its processes, native code included,
# looks up a name, or calls or listens on another address. It needs strace and iproute2.
# With no way to make the namespace, it exits with 77 and does not run the command.
set -euo pipefail

# The shell is the first process of its own namespace, so all that the command leaves running ends with it.
shut_in() {
  ENTPAS_SHUT_IN=1 unshare --map-root-user --net --pid --kill-child --mount-proc \
    sh -c 'ip link set lo up && "$@"; exit $?' - "$@"
}

if ! reason=$(shut_in strace --output=/dev/null true 2>&1); then
  echo "cannot watch a command in a network namespace: $reason" >&2
  exit 77
fi

calls=$(mktemp)
trap 'rm -f "$calls"' EXIT
status=0
shut_in strace --daemonize --follow-forks --seccomp-bpf --string-limit=0 --output="$calls" \
  --trace=bind,listen,connect,sendto,sendmsg,sendmmsg --signal=none "$@" || status=$?

# A line is a thread, a call and its arguments. A name server may be on loopback, so its port counts wherever it is.
# Programs bind a port only to see if it is free, so a bind counts once its socket listens.
outside=$(awk -F '[(, ]+' '
  { is_outside = /sa_family=AF_INET/ && !/"(127\.[0-9.]+|::1|::ffff:127\.[0-9.]+)"/; socket = $1 " " $3 }
  $2 == "bind" { bound[socket] = is_outside ? $0 : ""; next }
  $2 == "listen" && bound[socket] != "" { print bound[socket] }
  is_outside || /port=htons\(53\)/
' "$calls")
if [[ -n $outside ]]; then
  printf 'this reached past loopback: %s\n%s\n' "$*" "$outside" >&2
  exit 99
fi
exit $status
