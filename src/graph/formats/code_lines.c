#include "graph/formats/code_lines.h"

#include "graph/formats/graph6.h"

#include <ctype.h>

enum { MOST_BYTES = 1 << 18 };

bool is_code_column(Slice title) {
    return title.length && isalpha((unsigned char)*title.start) &&
           title.length <= strlen("digraph6") &&
           slice_is_among(title, "graph graph6 g6 sparse6 digraph6 ");
}

static bool ends_code(char character, size_t at) {
    return character == ' ' || character == '\t' ||
           (at && (character == ',' || character == ';' || character == '"'));
}

/* After a blank, the name is the rest of the line. In a table it is the only other cell. */
static Slice find_name(Slice rest) {
    if (line_is_empty(rest))
        return (Slice){0};
    rest = slice_from(rest, *rest.start == '"');
    Slice trimmed = slice_trim(rest);
    if (*trimmed.start == ',' || *trimmed.start == ';')
        rest = trimmed;
    else if (*rest.start != '\t')
        return trimmed;
    Cutter cutter = {rest, *rest.start, false};
    Slice name = {0};
    take_cell(&cutter, &(Slice){0});
    take_cell(&cutter, &name);
    return line_is_empty(cutter.rest) ? name : (Slice){0};
}

CodeLine code_line_split(Slice line) {
    static const char *const headers[] = {">>graph6<<", ">>sparse6<<", ">>digraph6<<"};
    line = slice_trim(line);
    if (line_is_empty(line) && !slice_is(line, ";"))
        return (CodeLine){{line.start, 0}, {0}};
    line = slice_from(line, *line.start == '"');
    for (size_t i = 0; i < COUNT_OF(headers) && line.length && *line.start == '>'; i++)
        if (slice_starts(line, headers[i]))
            line = slice_trim(slice_from(line, strlen(headers[i])));
    size_t length = 0;
    if (line_is_comment(line))
        line.length = 0;
    while (length < line.length && !ends_code(line.start[length], length))
        length += 1 + graph6_span(line.start + length + 1, line.length - length - 1);
    if (is_code_column((Slice){line.start, length}))
        return (CodeLine){{line.start, 0}, {0}};
    /* A name cannot hold a NUL. As a part of the code, it is refused. */
    if (length < line.length && memchr(line.start + length, '\0', line.length - length))
        return (CodeLine){line, {0}};
    return (CodeLine){{line.start, length}, find_name(slice_from(line, length))};
}

zm_status code_line_decode(Context *context, Slice code, Direction direction, Graph *out) {
    *out = (Graph){0};
    if (memchr(code.start, '\0', code.length))
        return fail_input(context, "the line has a NUL byte: the file is damaged, or is no text");
    if (*code.start == ';')
        return fail_input(context,
                          "a line that starts with ';' changes the undirected graph before it, "
                          "but there is none, or one of the two is damaged");
    TRY(graph6_decode(context, code.start, code.length, out));
    out->format = *code.start == ':' ? "sparse6" : *code.start == '&' ? "digraph6" : "graph6";
    zm_status status = direction == UNDIRECTED ? graph_undirect(context, out) : ZM_OK;
    if (status != ZM_OK)
        graph_free(context, out);
    return status;
}

/* The order that a code states, whether or not it is valid. */
static uint32_t stated_order(Slice code) {
    size_t at = *code.start == ':' || *code.start == '&', marks = 0;
    for (; marks < 2 && at < code.length && code.start[at] == '~'; at++)
        marks++;
    uint64_t order = 0;
    for (size_t end = at + (marks ? 3 * marks : 1); at < end && at < code.length; at++)
        order = order << 6 | ((unsigned)(code.start[at] - '?') & 63);
    return order < MAX_ORDER ? (uint32_t)order : MAX_ORDER;
}

/* Replaces `latest` by the graph that the change makes of it. */
static zm_status apply_change(Text *latest, Slice change) {
    Context *context = latest->context;
    Graph before, after = {0};
    zm_status status = graph6_decode(context, text_string(latest), latest->length, &before);
    if (status == ZM_OK)
        status = before.directed
                     ? ZM_BAD_INPUT
                     : graph6_decode_change(context, change.start, change.length, &before, &after);
    text_cut(latest, 0);
    if (status == ZM_OK)
        sparse6_encode(latest, &after);
    graph_free(context, &before);
    graph_free(context, &after);
    return status == ZM_OK ? text_status(latest) : status;
}

typedef struct LineCollector {
    Reader *reader;
    Text *latest;
    CodeLines *lines;
    uint64_t effort, effort_taken;
} LineCollector;

static void count_graph(LineCollector *collector, uint32_t order) {
    collector->effort_taken += effort_for_order(order);
    collector->lines->count++;
    if (order > collector->lines->largest)
        collector->lines->largest = order;
}

static void set_latest(Text *latest, Slice code) {
    text_cut(latest, 0);
    text_add_bytes(latest, code.start, code.length);
}

/* Whether a line starts as graph6 of up to 32 vertices. */
static bool is_plain(char first) { return first >= '?' && first <= '?' + 32; }

/* Takes the plain lines ahead, which is all of a census. It must count them as add_line does,
 * since it depends on how the bytes arrive which of the two gets a line. */
static void take_plain_lines(LineCollector *collector, Slice ahead) {
    const char *at = ahead.start, *last = NULL, *stop = at + ahead.length;
    Text *text = &collector->lines->text;
    uint64_t count = 0;
    while (collector->effort_taken < collector->effort &&
           text->length + (size_t)(at - ahead.start) < MOST_BYTES) {
        const char *end = memchr(at, '\n', (size_t)(stop - at));
        if (!end || !is_plain(*at))
            break;
        count_graph(collector, (uint32_t)(*at - '?'));
        last = at;
        at = end + 1;
        count++;
    }
    if (last)
        set_latest(collector->latest, code_line_split((Slice){last, (size_t)(at - 1 - last)}).code);
    text_add_bytes(text, ahead.start, (size_t)(at - ahead.start));
    reader_skip(collector->reader, (size_t)(at - ahead.start), count);
}

/* A change that cannot be applied stays as it is, for code_line_decode to report in its turn. */
static zm_status add_line(LineCollector *collector, Slice line) {
    Text *text = &collector->lines->text, *latest = collector->latest;
    CodeLine parts = code_line_split(line);
    bool starts_plainly = line.length && is_plain(*line.start);
    if (slice_is(parts.code, ";") && *text_string(latest) != ':') {
        line.length = parts.code.length = 0; /* a spreadsheet's empty row, and no empty change */
    } else if (parts.code.length && *parts.code.start == ';') {
        zm_status status = apply_change(latest, parts.code);
        if (status == ZM_LIMIT)
            return status;
        if (status == ZM_OK) {
            text_add_bytes(text, latest->bytes, latest->length);
            line = slice_from(line, (size_t)(parts.code.start + parts.code.length - line.start));
        }
    } else if (parts.code.length || starts_plainly) {
        set_latest(latest, parts.code);
    }
    if (starts_plainly)
        count_graph(collector, (uint32_t)(*line.start - '?'));
    else if (parts.code.length)
        count_graph(collector,
                    latest->length ? stated_order((Slice){latest->bytes, latest->length}) : 0);
    text_add_bytes(text, line.start, line.length);
    text_add_char(text, '\n');
    return ZM_OK;
}

/* Takes any one line, waiting for its end if need be. */
static zm_status take_line(LineCollector *collector) {
    Slice ahead = {0};
    const char *end = NULL;
    for (size_t searched = 0; !end; searched = ahead.length) {
        TRY(reader_peek(collector->reader, searched + 1, &ahead.start, &ahead.length));
        if (ahead.length == searched)
            break;
        end = memchr(ahead.start + searched, '\n', ahead.length - searched);
    }
    size_t length = end ? (size_t)(end - ahead.start) : ahead.length;
    TRY(add_line(collector, (Slice){ahead.start, length}));
    reader_skip(collector->reader, length + (end != NULL), 1);
    return ZM_OK;
}

zm_status code_lines_take(Reader *reader, Text *latest, uint64_t effort, CodeLines *lines,
                          bool *ended) {
    LineCollector collector = {
        .reader = reader, .latest = latest, .lines = lines, .effort = effort};
    text_cut(&lines->text, 0);
    lines->first_line = reader_line_number(reader) + 1;
    lines->count = lines->largest = 0;
    for (;;) {
        TRY(text_status(&lines->text));
        TRY(text_status(latest));
        Slice ahead;
        TRY(reader_peek(reader, 1, &ahead.start, &ahead.length));
        *ended = !ahead.length;
        bool is_full = collector.effort_taken >= effort && *ahead.start != '\n';
        if (*ended || is_full || lines->text.length >= MOST_BYTES)
            return ZM_OK;
        uint64_t before = reader_line_number(reader);
        take_plain_lines(&collector, ahead);
        if (reader_line_number(reader) == before)
            TRY(take_line(&collector));
    }
}
