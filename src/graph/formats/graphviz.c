/* DOT, through Graphviz's own parser, which is loaded only for a file that needs it. */
#include "graph/format_table.h"

#ifdef CGRAPH_LIBRARY

#include "os/shared_library.h"
#include "os/thread.h"

#include <cgraph.h>
#include <stdio.h>

/* Its memory is charged by the byte that it is fed, and by the edge: `{a b} -- {c d}` has many. */
enum { CHARGE_PER_BYTE = 64, CHARGE_PER_EDGE = 256 };

// clang-format off
#define CGRAPH_NAMES(X)                                                                            \
    X(agread) X(agclose) X(agfstnode) X(agnxtnode) X(agfstout) X(agnxtout) X(agnameof) X(agget)    \
    X(agisdirected) X(agerr) X(agseterr) X(agseterrf) X(agreseterrors) X(AgIdDisc) X(AgIoDisc)
// clang-format on

/* Of the versions whose scanner has a global state. No header declares it. */
int aaglex_destroy(void);

typedef struct Dot {
#define DECLARE(name) __typeof__(name) *name; // NOLINT(bugprone-macro-parentheses)
    CGRAPH_NAMES(DECLARE)
    DECLARE(aaglex_destroy)
    Parser *parser;
    Draft *graph;
    Slice rest;
    uint64_t line; /* the last that it was fed */
    size_t charged;
    zm_status status;
    Text complaint;
} Dot;

/* Graphviz is not safe for threads, and its callbacks take no argument of ours. */
static Mutex lock;
static Dot *current;

static bool charge(Dot *dot, size_t bytes) {
    Context *context = dot->parser->context;
    if (dot->status == ZM_OK)
        dot->status = context_poll(context);
    if (dot->status == ZM_OK && (dot->status = memory_charge(context, bytes)) == ZM_OK)
        dot->charged += bytes;
    return dot->status == ZM_OK;
}

/* It gets a line at a time, so the last one is where it has come to. */
static int give_line(void *user, char *bytes, int room) {
    Dot *dot = user;
    size_t size = dot->rest.length < (size_t)room ? dot->rest.length : (size_t)room;
    const char *end = memchr(dot->rest.start, '\n', size);
    size = end ? (size_t)(end + 1 - dot->rest.start) : size;
    if (dot->complaint.length || !size || !charge(dot, CHARGE_PER_BYTE * size))
        return 0;
    dot->line += !dot->line || dot->rest.start[-1] == '\n';
    memcpy(bytes, dot->rest.start, size);
    dot->rest = slice_from(dot->rest, size);
    return (int)size;
}

/* cgraph's type for this callback returns a long. */
static long map_id(void *state, int kind, char *name, IDTYPE *id, int creates) {
    if (kind == AGEDGE && creates && !charge(current, CHARGE_PER_EDGE))
        return 0;
    return current->AgIdDisc->map(state, kind, name, id, creates);
}

static int keep_complaint(char *part) { // NOLINT(readability-non-const-parameter)
    text_add(&current->complaint, part);
    return 0;
}

/* An attribute that is not set is NULL or empty. */
static Slice attribute(const Dot *dot, Agedge_t *edge, const char *name) {
    char copy[16];
    snprintf(copy, sizeof copy, "%s", name);
    const char *value = dot->agget(edge, copy);
    return slice_of(value ? value : "");
}

/* By the arrowheads that Graphviz would draw. */
static Way way_of(const Dot *dot, Agedge_t *edge, bool directed) {
    Slice way = attribute(dot, edge, "dir");
    bool forward = way.length ? slice_is_among(way, "forward both ") : directed;
    return way_of_arrowheads(slice_is_among(way, "back both ") &&
                                 !slice_is(attribute(dot, edge, "arrowtail"), "none"),
                             forward && !slice_is(attribute(dot, edge, "arrowhead"), "none"));
}

static zm_status convert(const Dot *dot, Agraph_t *parsed, Graphs *graphs) {
    Draft *graph = dot->graph;
    graph->directed = dot->agisdirected(parsed);
    for (Agnode_t *v = dot->agfstnode(parsed); v; v = dot->agnxtnode(parsed, v))
        TRY(draft_vertex(graph, slice_of(dot->agnameof(v)), dot->line, &(uint32_t){0}));
    uint32_t from = 0, to;
    for (Agnode_t *v = dot->agfstnode(parsed); v; v = dot->agnxtnode(parsed, v), from++)
        for (Agedge_t *edge = dot->agfstout(parsed, v); edge; edge = dot->agnxtout(parsed, edge)) {
            draft_find(graph, slice_of(dot->agnameof(AGHEAD(edge))), &to);
            TRY(draft_join(graph, from, to, way_of(dot, edge, graph->directed)));
        }
    Graph *out;
    TRY(graphs_add(dot->parser->context, graphs, &out));
    return draft_build_labelled(graph, true, out);
}

/* Graphviz 2.42 crashes when a message with a long word in it outgrows its buffer. One that has no
 * arguments makes the buffer grow safely. */
static zm_status make_room_for_messages(Dot *dot) {
    enum { WORDING = 512 };
    size_t longest = 0;
    for (Slice rest = dot->rest; rest.length;) {
        size_t length = take_line_from(&rest).length;
        longest = length > longest ? length : longest;
    }
    Text blanks = text_new(dot->parser->context);
    text_repeat(&blanks, ' ', longest + WORDING);
    zm_status status = text_status(&blanks);
    if (status == ZM_OK)
        dot->agerr(AGWARN, blanks.bytes);
    text_free(&blanks);
    text_cut(&dot->complaint, 0);
    return status;
}

static void parse(Dot *dot, Graphs *out) {
    Agiddisc_t ids = *dot->AgIdDisc;
    Agiodisc_t input = *dot->AgIoDisc;
    ids.map = map_id;
    input.afread = give_line;
    Agdisc_t discipline = {.id = &ids, .io = &input};
    dot->status = make_room_for_messages(dot);
    for (Agraph_t *parsed; (parsed = dot->agread(dot, &discipline)); dot->agclose(parsed)) {
        if (dot->status == ZM_OK && !dot->complaint.length)
            dot->status = convert(dot, parsed, out);
        draft_free(dot->graph);
    }
}

/* The host may use Graphviz too, so its settings are put back. */
static void parse_alone(Dot *dot, Graphs *out) {
    mutex_lock(&lock);
    current = dot;
    agusererrf handler = dot->agseterrf(keep_complaint);
    agerrlevel_t level = dot->agseterr(AGWARN);
    parse(dot, out);
    if (dot->aaglex_destroy)
        dot->aaglex_destroy();
    dot->agreseterrors();
    dot->agseterr(level);
    dot->agseterrf(handler);
    current = NULL;
    mutex_unlock(&lock);
}

/* A complaint is like "Error: syntax error in line 7 near ']'", with lines counted over all files.
 * A warning is refused too: `1a` is read as two vertices. */
static zm_status explain(const Dot *dot) {
    Slice rest = slice_of_text(&dot->complaint);
    Slice reason = take_line_from(&rest), after = {"", 0};
    if (slice_has(reason, "memory exhausted"))
        return parser_place(
            dot->parser, dot->line,
            fail_limit(
                dot->parser->context,
                "the statement is too long or too deep for Graphviz: write an edge to a line"));
    take_word(&reason);
    const char *place = memmem(reason.start, reason.length, " in line ", strlen(" in line "));
    if (place) {
        after = slice_from(reason, (size_t)(place - reason.start) + strlen(" in line "));
        reason.length = (size_t)(place - reason.start);
        take_name(&after);
        after = slice_from(after, slice_starts(after, " of input") ? strlen(" of input") : 0);
    }
    return fail_at(dot->parser, dot->line,
                   "Graphviz says \"%.*s%s\": mend the line, and put quotes around an odd label%s",
                   (int)(reason.length < 200 ? reason.length - 1 : 200), reason.start + 1,
                   slice_excerpt(after).text,
                   dot->rest.length ? "" : " (or was the file cut short?)");
}

zm_status read_dot(Draft *graph, Graphs *out) {
    Parser *parser = graph->parser;
#define LOCATE(name) SYMBOL(name, offsetof(Dot, name), false),
    static const Symbol symbols[] = {
        CGRAPH_NAMES(LOCATE) SYMBOL(aaglex_destroy, offsetof(Dot, aaglex_destroy), true)};
    Context *context = parser->context;
    Dot dot = {.parser = parser, .graph = graph, .complaint = text_new(context)};
    if (shared_library_load(context, CGRAPH_LIBRARY, symbols, COUNT_OF(symbols), &dot) != ZM_OK)
        return fail_limit_in_file(context, reader_name(parser->reader), 0,
                                  "reading DOT needs Graphviz (%s): install it",
                                  context->error.message);
    TRY(parser_whole(parser, &dot.rest));
    parse_alone(&dot, out);
    memory_refund(context, dot.charged);
    zm_status status = dot.status == ZM_OK ? text_status(&dot.complaint) : dot.status;
    if (status == ZM_OK && dot.complaint.length)
        status = explain(&dot);
    text_free(&dot.complaint);
    return status;
}

#else

zm_status read_dot(Draft *graph, Graphs *out) {
    Parser *parser = graph->parser;
    (void)out;
    return fail_limit_in_file(
        parser->context, reader_name(parser->reader), 0,
        "reading DOT needs Graphviz: install libgraphviz-dev, and build Zermelo "
        "again");
}

#endif
