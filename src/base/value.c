#include "base/value.h"

#include "base/escape.h"
#include "base/memory.h"

bool value_equal(const Value *a, const Value *b) {
    if (a->kind != b->kind)
        return false;
    if (value_has_text(a))
        return !strcmp(a->text, b->text);
    if (a->kind != VALUE_LIST)
        return a->kind == VALUE_NONE || a->number == b->number;
    if (a->count != b->count)
        return false;
    for (size_t i = 0; i < a->count; i++)
        if (!value_equal(&a->items[i], &b->items[i]))
            return false;
    return true;
}

static zm_status copy_list(Context *context, const Value *list, Value *out) {
    Value *items = memory_new(context, list->count, sizeof *items);
    if (!items)
        return ZM_LIMIT;
    Value copy = value_list(items, list->count);
    for (size_t i = 0; i < list->count; i++)
        if (value_copy(context, &list->items[i], &items[i]) != ZM_OK) {
            value_free(context, &copy);
            return ZM_LIMIT;
        }
    *out = copy;
    return ZM_OK;
}

zm_status value_copy(Context *context, const Value *value, Value *out) {
    Value copy = *value;
    *out = value_none();
    if (copy.kind == VALUE_LIST)
        return copy_list(context, &copy, out);
    if (value_has_text(&copy)) {
        copy.text = memory_copy_text(context, copy.text, strlen(copy.text));
        if (!copy.text)
            return ZM_LIMIT;
    }
    *out = copy;
    return ZM_OK;
}

void value_free(Context *context, Value *value) {
    if (value_has_text(value))
        memory_free(context, (void *)value->text);
    if (value->kind == VALUE_LIST) {
        Value *items = (Value *)value->items;
        for (size_t i = 0; i < value->count; i++)
            value_free(context, &items[i]);
        memory_free(context, items);
    }
    *value = value_none();
}

void value_write_json(Text *out, const Value *value) {
    switch (value->kind) {
    case VALUE_NONE:
        text_add(out, "null");
        break;
    case VALUE_INTEGER:
        text_add_number(out, value->number);
        break;
    case VALUE_TEXT:
    case VALUE_FRACTION:
    case VALUE_GAME:
        escape_json(out, value->text);
        break;
    case VALUE_TRUTH:
        text_add(out, value->number ? "true" : "false");
        break;
    case VALUE_DIGITS:
    case VALUE_OBJECT:
        text_add(out, value->text);
        break;
    case VALUE_LIST:
        text_add_char(out, '[');
        for (size_t i = 0; i < value->count; i++) {
            if (i)
                text_add_char(out, ',');
            value_write_json(out, &value->items[i]);
        }
        text_add_char(out, ']');
        break;
    }
}

void value_write(Text *out, const Value *value) {
    if (value_has_text(value))
        escape_terminal(out, value->text, false);
    else if (value->kind != VALUE_NONE)
        value_write_json(out, value);
}
