#include "graph/parsing/text_parser.h"

#include "base/memory.h"
#include "base/spreadsheet.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

enum { HEAD_BYTES = 1 << 14, MOST_CLOSE_COMMENTS = 1 << 16 };

Parser parser_new(Context *context, Reader *reader, Direction direction) {
    return (Parser){.context = context,
                    .reader = reader,
                    .direction = direction,
                    .top_line = text_new(context),
                    .close_comments = text_new(context)};
}

void parser_free(Parser *parser) {
    text_free(&parser->top_line);
    memory_free(parser->context, parser->top.of);
    memory_free(parser->context, parser->row.of);
    text_free(&parser->close_comments);
    reader_close(parser->reader);
}

zm_status parser_peek(Parser *parser, size_t most, Slice *out) {
    TRY(reader_peek(parser->reader, most, &out->start, &out->length));
    out->length = out->length < most ? out->length : most;
    return ZM_OK;
}

zm_status parser_whole(Parser *parser, Slice *out) {
    TRY(parser_peek(parser, SIZE_MAX, out));
    const char *nul = memchr(out->start, '\0', out->length);
    if (!nul)
        return ZM_OK;
    return fail_at(parser, 1 + slice_count_lines((Slice){out->start, (size_t)(nul - out->start)}),
                   "the line has a NUL byte, so this is not a text file: save it as plain text in "
                   "UTF-8");
}

zm_status parser_begin(Parser *parser) {
    Head head;
    TRY(parser_head(parser, &head));
    parser->has_literals = head.count && starts_with_literal(head.text);
    if (!parser->has_literals)
        return ZM_OK;
    Slice whole;
    TRY(parser_peek(parser, 0, &whole));
    size_t comments = (size_t)(head.text.start - whole.start);
    TRY(parser_whole(parser, &whole));
    parser_note_comment(parser, 1, (Slice){whole.start, comments});
    parser->after_literal = slice_from(whole, comments);
    parser->counted = whole.start;
    parser->number = 1;
    return ZM_OK;
}

static void count_lines_to(Parser *parser, const char *byte) {
    assert(byte >= parser->counted);
    parser->number += slice_count_lines((Slice){parser->counted, (size_t)(byte - parser->counted)});
    parser->counted = byte;
}

zm_status parser_next_literal(Parser *parser) {
    Slice start = parser->after_literal;
    count_lines_to(parser, start.start);
    parser->held = false;
    if (!take_literal(&parser->after_literal, &parser->literal)) {
        parser->after_literal.length = 0;
        return fail_here(parser,
                         "'%s' should be a whole list or dictionary, with nothing else in its "
                         "brackets (was the file cut short?)",
                         slice_excerpt(take_line_from(&start)).text);
    }
    if (parser->literal.items.length)
        return ZM_OK;
    return fail_here(parser, "the list is empty, so it does not tell the graph's vertices: write "
                             "this graph as a dictionary, such as {0: [], 1: []}");
}

/* Whether it has the word, but not as in "undirected", "non-directed" or "not directed". */
static bool says_directed(Slice comment) {
    for (Slice before = {0}; comment.length;) {
        Slice word = take_name(&comment);
        if (slice_is_among(word, "directed digraph ") && !slice_is_among(before, "non not un "))
            return true;
        before = word.length ? word : before;
        comment = slice_from(comment, comment.length > 0);
    }
    return false;
}

void parser_note_comment(Parser *parser, uint64_t line, Slice comment) {
    if (!parser->directed_comment && says_directed(comment))
        parser->directed_comment = line;
}

static zm_status keep_comment(Parser *parser, Slice comment) {
    Text *kept = &parser->close_comments;
    parser_note_comment(parser, parser->number, comment);
    if (comment.length > 1 && !blank_size(slice_from(comment, 1)) &&
        kept->length < MOST_CLOSE_COMMENTS) {
        text_add_bytes(kept, &parser->number, sizeof parser->number);
        text_add_bytes(kept, comment.start, comment.length);
        text_add_char(kept, '\0');
    }
    return text_status(kept);
}

static zm_status next_line(Parser *parser) {
    bool follows_row = parser->line.start != NULL;
    parser->gap = 0;
    parser->after_lone_hash = false;
    for (;;) {
        char *line;
        size_t length;
        parser->line = (Slice){0};
        TRY(reader_line(parser->reader, &line, &length));
        parser->number = reader_line_number(parser->reader);
        if (!line)
            return ZM_OK;
        parser->line = slice_trim((Slice){line, length});
        parser->margin = (size_t)(parser->line.start - line);
        parser->margin_tabs = 0;
        for (size_t i = 0; i < parser->margin; i++)
            parser->margin_tabs += line[i] == '\t';
        if (line_is_empty(parser->line)) {
            parser->gap++;
            continue;
        }
        if (!line_is_comment(parser->line))
            return ZM_OK;
        parser->after_lone_hash = follows_row && slice_is(parser->line, "#");
        follows_row = false;
        TRY(keep_comment(parser, parser->line));
    }
}

zm_status parser_next(Parser *parser) {
    if (parser->held) {
        parser->held = false;
        return ZM_OK;
    }
    parser->rows++;
    if (!parser->has_literals)
        return next_line(parser);
    parser->line = (Slice){0};
    if (parser->literal.items.length) {
        parser->line = take_item(&parser->literal);
        count_lines_to(parser, parser->line.start);
    }
    return context_poll(parser->context);
}

zm_status parser_keep_line(Parser *parser) {
    text_cut(&parser->top_line, 0);
    text_add_bytes(&parser->top_line, parser->line.start, parser->line.length);
    return text_status(&parser->top_line);
}

void parser_skip_graph(Parser *parser) {
    Error error = parser->context->error;
    while (!parser->has_literals && !parser->held && parser->line.start &&
           parser_next(parser) == ZM_OK)
        parser->held = parser->gap > 0;
    parser->context->error = error;
}

zm_status parser_banner(Parser *parser, Slice *out) {
    Slice start;
    TRY(parser_peek(parser, HEAD_BYTES, &start));
    do
        *out = slice_trim(take_line_from(&start));
    while (start.length && line_is_empty(*out));
    return ZM_OK;
}

zm_status parser_place(const Parser *parser, uint64_t line, zm_status status) {
    if (status != ZM_OK)
        context_locate(parser->context, reader_name(parser->reader), line);
    return status;
}

zm_status parser_check_order(const Parser *parser, uint64_t line, uint64_t order) {
    return parser_place(parser, line, graph_check_order(parser->context, order));
}

void parser_warn(const Parser *parser, uint64_t line, const char *format, ...) {
    if (parser->on_trial)
        return;
    char warning[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(warning, sizeof warning, format, arguments);
    va_end(arguments);
    context_note(parser->context, "warning: %s:%" PRIu64 ": %s", reader_name(parser->reader), line,
                 warning);
}

zm_status parser_doubt(Parser *parser, uint64_t line, const char *taken, const char *fix) {
    if (!parser->settled)
        return fail_at(parser, line, "%s: %s", parser->context->error.message, fix);
    for (size_t i = 0; i < MOST_DOUBTS && parser->doubts[i] != taken; i++)
        if (!parser->doubts[i]) {
            parser->doubts[i] = taken;
            parser_warn(parser, line, "%s; with this --input, %s", parser->context->error.message,
                        taken);
            break;
        }
    return ZM_OK;
}

zm_status refuse_error_cell(const Parser *parser, uint64_t line, Slice slice) {
    if (!slice_opens(slice, "#") || !starts_with_error_cell(slice.start, slice.length))
        return ZM_OK;
    return fail_at(parser, line, "'%s' starts with a spreadsheet's error: mend that cell",
                   slice_excerpt(slice).text);
}

bool line_is_showg_title(Slice line) {
    return slice_opens(line, "G\"") && slice_is(take_word(&line), "Graph") &&
           slice_is_count(take_word(&line)) && slice_is(take_word(&line), "order");
}

/* Collects the lines of `bytes`, and with `whole` a last one that has no end. */
static void collect_head(Slice bytes, bool whole, Head *out) {
    const char *end = bytes.start + bytes.length;
    out->count = 0;
    while (bytes.length && out->count < HEAD_LINES &&
           (whole || memchr(bytes.start, '\n', bytes.length))) {
        Slice line = slice_trim(take_line_from(&bytes));
        if (!line_is_empty(line) && !line_is_comment(line))
            out->lines[out->count++] = line;
    }
    const char *start = out->count ? out->lines[0].start : end;
    out->text = (Slice){start, (size_t)(end - start)};
    out->whole = whole && !bytes.length;
}

/* Lines that start with `c` may be the comments of DIMACS, which say nothing of the format. */
static bool head_is_long_enough(const Head *head) {
    size_t useful = 0;
    for (size_t i = 0; i < head->count; i++)
        useful += *head->lines[i].start != 'c';
    return head->whole || head->count == HEAD_LINES || useful >= 3;
}

zm_status parser_head(Parser *parser, Head *out) {
    for (size_t wanted = HEAD_BYTES;; wanted *= 2) {
        Slice bytes;
        TRY(parser_peek(parser, wanted, &bytes));
        bool whole = bytes.length < wanted;
        const char *nul = memchr(bytes.start, '\0', bytes.length);
        if (nul)
            bytes.length = (size_t)(nul - bytes.start);
        collect_head(bytes, whole && !nul, out);
        if (nul && !out->count)
            return fail_file(parser, "it has a NUL byte, so it is not a text file: save the graphs "
                                     "in graph6, or as an edge list");
        if (nul || head_is_long_enough(out))
            return ZM_OK;
    }
}
