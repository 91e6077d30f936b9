#include "api/request.h"

#include "base/memory.h"
#include "verbs/verbs.h"

#include <inttypes.h>

static zm_status copy_text(Context *context, const char *text, const char **out) {
    *out = memory_copy_text(context, text, strlen(text));
    return *out ? ZM_OK : ZM_LIMIT;
}

static void assignment_free(Context *context, Assignment *assignment) {
    memory_free(context, (void *)assignment->name);
    memory_free(context, (void *)assignment->text);
    value_free(context, &assignment->value);
}

void zm_request_free(zm_request *request) {
    if (!request)
        return;
    request->is_freed = true;
    if (request->is_running)
        return;
    zm_solver *solver = request->solver;
    Context *context = &solver->calls;
    for (size_t i = 0; i < request->options.count; i++)
        memory_free(context, (void *)request->options.given[i].text);
    for (size_t i = 0; i < request->operand_count; i++)
        memory_free(context, (void *)request->operands[1 + i]);
    for (size_t i = 0; i < request->assignment_count; i++)
        assignment_free(context, &request->assignments[i]);
    memory_free(context, request->operands);
    memory_free(context, request->assignments);
    memory_free(context, request);
    solver_release(solver);
}

static zm_status make_operand_room(zm_request *request) {
    return memory_grow(&request->solver->calls, &request->operands, &request->operand_room,
                       request->operand_count + 2, sizeof *request->operands);
}

/* Hands the request over, or frees it if `status` is a failure. */
static zm_status finish(zm_request *request, zm_status status, zm_request **out) {
    *out = status == ZM_OK ? request : NULL;
    if (status != ZM_OK)
        zm_request_free(request);
    return status;
}

zm_status request_new(zm_solver *solver, const Verb *verb, zm_request **out) {
    zm_request *request = memory_new(&solver->calls, 1, sizeof *request);
    if (!request)
        return finish(NULL, ZM_LIMIT, out);
    request->solver = solver;
    request->verb = verb;
    solver_hold(solver);
    return finish(request, make_operand_room(request), out);
}

zm_status request_add_operand(zm_request *request, const char *operand) {
    TRY(make_operand_room(request));
    TRY(copy_text(&request->solver->calls, operand,
                  &request->operands[1 + request->operand_count]));
    request->operand_count++;
    return ZM_OK;
}

zm_status request_set_option(zm_request *request, const Option *option, const char *text) {
    Context *context = &request->solver->calls;
    const char *old = option_text(&request->options, option), *copy = NULL;
    zm_status status = ZM_OK;
    if (text) {
        TRY(copy_text(context, text, &copy));
        status = option_set(context, &request->options, option, copy);
    } else {
        option_unset(&request->options, option);
    }
    memory_free(context, (void *)(status == ZM_OK ? old : copy));
    return status;
}

zm_status request_add_assignment(zm_request *request, const Assignment *assignment) {
    Context *context = &request->solver->calls;
    TRY(memory_grow(context, &request->assignments, &request->assignment_room,
                    request->assignment_count + 1, sizeof *request->assignments));
    Assignment copy = {.given = assignment->given, .span = assignment->span};
    if (copy_text(context, assignment->name, &copy.name) != ZM_OK ||
        copy_text(context, assignment->text, &copy.text) != ZM_OK ||
        value_copy(context, &assignment->value, &copy.value) != ZM_OK) {
        assignment_free(context, &copy);
        return ZM_LIMIT;
    }
    request->assignments[request->assignment_count++] = copy;
    return ZM_OK;
}

static zm_status add_all(zm_request *copy, const zm_request *request) {
    for (size_t i = 0; i < request->options.count; i++)
        TRY(request_set_option(copy, request->options.given[i].option,
                               request->options.given[i].text));
    for (size_t i = 0; i < request->operand_count; i++)
        TRY(request_add_operand(copy, request->operands[1 + i]));
    for (size_t i = 0; i < request->assignment_count; i++)
        TRY(request_add_assignment(copy, &request->assignments[i]));
    return ZM_OK;
}

zm_status request_copy(const zm_request *request, zm_request **out) {
    TRY(request_new(request->solver, request->verb, out));
    return finish(*out, add_all(*out, request), out);
}

zm_status zm_request_new(zm_solver *solver, const char *verb, zm_request **out) {
    if (out)
        *out = NULL;
    if (!verb || !out)
        return refuse_call(solver, "a request needs a verb, and a place for its handle");
    const Verb *found;
    TRY(solver_report(solver, verb_find(&solver->calls, verb, &found)));
    return solver_report(solver, request_new(solver, found, out));
}

/* The new value takes the place of an earlier one, and so keeps its turn among the ranges. */
static zm_status set_parameter(zm_request *request, const Assignment *assignment) {
    TRY(request_add_assignment(request, assignment));
    Assignment *all = request->assignments;
    size_t at = 0;
    while (strcmp(all[at].name, assignment->name) != 0)
        at++;
    if (at + 1 < request->assignment_count) {
        assignment_free(&request->solver->calls, &all[at]);
        all[at] = all[--request->assignment_count];
    }
    return ZM_OK;
}

static zm_status unset(zm_request *request, const char *name) {
    Context *context = &request->solver->calls;
    if (*name == '-') {
        const Option *option;
        TRY(verb_find_option(context, request->verb, name, strlen(name), &option));
        return request_set_option(request, option, NULL);
    }
    size_t kept = 0;
    for (size_t i = 0; i < request->assignment_count; i++)
        if (strcmp(request->assignments[i].name, name) != 0)
            request->assignments[kept++] = request->assignments[i];
        else
            assignment_free(context, &request->assignments[i]);
    request->assignment_count = kept;
    return ZM_OK;
}

static zm_status set_option(zm_request *request, const Assignment *assignment) {
    Context *context = &request->solver->calls;
    const Value *value = &assignment->value;
    const Option *option;
    TRY(verb_find_option(context, request->verb, assignment->name, strlen(assignment->name),
                         &option));
    if (option == &option_help)
        return fail_input(context, "--help is no part of a request: use zm_ask for it");
    if (option->argument == ARGUMENT_NONE) {
        if (value->kind != VALUE_INTEGER || value->number < 0 || value->number > 1)
            return fail_input(context, "--%s takes no value: set it to the integer 1, or to 0",
                              option->name);
        return request_set_option(request, option, value->number ? "" : NULL);
    }
    if (assignment->given == GIVEN_SPAN || value->kind == VALUE_LIST)
        return fail_input(context, "--%s takes one value, %s: use zm_set_integer or zm_set_text",
                          option->name, option->value);
    return request_set_option(request, option,
                              value->kind == VALUE_TEXT ? value->text : assignment->text);
}

static zm_status check_change(const zm_request *request, bool has_arguments) {
    if (!request)
        return ZM_BAD_INPUT;
    if (!has_arguments)
        return refuse_call(request->solver, "a request was given NULL for a name or a value");
    if (request->is_running)
        return refuse_call(request->solver, "a request cannot change while it runs: make another");
    return ZM_OK;
}

/* Spells the value as a command line would, for messages and for the commands that they suggest. */
static zm_status set(zm_request *request, Assignment assignment) {
    CLEANUP(text_free) Text text = text_new(&request->solver->calls);
    if (assignment.given == GIVEN_SPAN)
        text_format(&text, "%" PRId64 "..%" PRId64, assignment.span.low, assignment.span.high);
    else if (assignment.value.kind == VALUE_TEXT)
        text_format(&text, "\"%s\"", assignment.value.text);
    else if (assignment.given == GIVEN_VALUE)
        value_write_json(&text, &assignment.value);
    assignment.text = assignment.text ? assignment.text : text_string(&text);
    zm_status status = text_status(&text);
    if (status == ZM_OK)
        status = (*assignment.name == '-' ? set_option : set_parameter)(request, &assignment);
    return solver_report(request->solver, status);
}

static zm_status set_value(zm_request *request, const char *name, Value value) {
    return set(request, (Assignment){.name = name, .given = GIVEN_VALUE, .value = value});
}

zm_status zm_set_integer(zm_request *request, const char *name, int64_t value) {
    TRY(check_change(request, name));
    return set_value(request, name, value_integer(value));
}

zm_status zm_set_text(zm_request *request, const char *name, const char *text) {
    TRY(check_change(request, name));
    return text ? set_value(request, name, value_text(text))
                : solver_report(request->solver, unset(request, name));
}

zm_status zm_set_list(zm_request *request, const char *name, const int64_t *items, size_t count) {
    TRY(check_change(request, name && (items || !count)));
    Context *context = &request->solver->calls;
    Value *values = memory_new(context, count, sizeof *values);
    if (!values)
        return solver_report(request->solver, ZM_LIMIT);
    for (size_t i = 0; i < count; i++)
        values[i] = value_integer(items[i]);
    zm_status status = set_value(request, name, value_list(values, count));
    memory_free(context, values);
    return status;
}

zm_status zm_set_range(zm_request *request, const char *name, int64_t low, int64_t high) {
    TRY(check_change(request, name));
    return set(request, (Assignment){.name = name, .given = GIVEN_SPAN, .span = {low, high}});
}

zm_status zm_set_notation(zm_request *request, const char *name, const char *notation) {
    TRY(check_change(request, name));
    return notation ? set(request, (Assignment){.name = name, .text = notation})
                    : zm_set_text(request, name, NULL);
}

zm_status zm_add_operand(zm_request *request, const char *operand) {
    TRY(check_change(request, operand));
    return solver_report(request->solver, request_add_operand(request, operand));
}
