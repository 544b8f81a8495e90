#!/usr/bin/env bash
# Bakes on a real three-node Slurm cluster, started on loopback in namespaces of its own, while one
# task is cancelled and requeued.
if [[ $$ != 1 ]] && unshare --net --pid --fork --mount-proc true 2>/dev/null; then
    # When this shell ends, so does every process of the cluster.
    exec unshare --net --pid --kill-child --mount-proc bash "$0"
fi
source tests/support/shell.sh
# scripts/install-packages unpacks the daemons there, so that none is installed as a service.
unpacked=$source_dir/build/slurm/usr
PATH=$unpacked/bin:$unpacked/sbin:$PATH:/usr/sbin
[[ $$ == 1 ]] || skip "Slurm cannot be started without the right to make namespaces (run as root)"
command -v slurmctld slurmd munged sbatch ip >/dev/null || skip "Slurm is not installed"

ip link set lo up
ip address add 127.0.0.2/8 dev lo
export SLURM_CONF=$work/slurm.conf
cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$work/munge.socket,cred_expire=5
ProctrackType=proctrack/linuxproc
SelectType=select/linear
MpiDefault=none
MailProg=/bin/true
SchedulerParameters=sched_interval=1,batch_sched_delay=0
StateSaveLocation=$work/state
SlurmctldPidFile=$work/slurmctld.pid
SlurmctldLogFile=$work/slurmctld.log
SlurmdSpoolDir=$work/spool-%n
SlurmdPidFile=$work/%n.pid
SlurmdLogFile=$work/%n.log
SlurmdParameters=config_overrides
NodeName=node[1-3] NodeHostname=localhost NodeAddr=127.0.0.1 Port=[17001-17003] CPUs=1
PartitionName=render Nodes=ALL Default=YES State=UP
END
head -c 128 /dev/urandom >munge.key
chmod 600 munge.key
munged --force --key-file="$work/munge.key" --socket="$work/munge.socket" \
    --pid-file="$work/munge.pid" --log-file="$work/munge.log" --seed-file="$work/munge.seed"
slurmctld
for node in node1 node2 node3; do slurmd -N $node -d "$(command -v slurmstepd)"; done

# await DESCRIPTION COMMAND...
await() {
    for _ in {1..2400}; do
        "${@:2}" && return
        sleep 0.05
    done
    tail ./*.log ./*.out || true
    fail "timed out waiting for $1"
}
all_idle() { [[ $(sinfo --noheader --format='%t %D') == "idle 3" ]]; }
queue_empty() { [[ -z $(squeue --noheader) ]]; }
await "the nodes" all_idle

# The folder's name shows that no shell reads it.
out="it's \$(out) \"here\""
bake=(breeze -r 512 -f 1-900 --maps foam --set foam.coverage=0.1)
"$OCEAN_BAKE" submit "${bake[@]}" -o "$out" --chunks 3 --sbatch=--partition=render --sbatch=--open-mode=append | tee submitted
read -r array check <<<"$(awk '{printf "%s ", $2}' submitted)"

await "the second task" test -e "$out/foam.0305.exr"
scontrol requeue "${array}_2"
await "the queue" queue_empty

grep -q "REQUEUE" "slurm-${array}_2.out" || fail "the task was not cancelled"
grep -q "; kept" "slurm-${array}_2.out" || fail "the requeued task did not resume"
for node in node1 node2 node3; do grep -q "Launching batch job" $node.log || fail "$node ran nothing"; done
grep -q "frames 1-900 .* all valid" "slurm-$check.out" || fail "verify did not pass"
"$OCEAN_BAKE" "${bake[@]}" -o single -q
diff -r single "$out"
