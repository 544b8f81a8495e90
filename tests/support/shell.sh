# shellcheck shell=bash
# For tests in shell: stops at the first failure, and works in a folder that is removed afterwards.
set -euo pipefail
source_dir=$PWD
export source_dir
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

skip() {
    echo "Skipped: $*"
    exit 77
}

# expect STATUS COMMAND...: leaves the command's messages in $said.
expect() {
    local status=0
    said=$("${@:2}" 2>&1) || status=$?
    [[ $status == "$1" ]] || fail "${*:2} gave $status, not $1: $said"
}
