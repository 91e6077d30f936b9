#include "question/require.h"

#include "base/escape.h"
#include "positions/axis_read.h"
#include "question/suggest.h"

/* 1,000 needs no warning: nobody writes 000 as an item of a list. */
void warn_of_grouping(Question *question) {
    const Game *game = question->game;
    for (size_t i = 0, parameter; i < question->assignment_count; i++) {
        const char *name = question->assignments[i].name, *value = question->assignments[i].text;
        if (question->assignments[i].given != GIVEN_AS_TYPED || !strchr(value, ',') ||
            strstr(value, ",0") || !parameter_find(game, name, strlen(name), &parameter) ||
            !is_axis(game, &game->parameters[parameter], value) ||
            !is_interval(game, value, strlen(value)))
            continue;
        CLEANUP(text_free) Text list = text_new(question->context), word = list;
        text_format(&list, "[%s]", value);
        suggest_assignment(&word, name, text_string(&list));
        if (!list.failed && !word.failed)
            context_note(
                question->context,
                "warning: %s=%s: the commas are read as grouping thousands: for a list, write%s",
                name, excerpt(value, strlen(value)).text, word.bytes);
    }
}

/* Adds a whole command that works. If there is none that fits a message, adds what is lacking. */
static void write_remedy(Text *out, const Question *question) {
    text_format(out, "try  zermelo %s", question->verb->name);
    suggest_game(out, question);
    const char *gap = "add ";
    for (size_t i = 0, parameter; i < question->assignment_count; i++) {
        const Assignment *given = &question->assignments[i];
        if (parameter_find(question->game, given->name, strlen(given->name), &parameter) &&
            question->ranges.bound >> parameter & 1)
            suggest_assignment(out, given->name, given->text);
        else
            gap = "leave no list as -, and add ";
    }
    bool complete = suggest_missing(out, question);
    suggest_options(out, &question->options, NULL);
    if (complete && out->length <= MESSAGE_SIZE / 2)
        return;
    text_cut(out, 0);
    text_add(out, gap);
    suggest_missing(out, question);
    if (!complete)
        text_format(out, "  (%s also needs a range, in a parameter that is one number)",
                    question->verb->name);
}

zm_status require_all(Question *question) {
    const Game *game = question->game;
    size_t first = (size_t)__builtin_ctzll(~question->ranges.bound);
    if (first >= game->parameter_count)
        return ZM_OK;
    const Parameter *missing = &game->parameters[first];
    CLEANUP(text_free) Text remedy = text_new(question->context);
    write_remedy(&remedy, question);
    TRY(text_status(&remedy));
    return fail_input(question->context, "%s needs %s%s%s: %s", game->name, missing->name,
                      missing->meaning ? ", " : "", missing->meaning ? missing->meaning : "",
                      remedy.bytes);
}

zm_status require_single(Question *question) {
    Ranges *ranges = &question->ranges;
    for (size_t i = 0; i < ranges->axis_count; i++) {
        Span span = ranges->spans[ranges->axes[i].parameter];
        if (span.low != span.high || ranges->axes[i].interval_count > 1)
            return fail_input(
                question->context, "%s takes one value of %s here: for several, use table or count",
                question->verb->name, question->game->parameters[ranges->axes[i].owner].name);
    }
    return ZM_OK;
}
