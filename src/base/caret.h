/* An error in a line of text that the user typed. */
#pragma once

#include "base/context.h"

#include <stdarg.h>

/* Records "place: cause", and the source with its bytes from `start` up to `end` marked below. */
void say_at_caret(Context *context, const char *place, const char *source, size_t start, size_t end,
                  const char *format, va_list arguments) PRINTF_LIKE(6, 0);
