#include "rules/rules.h"

#include "base/escape.h"

#include <assert.h>
#include <ctype.h>
#include <stdio.h>
#include <strings.h>

enum { SYMBOL_STRING = 's', SYMBOL_INTEGER = 'i', SHORT_STRING = 120 };

const char *const function_names[FUNCTION_COUNT] = {"start", "moves", "unmoves",
                                                    "over",  "key",   "show"};

void rules_init(Rules *rules, Context *context, const char *path) {
    rules->context = rules->symbols.context = context;
    rules->path = path;
    rules->stuck = RESULT_LOSS;
    rules->endless = RESULT_DRAW;
}

void rules_close(Rules *rules) {
    if (!rules)
        return;
    key_table_free(&rules->symbols);
    int_list_free(rules->context, &rules->key);
    rules->ops.close(rules);
}

static bool is_identifier(const char *name, size_t length) {
    for (size_t i = 0; i < length; i++)
        if (name[i] & 0x80 || !(isalnum((unsigned char)name[i]) || name[i] == '_'))
            return false;
    return length > 0 && length < RULES_NAME_SIZE && !isdigit((unsigned char)name[0]);
}

zm_status rules_declare(Rules *rules, const char *name, size_t length, bool is_setting) {
    size_t count = rules->parameter_count + rules->setting_count, whole_length = length;
    Input input = {0};
    assert(is_setting || !rules->setting_count);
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

zm_status rules_check_declarations(Rules *rules) {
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

/* A symbol's key is its kind and then its bytes. */
static zm_status make_symbol(Rules *rules, char kind, const void *bytes, size_t size,
                             int64_t *out) {
    char short_key[SHORT_STRING + 1];
    char *key = size <= SHORT_STRING ? short_key : memory_new(rules->context, size + 1, 1);
    if (!key)
        return ZM_LIMIT;
    key[0] = kind;
    memcpy(key + 1, bytes, size);
    Handle handle = 0;
    zm_status status = key_table_add_bytes(&rules->symbols, key, size + 1, &handle);
    if (key != short_key)
        memory_free(rules->context, key);
    *out = (int64_t)(SYMBOL_TAG << HANDLE_BITS | handle);
    return status;
}

zm_status rules_item_of_text(Rules *rules, const char *text, size_t length, int64_t *out) {
    return make_symbol(rules, SYMBOL_STRING, text, length, out);
}

zm_status rules_item_of_integer(Rules *rules, int64_t integer, int64_t *out) {
    *out = integer;
    if (!rules->has_symbols || !item_has_tag(integer))
        return ZM_OK;
    return make_symbol(rules, SYMBOL_INTEGER, &integer, sizeof integer, out);
}

const char *rules_read_item(const Rules *rules, int64_t item, size_t *length, int64_t *integer) {
    *integer = item;
    if (!rules->has_symbols || !item_has_tag(item))
        return NULL;
    const char *key =
        key_table_bytes(&rules->symbols, (uint64_t)item ^ SYMBOL_TAG << HANDLE_BITS, length);
    --*length;
    if (key[0] == SYMBOL_STRING)
        return key + 1;
    memcpy(integer, key + 1, sizeof *integer);
    return NULL;
}

void rules_write(Rules *rules, Position position, const char *separator, bool quoted, Text *out) {
    for (uint32_t i = 0; i < position.count; i++) {
        size_t length;
        int64_t integer;
        const char *text = rules_read_item(rules, position.items[i], &length, &integer);
        text_add(out, i ? separator : "");
        if (!text) {
            text_add_number(out, integer);
        } else if (quoted || !length) {
            text_format(out, "\"%s\"", excerpt(text, length).text);
        } else {
            for (size_t k = 0; k < length; k++)
                text_add_bytes(out, text[k] ? &text[k] : "\\x00", text[k] ? 1 : 4);
        }
    }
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

zm_status rules_check_part(Rules *rules, Position part, Result result) {
    if (!result || rules->scored || result == result_for_mover(rules->stuck, part.turn))
        return ZM_OK;
    return fail_in_rules(rules,
                         "over%s ends one part of a sum with another result than stuck gives, "
                         "which says nothing of the whole: keep the parts in one position, without "
                         "plus",
                         position_text(rules, part).text);
}
