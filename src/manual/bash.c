/* Completion for bash. It does without the package bash-completion. */
#include "manual/manual.h"

/* Bash cuts words at = and :, so the line is cut again, at blanks only. */
static const char START[] =
    "# Completion for zermelo. The build writes this file.\n"
    "_zermelo() {\n"
    "    local words word previous choices='' files='' options verb game i\n"
    "    read -ra words <<<\"${COMP_LINE:0:COMP_POINT}.\"\n"
    "    word=${words[-1]%.} previous=${words[-2]} verb=${words[1]} game=''\n"
    "    if [[ $word == *=* ]]; then\n"
    "        previous=${word%%=*} word=${word#*=}\n"
    "        [[ $previous == -* ]] || previous='='\n"
    "    fi\n"
    "    word=${word#[\\'\\\"]}\n";

static const char END[] = "    mapfile -t COMPREPLY < <(\n"
                          "        compgen -W \"$choices\" -- \"$word\"\n"
                          "        [[ $files ]] && compgen -d -- \"$word\"\n"
                          "        [[ $files == rules ]] && compgen -f -X '!*.lua' -- \"$word\"\n"
                          "        [[ $files == rules ]] && compgen -f -X '!*.c' -- \"$word\"\n"
                          "        [[ $files == all ]] && compgen -f -- \"$word\"\n"
                          "    )\n"
                          "    [[ $files ]] && compopt -o filenames 2>/dev/null\n"
                          "    [[ ${COMPREPLY[0]-} == *= ]] && compopt -o nospace 2>/dev/null\n"
                          "    return 0\n"
                          "}\n"
                          "complete -F _zermelo zermelo\n";

static void write_game_search(Text *out) {
    text_add(out, "    for ((i = 2; i < ${#words[@]} - 1; i++)); do\n"
                  "        case ${words[i]} in\n        ");
    write_options_with_arguments(out, "|");
    text_add(out, ") ((i += 1)) ;;\n"
                  "        -* | *=*) ;;\n"
                  "        *) game=${game:-${words[i]}} ;;\n"
                  "        esac\n"
                  "    done\n");
}

static void write_verbs(Text *out) {
    text_add(out, "    case $verb in\n");
    for (size_t i = 0; all_verbs[i]; i++) {
        const Verb *verb = all_verbs[i];
        text_format(out, "    %s) %soptions='", verb->name,
                    verb->operands != OPERANDS_GAME ? "files=all " : "");
        VerbOptions options = verb_options(verb);
        for (OptionList each = options.list; *each; each++)
            text_format(out, "--%s ", (*each)->name);
        text_add(out, "' ;;\n");
    }
    text_add(out, "    *) options='--help --version' ;;\n    esac\n");
}

static void write_arguments(Text *out, const Verb *verb) {
    VerbOptions options = verb_options(verb);
    for (OptionList each = options.list; *each; each++) {
        if ((*each)->argument == ARGUMENT_NONE)
            continue;
        text_format(out, "    %s:--%s", verb->name, (*each)->name);
        if ((*each)->letter)
            text_format(out, " | %s:-%c", verb->name, (*each)->letter);
        text_format(out, ") files='%s' choices='", takes_a_path(*each) ? "all" : "");
        write_choices(out, *each);
        text_add(out, "' ;;\n");
    }
}

static void write_operands(Text *out, const Manual *manual) {
    text_add(out, "        if [[ $word == -* ]]; then\n"
                  "            files='' choices=$options\n"
                  "        elif [[ ${#words[@]} == 2 || $verb == help ]]; then\n"
                  "            choices='");
    for (size_t i = 0; all_verbs[i]; i++)
        text_format(out, "%s ", all_verbs[i]->name);
    text_add(out, "'\n        elif [[ ! $files ]]; then\n"
                  "            case $game in\n"
                  "            '') files=rules choices='");
    for (size_t i = 0; i < manual->game_count; i++)
        text_format(out, "%s ", manual->games[i].name);
    text_add(out, "' ;;\n");
    for (size_t i = 0; i < manual->game_count; i++)
        text_format(out, "            %s) choices='%s' ;;\n", manual->games[i].name,
                    manual->games[i].parameters);
    text_add(out, "            esac\n        fi\n");
}

void write_bash(Text *out, const Manual *manual) {
    text_add(out, START);
    write_game_search(out);
    write_verbs(out);
    text_add(out, "    case $verb:$previous in\n    *:=) files=all ;;\n");
    for (size_t i = 0; all_verbs[i]; i++)
        write_arguments(out, all_verbs[i]);
    text_add(out, "    *)\n");
    write_operands(out, manual);
    text_add(out, "        ;;\n    esac\n");
    text_add(out, END);
}
