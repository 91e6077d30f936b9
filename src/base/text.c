#include "base/text.h"

#include "base/memory.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>

void text_free(Text *text) {
    memory_free(text->context, text->bytes);
    *text = text_new(text->context);
}

void text_drop_used(Text *text, size_t *used) {
    assert(*used <= text->length);
    if (*used) {
        memmove(text->bytes, text->bytes + *used, text->length - *used);
        text_cut(text, text->length - *used);
    }
    *used = 0;
}

bool text_reserve(Text *text, size_t more) {
    enum { LEAST_ROOM = 64 };
    size_t needed = more < SIZE_MAX / 2 ? text->length + more + 1 : SIZE_MAX;
    if (!text->failed && memory_grow(text->context, &text->bytes, &text->room,
                                     needed < LEAST_ROOM ? LEAST_ROOM : needed, 1) != ZM_OK) {
        text->failed = true;
        atomic_store(&text->context->budget->text_failed, true);
        text->room = text->length;
    }
    return !text->failed;
}

void text_add_number(Text *text, Wide number) {
    if (WIDE_DIGITS < text->room - text->length || text_reserve(text, WIDE_DIGITS)) {
        text->length += wide_write(number, text->bytes + text->length);
        text->bytes[text->length] = '\0';
    }
}

void text_repeat(Text *text, char character, size_t count) {
    if (text_reserve(text, count)) {
        memset(text->bytes + text->length, character, count);
        text->bytes[text->length += count] = '\0';
    }
}

void text_format(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_format_list(text, format, arguments);
    va_end(arguments);
}

void text_format_list(Text *text, const char *format, va_list arguments) {
    if (!text_reserve(text, strlen(format)))
        return;
    va_list again;
    va_copy(again, arguments);
    size_t room = text->room - text->length;
    int length = vsnprintf(text->bytes + text->length, room, format, arguments);
    if (length > 0 && (size_t)length >= room && text_reserve(text, (size_t)length))
        vsnprintf(text->bytes + text->length, (size_t)length + 1, format, again);
    va_end(again);
    if (length > 0 && !text->failed)
        text->length += (size_t)length;
    text->bytes[text->length] = '\0';
}
