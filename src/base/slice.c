#include "base/slice.h"

#include "base/number.h"

#include <strings.h>

bool slice_has_any(Slice slice, const char *characters) {
    for (; slice.length && *characters; characters++)
        if (memchr(slice.start, *characters, slice.length))
            return true;
    return false;
}

bool slice_has(Slice slice, const char *part) {
    return slice.length && memmem(slice.start, slice.length, part, strlen(part));
}

size_t slice_count_lines(Slice slice) {
    size_t count = 0;
    for (size_t i = 0; i < slice.length; i++)
        count += slice.start[i] == '\n';
    return count;
}

bool slice_starts(Slice slice, const char *prefix) {
    size_t length = strlen(prefix);
    return slice.length >= length && !strncasecmp(slice.start, prefix, length);
}

bool slice_is_among(Slice slice, const char *list) {
    for (size_t length; *list; list += length + 1) {
        length = strcspn(list, " ");
        if (length == slice.length && !strncasecmp(slice.start, list, length))
            return true;
    }
    return false;
}

Slice slice_skip_blanks(Slice slice) {
    for (size_t size; (size = blank_size(slice));)
        slice = slice_from(slice, size);
    return slice;
}

Slice slice_trim(Slice slice) {
    slice = slice_skip_blanks(slice);
    for (size_t size = 1; size <= 3 && size <= slice.length; size++)
        if (blank_size(slice_from(slice, slice.length - size)) == size) {
            slice.length -= size;
            size = 0;
        }
    return slice;
}

Slice slice_stem(Slice slice) {
    while (slice.length && is_digit(slice.start[slice.length - 1]))
        slice.length--;
    return slice;
}

Slice take_name(Slice *rest) {
    Slice name = {rest->start, 0};
    while (name.length < rest->length && is_name_character(name.start[name.length]))
        name.length++;
    *rest = slice_from(*rest, name.length);
    return name;
}

Slice take_line_from(Slice *rest) {
    const char *end = memchr(rest->start, '\n', rest->length);
    Slice line = {rest->start, end ? (size_t)(end - rest->start) : rest->length};
    *rest = slice_from(*rest, line.length + (end != NULL));
    return line;
}

bool slice_to_count(Slice slice, uint64_t *out) {
    *out = 0;
    for (size_t i = 0; i < slice.length; i++) {
        if (!is_digit(slice.start[i]))
            return false;
        if (__builtin_mul_overflow(*out, 10, out) ||
            __builtin_add_overflow(*out, (unsigned)(slice.start[i] - '0'), out))
            *out = UINT64_MAX;
    }
    return slice.length > 0;
}

bool slice_to_integer(Slice slice, int64_t *out) {
    uint64_t count;
    if (slice_to_count(slice, &count) && count <= INT64_MAX) {
        *out = (int64_t)count;
        return true;
    }
    /* number_parse alone would also take labels such as 1-2, 1_000 and 1e2. */
    bool has_point = false;
    slice.length -= slice.length > 1 && slice.start[slice.length - 1] == '.';
    for (size_t i = 0; i < slice.length; i++) {
        char character = slice.start[i];
        bool is_sign = is_one_of(character, "+-") && (!i || is_one_of(slice.start[i - 1], "eE"));
        has_point |= character == '.';
        bool sign_follows = i + 1 < slice.length && is_one_of(slice.start[i + 1], "+-");
        if (!is_digit(character) && !is_sign &&
            !is_one_of(character, has_point || sign_follows ? ".eE" : ""))
            return false;
    }
    return slice.length && number_parse(slice.start, slice.length, out) == NUMBER_OK;
}

static size_t take_digits(Slice *rest, bool *all_zero) {
    size_t count = 0;
    for (; count < rest->length && is_digit(rest->start[count]); count++)
        *all_zero &= rest->start[count] == '0';
    *rest = slice_from(*rest, count);
    return count;
}

static bool take_one_of(Slice *rest, const char *characters) {
    bool found = slice_opens(*rest, characters);
    *rest = slice_from(*rest, found);
    return found;
}

bool slice_to_sign(Slice slice, int *out) {
    if (!slice.length)
        return false;
    bool negative = *slice.start == '-', zero = true;
    take_one_of(&slice, "+-");
    size_t digits = take_digits(&slice, &zero);
    if (take_one_of(&slice, ".,"))
        digits += take_digits(&slice, &zero);
    *out = zero ? 0 : negative ? -1 : 1;
    if (take_one_of(&slice, "eE/")) {
        take_one_of(&slice, "+-");
        digits *= take_digits(&slice, &zero) > 0;
    }
    return digits && !slice.length;
}
