/* Where an answer goes: text to a sink, and rows to a program that asked for them. */
#ifndef QUESTION_OUTPUT_H
#define QUESTION_OUTPUT_H

#include "base/value.h"

/* How the message starts when the host does not take the answer. */
#define OUTPUT_REFUSED "cannot write the answer"

typedef zm_status Sink(void *user, const char *bytes, size_t size);

/* With `last`, the row is to be kept after the call. */
typedef zm_status RowSink(void *user, const char *const *names, const Value *cells, size_t count,
                          bool last);

typedef struct Output {
    Text
        text; /* verbs add to this; what is left is flushed when they return, whatever the status */
    Sink *sink;
    void *sink_user;
    const bool *pipe_closed; /* whether the reader of the answer has gone */
    bool outlasts_reader; /* whether text is then dropped, so that the work reaches its verdict */
    RowSink *row_sink;
    void *row_user;
    bool wants_rows; /* whether output_row does anything */
} Output;

zm_status output_flush(Output *output);

/* Flushes if much is waiting. Call it after each row or so. */
static inline zm_status output_drain(Output *output) {
    enum { MUCH = 60000 };
    return output->text.length < MUCH && !output->text.failed ? ZM_OK : output_flush(output);
}

/* Shows a row of a stream to the zm_on_row callback. It prints nothing. */
static inline zm_status output_row(Output *output, const char *const *names, const Value *cells,
                                   size_t count) {
    return output->wants_rows ? output->row_sink(output->row_user, names, cells, count, false)
                              : ZM_OK;
}

/* Keeps a row for zm_field to read after the question, such as a stream's last. */
zm_status output_keep(Output *output, const char *const *names, const Value *cells, size_t count);

/* For an answer of one row: output_row and output_keep, and with `json` a line with its object. */
zm_status output_result(Output *output, const char *const *names, const Value *cells, size_t count,
                        bool json);

/* Adds prose, wrapped at 80 columns. Its own line breaks stay, lines that start with a blank are
 * not wrapped, and it ends with a newline. */
void write_paragraph(Text *out, const char *prose);

#endif
