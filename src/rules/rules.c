#include "rules/rules.h"

#include "base/escape.h"

#include <stdio.h>

const char *const function_names[FUNCTION_COUNT] = {"start", "moves", "regions", "unmoves",
                                                    "over",  "key",   "show"};

void rules_init(Rules *rules, Context *context, const char *path) {
    rules->context = rules->symbols.context = rules->latest.list.context = context;
    rules->path = path;
    rules->stuck = RESULT_LOSS;
    rules->endless = RESULT_DRAW;
}

void rules_close(Rules *rules) {
    if (!rules)
        return;
    key_table_free(&rules->symbols);
    int_list_free(rules->context, &rules->key);
    move_list_free(&rules->latest.list);
    memory_free(rules->context, rules->latest.parameters.values);
    memory_free(rules->context, rules->layout);
    memory_free(rules->context, rules->answer);
    value_free(rules->context, &rules->own_settings);
    rules->ops.close(rules);
}

PositionText position_text(Rules *rules, Position position) {
    enum { SHOWN_ITEMS = 100, SHOWN_BYTES = 200 };
    Error error = rules->context->error;
    Text items = text_new(rules->context);
    position.count = position.count < SHOWN_ITEMS ? position.count : SHOWN_ITEMS;
    if (rules->ops.write)
        rules->ops.write(rules, position, &items);
    else
        rules_write(rules, position, ", ", true, &items);
    static const char *const turns[] = {" with turn = 1", " with turn = 2"};
    PositionText out;
    snprintf(out.text, sizeof out.text, "(%.*s%s)%s", SHOWN_BYTES, text_string(&items),
             items.length > SHOWN_BYTES || items.failed ? "..." : "",
             rules->partisan ? turns[position.turn] : "");
    text_free(&items);
    rules->context->error = error;
    return out;
}

/* What goes between the message so far and the name of a call. */
static const char *before_call(const Context *context) {
    size_t length = strlen(context->error.message);
    return length && context->error.message[length - 1] == '?' ? " It is in" : ", in";
}

zm_status rules_blame(Rules *rules, zm_status status, const char *function, Position position) {
    if (status == ZM_BAD_INPUT)
        context_amend(rules->context, "%.1500s%s %s%s", rules->context->error.message,
                      before_call(rules->context), function, position_text(rules, position).text);
    return status;
}

zm_status rules_blame_start(Rules *rules, zm_status status, const Value *parameters) {
    if (status != ZM_BAD_INPUT)
        return status;
    Text values = text_new(rules->context);
    for (size_t i = 0; i < rules->parameter_count; i++) {
        text_add(&values, i ? ", " : "");
        value_write(&values, &parameters[i]);
    }
    if (values.failed)
        status = ZM_LIMIT;
    else
        context_amend(rules->context, "%.1500s%s start(%s)", rules->context->error.message,
                      before_call(rules->context),
                      excerpt(text_string(&values), values.length).text);
    text_free(&values);
    return status;
}

zm_status rules_refuse_regions(Rules *rules, Position position) {
    zm_status status = fail_in_rules(rules, "regions lists parts, and no moves: call to once and "
                                            "then plus, without gain or again");
    return rules_blame(rules, status, "regions", position);
}

/* Adds a value's items to the record that is being written, which has `*count` so far. */
static zm_status spread(Rules *rules, const Value *value, MoveList *out, size_t *count) {
    if (value->kind == VALUE_LIST) {
        for (size_t i = 0; i < value->count; i++)
            TRY(spread(rules, &value->items[i], out, count));
        return ZM_OK;
    }
    size_t length = value->kind == VALUE_TEXT ? strlen(value->text) : 1;
    if (*count + length > INT32_MAX)
        return fail_limit(rules->context, "the start position has 2^31 items or more");
    TRY(move_list_reserve(out, *count + length + 1));
    if (value->kind != VALUE_TEXT)
        return rules_item_of_integer(rules, value_int64(value), &out->next[++*count]);
    if (rules->has_symbols)
        return rules_item_of_text(rules, value->text, length, &out->next[++*count]);
    for (size_t i = 0; i < length; i++)
        out->next[++*count] = (unsigned char)value->text[i];
    return ZM_OK;
}

zm_status rules_spread(Rules *rules, const Value *parameters, MoveList *out) {
    size_t count = 0;
    TRY(move_list_reserve(out, rules->parameter_count));
    for (size_t i = 0; i < rules->parameter_count; i++) {
        const Value *value = &parameters[i];
        if (count == i && value->kind == VALUE_INTEGER && !item_has_tag(value_int64(value)))
            out->next[++count] = value_int64(value);
        else
            TRY(spread(rules, value, out, &count));
    }
    move_list_commit(out, ZM_RULES_TO, count);
    return ZM_OK;
}

zm_status rules_call_start(Rules *rules, const Value *parameters, MoveList *out) {
    TRY(rules->ops.start(rules, parameters, out));
    return values_keep(rules->context, &rules->latest.parameters, parameters,
                       rules->parameter_count);
}

zm_status rules_check_part(Rules *rules, Position part, Result result) {
    if (!result || rules->scored || result == result_for_mover(rules->stuck, part.turn))
        return ZM_OK;
    return fail_in_rules(rules,
                         "over%s ends one part of a sum with another result than stuck gives, "
                         "which says nothing of the whole: keep the parts in one position, without "
                         "plus",
                         position_text(rules, part).text);
}
