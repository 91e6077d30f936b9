/* What the completions of all shells share. */
#include "manual/manual.h"

void write_choices(Text *out, const Verb *verb, OptionId id) {
    if (option_table[id].argument == ARGUMENT_CHOICE)
        for (const char *at = verb_option(verb, id).value; *at; at++)
            text_add_bytes(out, *at == '|' ? " " : at, 1);
    if (id == OPTION_FIELD || id == OPTION_FIELDS)
        for (Field field = 0; field < FIELD_COUNT; field++)
            text_format(out, "%s%s", field ? " " : "", field_name(field));
    if (id == OPTION_WINNER)
        for (Winner winner = WINNER_FIRST; winner <= WINNER_DRAW; winner++)
            text_format(out, "%s%s", winner ? " " : "", winner_name(winner));
}

bool has_choices(OptionId id) {
    return option_table[id].argument == ARGUMENT_CHOICE || id == OPTION_FIELD ||
           id == OPTION_FIELDS || id == OPTION_WINNER;
}

void write_escaped(Text *out, const char *string, const char *special) {
    for (; *string; string++) {
        if (strchr(special, *string))
            text_add_char(out, '\\');
        text_add_char(out, *string);
    }
}
