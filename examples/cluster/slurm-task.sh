#!/usr/bin/env bash
# One task of the array that slurm.sh submits. It goes back into the queue when it is preempted,
# when its node fails, when it is killed, and when its time is nearly up and it has saved new work.
#
#SBATCH --job-name=zermelo
#SBATCH --cpus-per-task=1
#SBATCH --requeue
#SBATCH --signal=B:USR1@120
#SBATCH --open-mode=append
set -uo pipefail
shard=$1 folder=$2 count=$3 index=$SLURM_ARRAY_TASK_ID
shift 3
most_kills=3

# Slurm answers with SIGTERM, on which zermelo saves. It gets the time only while this script lives.
requeue() { scontrol requeue "${SLURM_ARRAY_JOB_ID}_$index"; }

# The bytes of saved work, which follow a checkpoint's two opening lines.
saved() { tail -n +3 "$folder/checkpoint.$index" 2>/dev/null | wc -c; }
saved_before=$(saved)

# A round that saved nothing would only come again, so it is the last, and uses its time to the end.
# shellcheck disable=SC2317 # the trap calls it
on_time_nearly_up() {
    if [ "$(saved)" != "$saved_before" ]; then
        requeue
    else
        echo "slurm-task.sh: shard $index/$count saved no progress in this round, so it is not" \
            "requeued: raise the time limit, or use more shards in a new folder" >&2
    fi
}
trap on_time_nearly_up USR1
trap 'stopped_by_slurm=1' TERM

"$shard" "$folder" "$count" "$index" "$@" &
child=$!
while kill -0 "$child" 2>/dev/null; do
    wait "$child"
done
wait "$child"
status=$?

# Exits 2 and 3 would only come again, and so may a kill, if it is for want of memory.
if [ "$status" -gt 128 ] && [ -z "${stopped_by_slurm:-}" ]; then
    date >>"$folder/kills.$index"
    [ "$(wc -l <"$folder/kills.$index")" -gt "$most_kills" ] || requeue
fi
exit "$status"
