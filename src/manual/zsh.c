/* Completion for zsh. */
#include "manual/manual.h"

static const char QUOTED[] = "\"$`\\", IN_BRACKETS[] = "\"$`\\[]";

static void write_item(Text *out, const char *name, const char *summary) {
    text_add(out, "    \"");
    write_escaped(out, name, ":");
    text_add_char(out, ':');
    write_escaped(out, summary, QUOTED);
    text_add(out, "\"\n");
}

static void write_option(Text *out, const Option *option) {
    const char *equals = option->argument == ARGUMENT_NONE ? "" : "=";
    if (option->letter)
        text_format(out, "        {-%c,--%s%s}\"[", option->letter, option->name, equals);
    else
        text_format(out, "        \"--%s%s[", option->name, equals);
    write_escaped(out, option->help, IN_BRACKETS);
    text_add_char(out, ']');
    if (has_choices(option)) {
        text_format(out, ":%s:(", option->name);
        write_choices(out, option);
        text_add_char(out, ')');
    } else if (*equals) {
        text_format(out, ":%s:%s", option->value, takes_a_path(option) ? "_files" : " ");
    }
    text_add(out, "\" \\\n");
}

static void write_verb(Text *out, const Verb *verb) {
    text_format(out, "%s)\n    _arguments -S \\\n", verb->name);
    VerbOptions options = verb_options(verb);
    for (OptionList each = options.list; *each; each++)
        write_option(out, *each);
    text_format(out, "        %s && result=0\n    ;;\n",
                verb->operands != OPERANDS_GAME ? "'*:file:_files'"
                                                : "'1:game:->game' '*:parameter:->parameter'");
}

void write_zsh(Text *out, const Manual *manual) {
    text_add(out, "#compdef zermelo\n# The build writes this file.\n"
                  "local context state state_descr line result=1\nlocal -A opt_args\n"
                  "local -a verbs games\nverbs=(\n");
    for (size_t i = 0; all_verbs[i]; i++)
        write_item(out, all_verbs[i]->name, all_verbs[i]->summary);
    text_add(out, ")\ngames=(\n");
    for (size_t i = 0; i < manual->game_count; i++)
        write_item(out, manual->games[i].name, manual->games[i].summary);
    text_add(out, ")\n"
                  "if [[ $CURRENT == 2 && $PREFIX == -* ]]; then\n"
                  "    compadd -- --help --version\n"
                  "    return\n"
                  "elif [[ $CURRENT == 2 || $words[2] == help ]]; then\n"
                  "    _describe verb verbs\n"
                  "    return\n"
                  "fi\n"
                  "shift words\n((CURRENT--))\ncase $words[1] in\n");
    for (size_t i = 0; all_verbs[i]; i++)
        write_verb(out, all_verbs[i]);
    text_add(out, "esac\n"
                  "if [[ $state == game ]]; then\n"
                  "    _describe game games && result=0\n"
                  "    _files -g '*.(lua|c)' && result=0\n"
                  "elif [[ $state == parameter ]] && compset -P '*=(@|)'; then\n"
                  "    _files && result=0\n"
                  "elif [[ $state == parameter ]]; then\n"
                  "    case $line[1] in\n");
    for (size_t i = 0; i < manual->game_count; i++)
        text_format(out, "    %s) compadd -S '' -- %s && result=0 ;;\n", manual->games[i].name,
                    manual->games[i].parameters);
    text_add(out, "    esac\nfi\nreturn result\n");
}
