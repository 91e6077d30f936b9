#include "base/caret.h"

#include <stdio.h>
#include <string.h>

enum { SHOWN_BEFORE = 50, SHOWN = 100 };

static bool continues_character(char byte) { return ((unsigned char)byte & 0xc0) == 0x80; }

void say_at_caret(Context *context, const char *place, const char *source, size_t start, size_t end,
                  const char *format, va_list arguments) {
    char cause[MESSAGE_SIZE / 2], line[SHOWN + 1] = "", marks[SHOWN + 2] = "";
    vsnprintf(cause, sizeof cause, format, arguments);

    size_t from = start > SHOWN_BEFORE ? start - SHOWN_BEFORE : 0, column = 0;
    while (from > 0 && from < start && continues_character(source[from]))
        from++;
    size_t to = from + strnlen(source + from, SHOWN);
    while (to > start && continues_character(source[to]))
        to--;
    for (size_t i = from; i < to; i++) {
        line[i - from] = source[i];
        if ((unsigned char)source[i] < ' ')
            line[i - from] = ' ';
        if (i < end && !continues_character(source[i]))
            marks[column++] = i < start ? ' ' : '^';
    }
    if (start == end)
        marks[column] = '^';
    context_say(context, "%s: %s\n    %s%s%s\n    %s%s", place, cause, from ? "..." : "", line,
                source[to] ? "..." : "", from ? "   " : "", marks);
}
