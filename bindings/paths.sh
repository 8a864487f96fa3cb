# shellcheck shell=bash
# What the scripts of the bindings share. Source it.
bindings="$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)"
root="$(dirname "$bindings")"
# The editor's program and the C library have one name, so they keep out of each other's folder.
target="${CARGO_TARGET_DIR:-$root/target}/bindings"
dist="$bindings/dist"
export bindings root target dist
