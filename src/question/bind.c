#include "question/bind.h"

#include "base/escape.h"
#include "base/nearest.h"
#include "base/number.h"
#include "os/reader.h"
#include "positions/axis.h"
#include "positions/comments.h"
#include "positions/literal.h"
#include "question/suggest.h"

#include <ctype.h>
#include <stdio.h>

static zm_status read_bare_value(const Binding *binding, const char *text) {
    Question *question = binding->question;
    const Parameter *parameter = &question->game->parameters[binding->parameter];
    if (is_axis(question->game, parameter, text))
        return axis_read(binding, text);
    if (has_item_axes(question, parameter, text))
        return axis_read_items(binding, text);
    return literal_read(question->context, binding->place, parameter, text,
                        &question->ranges.values[binding->parameter]);
}

static zm_status read_value(const Binding *binding, const char *text) {
    const Parameter *parameter = &binding->question->game->parameters[binding->parameter];
    if (!parameter->depth)
        return read_bare_value(binding, text);
    Text bare = text_new(binding->question->context);
    zm_status status = comments_drop(binding->place, parameter, text, &bare);
    if (status == ZM_OK)
        status = read_bare_value(binding, text_string(&bare));
    text_free(&bare);
    return status;
}

static zm_status read_value_from_file(const Binding *binding, const char *path) {
    Text text = text_new(binding->question->context);
    zm_status status = read_text_file(text.context, path, &text);
    const char *value = text_string(&text);
    if (!binding->question->game->parameters[binding->parameter].depth) {
        while (text.length && isspace((unsigned char)text.bytes[text.length - 1]))
            text_cut(&text, text.length - 1);
        value += strspn(value, " \t\n");
    }
    if (status == ZM_OK && !value[strspn(value, " \t\n")])
        status = fail_input(text.context,
                            "%s: the file is empty: put the value in it, or [] for "
                            "an empty list",
                            binding->place);
    if (status == ZM_OK)
        status = read_value(binding, value);
    text_free(&text);
    return status;
}

static zm_status refuse_unknown(Question *question, const char *name) {
    const Game *game = question->game;
    Nearest nearest = nearest_to(name);
    Text names = text_new(question->context);
    for (size_t i = 0; i < game->parameter_count; i++) {
        nearest_offer(&nearest, game->parameters[i].name);
        text_format(&names, "%s%s", i ? ", " : "", game->parameters[i].name);
    }
    if (nearest.name)
        text_format(&names, " (did you mean %s?)", nearest.name);
    context_say(question->context, "%s has no parameter '%s': it takes %s", game->name,
                excerpt(name, strlen(name)).text, names.length ? text_string(&names) : "none");
    text_free(&names);
    return ZM_BAD_INPUT;
}

zm_status bind_assignments(Question *question) {
    const Game *game = question->game;
    question->ranges = (Ranges){.context = question->context, .game = game};
    for (size_t i = 0; i < question->assignment_count; i++) {
        const Assignment *assignment = &question->assignments[i];
        Binding binding = {.question = question};
        if (!parameter_find(game, assignment->name, strlen(assignment->name), &binding.parameter))
            return refuse_unknown(question, assignment->name);
        const char *name = game->parameters[binding.parameter].name, *value = assignment->value;
        if (question->bound >> binding.parameter & 1)
            return fail_input(question->context, "%s is given twice: keep one", name);
        if (game->parameters[binding.parameter].depth && !strcmp(value, "-"))
            continue; /* the list comes with each case */
        snprintf(binding.place, sizeof binding.place, "%.40s=%s", name,
                 excerpt(value, strlen(value)).text);
        TRY(value[0] == '@' && value[1] ? read_value_from_file(&binding, value + 1)
                                        : read_value(&binding, value));
        question->bound |= UINT64_C(1) << binding.parameter;
    }
    return ZM_OK;
}

/* No item of a list starts with a zero, so 1,000 is not in doubt. */
void bind_warn_of_grouping(Question *question) {
    const Game *game = question->game;
    for (size_t i = 0, parameter; i < question->assignment_count; i++) {
        const char *name = question->assignments[i].name, *value = question->assignments[i].value;
        if (!strchr(value, ',') || strstr(value, ",0") ||
            !parameter_find(game, name, strlen(name), &parameter) ||
            !is_axis(game, &game->parameters[parameter], value) ||
            !is_stretch(game, value, strlen(value)))
            continue;
        Text list = text_new(question->context), word = list;
        text_format(&list, "[%s]", value);
        command_add_assignment(&word, name, text_string(&list));
        if (!list.failed && !word.failed)
            context_note(
                question->context,
                "warning: %s=%s: the commas are read as grouping thousands: for a list, write%s",
                name, excerpt(value, strlen(value)).text, word.bytes);
        text_free(&list);
        text_free(&word);
    }
}

/* The whole command, or only what it lacks if it would not work or a message could not hold it. */
static void write_remedy(Text *out, const Question *question) {
    text_format(out, "try  zermelo %s", question->verb->name);
    command_add_game(out, question);
    const char *gap = "add ";
    for (size_t i = 0, parameter; i < question->assignment_count; i++) {
        const Assignment *given = &question->assignments[i];
        if (parameter_find(question->game, given->name, strlen(given->name), &parameter) &&
            question->bound >> parameter & 1)
            command_add_assignment(out, given->name, given->value);
        else
            gap = "leave no list as -, and add ";
    }
    bool complete = command_add_missing(out, question);
    command_add_options(out, &question->options, question->options.given);
    if (complete && out->length <= MESSAGE_SIZE / 2)
        return;
    text_cut(out, 0);
    text_add(out, gap);
    command_add_missing(out, question);
    if (!complete)
        text_format(out, "  (%s also needs a range, in a parameter that is one number)",
                    question->verb->name);
}

zm_status bind_require_all(Question *question) {
    const Game *game = question->game;
    size_t first = (size_t)__builtin_ctzll(~question->bound);
    if (first >= game->parameter_count)
        return ZM_OK;
    const Parameter *missing = &game->parameters[first];
    Text remedy = text_new(question->context);
    write_remedy(&remedy, question);
    zm_status status = text_status(&remedy);
    if (status == ZM_OK)
        status = fail_input(question->context, "%s needs %s%s%s: %s", game->name, missing->name,
                            missing->meaning ? ", " : "", missing->meaning ? missing->meaning : "",
                            remedy.bytes);
    text_free(&remedy);
    return status;
}

zm_status bind_require_single(Question *question) {
    Ranges *ranges = &question->ranges;
    for (size_t i = 0; i < ranges->axis_count; i++) {
        Span span = ranges->spans[ranges->axes[i].parameter];
        if (span.low != span.high || ranges->axes[i].stretch_count > 1)
            return fail_input(
                question->context, "%s takes one value of %s here: for several, use table or count",
                question->verb->name, question->game->parameters[ranges->axes[i].owner].name);
    }
    return ZM_OK;
}
