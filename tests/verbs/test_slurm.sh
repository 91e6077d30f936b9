#!/usr/bin/env bash
# The Slurm recipe, with mocks of sbatch and scontrol. scripts/test-slurm runs it on a real one.
# shellcheck source=tests/support/shell.sh
source "$ZERMELO_ROOT/tests/support/shell.sh"
recipes=$ZERMELO_ROOT/examples/cluster
mkdir mocks
for name in sbatch scontrol; do
    printf '#!/bin/sh\necho "$*" >>%s.log\necho 7\n' $name >mocks/$name
    chmod +x mocks/$name
done
PATH=$scratch/mocks:$PATH
export SLURM_ARRAY_JOB_ID=7 SLURM_ARRAY_TASK_ID=0
unset GRAPHS

echo 'Bw' | exits 2 "$recipes/slurm.sh" piped 2 cops --count
contains err "cannot read standard input"
[ ! -e sbatch.log ] || fail "a question with no input was submitted"
prints "7 7" "$recipes/slurm.sh" parts 2 count dot n=1..9 --threads 2
contains sbatch.log "parts 2 count dot n=1..9 --threads 2"

await() {
    local deadline=$((SECONDS + 120))
    until "$@"; do
        [ $SECONDS -lt $deadline ] || fail "waited in vain for $*: $(cat log)"
        sleep 0.05
    done
}
has_decided() { [ -e scontrol.log ] || grep -q "not requeued" log; }

# round READY FOLDER WORD...: once READY succeeds, the task gets Slurm's warning and then its end.
round() {
    local task status=0
    rm -f scontrol.log
    : >log
    setsid "$recipes/slurm-task.sh" "$recipes/shard.sh" "$2" 1 "${@:3}" 2>log &
    task=$!
    await "$1"
    kill -USR1 $task
    await has_decided
    kill -TERM -- -$task
    wait $task || status=$?
    [ $status != 0 ] || fail "a task that was stopped succeeded"
}

has_warned() { grep -q "saves no checkpoints" log; }
round has_warned search count dot n=1..1e18 --method search
[ ! -e scontrol.log ] || fail "work that saves nothing was requeued"

# Unless the file `flow` exists, this stalls before its first graph: the checkpoint gets no record.
export GRAPHS="touch started; while [ -e flow ] && nauty-geng -cq 8; do sleep 0.2; done; sleep 600; :"
has_started() { [ -s census/checkpoint.0 ] && rm started 2>/dev/null; }
has_saved() { [ "$(tail -n +3 census/checkpoint.0 | wc -c)" -gt 0 ]; }
round has_started census cops --count
[ ! -e scontrol.log ] || fail "a round that saved nothing was requeued"
touch flow
round has_saved census cops --count
contains scontrol.log "requeue 7_0"
rm flow started
round has_started census cops --count
[ ! -e scontrol.log ] || fail "a round that saved nothing new was requeued"
