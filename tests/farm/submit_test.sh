#!/usr/bin/env bash
# What submit hands to sbatch. A stand-in keeps each job, to be run or not.
source tests/support/shell.sh
mkdir bin
cat >bin/sbatch <<'END'
#!/usr/bin/env bash
while [[ $1 != /dev/stdin ]]; do shift; done
job=bake
[[ $3 == verify ]] && job=verify
cat >$job.script
printf '%q ' sh $job.script "${@:2}" >$job.job
echo 7
END
chmod +x bin/sbatch
PATH=$work/bin:$PATH
export SLURM_ARRAY_TASK_ID=1

echo "tile.resolution = 16" >./-p.toml
expect 0 "$OCEAN_BAKE" submit -o out -f 1-4 -- -p.toml
[[ $said == *"Warning: "*"too short for the texels"* ]] || fail "no warning about the sea: $said"
[[ ! -e out ]] || fail "submit wrote to the output"
expect 1 bash verify.job
expect 0 bash bake.job
expect 0 bash verify.job

# Every task of the second submission fails, and the old frames are still there.
expect 0 "$OCEAN_BAKE" submit -o out -f 1-4 --overwrite --set seed=2 -- -p.toml
expect 1 bash verify.job
[[ $said == *"seed = 1, not 2"* ]] || fail "$said"
expect 0 bash bake.job
expect 0 bash verify.job

expect 0 "$OCEAN_BAKE" submit phillips -r 16 -o long -f 1-100000x3,5-100000x7 --chunks 1000
expect 0 bash bake.job
expect 1 bash verify.job
[[ -e long/displacement.0012.exr ]] || fail "the first chunk lacks frame 12"

rm ./*.job
expect 4 "$OCEAN_BAKE" submit phillips -o huge -f 1-1000000 --set output.compression=none
[[ ! -e bake.job ]] || fail "a bake that cannot fit was submitted"

# shellcheck disable=SC2016  # The stand-in expands it.
sed -i 's/^echo 7$/[[ $job == bake ]] \&\& echo 7/' bin/sbatch
expect 1 "$OCEAN_BAKE" submit phillips -r 16 -o half -f 1-4
[[ $said == *"already queued, as job 7"* ]] || fail "$said"
