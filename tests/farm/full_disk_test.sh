#!/usr/bin/env bash
# Bakes onto a real file system that fills up, and onto a read-only one.
if [[ ${1-} != inside ]] && unshare --map-root-user --mount true 2>/dev/null; then
    exec unshare --map-root-user --mount "$0" inside
fi
source tests/support/shell.sh
[[ ${1-} == inside ]] || skip "a small file system cannot be mounted here"
mkdir disk
mount -t tmpfs -o size=4m tmpfs disk
trap 'umount "$work/disk"; rm -rf "$work"' EXIT

bake=("$OCEAN_BAKE" phillips -r 256 -o disk/out --set output.compression=none)
"${bake[@]}" -f 1-2
cp -r disk/out before
size=$(stat -c %s before/displacement.0002.exr)

# A frame that replaces another passes the check for space, and then needs room beside the old one.
for room in 0 $((size / 2)) $(((size - 1) / 4096 * 4096)); do
    rm -f disk/filler
    fallocate -l $(($(df -B1 --output=avail disk | tail -1) - room)) disk/filler
    expect 4 "${bake[@]}" -f 2 --overwrite
    [[ $said == *"No space left"* ]] || fail "$said"
    diff -r before disk/out
done

rm disk/filler
expect 4 "${bake[@]}" -f 1-9
[[ $said == *"no space for this bake"* ]] || fail "$said"
diff -r before disk/out
# A sea that compresses to nothing fits, though its worst case would not.
expect 0 "$OCEAN_BAKE" phillips -r 256 -o disk/flat -f 1-20 --set sea.wind_speed=0

mount -o remount,ro disk
expect 4 "${bake[@]}" -f 1-3
[[ $said == *"Read-only"* ]] || fail "$said"
expect 0 "${bake[@]}" -f 1-2
diff -r before disk/out
