/* Where an answer goes. A verb gives rows, which are printed in the question's format and shown to
 * a program that asked for them. It adds prose only if the answer is for people. */
#pragma once

#include "games/answer.h"
#include "print/columns.h"

/* How the message starts when the host does not take the answer. */
#define OUTPUT_REFUSED "cannot write the answer"

typedef zm_status Sink(void *user, const char *bytes, size_t size);

/* With `last`, the row is to be kept after the call. */
typedef zm_status RowSink(void *user, const char *const *names, const Value *cells, size_t count,
                          bool last);

/* One integer field of every row, which a program wants in bulk. */
typedef struct Column {
    const char *name;
    int64_t *items;
    size_t count, room;
} Column;

typedef struct Output {
    Format format;
    bool is_silent; /* the format is FORMAT_NONE unless an option asks for text */
    /* What is left of this is flushed when the verb returns, whatever the status. */
    Text text;
    Sink *sink;
    void *sink_user;
    const bool *pipe_closed; /* whether the reader of the answer has gone */
    bool outlasts_reader; /* whether text is then dropped, so that the work reaches its verdict */
    RowSink *row_sink;
    void *row_user;
    bool wants_rows; /* whether output_show does anything */
    Column *column;  /* or NULL. Each row shown adds to it, and a verb may add many at once. */
} Output;

static inline bool output_is_for_people(const Output *output) {
    return output->format == FORMAT_TEXT;
}

/* The `conclude` of a verb whose answer is a table and nothing more: it adds the footer. */
struct Question;
zm_status output_conclude_table(struct Question *question);

/* How LaTeX sets a column of the field. */
Face field_face(Field field);

zm_status output_flush(Output *output);

/* Flushes if much is waiting. Call it after each row or so. */
static inline zm_status output_drain(Output *output) {
    enum { MUCH = 60000 };
    return output->text.length < MUCH && !output->text.failed ? ZM_OK : output_flush(output);
}

/* Shows a row of a stream to the zm_on_row callback. It prints nothing. */
static inline zm_status output_show(Output *output, const char *const *names, const Value *cells,
                                    size_t count) {
    return output->wants_rows ? output->row_sink(output->row_user, names, cells, count, false)
                              : ZM_OK;
}

/* Prints a row of a stream, and shows it. */
static inline zm_status output_row(Output *output, const Columns *columns, const Value *cells) {
    columns_row(columns, cells, &output->text);
    return output_show(output, columns->names, cells, columns->count);
}

/* Keeps a row for zm_field to read after the question, such as a stream's last. */
zm_status output_keep(Output *output, const char *const *names, const Value *cells, size_t count);

/* For an answer of one row: shows it and keeps it, and prints it if the format is JSON. */
zm_status output_result(Output *output, const char *const *names, const Value *cells, size_t count);
