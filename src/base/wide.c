#include "base/wide.h"

#include <string.h>

size_t wide_write(Wide number, char out[WIDE_DIGITS]) {
    char digits[WIDE_DIGITS], *end = digits + WIDE_DIGITS, *first = end;
    UWide rest = number < 0 ? -(UWide)number : (UWide)number;
    for (; rest > UINT64_MAX; rest /= 10)
        *--first = (char)('0' + (int)(rest % 10));
    uint64_t small = (uint64_t)rest; /* dividing this is a multiplication */
    do
        *--first = (char)('0' + small % 10);
    while (small /= 10);
    if (number < 0)
        *--first = '-';
    memcpy(out, first, (size_t)(end - first));
    return (size_t)(end - first);
}

WideText wide_text(Wide number) {
    WideText result;
    result.text[wide_write(number, result.text)] = '\0';
    return result;
}
