# shellcheck shell=bash
# Installs the add-on's zip in a real, headless Blender, and runs a file of cases in it. CASES picks
# some, as in CASES='-k spray'.
source tests/support/shell.sh
export BLENDER_USER_SCRIPTS=$work/scripts BLENDER_USER_CONFIG=$work/config TMPDIR=$work
mkdir scripts config
# Debian's Blender takes the first Python on the path for its own.
export PATH=/usr/bin:$PATH
blender -b --factory-startup --python-exit-code 1 -P "$source_dir/tests/importers/$1"
