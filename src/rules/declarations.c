/* Checks and records what rules declare: parameters, settings, players, results and the problem. */
#include "base/escape.h"
#include "rules/rules.h"

#include <assert.h>
#include <ctype.h>
#include <stdio.h>
#include <strings.h>

static bool is_identifier(const char *name, size_t length) {
    for (size_t i = 0; i < length; i++)
        if (name[i] & 0x80 || !(isalnum((unsigned char)name[i]) || name[i] == '_'))
            return false;
    return length > 0 && length < RULES_NAME_SIZE && !isdigit((unsigned char)name[0]);
}

static zm_status refuse_bar(Rules *rules) {
    return fail_in_rules(
        rules, "'|' may stand once, between two groups of settings, as in  rows columns | board");
}

static zm_status declare_bar(Rules *rules) {
    if (!rules->setting_count || rules->settings_before_bar)
        return refuse_bar(rules);
    rules->settings_before_bar = rules->setting_count;
    return ZM_OK;
}

zm_status rules_declare(Rules *rules, const char *name, size_t length, bool is_setting) {
    if (length == 1 && *name == '|')
        return declare_bar(rules);
    size_t count = rules->parameter_count + rules->setting_count, whole_length = length;
    Input input = {0};
    assert(is_setting || !rules->setting_count);
    const char *type = memchr(name, ':', length);
    length = type ? (size_t)(type - name) : length;
    Slice typed = {name + length, whole_length - length};
    input.is_text = slice_is(typed, ":text");
    input.is_graph = slice_is(typed, ":graph");
    if (type && !input.is_text && !input.is_graph)
        return fail_in_rules(rules,
                             "'%s' in %s has an unknown type: a type is text or graph, and comes "
                             "last, as in s:text, grid[]:text or G:graph",
                             excerpt(name, whole_length).text, is_setting ? "settings" : "params");
    for (; length >= 2 && memcmp(name + length - 2, "[]", 2) == 0; length -= 2)
        input.depth++;
    if (length >= RULES_NAME_SIZE || input.depth > RULES_MAX_DEPTH)
        return fail_in_rules(
            rules, "'%s' is too long: a name has %d bytes at most, and %d pairs of []",
            excerpt(name, whole_length).text, RULES_NAME_SIZE - 1, RULES_MAX_DEPTH);
    if (!is_identifier(name, length))
        return fail_in_rules(rules,
                             "'%s' in %s is no name: write one such as n, heaps[] or adj[][]",
                             excerpt(name, whole_length).text, is_setting ? "settings" : "params");
    if (count == RULES_MAX_INPUTS)
        return fail_in_rules(rules,
                             "there are more than %d params and settings: use a list, as in a[]",
                             RULES_MAX_INPUTS);
    memcpy(input.name, name, length);
    for (size_t i = 0; i < count; i++)
        if (strcmp(rules->inputs[i].name, input.name) == 0)
            return fail_in_rules(rules, "%s is declared twice: rename one", input.name);
    if (input.is_graph && (input.depth || rules->graph_input))
        return fail_in_rules(rules,
                             "'%s': rules take one graph at most, and no list of graphs: give "
                             "any other as a list of edges, as in edges[][]",
                             excerpt(name, whole_length).text);
    if (input.is_graph)
        rules->graph_input = &rules->inputs[count];
    rules->inputs[count] = input;
    ++*(is_setting ? &rules->setting_count : &rules->parameter_count);
    return ZM_OK;
}

zm_status rules_declare_all(Rules *rules, const char *names, bool are_settings) {
    static const char gaps[] = " ,\t\n";
    for (size_t length; *(names += strspn(names, gaps)); names += length) {
        length = strcspn(names, gaps);
        TRY(rules_declare(rules, names, length, are_settings));
    }
    return ZM_OK;
}

zm_status rules_name_player(Rules *rules, int player, const char *name) {
    bool fits = name && *name && strlen(name) < RULES_NAME_SIZE;
    for (const char *at = name; fits && *at; at += utf8_length(at))
        fits = utf8_length(at) && (unsigned char)*at >= ' ' && *at != 0x7f;
    if (!fits || (player == 1 && strcasecmp(name, rules->players[0]) == 0))
        return fail_in_rules(rules,
                             "players must be two different names of 1 to %d bytes, such as "
                             "{\"Alice\", \"Bob\"}",
                             RULES_NAME_SIZE - 1);
    snprintf(rules->players[player], RULES_NAME_SIZE, "%s", name);
    return ZM_OK;
}

void rules_suggest_text(Context *context, const char *name, int depth) {
    context_amend(context, "%.1500s (if %s %s text, declare it as \"%s%.*s:text\")",
                  context->error.message, name, depth ? "holds" : "is", name, 2 * depth,
                  "[][][][][][][][]");
}

static zm_status keep_text(Rules *rules, const char *text, char **out) {
    *out = text ? memory_copy_text(rules->context, text, strlen(text)) : NULL;
    return text && !*out ? ZM_LIMIT : ZM_OK;
}

zm_status rules_state_problem(Rules *rules, const char *layout, const char *answer) {
    TRY(keep_text(rules, layout, &rules->layout));
    return keep_text(rules, answer, &rules->answer);
}

zm_status rules_check_declarations(Rules *rules) {
    if (rules->settings_before_bar && rules->settings_before_bar == rules->setting_count)
        return refuse_bar(rules);
    if (rules->settings_before_bar && rules_graph_is_setting(rules) && rules_graph_place(rules))
        return fail_in_rules(rules, "a graph belongs to both groups of settings: put %s first",
                             rules->graph_input->name);
    if (rules->stuck < RESULT_LOSS || rules->stuck > RESULT_SECOND_WINS)
        return fail_in_rules(rules,
                             "stuck must be LOSS, WIN, DRAW, wins(1) or wins(2), without quotes");
    if (rules->endless < RESULT_DRAW || rules->endless > RESULT_SECOND_WINS)
        return fail_in_rules(rules,
                             "endless must be DRAW, wins(1) or wins(2), as endless play has no "
                             "last mover");
    rules->partisan |= rules->stuck > RESULT_DRAW || rules->endless > RESULT_DRAW;
    return ZM_OK;
}
