#!/usr/bin/env bash
# Answers a question in N shards with GNU Parallel, one to a core. After a failure or a reboot,
# run the same command again: it does only what is left.
#
#   parallel.sh FOLDER N VERB [WORD ...]
#
# Give Parallel its own options in PARALLEL, as in PARALLEL='--jobs 4'. See shard.sh for GRAPHS.
set -euo pipefail
if [ $# -lt 3 ]; then
    echo "usage: parallel.sh FOLDER N VERB [WORD ...]" >&2
    exit 2
fi
folder=$1 count=$2
shift 2

# The words travel in a variable, so that Parallel takes no {} in them for its own.
shard=("$(dirname "${BASH_SOURCE[0]}")/shard.sh" "$folder" "$count")
export SHARD_COMMAND="exec ${shard[*]@Q} \"\$1\" ${*@Q} --threads 1"
# shellcheck disable=SC2016 # each job's shell expands it
seq 0 $((count - 1)) |
    parallel --halt soon,fail=1 --termseq TERM,30000,KILL,25 'bash -c "$SHARD_COMMAND" shard {}'
zermelo merge "$folder"/part.*
