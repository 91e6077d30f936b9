#include "graph/named.h"

#include "base/cleanup.h"
#include "base/escape.h"
#include "base/memory.h"
#include "base/number.h"
#include "graph/formats/code_lines.h"
#include "graph/formats/graph6.h"

#include <strings.h>

static const char code_prefix[] = "graph6:";

/* The most for a range's graphs times the order of its largest. Just building them takes hours. */
static const double most_vertices = 1e12;

static bool is_code(const char *word) {
    return !strncasecmp(word, code_prefix, sizeof code_prefix - 1);
}

static const GraphKind *find_kind(const char *word) {
    size_t length = strcspn(word, ":");
    return graph_kind_find((Slice){word, length}, word[length] == ':');
}

bool graph_is_named(const char *word) { return is_code(word) || find_kind(word); }

static Excerpt quoted(const char *word) { return excerpt(word, strlen(word)); }

static zm_status refuse_word(Context *context, const char *word) {
    if (*word && graph6_is_valid(context, word, strlen(word)))
        return fail_in_file(context, word, 0, "no such file or graph: if it is a code, write %s%s",
                            code_prefix, quoted(word).text);
    Excerpt stem = excerpt(word, strcspn(word, ":"));
    Nearest nearest = nearest_to(stem.text);
    graph_kinds_offer(&nearest);
    if (!nearest.name)
        return fail_in_file(context, word, 0,
                            "no such file or graph: check the path, or name a graph such as "
                            "petersen, grid:4x5, torus:7x7, cube:5, cycle:12 or path:10");
    const GraphKind *kind = graph_kind_find(slice_of(nearest.name), strchr(word, ':') != NULL);
    const char *sizes = (kind ? kind : find_kind(nearest.name))->example;
    return fail_in_file(context, word, 0, "no such file or graph: did you mean %s%s%s?",
                        nearest.name, sizes ? ":" : "", sizes ? sizes : "");
}

static zm_status refuse_sizes(Context *context, const NamedGraphs *graphs) {
    const GraphKind *kind = graphs->kind;
    _Static_assert(MAX_SIZES == 24, "the message says so");
    return fail_input(context, "%s: %s needs %s of 1 or more: try  %s:%s",
                      quoted(graphs->word).text, kind->name,
                      kind->most == 1   ? "one size"
                      : kind->most == 2 ? "two sizes"
                                        : "2 to 24 sizes",
                      kind->name, kind->example);
}

/* Any size past MAX_ORDER makes too large a graph, so one such stands for all. */
static bool read_size(const char *text, const char *end, uint32_t *out) {
    int64_t size;
    if (number_parse(text, (size_t)(end - text), &size) != NUMBER_OK || size < 1)
        return false;
    *out = size > MAX_ORDER ? MAX_ORDER + 1 : (uint32_t)size;
    return true;
}

static zm_status read_sizes(Context *context, NamedGraphs *graphs) {
    size_t count = 0;
    for (const char *mark = graphs->word + strlen(graphs->kind->name); *mark; count++) {
        const char *start = mark + 1, *dots = strstr(start, "..");
        mark = start + strcspn(start, "xX");
        bool is_range = dots && dots < mark;
        if (count == graphs->kind->most ||
            !read_size(start, is_range ? dots : mark, &graphs->first.of[count]) ||
            !read_size(is_range ? dots + 2 : start, mark, &graphs->last.of[count]))
            return refuse_sizes(context, graphs);
        if (graphs->first.of[count] > graphs->last.of[count])
            return fail_input(context, "%s: the range %s is empty: put the smaller number first",
                              quoted(graphs->word).text,
                              excerpt(start, (size_t)(mark - start)).text);
        graphs->is_range |= is_range;
    }
    graphs->first.count = graphs->last.count = count;
    return count < graphs->kind->fewest ? refuse_sizes(context, graphs) : ZM_OK;
}

static uint32_t greatest_skip(uint32_t n) { return (n - 1) / 2; }

/* `petersen:N` stands for every K that suits N. */
static zm_status check_skips(Context *context, NamedGraphs *graphs) {
    bool takes_all = graphs->first.count == 1;
    uint32_t n = graphs->first.of[0], k = takes_all ? 1 : graphs->last.of[1];
    if (k > greatest_skip(n))
        return fail_input(context,
                          "%s: petersen:NxK needs N > 2K, which fails for N = %u and K = %u: try  "
                          "petersen:7x2, or petersen:3..12 for every K that suits each N",
                          quoted(graphs->word).text, n, k);
    if (takes_all) {
        graphs->first.count = graphs->last.count = 2;
        graphs->first.of[1] = 1;
        graphs->last.of[1] = greatest_skip(graphs->last.of[0]);
        graphs->is_range = true;
    }
    return ZM_OK;
}

static zm_status check_extent(Context *context, const NamedGraphs *graphs) {
    double order = graph_kind_order(graphs->kind, &graphs->last), count = 1;
    if (order > MAX_ORDER)
        return fail_limit(context, "%s: the %sgraph would pass the limit of %d vertices",
                          quoted(graphs->word).text, graphs->is_range ? "last " : "", MAX_ORDER);
    for (size_t i = 0; i < graphs->last.count; i++)
        count *= graphs->last.of[i] - graphs->first.of[i] + 1;
    if (count * order > most_vertices)
        return fail_limit(context,
                          "%s: up to %.0f graphs of up to %.0f vertices are too many to build: "
                          "narrow the range",
                          quoted(graphs->word).text, count, order);
    return ZM_OK;
}

zm_status named_graphs_open(Context *context, const char *word, NamedGraphs *out) {
    *out = (NamedGraphs){.word = word, .kind = find_kind(word)};
    if (!out->kind)
        return is_code(word) ? ZM_OK : refuse_word(context, word);
    TRY(read_sizes(context, out));
    if (out->kind->rule == ORDER_PETERSEN)
        TRY(check_skips(context, out));
    out->next = out->first;
    return check_extent(context, out);
}

static void advance(NamedGraphs *graphs) {
    Sizes *next = &graphs->next, last = graphs->last;
    if (graphs->kind->rule == ORDER_PETERSEN && last.of[1] > greatest_skip(next->of[0]))
        last.of[1] = greatest_skip(next->of[0]);
    size_t axis = next->count;
    for (; axis && next->of[axis - 1] == last.of[axis - 1]; axis--)
        next->of[axis - 1] = graphs->first.of[axis - 1];
    graphs->ended = !axis;
    if (axis)
        next->of[axis - 1]++;
}

static zm_status build_next(Context *context, NamedGraphs *graphs, Graph *out) {
    Sizes sizes = graphs->next;
    advance(graphs);
    CLEANUP(text_free) Text name = text_new(context);
    text_add(&name, graphs->is_range ? graphs->kind->name : graphs->word);
    for (size_t i = 0; graphs->is_range && i < sizes.count; i++)
        text_format(&name, "%c%u", i ? 'x' : ':', sizes.of[i]);
    TRY(text_status(&name));
    TRY(context_poll(context));
    TRY(graph_kind_build(context, graphs->kind, sizes, name.bytes, out));
    out->name = memory_copy_text(context, name.bytes, name.length);
    return out->name ? ZM_OK : ZM_LIMIT;
}

/* The code may have the header and the line end that networkx gives it. */
static zm_status decode(Context *context, const char *word, Direction direction, Graph *out) {
    Slice rest = slice_of(word + sizeof code_prefix - 1);
    CodeLine line = code_line_split(take_line_from(&rest));
    if (!line.code.length || line.name.length || rest.length)
        return fail_input(context, "%s: graph6 needs one code after the colon: try  graph6:Cl",
                          quoted(word).text);
    zm_status status = code_line_decode(context, line.code, direction, out);
    if (status == ZM_BAD_INPUT) {
        const char *cause = context->error.message, *file_hint = strstr(cause, " (");
        context_amend(context, "%s: %.*s (give the whole code, in single quotes for a shell)",
                      quoted(word).text,
                      (int)(file_hint ? (size_t)(file_hint - cause) : strlen(cause)), cause);
    }
    TRY(status);
    out->format = NULL;
    out->name = memory_copy_text(context, word, strcspn(word, "\r\n"));
    return out->name ? ZM_OK : ZM_LIMIT;
}

zm_status named_graphs_next(Context *context, NamedGraphs *graphs, Direction direction,
                            Graph *out) {
    assert(!graphs->ended);
    *out = (Graph){0};
    if (graphs->kind)
        return build_next(context, graphs, out);
    graphs->ended = true;
    return decode(context, graphs->word, direction, out);
}
