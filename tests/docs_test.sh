#!/usr/bin/env bash
# The docs' commands and presets run as written, their links lead somewhere, and the reference is current.
source tests/support/shell.sh
PATH=$(dirname "$OCEAN_BAKE"):$PATH
pages=("$source_dir"/README.md "$source_dir"/docs/*.md)

ocean-bake manual markdown | diff - "$source_dir/docs/reference.md" ||
    fail "run: build/ocean-bake manual markdown > docs/reference.md"

version=$(ocean-bake --version | cut -d' ' -f2)
addon=$source_dir/scripts/blender/ocean_bake
grep -q "^version = \"$version\"" "$addon/blender_manifest.toml" || fail "the extension's version"
grep -q "(${version//./, })" "$addon/__init__.py" || fail "the add-on's version"

awk '/^```/ { shell = /sh$/; next } shell' "${pages[@]}" | grep '^ocean-bake ' >commands
(($(wc -l <commands) > 10)) || fail "found too few commands"
while read -r command; do
    expect 0 bash -c "$command"
    [[ $said != *Warning* ]] || fail "$command: $said"
done <commands

echo "2020 06 08 03 50 0.2 0 (0.1) 2 (0.15) 1 (0.2)" >41010.data_spec
awk '/^```/ { file = /toml/ ? "example" ++count ".toml" : ""; next } file { print > file }' "${pages[@]}"
for preset in example*.toml; do expect 0 ocean-bake info "$preset"; done

for page in "${pages[@]}"; do
    while read -r target; do
        [[ -e $(dirname "$page")/$target ]] || fail "$page links to $target"
    done < <(grep -oP '\]\((?!https:)\K[^)#]+' "$page")
done
