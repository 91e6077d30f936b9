#!/usr/bin/env bash
# One task of the array that slurm.sh submits. It goes back into the queue when it is preempted,
# when its node fails, when its time is nearly up, and when it is killed.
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
trap requeue USR1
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
