#include "positions/bind.h"

#include "base/cleanup.h"
#include "base/escape.h"
#include "base/nearest.h"
#include "io/reader.h"
#include "positions/axis_read.h"
#include "positions/comments.h"
#include "positions/family_read.h"
#include "positions/graphs.h"
#include "positions/literal_read.h"

#include <ctype.h>
#include <stdio.h>
#include <strings.h>

static zm_status read_value(const Binding *binding, const char *text) {
    Ranges *ranges = binding->ranges;
    const Parameter *parameter = &ranges->game->parameters[binding->parameter];
    CLEANUP(text_free) Text bare = text_new(ranges->context);
    if (parameter->depth) {
        TRY(comments_drop(binding->place, parameter, text, &bare));
        text = text_string(&bare);
    }
    if (is_axis(ranges->game, parameter, text))
        return axis_read(binding, text);
    if (binding->rules.lists_may_range && has_item_axes(parameter, text))
        return axis_read_items(binding, text);
    return literal_read(ranges->context, binding->place, parameter, text,
                        &ranges->values[binding->parameter]);
}

static zm_status read_value_from_file(const Binding *binding, const char *path) {
    Context *context = binding->ranges->context;
    CLEANUP(text_free) Text text = text_new(context);
    TRY(read_text_file(context, path, &text));
    const char *name = strcmp(path, "-") ? path : "standard input";
    const char *whole = text_string(&text), *value = whole;
    if (!binding->ranges->game->parameters[binding->parameter].depth) {
        while (text.length && isspace((unsigned char)whole[text.length - 1]))
            text_cut(&text, text.length - 1);
        value += strspn(value, " \t\n");
    }
    if (!value[strspn(value, " \t\n")]) {
        context_say(context, "%s: the file is empty: put the value in it, or [] for an empty list",
                    binding->place);
        context_place(context, name, 0);
        return ZM_BAD_INPUT;
    }
    zm_status status = read_value(binding, value);
    if (status == ZM_BAD_INPUT) {
        uint64_t lines_into_value = context->error.line ? context->error.line - 1 : 0;
        context_place(context, name, place_in_text(context, whole, value) + lines_into_value);
    }
    return status;
}

static zm_status read_typed_value(const Binding *binding, const char *typed) {
    if (typed[0] == '@' && typed[1])
        return read_value_from_file(binding, typed + 1);
    if (is_family(&binding->ranges->game->parameters[binding->parameter], typed))
        return family_read(binding, typed);
    warn_of_misspelt_family(binding, typed);
    zm_status status = read_value(binding, typed);
    if (status == ZM_BAD_INPUT)
        context_place(binding->ranges->context, "", 0); /* a line of a word is in no file */
    return status;
}

static void list_names(ParameterList form, const char *lead, Nearest *nearest, Text *out) {
    for (size_t i = 0; i < form.count; i++) {
        nearest_offer(nearest, form.parameters[i].name);
        text_format(out, "%s%s", i ? ", " : lead, form.parameters[i].name);
    }
}

static zm_status refuse_unknown(const Ranges *ranges, const char *name) {
    const Game *game = ranges->game;
    Nearest nearest = nearest_to(name);
    CLEANUP(text_free) Text names = text_new(ranges->context);
    ParameterList only = {game->parameters, game->parameter_count};
    list_names(game_has_two_forms(game) ? game->usual_form : only, "", &nearest, &names);
    list_names(game->other_form, ", or else ", &nearest, &names);
    if (nearest.name)
        text_format(&names, " (did you mean %s?)", nearest.name);
    return fail_input(ranges->context, "%s has no parameter '%s': it takes %s", game->name,
                      excerpt(name, strlen(name)).text,
                      names.length ? text_string(&names) : "none");
}

static zm_status refuse_type(const Binding *binding, const Parameter *parameter) {
    const char *wanted = parameter->depth > 1 ? "a list of lists, which zm_set_notation gives"
                         : parameter->depth && parameter->shape == SHAPE_TEXT
                             ? "a list of texts, which zm_set_notation gives"
                         : parameter->depth               ? "a list, which zm_set_list gives"
                         : parameter->shape == SHAPE_TEXT ? "text, which zm_set_text gives"
                         : parameter->shape == SHAPE_INTEGER
                             ? "an integer or a range, which zm_set_integer and zm_set_range give"
                             : "one integer or text, or a range, and no list";
    return fail_input(binding->ranges->context, "%s: %s takes %s", binding->place, parameter->name,
                      wanted);
}

static zm_status check_value(const Binding *binding, const Value *value, int depth) {
    const Parameter *parameter = &binding->ranges->game->parameters[binding->parameter];
    bool is_list = value->kind == VALUE_LIST, is_text = value->kind == VALUE_TEXT;
    if (is_list != (depth > 0) ||
        (!is_list && parameter->shape == (is_text ? SHAPE_INTEGER : SHAPE_TEXT)))
        return refuse_type(binding, parameter);
    for (size_t i = 0; is_list && i < value->count; i++)
        TRY(check_value(binding, &value->items[i], depth - 1));
    return is_list || is_text ? ZM_OK
                              : literal_check_least(binding->ranges->context, binding->place,
                                                    parameter, value->number);
}

static zm_status take_value(const Binding *binding, const Assignment *assignment) {
    Ranges *ranges = binding->ranges;
    const Parameter *parameter = &ranges->game->parameters[binding->parameter];
    int depth = parameter->depth;
    const char *word = assignment->given == GIVEN_AS_TYPED    ? assignment->text
                       : assignment->given == GIVEN_SPAN      ? NULL
                       : assignment->value.kind == VALUE_TEXT ? assignment->value.text
                                                              : NULL;
    if (word && names_graphs(parameter, word))
        return graphs_begin(
            binding, word + (*word == '@' && word[1] && assignment->given == GIVEN_AS_TYPED));
    if (assignment->given == GIVEN_AS_TYPED)
        return read_typed_value(binding, assignment->text);
    if (assignment->given == GIVEN_SPAN) {
        Value low = value_integer(assignment->span.low);
        TRY(check_value(binding, &low, depth));
        return axis_add_span(binding, assignment->span);
    }
    TRY(check_value(binding, &assignment->value, depth));
    return value_copy(ranges->context, &assignment->value, &ranges->values[binding->parameter]);
}

static bool has_spelling(ParameterList form, const char *name) {
    for (size_t i = 0; i < form.count; i++)
        if (!strcmp(form.parameters[i].name, name))
            return true;
    return false;
}

/* The case of a name counts only where it tells two parameters apart. */
static bool is_named(const Game *game, const Parameter *parameter, const char *name) {
    bool is_exact = has_spelling(game->usual_form, name) || has_spelling(game->other_form, name);
    return !(is_exact ? strcmp : strcasecmp)(parameter->name, name);
}

/* The first of the form's own parameters that is given, or NULL. */
static const Parameter *find_given(const Game *game, ParameterList form,
                                   const Assignment *assignments, size_t count) {
    for (size_t i = game->common_count; i < form.count; i++)
        for (size_t k = 0; k < count; k++)
            if (is_named(game, &form.parameters[i], assignments[k].name))
                return &form.parameters[i];
    return NULL;
}

static zm_status choose_form(Game *game, const Assignment *assignments, size_t count) {
    const Parameter *usual = find_given(game, game->usual_form, assignments, count);
    const Parameter *other = find_given(game, game->other_form, assignments, count);
    game_take_form(game, other ? game->other_form : game->usual_form);
    if (!usual || !other)
        return ZM_OK;
    if (usual->meaning)
        return fail_input(game->context,
                          "%s gives %s, and %s gives %s: give only one, as in %s=%s or %s=%s",
                          usual->name, usual->meaning, other->name, other->meaning, usual->name,
                          usual->example, other->name, other->example);
    return fail_input(game->context, "%s takes %s in place of %s: give only one of them",
                      game->name, other->name, usual->name);
}

zm_status bind_assignments(Ranges *ranges, Game *game, const Assignment *assignments, size_t count,
                           BindRules rules) {
    *ranges = (Ranges){.context = game->context, .game = game};
    if (game_has_two_forms(game))
        TRY(choose_form(game, assignments, count));
    for (size_t i = 0; i < count; i++) {
        const Assignment *assignment = &assignments[i];
        Binding binding = {.ranges = ranges, .rules = rules};
        if (!parameter_find(game, assignment->name, strlen(assignment->name), &binding.parameter))
            return refuse_unknown(ranges, assignment->name);
        const char *name = game->parameters[binding.parameter].name, *text = assignment->text;
        if (ranges->bound >> binding.parameter & 1)
            return fail_input(ranges->context, "%s is given twice: keep one", name);
        if (game->parameters[binding.parameter].depth && !strcmp(text, "-"))
            continue; /* the list comes with each case */
        snprintf(binding.place, sizeof binding.place, "%.40s=%s", name,
                 excerpt(text, strlen(text)).text);
        TRY(take_value(&binding, assignment));
        ranges->bound |= UINT64_C(1) << binding.parameter;
    }
    return ZM_OK;
}
