/* What the completions of all shells share. */
#include "manual/manual.h"

static bool takes_fields(const Option *option) {
    return option == &option_field || option == &option_fields;
}
static bool takes_winner(const Option *option) {
    return option == verb_option(&verb_count, "winner");
}

void write_choices(Text *out, const Option *option) {
    for (const char *at = option->value; option->argument == ARGUMENT_CHOICE && *at; at++)
        text_add_bytes(out, *at == '|' ? " " : at, 1);
    for (Field field = 0; takes_fields(option) && field < FIELD_COUNT; field++)
        text_format(out, "%s%s", field ? " " : "", field_name(field));
    for (Winner winner = WINNER_FIRST; takes_winner(option) && winner <= WINNER_DRAW; winner++)
        text_format(out, "%s%s", winner ? " " : "", winner_name(winner));
}

bool has_choices(const Option *option) {
    return option->argument == ARGUMENT_CHOICE || takes_fields(option) || takes_winner(option);
}

static bool is_first_to_take(size_t verb, const Option *option) {
    for (size_t i = 0; i < verb; i++)
        if (verb_option(all_verbs[i], option->name))
            return false;
    return true;
}

void write_options_with_arguments(Text *out, const char *gap) {
    size_t start = out->length;
    for (size_t i = 0; all_verbs[i]; i++) {
        VerbOptions options = verb_options(all_verbs[i]);
        for (OptionList each = options.list; *each; each++) {
            if ((*each)->argument == ARGUMENT_NONE || !is_first_to_take(i, *each))
                continue;
            text_format(out, "%s--%s", out->length > start ? gap : "", (*each)->name);
            if ((*each)->letter)
                text_format(out, "%s-%c", gap, (*each)->letter);
        }
    }
}

void write_escaped(Text *out, const char *string, const char *special) {
    for (; *string; string++) {
        if (strchr(special, *string))
            text_add_char(out, '\\');
        text_add_char(out, *string);
    }
}
