/* Rows as lines of text, in each format. These only add to a Text, so any thread may call them. */
#pragma once

#include "base/value.h"

typedef enum Format {
    FORMAT_TEXT, /* for people */
    FORMAT_CSV,
    FORMAT_JSONL,
    FORMAT_LATEX,
    FORMAT_BFILE,  /* one blank between cells, and no header */
    FORMAT_GRAPH6, /* which the verb cops writes itself */
    FORMAT_TESTS,  /* and this, the verb table */
    FORMAT_NONE    /* a program reads the rows, and nothing is printed */
} Format;

/* The format of one of --format's choices. */
Format format_named(const char *name);

/* How LaTeX sets a column. Integers, fractions and game values are mathematics in any. */
typedef enum Face {
    FACE_NUMBER, /* the only one that is aligned right */
    FACE_WORDS,
    FACE_CODE, /* text in which each character counts, such as a board or a graph's name */
    FACE_CLASS,
    FACE_GENUS
} Face;

typedef struct Columns {
    Format format;
    size_t count;
    const char *const *names;
    /* For FORMAT_TEXT, as in printf: a negative width aligns left. They are fixed beforehand, since
     * rows stream. A name or a cell that is wider takes the room that it needs. */
    const int *widths;
    const Face *faces; /* for FORMAT_LATEX; NULL if all are numbers */
} Columns;

/* Those of UTF-8 text, by which cells are aligned. */
size_t count_characters(const char *text, size_t length);

/* Adds the line of names, in the formats that have one. */
void columns_header(const Columns *columns, Text *out);
void columns_row(const Columns *columns, const Value *cells, Text *out);

/* Adds what ends a table in the format. A verb does so in `conclude`, after the rows of all shards.
 */
void columns_footer(Format format, Text *out);

/* The columns from `first` on, which hold one field and are headed by one parameter's values. */
typedef struct Spread {
    size_t first;
    const char *parameter, *field; /* for a line above the heads, unless they are NULL */
    const Value *heads;            /* for every column: before `first`, its name as text */
} Spread;

/* In place of columns_header, for text, CSV or LaTeX. */
void columns_spread_header(const Columns *columns, const Spread *spread, Text *out);

/* Adds a JSON object, with no newline. */
void write_json_object(Text *out, const char *const *names, const Value *cells, size_t count);
