/* The items of a position that stand for strings. */
#include "base/escape.h"
#include "rules/rules.h"

enum { SYMBOL_STRING = 's', SYMBOL_INTEGER = 'i', SHORT_STRING = 120 };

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
    const char *key = rules_symbol_bytes(rules, item, length);
    --*length;
    if (key[0] == SYMBOL_STRING)
        return key + 1;
    memcpy(integer, key + 1, sizeof *integer);
    return NULL;
}

zm_status rules_copy_position(const Rules *from, Position position, Rules *to, IntList *out) {
    out->count = 0;
    TRY(int_list_add(to->context, out, position.items, position.count));
    for (size_t i = 0; from->has_symbols && i < out->count; i++) {
        size_t length;
        int64_t integer;
        const char *text = rules_read_item(from, out->at[i], &length, &integer);
        TRY(text ? rules_item_of_text(to, text, length, &out->at[i])
                 : rules_item_of_integer(to, integer, &out->at[i]));
    }
    return ZM_OK;
}

void rules_write(Rules *rules, Position position, const char *separator, bool quoted, Text *out) {
    if (rules->ops.spell && rules->ops.spell(rules, position, out))
        return;
    for (uint32_t i = 0; i < position.count; i++) {
        size_t length;
        int64_t integer;
        const char *text = rules_read_item(rules, position.items[i], &length, &integer);
        text_add(out, i ? separator : "");
        if (rules->ops.spell_item && rules->ops.spell_item(rules, position.items[i], out))
            continue;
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
