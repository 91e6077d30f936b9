#!/usr/bin/env bash
# Answers a question in N shards with GNU Parallel, one to a core unless the words have --threads.
# After a failure or a reboot, run the same command again: it does only what is left.
#
#   parallel.sh FOLDER N VERB [WORD ...]
#
# Give Parallel its own options in PARALLEL, as in PARALLEL='--jobs 4'. See shard.sh for GRAPHS.
set -euo pipefail
if [ $# -lt 3 ]; then
    echo "usage: parallel.sh FOLDER N VERB [WORD ...]" >&2
    exit 2
fi
here=$(dirname "${BASH_SOURCE[0]}")
# shellcheck source=examples/cluster/question.sh
source "$here/question.sh"
folder=$1 count=$2
shift 2
require_input "$@"
has_option --threads "$@" || set -- "$1" --threads 1 "${@:2}"

# Parallel answers Ctrl-C with an exit code, after which a loop around this script would go on.
trap 'trap - INT && kill -INT $$' INT

# The words travel in a variable, so that Parallel takes no {} in them for its own.
shard=("$here/shard.sh" "$folder" "$count")
export SHARD_COMMAND="exec ${shard[*]@Q} \"\$1\" ${*@Q}"
# shellcheck disable=SC2016 # each job's shell expands it
seq 0 $((count - 1)) |
    parallel --halt soon,fail=1 --termseq TERM,30000,KILL,25 'bash -c "$SHARD_COMMAND" shard {}'
zermelo merge -- "$folder"/part.*
