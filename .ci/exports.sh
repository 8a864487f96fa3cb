# shellcheck shell=bash
# Exports every example into the folder EXPORTS, with the program that `cargo test` has built. Source it.
# shellcheck source=bindings/paths.sh
source bindings/paths.sh
EXPORTS="$(mktemp -d)"
trap 'rm -r "$EXPORTS"' EXIT
PICTURE_FRAME=700
export EXPORTS PICTURE_FRAME

curtainfire="$(dirname "$target")/debug/curtainfire"
mapfile -t examples < <(cut -d' ' -f1 tests/outside/hashes.txt)
for example in "${examples[@]}"; do
    mkdir -p "$EXPORTS/$(dirname "$example")"
    "$curtainfire" export "$example" -o "$EXPORTS/$example" >/dev/null
done
for map in fortress stage1; do
    "$curtainfire" render "maps/$map.ron" --frame "$PICTURE_FRAME" --as-game -o "$EXPORTS/$map.png"
done

# Runs a command on the exports, and compares what it prints with the committed hashes.
check_table() {
    (cd "$EXPORTS" && "${@:2}" "${examples[@]}") | tr -d '\r' | diff tests/outside/hashes.txt -
    echo "$1: all ${#examples[@]} examples have their hashes."
}

# Compares `bindings/hash` with `sim`.
check_hash_script() {
    local hash
    hash=$(bindings/hash "$1" "$EXPORTS/maps/stage1.ron" 600)
    "$curtainfire" sim maps/stage1.ron --frames 600 | grep --line-regexp "hash *$hash"
}
