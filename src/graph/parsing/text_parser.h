/* What the readers of the text formats share: the rows of a file, and messages with a place. */
#pragma once

#include "graph/graph.h"
#include "graph/parsing/cells.h"
#include "graph/parsing/list_literal.h"
#include "io/reader.h"

enum { MOST_DOUBTS = 16 };

/* How far the rows resemble the format that is on trial. A reader that fails may say so. */
typedef enum Resemblance {
    RESEMBLANCE_UNKNOWN,
    UNLIKE_FORMAT,
    LIKE_FORMAT, /* the reader's error is worth showing */
    OF_FORMAT    /* the file is a broken one of this format, and may not be read in another */
} Resemblance;

typedef struct Parser {
    Context *context;
    Reader *reader;
    Direction direction; /* as the user gave it */
    bool settled;        /* the user named the format, so a doubt is only a warning */
    bool on_trial;       /* it only tests whether the format fits, and gives no warnings */
    bool must_fit;       /* the format is only a guess, so an unlikely shape is refused */
    bool is_expected;    /* the name of the file suggests the format */
    Resemblance resemblance;
    const char *title; /* what people call the format; a reader may name a kind of it */

    Slice line;                 /* trimmed; its start is NULL after the last */
    uint64_t number;            /* of that line */
    size_t margin, margin_tabs; /* the bytes trimmed from its start, and the tabs among them */
    uint64_t rows;              /* how often it has moved */
    uint64_t gap;               /* the empty lines before it */
    bool after_lone_hash;       /* a `#` alone parts it from the line before */
    bool held;                  /* parser_next is to give the same line again */

    /* For the readers that cut lines into cells: a graph's first line, its cells, and a later
     * line's. */
    Text top_line;
    Cells top, row;

    /* A file of literals is held whole. Its lines are the items of one literal at a time. */
    bool has_literals;
    Literal literal;
    Slice after_literal;
    const char *counted; /* `number` is that of the line which has this byte */

    uint64_t directed_comment; /* the line of a comment that says "directed", or 0 */
    Text close_comments;       /* those like `#a b`, each after its line's number, with a NUL */
    const char *doubts[MOST_DOUBTS]; /* those that were warned of */
} Parser;

/* Takes over the reader. */
Parser parser_new(Context *context, Reader *reader, Direction direction);
void parser_free(Parser *parser);

/* Finds whether the file has literals. Call it before the first line. */
zm_status parser_begin(Parser *parser);

/* Moves to the next literal. */
zm_status parser_next_literal(Parser *parser);

/* Moves to the next line that is neither empty nor a comment. */
zm_status parser_next(Parser *parser);

/* Copies the line to `top_line`. */
zm_status parser_keep_line(Parser *parser);

/* After a broken graph, holds the first line after the next empty one. The error is kept. */
void parser_skip_graph(Parser *parser);

/* Takes note of a title, or of a comment of the format's own kind. */
void parser_note_comment(Parser *parser, uint64_t line, Slice comment);

/* Shows the file's very first line, comment or not. It lasts until the parser moves. */
zm_status parser_banner(Parser *parser, Slice *out);

/* Shows the next `most` bytes, or all that are left, and takes none. */
zm_status parser_peek(Parser *parser, size_t most, Slice *out);

/* Shows all that is left of the file, for a library to read. */
zm_status parser_whole(Parser *parser, Slice *out);

/* Every error of a reader gets its place here. Unless the status is ZM_OK, the present error gets
 * the parser's file and this line, as data and before its message. Returns the status. */
zm_status parser_place(const Parser *parser, uint64_t line, zm_status status);

/* These refuse the file at a line, as a whole, or at the parser's line. */
#define fail_at(parser, line, ...)                                                                 \
    (context_say((parser)->context, __VA_ARGS__), parser_place(parser, line, ZM_BAD_INPUT),        \
     ZM_BAD_INPUT)
#define fail_file(parser, ...) fail_at(parser, 0, __VA_ARGS__)
#define fail_here(parser, ...) fail_at(parser, (parser)->number, __VA_ARGS__)

/* As fail_here, with the line in quotes before the message. */
#define fail_quoting(parser, ...)                                                                  \
    (context_say((parser)->context, __VA_ARGS__),                                                  \
     fail_here(parser, "'%s' %s", slice_excerpt((parser)->line).text,                              \
               (parser)->context->error.message))

/* As graph_check_order, for an order that the line states. */
zm_status parser_check_order(const Parser *parser, uint64_t line, uint64_t order);

void parser_warn(const Parser *parser, uint64_t line, const char *format, ...) PRINTF_LIKE(3, 4);

/* Reports something that the format allows, but that could as well mean another graph. It is
 * refused, with the `fix`. If the user named the format it gets one warning instead, which says how
 * it is `taken`. */
#define doubt_at(parser, line, taken, fix, ...)                                                    \
    (context_say((parser)->context, __VA_ARGS__), parser_doubt(parser, line, taken, fix))
zm_status parser_doubt(Parser *parser, uint64_t line, const char *taken, const char *fix);

/* A cell such as `#N/A` is neither a comment nor a label. A reader asks once it knows which graph
 * the line belongs to: parser_next also looks past a graph's end, and passes over broken graphs. */
zm_status refuse_error_cell(const Parser *parser, uint64_t line, Slice slice);

/* Whether it is the line that nauty's showg puts before a graph: "Graph 1, order 4." */
bool line_is_showg_title(Slice line);

enum { HEAD_LINES = 128 };

/* The first lines ahead that are neither empty nor comments. They last until the parser moves. */
typedef struct Head {
    Slice lines[HEAD_LINES];
    size_t count;
    Slice text; /* from the first of them on */
    bool whole; /* the file has no more */
} Head;

/* Looks at a fixed number of bytes, so that the head does not depend on how they arrive. */
zm_status parser_head(Parser *parser, Head *out);
