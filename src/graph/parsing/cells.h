/* Cuts a line into cells. Quotes and brackets keep a cell together, so that `"New York"` and
 * `(0, 1)` are each one label in every format. */
#pragma once

#include "base/slice.h"

/* The length of the quoted or bracketed group that starts the slice: 0 if it does not close, and 1
 * if none starts there. */
size_t group_length(Slice slice);

/* Takes the brackets off a slice that is one group, perhaps with a comma after it. */
bool slice_unwrap(Slice *slice);

/* Takes the quotes off a slice that is one quoted group. */
Slice slice_unquote(Slice slice);

/* Where the character first stands outside any group, or else the slice's length. */
size_t find_outside_groups(Slice slice, char character);

/* A line's separator: a tab, a semicolon, a comma, or ' ' for blanks. */
char likeliest_separator(Slice line);

/* The same, but it is `usual` if the line has that one, or else what parts two leading integers. */
char find_separator(Slice line, char usual);

typedef struct Cutter {
    Slice rest;
    char separator;
    bool keeps_empty; /* each tab ends a cell, and not each run of them */
} Cutter;

static inline Cutter cutter_of(Slice line, char usual) {
    return (Cutter){line, find_separator(line, usual), false};
}

/* Takes the next cell, trimmed and unquoted. It is false at the end, and at a comment. */
bool take_cell(Cutter *cutter, Slice *out);

/* A line's cells, without the empty ones at its end. Zero bytes are none. */
typedef struct Cells {
    Slice *of;
    size_t count, room;
    char separator;
} Cells;

/* Replaces the cells by `empty` empty ones, and those of the cutter. */
zm_status cells_cut(Context *context, Cutter cutter, size_t empty, Cells *out);

/* A cell past the last is empty. */
static inline Slice cell_at(const Cells *cells, size_t column) {
    return column < cells->count ? cells->of[column] : (Slice){"", 0};
}

/* For lines that hold no label: takes the next word, between any blanks, commas, semicolons, square
 * brackets or quotes. The word is empty at the end of the line, and at a comment. */
Slice take_word(Slice *rest);

/* Whether a trimmed line is a comment, or has nothing but separators. */
bool line_is_comment(Slice line);
bool line_is_empty(Slice line);
