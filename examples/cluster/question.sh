# shellcheck shell=bash
# What the recipes need to know of a question. Each function takes VERB [WORD ...].

# Sorts the words into the arrays `options`, which has only their names, and `others`.
sort_words() {
    local help
    help=$(zermelo help "$1") || exit
    options=() others=()
    shift
    while [ $# -gt 0 ]; do
        case $1 in
        --) others+=("${@:2}") && return ;;
        --*=* | -o=*) options+=("${1%%=*}") ;;
        -[!0-9]*)
            options+=("$1")
            # The help shows an option's value one blank after its name: "  -o, --output FILE".
            [[ $# = 1 || ! $help =~ $'\n  '(-.,\ )?"$1"(,\ --[a-z]+)?\ [^\ ] ]] || shift
            ;;
        *) others+=("$1") ;;
        esac
        shift
    done
}

# has_option NAME VERB [WORD ...]
has_option() {
    local options others
    sort_words "${@:2}"
    [[ " ${options[*]} " = *" $1 "* ]]
}

# Whether it reads standard input, or another pipe that a shell lent it.
reads_stream() {
    local options others word
    local stream='^([A-Za-z0-9_]+=@|@|graph=)?(-|/dev/stdin|/(dev|proc/self)/fd/[0-9]+)$'
    sort_words "$@"
    for word in "${others[@]}"; do
        [[ ! $word =~ $stream ]] || return 0
    done
    [[ $1 = cops && ${#others[@]} = 0 ]]
}

refuse() {
    echo "${0##*/}: $*" >&2
    exit 2
}

# Exits unless the shards would read the input that was meant, with no standard input of their own.
require_input() {
    if [ -z "${GRAPHS:-}" ] && reads_stream "$@"; then
        refuse "the shards cannot read standard input or a pipe: save it in a file and name that," \
            "or for graphs set GRAPHS='nauty-geng -cq 10'"
    elif [ -n "${GRAPHS:-}" ] && ! reads_stream "$@"; then
        refuse "GRAPHS is set, and the question would not read its graphs: unset it, or ask cops" \
            "with no file"
    fi
}
