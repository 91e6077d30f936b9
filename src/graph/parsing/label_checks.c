/* Any word may label a vertex, so a typing error in an edge list makes another valid graph. These
 * checks find the labels that are probably such errors. */
#include "base/cleanup.h"
#include "graph/parsing/draft.h"

#include <ctype.h>
#include <stdlib.h>
#include <utf8proc.h>

enum { NUMBERS_PER_WORD = 2, MOST_WORDS = 4, LONGEST_COMPARED = 64 };

/* Whether it has several parts, and each is a vertex, or without a graph a number. */
static bool has_parts(Slice label, const Draft *graph) {
    size_t count = 0;
    slice_unwrap(&label);
    for (Cutter words = cutter_of(label, ' '); take_cell(&words, &label); count++)
        if (graph ? !draft_find(graph, label, &(uint32_t){0}) : !slice_is_number(label))
            return false;
    return count > 1;
}

/* `Nan` and `Na` are names. */
static bool is_missing_value(Slice label) {
    static const char *const spellings[] = {"NA",   "N/A",  "n/a",  "<NA>", "NaN", "nan",
                                            "NULL", "null", "None", "\\N",  "-",   "?"};
    for (size_t i = 0; label.length <= 4 && i < COUNT_OF(spellings); i++)
        if (slice_is(label, spellings[i]))
            return true;
    return false;
}

/* What a label is likelier to be than one vertex, or NULL. */
static const char *other_meaning(const Draft *graph, Slice label, bool in_columns) {
    if (slice_is_among(label, ".. ... "))
        return "rows that were left out";
    if (is_missing_value(label))
        return "a missing value";
    if (slice_has_any(label, " ,;") && has_parts(label, graph))
        return "a list of several";
    if (slice_has(label, " #") && !slice_closes(label, "0123456789"))
        return "a vertex with a comment";
    if (in_columns)
        return NULL;
    if (slice_is(label, "{}") || (slice_opens(label, "{") && slice_has(label, ":")) ||
        slice_has(label, " {}") || slice_has(label, " {'"))
        return "an edge's data";
    if (slice_opens(label, "([{"))
        return group_length(label) ? NULL : "cut short";
    if (slice_has(label, "->") || slice_has(label, " -- ") || slice_has(label, " - ") ||
        slice_has(label, ": ") || slice_closes(label, ":") || has_parts(label, NULL))
        return "part of a list of several";
    return NULL;
}

static zm_status doubt_odd_label(const Draft *graph, bool in_columns) {
    for (uint32_t v = 0; v < graph->order; v++) {
        Slice label = draft_label(graph, v);
        const char *other = other_meaning(graph, label, in_columns);
        if (other)
            return doubt_at(graph->parser, graph->vertices[v].line, "that is a vertex",
                            in_columns ? "mend the line, or rename the vertex"
                                       : "write an edge to a line, under the header source,target",
                            "'%s' stands where a vertex should, but may be %s",
                            slice_excerpt(label).text, other);
    }
    return ZM_OK;
}

/* Whether it has a control code of ASCII, as a terminal's colours do, or nothing that shows. */
static bool is_unprintable(Slice label) {
    bool shows = !label.length;
    while (label.length) {
        utf8proc_int32_t code;
        utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)label.start,
                                                 (utf8proc_ssize_t)label.length, &code);
        if (size == 1 && iscntrl(code) && !slice_opens(label, "\t\n\r"))
            return true;
        shows = shows || size <= 1 ||
                (!utf8proc_get_property(code)->ignorable &&
                 utf8proc_category(code) != UTF8PROC_CATEGORY_CC);
        label = slice_from(label, size < 1 ? 1 : (size_t)size);
    }
    return !shows;
}

static zm_status doubt_unprintable_label(const Draft *graph) {
    for (uint32_t v = 0; v < graph->order; v++)
        if (is_unprintable(draft_label(graph, v)))
            return doubt_at(graph->parser, graph->vertices[v].line, "that is part of a label",
                            "delete that character, or type the line again",
                            "'%s' has a control code or an invisible character, so it may be no "
                            "vertex",
                            slice_excerpt(draft_label(graph, v)).text);
    return ZM_OK;
}

static size_t count_ends_at(const Edges *edges, uint32_t v) {
    size_t count = 0;
    for (size_t i = 0; i < edges->count; i++)
        count += edges->items[i].from == v || edges->items[i].to == v;
    return count;
}

/* Such as a unit, or the title of a total. */
static zm_status doubt_stray_word(const Draft *graph) {
    uint32_t words[MOST_WORDS], count = 0;
    for (uint32_t v = 0; v < graph->order; v++) {
        if (slice_is_integer(draft_label(graph, v)))
            continue;
        if (count == MOST_WORDS)
            return ZM_OK;
        words[count++] = v;
    }
    for (uint32_t i = 0; i < count && graph->order - count >= NUMBERS_PER_WORD * count; i++)
        if (count_ends_at(&graph->edges, words[i]) + count_ends_at(&graph->arcs, words[i]) <= 1 ||
            slice_is_among(draft_label(graph, words[i]), "graph case "))
            return doubt_at(
                graph->parser, graph->vertices[words[i]].line, "it is a vertex",
                "put # before the line, or name the format with --input to keep it",
                "the other vertices are numbers, so '%s' may be a vertex or a stray word",
                slice_excerpt(draft_label(graph, words[i])).text);
    return ZM_OK;
}

/* Among words, `#a b` may be the row of a vertex called `#a`. */
static zm_status doubt_close_comment(const Draft *graph) {
    const Text *comments = &graph->parser->close_comments;
    for (size_t at = 0; at < comments->length;) {
        uint64_t line;
        memcpy(&line, comments->bytes + at, sizeof line);
        Slice comment = slice_of(comments->bytes + at + sizeof line), cell;
        at += sizeof line + comment.length + 1;
        Cutter cutter = cutter_of(comment, ' ');
        for (int column = 0; column < 2 && take_cell(&cutter, &cell); column++)
            if (draft_find(graph, cell, &(uint32_t){0}))
                return doubt_at(graph->parser, line, "it is a comment",
                                "start a comment with '# ', or put the label in quotes",
                                "'%s' may be a comment, or a row of the graph",
                                slice_excerpt(comment).text);
    }
    return ZM_OK;
}

/* Finds a label that is this one in small letters or in capitals, or without its full stop. */
static bool find_similar(const Draft *graph, uint32_t v, uint32_t *other) {
    Slice label = draft_label(graph, v);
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
        if (draft_find(graph, spellings[i], other) && *other != v)
            return true;
    return false;
}

static void warn_of_similar(const Draft *graph, uint32_t v, uint32_t other, const char *how) {
    parser_warn(graph->parser, graph->vertices[v > other ? v : other].line,
                "'%s' and '%s' %sare read as two vertices: spell them alike if they are one",
                slice_excerpt(draft_label(graph, v)).text,
                slice_excerpt(draft_label(graph, other)).text, how);
}

zm_status draft_check_labels(const Draft *graph, bool in_columns) {
    const Parser *parser = graph->parser;
    if (!draft_any_label(graph, slice_is_no_integer))
        return ZM_OK;
    TRY(doubt_unprintable_label(graph));
    TRY(doubt_odd_label(graph, in_columns || parser->has_literals));
    if (parser->has_literals)
        return ZM_OK;
    TRY(doubt_stray_word(graph));
    TRY(doubt_close_comment(graph));
    for (uint32_t v = 0, other; v < graph->order && !parser->settled; v++)
        if (find_similar(graph, v, &other)) {
            warn_of_similar(graph, v, other, "");
            break;
        }
    return ZM_OK;
}

/* Adds a label's normal form, without invisible characters. One that is not UTF-8 is unchanged. */
static zm_status add_normal_form(Draft *forms, Slice label, uint32_t *out) {
    utf8proc_uint8_t *normal = NULL;
    utf8proc_ssize_t length = utf8proc_map(
        (const utf8proc_uint8_t *)label.start, (utf8proc_ssize_t)label.length, &normal,
        UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_IGNORE | UTF8PROC_STRIPCC);
    if (length == UTF8PROC_ERROR_NOMEM)
        return fail_limit(forms->parser->context,
                          "the system has no memory left to compare labels");
    zm_status status =
        draft_vertex(forms, length < 0 ? label : (Slice){(char *)normal, (size_t)length}, 0, out);
    free(normal);
    return status;
}

static bool is_beyond_ascii(Slice text) {
    for (size_t i = 0; i < text.length; i++)
        if (text.start[i] & 0x80)
            return true;
    return false;
}

/* Until two labels have one form, a form has the number of its vertex. */
zm_status draft_check_unicode(const Draft *graph) {
    if (graph->parser->on_trial || !draft_any_label(graph, is_beyond_ascii))
        return ZM_OK;
    CLEANUP(draft_free) Draft forms = draft_new(graph->parser);
    for (uint32_t v = 0, form; v < graph->order; v++) {
        TRY(add_normal_form(&forms, draft_label(graph, v), &form));
        if (form != v) {
            warn_of_similar(graph, form, v,
                            "differ only in Unicode normalisation or invisible characters, but ");
            break;
        }
    }
    return ZM_OK;
}
