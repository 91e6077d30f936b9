/* A growing string. Once an addition fails for want of memory the rest do nothing, so that a
 * writer asks text_status once, at the end. */
#pragma once

#include "base/context.h"
#include "base/wide.h"

#include <stdarg.h>
#include <string.h>

/* A NUL is in no set. */
static inline bool is_one_of(char character, const char *set) {
    while (*set && *set != character)
        set++;
    return *set != '\0';
}

typedef struct Text {
    Context *context;
    char *bytes; /* NULL, or `length` bytes and a NUL */
    size_t length, room;
    bool failed;
} Text;

static inline Text text_new(Context *context) { return (Text){.context = context}; }
void text_free(Text *text);

static inline const char *text_string(const Text *text) { return text->bytes ? text->bytes : ""; }
static inline zm_status text_status(const Text *text) { return text->failed ? ZM_LIMIT : ZM_OK; }

/* Cuts the text to its first `length` bytes. */
static inline void text_cut(Text *text, size_t length) {
    if (length < text->length)
        text->bytes[text->length = length] = '\0';
}

/* Drops the first `*used` bytes, as a queue does with those it has passed on, and zeroes that. */
void text_drop_used(Text *text, size_t *used);

/* Makes room for `more` bytes and a NUL. */
bool text_reserve(Text *text, size_t more);

static inline void text_add_bytes(Text *text, const void *bytes, size_t size) {
    if (size && (size < text->room - text->length || text_reserve(text, size))) {
        memcpy(text->bytes + text->length, bytes, size);
        text->bytes[text->length += size] = '\0';
    }
}

static inline void text_add(Text *text, const char *string) {
    text_add_bytes(text, string, strlen(string));
}

static inline void text_add_char(Text *text, char character) {
    text_add_bytes(text, &character, 1);
}

void text_add_number(Text *text, Wide number);
void text_repeat(Text *text, char character, size_t count);
void text_format(Text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_format_list(Text *text, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
