/* Pieces of a line, and the numbers that they spell. */
#pragma once

#include "base/escape.h"

#include <assert.h>

/* These two know ASCII alone, whatever the host's locale. */
static inline bool is_digit(char character) { return character >= '0' && character <= '9'; }
static inline bool is_name_character(char character) {
    char small = (char)(character | ('a' - 'A'));
    return is_digit(character) || character == '_' || (small >= 'a' && small <= 'z');
}

/* Bytes that belong to someone else. */
typedef struct Slice {
    const char *start;
    size_t length;
} Slice;

static inline bool slices_equal(Slice a, Slice b) {
    return a.length == b.length && (!a.length || !memcmp(a.start, b.start, a.length));
}

static inline Slice slice_of(const char *string) { return (Slice){string, strlen(string)}; }
static inline Slice slice_of_text(const Text *text) {
    return (Slice){text_string(text), text->length};
}
static inline bool slice_is(Slice slice, const char *s) { return slices_equal(slice, slice_of(s)); }
static inline Excerpt slice_excerpt(Slice slice) { return excerpt(slice.start, slice.length); }

static inline Slice slice_from(Slice slice, size_t at) {
    assert(at <= slice.length);
    return (Slice){slice.start + at, slice.length - at};
}

/* Whether its first byte, its last, or any, is one of the characters. */
static inline bool slice_opens(Slice slice, const char *characters) {
    return slice.length && is_one_of(*slice.start, characters);
}
static inline bool slice_closes(Slice slice, const char *characters) {
    return slice.length && is_one_of(slice.start[slice.length - 1], characters);
}
bool slice_has_any(Slice slice, const char *characters);

bool slice_has(Slice slice, const char *part);
size_t slice_count_lines(Slice slice);

/* These two ignore case. The list is words with a blank after each. */
bool slice_starts(Slice slice, const char *prefix);
bool slice_is_among(Slice slice, const char *list);

/* The size of the blank, tab, line end or no-break space that starts the slice, or 0. A DOS end
 * mark counts as one, and so does the BOM that joining two files leaves. */
static inline size_t blank_size(Slice slice) {
    unsigned char first = slice.length ? (unsigned char)*slice.start : 0;
    if (first < 0x80)
        return first == ' ' || first == '\t' || first == '\n' || first == 0x1a;
    return slice_starts(slice, "\xc2\xa0") ? 2 : slice_starts(slice, "\xef\xbb\xbf") ? 3 : 0;
}

/* Drops those from its start, or from both ends. */
Slice slice_skip_blanks(Slice slice);
Slice slice_trim(Slice slice);

/* Drops the digits from its end. */
Slice slice_stem(Slice slice);

/* Takes the letters, digits and underscores that start `rest`. */
Slice take_name(Slice *rest);

/* Cuts a range such as "1..n" at its dots. Without any it is false, and both ends are the whole. */
static inline bool slice_cut_range(Slice slice, Slice *low, Slice *high) {
    const char *dots = memmem(slice.start, slice.length, "..", 2);
    *low = dots ? (Slice){slice.start, (size_t)(dots - slice.start)} : slice;
    *high = dots ? slice_from(slice, low->length + 2) : slice;
    return dots != NULL;
}

/* Takes a line from `rest`, and gives it without its end. */
Slice take_line_from(Slice *rest);

/* Reads plain digits. A number past 2^64 - 1 becomes that. */
bool slice_to_count(Slice slice, uint64_t *out);

/* Reads an integer, also as numerical programs write one: 1., 1.0 or 1E+00. */
bool slice_to_integer(Slice slice, int64_t *out);

/* Reads a weight, such as -2, 0.5, 0,5, 1e-3 or 1/2, and gives its sign. */
bool slice_to_sign(Slice slice, int *out);

static inline bool slice_is_count(Slice slice) { return slice_to_count(slice, &(uint64_t){0}); }
static inline bool slice_is_integer(Slice slice) { return slice_to_integer(slice, &(int64_t){0}); }
static inline bool slice_is_no_integer(Slice slice) { return !slice_is_integer(slice); }
static inline bool slice_is_number(Slice slice) { return slice_to_sign(slice, &(int){0}); }
