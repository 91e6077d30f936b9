/* What the readers of the text formats share: lines, their fields, and messages with a place. */
#ifndef GRAPH_PARSER_H
#define GRAPH_PARSER_H

#include "base/escape.h"
#include "base/reader.h"

/* Bytes that belong to someone else. */
typedef struct Slice {
    const char *start;
    size_t length;
} Slice;

static inline bool slices_equal(Slice a, Slice b) {
    return a.length == b.length && (!a.length || !memcmp(a.start, b.start, a.length));
}

static inline Slice slice_of(const char *string) { return (Slice){string, strlen(string)}; }
static inline bool slice_is(Slice slice, const char *s) { return slices_equal(slice, slice_of(s)); }
static inline Excerpt slice_excerpt(Slice slice) { return excerpt(slice.start, slice.length); }

static inline Slice slice_from(Slice slice, size_t at) {
    return (Slice){slice.start + at, slice.length - at};
}

/* These two ignore case. The list is words with a blank after each. */
bool slice_starts(Slice slice, const char *prefix);
bool slice_is_among(Slice slice, const char *list);

/* Drops blanks, tabs and no-break spaces from both ends. */
Slice slice_trim(Slice slice);

/* Drops the digits from its end. */
Slice slice_stem(Slice slice);

/* Reads plain digits. A number past 2^64 - 1 becomes that. */
bool slice_to_count(Slice slice, uint64_t *out);

/* Reads an integer, also as numerical programs write one: 1., 1.0 or 1E+00. */
bool slice_to_integer(Slice slice, int64_t *out);

static inline bool slice_is_integer(Slice slice) {
    int64_t number;
    return slice_to_integer(slice, &number);
}

/* Takes the next word from `rest`, between blanks, commas, semicolons, brackets or quotes. The word
 * is empty at the end of the line, and at a comment. */
Slice take_word(Slice *rest);

enum { MAX_FIELDS = 16 };

/* A row of a table. Blanks, tabs, commas or semicolons separate its fields, whichever the line
 * shows. Quotes and brackets keep a field together. Empty fields at the end do not count. */
typedef struct Fields {
    Slice of[MAX_FIELDS]; /* the first ones */
    size_t count;
    char separator;
} Fields;

Fields split_fields(Slice line);

/* The same, but a line that has the file's `usual` separator is split at that. */
Fields split_fields_at(Slice line, char usual);

/* The same, but each tab ends a field, and `empty` fields come before the line. */
Fields split_at_each_tab(Slice line, size_t empty);

/* Takes the brackets off a line that is one tuple, such as `(1, 2),`, and tells whether it is. */
bool slice_unwrap(Slice *line);

/* Whether a trimmed line is a comment, or has nothing but separators. */
bool line_is_comment(Slice line);
bool line_is_empty(Slice line);

/* Whether it is the line that nauty's showg puts before a graph: "Graph 1, order 4." */
bool line_is_showg_title(Slice line);

typedef struct Parser {
    Context *context;
    Reader *reader;
    bool settled;               /* the user named the format, so a doubt goes its way */
    bool directed;              /* pairs are arcs */
    Slice line;                 /* trimmed; its start is NULL after the last */
    size_t margin, margin_tabs; /* the bytes trimmed from its start, and the tabs among them */
    bool after_gap;             /* an empty line came before it */
    bool held;                  /* parser_next is to give the same line again */
} Parser;

/* Moves to the next line that is neither empty nor a comment. */
zm_status parser_next(Parser *parser);

/* Puts "FILE:LINE: " before the context's message, unless the status is ZM_OK, and returns it. */
zm_status parser_place(const Parser *parser, uint64_t line, zm_status status);

static inline uint64_t parser_line(const Parser *parser) {
    return reader_line_number(parser->reader);
}

#define fail_at(parser, line, ...)                                                                 \
    (context_say((parser)->context, __VA_ARGS__), parser_place(parser, line, ZM_BAD_INPUT),        \
     ZM_BAD_INPUT)
#define fail_here(parser, ...) fail_at(parser, parser_line(parser), __VA_ARGS__)

/* A cell such as `#N/A` is neither a comment nor a label. A reader asks once it knows which graph
 * the line belongs to: parser_next also looks past a graph's end, and passes over broken graphs. */
zm_status refuse_error_cell(const Parser *parser, uint64_t line, Slice slice);

enum { HEAD_LINES = 128 };

/* The first lines ahead that are neither empty nor comments. They last until the parser moves. */
typedef struct Head {
    Slice lines[HEAD_LINES];
    size_t count;
    bool whole; /* the file has no more */
} Head;

/* Looks at a fixed number of bytes, so that the head does not depend on how they arrive. */
zm_status parser_head(Parser *parser, Head *out);

#endif
