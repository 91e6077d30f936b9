/* Any word may label a vertex, so a slip in an edge list makes another graph, and no error. */
#include "graph/labels.h"

#include <ctype.h>
#include <inttypes.h>

enum { NUMBERS_PER_WORD = 2, MOST_WORDS = 4, LONGEST_COMPARED = 64 };

static size_t count_edges_at(const Labelled *graph, uint32_t v) {
    size_t count = 0;
    for (size_t i = 0; i < graph->edges.count; i++)
        count += graph->edges.items[i].from == v || graph->edges.items[i].to == v;
    return count;
}

/* networkx puts an edge's data second in its multiline lists. */
static zm_status refuse_data(const Parser *parser, const Labelled *graph) {
    for (uint32_t v = 0; v < graph->order; v++) {
        Slice label = labelled_label(graph, v);
        if (slice_is(label, "{}") || slice_starts(label, "{'"))
            return fail_at(parser, graph->vertices[v].line,
                           "'%s' stands where a vertex should: write an edge as its two ends, or "
                           "add --input edges",
                           slice_excerpt(label).text);
    }
    return ZM_OK;
}

static zm_status refuse_stray_word(const Parser *parser, const Labelled *graph) {
    uint32_t words[MOST_WORDS], count = 0;
    for (uint32_t v = 0; v < graph->order; v++) {
        if (slice_is_integer(labelled_label(graph, v)))
            continue;
        if (count == MOST_WORDS)
            return ZM_OK;
        words[count++] = v;
    }
    for (uint32_t i = 0; i < count && graph->order - count >= NUMBERS_PER_WORD * count; i++) {
        Slice label = labelled_label(graph, words[i]);
        if (*label.start == '{' || count_edges_at(graph, words[i]) == 1)
            return fail_at(parser, graph->vertices[words[i]].line,
                           "the other vertices are numbers, so '%s' may be a vertex or a stray "
                           "word: put # before the line, or add --input edges",
                           slice_excerpt(label).text);
    }
    return ZM_OK;
}

/* Finds a label that is this one in small letters or in capitals, or without its full stop. */
static bool find_twin(const Labelled *graph, uint32_t v, uint32_t *twin) {
    Slice label = labelled_label(graph, v);
    char small[LONGEST_COMPARED], capital[LONGEST_COMPARED];
    if (label.length < 3 || label.length > LONGEST_COMPARED)
        return false;
    for (size_t i = 0; i < label.length; i++) {
        small[i] = (char)tolower((unsigned char)label.start[i]);
        capital[i] = (char)toupper((unsigned char)label.start[i]);
    }
    const Slice spellings[] = {
        {small, label.length},
        {capital, label.length},
        {label.start, label.length - (label.start[label.length - 1] == '.')}};
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        if (labelled_find(graph, spellings[i], twin) && *twin != v)
            return true;
    return false;
}

zm_status labelled_check_strays(const Parser *parser, const Labelled *graph) {
    if (parser->settled)
        return ZM_OK;
    TRY(refuse_data(parser, graph));
    TRY(refuse_stray_word(parser, graph));
    for (uint32_t v = 0, twin; v < graph->order; v++)
        if (find_twin(graph, v, &twin)) {
            context_note(parser->context,
                         "warning: %s:%" PRIu64 ": '%s' and '%s' are read as two vertices: spell "
                         "them alike if they are one",
                         reader_name(parser->reader), graph->vertices[v > twin ? v : twin].line,
                         slice_excerpt(labelled_label(graph, v)).text,
                         slice_excerpt(labelled_label(graph, twin)).text);
            break;
        }
    return ZM_OK;
}
