#!/usr/bin/env bash
# What a bake and verify do when the system holds them back, and what a chunk costs in a large folder.
source tests/support/shell.sh
bake=("$OCEAN_BAKE" phillips -r 16 -o out -q)
"${bake[@]}" -f 1-400 2>/dev/null

(ulimit -v 400000 && expect 0 timeout 60 "$OCEAN_BAKE" verify out --threads 200)

# opened FRAMES: how many frames' files a chunk opens.
opened() {
    strace -f -e trace=open,openat -o trace "${bake[@]}" -f "$1" 2>/dev/null
    grep -c '\.exr"' trace
}
few=$(opened 401-402)
"${bake[@]}" -f 403-4000 2>/dev/null
many=$(opened 4001-4002)
((many <= few && few < 60)) || fail "a chunk opens $few files beside 400, and $many beside 4000"
rm out/ocean.json
expect 2 "${bake[@]}" -f 5000 --set seed=2

# unreadable FILE ERROR COMMAND...: the system refuses to open that file.
unreadable() {
    expect 1 strace -f -o trace -P "$1" -e inject=open,openat:error="$2" "${@:3}"
    [[ $said == *"cannot be read"* ]] || fail "$said"
    [[ $said != *overwrite* && $said != *foreign* && $said != *damaged* ]] || fail "$said"
}
"${bake[@]}" -f 1-3 2>/dev/null
for error in EACCES EMFILE; do
    for file in out/displacement.0002.exr out/ocean.json out; do
        unreadable $file $error "${bake[@]}" -f 1-3
        unreadable $file $error "$OCEAN_BAKE" verify out -f 1-3
    done
done
