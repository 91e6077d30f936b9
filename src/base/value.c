#include "base/value.h"

#include "base/escape.h"
#include "base/memory.h"

static size_t attached_size(const Value *value) {
    return value->kind == VALUE_TEXT && value->attachment ? (size_t)value->attachment->size : 0;
}

/* A copy of a text has its attachment after it, at the next multiple of 8. */
static size_t text_size(const Value *value) {
    size_t size = strlen(value->text) + 1, attached = attached_size(value);
    return attached ? (size + 7) / 8 * 8 + attached : size;
}

static void copy_text(Value *value, void *room, size_t size) {
    size_t attached = attached_size(value);
    value->text = memcpy(room, value->text, strlen(value->text) + 1);
    if (attached)
        value->attachment = memcpy((char *)room + size - attached, value->attachment, attached);
}

bool value_equal(const Value *a, const Value *b) {
    if (a->kind != b->kind)
        return false;
    if (value_has_text(a))
        return !strcmp(a->text, b->text) && attached_size(a) == attached_size(b) &&
               (!attached_size(a) || !memcmp(a->attachment, b->attachment, attached_size(a)));
    if (a->kind != VALUE_LIST)
        return a->kind == VALUE_NONE || a->number == b->number;
    if (a->count != b->count)
        return false;
    for (size_t i = 0; i < a->count; i++)
        if (!value_equal(&a->items[i], &b->items[i]))
            return false;
    return true;
}

bool value_alike(const Value *a, const Value *b) {
    if (!value_has_text(a))
        return value_has_text(b) ? value_alike(b, a) : value_equal(a, b);
    if (b->kind == VALUE_INTEGER)
        return !strcmp(a->text, wide_text(b->number).text);
    return value_has_text(b) && !strcmp(a->text, b->text);
}

zm_status list_add(Context *context, ListBuilder *list, Value **item) {
    TRY(memory_grow(context, &list->items, &list->room, list->count + 1, sizeof *list->items));
    *item = &list->items[list->count++];
    return ZM_OK;
}

zm_status list_finish(Context *context, ListBuilder *list, zm_status status, Value *out) {
    *out = value_list(list->items, list->count);
    if (status != ZM_OK)
        value_free(context, out);
    return status;
}

static zm_status copy_list(Context *context, const Value *list, Value *out) {
    ListBuilder copy = {memory_new(context, list->count, sizeof(Value)), 0, list->count};
    zm_status status = copy.items ? ZM_OK : ZM_LIMIT;
    for (; copy.count < list->count && status == ZM_OK; copy.count++)
        status = value_copy(context, &list->items[copy.count], &copy.items[copy.count]);
    return list_finish(context, &copy, status, out);
}

zm_status value_copy(Context *context, const Value *value, Value *out) {
    Value copy = *value;
    *out = value_none();
    if (copy.kind == VALUE_LIST)
        return copy_list(context, &copy, out);
    if (value_has_text(&copy)) {
        size_t size = text_size(&copy);
        void *room = memory_new(context, size, 1);
        if (!room)
            return ZM_LIMIT;
        copy_text(&copy, room, size);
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

/* How many Values hold a value's items or its text. */
static size_t room_within(const Value *value) {
    if (value->kind != VALUE_LIST)
        return value_has_text(value) ? (text_size(value) - 1) / sizeof(Value) + 1 : 0;
    size_t room = value->count;
    for (size_t i = 0; i < value->count; i++)
        room += value->items[i].kind == VALUE_INTEGER ? 0 : room_within(&value->items[i]);
    return room;
}

/* Copies values to `out`, and all that they hold after them. Returns the end. */
static Value *lay_out(const Value *values, size_t count, Value *out) {
    Value *end = out + count;
    for (size_t i = 0; i < count; i++) {
        out[i] = values[i];
        if (values[i].kind == VALUE_LIST) {
            out[i].items = end;
            end = lay_out(values[i].items, values[i].count, end);
        } else if (value_has_text(&values[i])) {
            copy_text(&out[i], end, text_size(&values[i]));
            end += room_within(&values[i]);
        }
    }
    return end;
}

zm_status values_keep(Context *context, KeptValues *kept, const Value *values, size_t count) {
    Value all = value_list(values, count);
    size_t room = room_within(&all) + 1;
    if (room > kept->room)
        TRY(memory_grow(context, &kept->values, &kept->room, room, sizeof(Value)));
    lay_out(values, count, kept->values);
    return ZM_OK;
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

void value_write_briefly(Text *out, const Value *value) {
    if (value->kind == VALUE_GAME && strlen(value->text) > LONGEST_SHOWN_FORM)
        text_format(out, "%.*s... (--json has it whole)", LONGEST_SHOWN_FORM, value->text);
    else
        value_write(out, value);
}
