#!/usr/bin/env bash
# Runs shard I of N of a question into FOLDER/part.I, unless that is done. If it was stopped
# before, it resumes from FOLDER/checkpoint.I.
#
#   shard.sh FOLDER N I VERB [WORD ...]
#
# If GRAPHS is set, as in GRAPHS='nauty-geng -cq 10', the shard reads what `$GRAPHS I/N` prints.
set -euo pipefail
if [ $# -lt 4 ]; then
    echo "usage: shard.sh FOLDER N I VERB [WORD ...]" >&2
    exit 2
fi
# shellcheck source=examples/cluster/question.sh
source "$(dirname "${BASH_SOURCE[0]}")/question.sh"
folder=$1 count=$2 index=$3
shift 3
# Run by hand, a shard may have an input piped in. A batch system gives it /dev/null.
if [ -n "${GRAPHS:-}" ] || [ /dev/stdin -ef /dev/null ]; then
    require_input "$@"
fi
mkdir -p "$folder"

# A finished part is not run again, so a folder must not serve a second question. Budgets may
# change, since they change no answer.
question="$count shards of: ${GRAPHS:+$GRAPHS | }zermelo ${*@Q}"
question=$(sed -E "s/ '--(memory|time|threads|kernel)(' '|=)[^']*'//g" <<<"$question")
if [ ! -e "$folder/question" ]; then
    echo "$question" >"$folder/question.$index"
    ln "$folder/question.$index" "$folder/question" 2>/dev/null || true
    rm "$folder/question.$index"
fi
if [ "$(cat "$folder/question")" != "$question" ]; then
    echo "$folder holds $(cat "$folder/question"): name another folder" >&2
    exit 2
fi
[ ! -e "$folder/part.$index" ] || exit 0

# Outlive a signal that reaches zermelo too, which then saves and exits. If it died of Ctrl-C, so
# does this script, for the sake of a loop around it.
trap : INT TERM
trap '[ $? != 130 ] || { trap - INT && kill -INT $$; }' EXIT

words=("$1" --shard "$index/$count" -o "$folder/draft.$index")
has_option --misere "$@" || words+=(--checkpoint "$folder/checkpoint.$index")
if [ -n "${GRAPHS:-}" ]; then
    # To zermelo, a generator that dies looks like one that has ended: hence pipefail and a draft.
    sh -c "$GRAPHS $index/$count" | zermelo "${words[@]}" --own-input "${@:2}"
else
    zermelo "${words[@]}" "${@:2}"
fi
mv "$folder/draft.$index" "$folder/part.$index"
