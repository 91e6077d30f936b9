#!/usr/bin/env bash
# Submits a question to Slurm as an array of N shards, and a job that then merges them into
# FOLDER/answer. Prints the ids of both. Submit it again to do only what is left.
#
#   slurm.sh FOLDER N VERB [WORD ...]
#
# Give sbatch its own options in its variables, as in SBATCH_PARTITION=long. See shard.sh for GRAPHS.
set -euo pipefail
if [ $# -lt 3 ]; then
    echo "usage: slurm.sh FOLDER N VERB [WORD ...]" >&2
    exit 2
fi
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=examples/cluster/question.sh
source "$here/question.sh"
folder=$1 count=$2
shift 2
require_input "$@"
mkdir -p "$folder"

array=$(sbatch --parsable --array="0-$((count - 1))" --output="$folder/log.%a" \
    "$here/slurm-task.sh" "$here/shard.sh" "$folder" "$count" "$@")
merge=$(sbatch --parsable --job-name=zermelo-merge --dependency="afterok:${array%;*}" \
    --kill-on-invalid-dep=yes --output="$folder/log.merge" \
    --wrap="zermelo merge -o ${folder@Q}/answer -- ${folder@Q}/part.*")
echo "${array%;*} ${merge%;*}"
