/* Completion for fish. */
#include "manual/manual.h"

static void write_description(Text *out, const char *text) {
    text_add(out, " -d '");
    write_escaped(out, text, "'\\");
    text_add(out, "'\n");
}

/* The words that are no option and no parameter: the verb, and then its operands. */
static void write_tests(Text *out) {
    text_add(out, "function __zermelo_operands\n"
                  "    set -l previous ''\n"
                  "    for word in (commandline -opc)[2..]\n"
                  "        not contains -- $previous ");
    write_options_with_arguments(out, " ");
    text_add(out, "\n        and string match -rv -- '^-|=' $word\n"
                  "        set previous $word\n"
                  "    end\n"
                  "end\n"
                  "function __zermelo_match\n"
                  "    set -l operands (__zermelo_operands)\n"
                  "    string match -rq -- \"^$argv\\$\" \"$operands\"\n"
                  "end\n"
                  "function __zermelo_wants_game\n"
                  "    __zermelo_match '(");
    const char *gap = "";
    for (size_t i = 0; all_verbs[i]; i++)
        if (all_verbs[i]->operands == OPERANDS_GAME) {
            text_format(out, "%s%s", gap, all_verbs[i]->name);
            gap = "|";
        }
    text_add(out, ")'\nend\n");
}

static void write_verb(Text *out, const Verb *verb) {
    text_format(out, "complete -c zermelo -n '__zermelo_match \"(help)?\"' -a %s", verb->name);
    write_description(out, verb->summary);
    if (verb->operands != OPERANDS_GAME)
        text_format(out, "complete -c zermelo -n '__zermelo_match \"%s( .*)?\"' -F\n", verb->name);
    VerbOptions options = verb_options(verb);
    for (OptionList each = options.list; *each; each++) {
        const Option *option = *each;
        text_format(out, "complete -c zermelo -n '__zermelo_match \"%s( .*)?\"' -l %s", verb->name,
                    option->name);
        if (option->letter)
            text_format(out, " -s %c", option->letter);
        if (option->argument != ARGUMENT_NONE)
            text_add(out, takes_a_path(option) ? " -r -F" : " -x");
        if (has_choices(option)) {
            text_add(out, " -a '");
            write_choices(out, option);
            text_add_char(out, '\'');
        }
        write_description(out, option->help);
    }
}

void write_fish(Text *out, const Manual *manual) {
    text_add(out, "# Completion for zermelo. The build writes this file.\n");
    write_tests(out);
    text_add(out, "complete -c zermelo -f\n"
                  "complete -c zermelo -n '__zermelo_match \"\"' -l help -l version\n"
                  "complete -c zermelo -n __zermelo_wants_game -F\n"
                  "complete -c zermelo -n 'string match -q -- \"*=*\" (commandline -ct)' -F\n");
    for (size_t i = 0; all_verbs[i]; i++)
        write_verb(out, all_verbs[i]);
    for (size_t i = 0; i < manual->game_count; i++) {
        const GameEntry *game = &manual->games[i];
        text_format(out, "complete -c zermelo -n __zermelo_wants_game -a %s", game->name);
        write_description(out, game->summary);
        text_format(out, "complete -c zermelo -n '__zermelo_match \"\\S+ %s\"' -a '%s'\n",
                    game->name, game->parameters);
    }
}
