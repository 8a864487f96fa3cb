# shellcheck shell=bash
# Exports every example into the folder EXPORTS, with the program that `cargo test` has built. Source it.
# shellcheck source=bindings/paths.sh
source bindings/paths.sh
EXPORTS="$(mktemp -d)"
trap 'rm -r "$EXPORTS"' EXIT
PICTURE_FRAME=${PICTURE_FRAME:-700}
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

godot=("${GODOT:-godot}" --no-header --path "$dist/godot")

# Tests the nodes of the Godot binding, which must have been built, on a virtual display.
test_godot_nodes() {
    .ci/install xvfb xauth libgl1-mesa-dri libglx-mesa0 libgl1
    # Without the delay, the first import of a project with an extension aborts as it ends.
    "${godot[@]}" --headless --import --frame-delay 800 >/dev/null
    timeout 300 xvfb-run -a -s '-screen 0 1280x800x24' "${godot[@]}" --audio-driver Dummy \
        --script "$root/bindings/godot/tests/nodes.gd" \
        -- "$root/bindings/fixtures/gun.ron" "$EXPORTS" "$PICTURE_FRAME" 2>&1 | tee "$EXPORTS/nodes.log"
    # Godot goes on after a mistake in a script.
    if grep --quiet 'SCRIPT ERROR' "$EXPORTS/nodes.log"; then
        exit 1
    fi
}
