#!/usr/bin/env bash
# The install tree, the .deb and the tarball each hold everything, and bake from anywhere.
source tests/support/shell.sh
cmake --install "$OCEAN_BAKE_BUILD" --prefix installed >/dev/null
cpack --config "$OCEAN_BAKE_BUILD/CPackConfig.cmake" -B packages >/dev/null
dpkg-deb --extract packages/*.deb deb
mkdir "moved here"
tar -xf packages/*.tar.gz -C "moved here" --strip-components=1

for root in installed deb/usr "moved here"; do
    for file in ocean-bake/{presets/breeze.toml,ocean_bake_blender.zip,blender/ocean_bake/__init__.py} \
        ocean-bake/houdini/{import_ocean,ocean_model/manifest}.py man/man1/ocean-bake.1.gz; do
        [[ -s $root/share/$file ]] || fail "$root has no $file"
    done
    "$root/bin/ocean-bake" "$root/share/ocean-bake/presets/breeze.toml" -r 256 -f 1 -o "$root/out" -q
    "$root/bin/ocean-bake" verify "$root/out"
    "$root/bin/ocean-bake" volume breeze -r 16 -f 1 --box 0,0,-1,1,1,1 --voxel 1 -o "$root/tank.vdb" -q
done
[[ $(dpkg-deb --field packages/*.deb Depends) == *libegl1*libopenexr* ]] || fail "the .deb lacks dependencies"
[[ ! -e deb/usr/lib ]] || fail "the .deb bundles libraries"
outside=$(ldd "moved here/bin/ocean-bake" | grep -vE 'moved here|vdso|ld-linux|lib(c|m|z|gcc_s|stdc\+\+)\.so' || true)
[[ -z $outside ]] || fail "the tarball needs $outside"

# shellcheck source=/dev/null
source installed/share/bash-completion/completions/ocean-bake
completes() {
    COMP_WORDS=(ocean-bake "${@:2}")
    _ocean_bake ocean-bake "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
    [[ ${COMPREPLY[*]} == "$1" ]] || fail "${*:2} completes to ${COMPREPLY[*]}"
}
completes breeze bre
completes --json verify --j
completes sea.wind_speed= gale --set sea.wi
