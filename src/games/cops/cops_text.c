/* Vertices as words, and positions as sentences. */
#include "base/escape.h"
#include "games/cops/cops_parts.h"

#include <ctype.h>
#include <stdlib.h>

#define SEPARATORS " \t\r\n,"

enum { NEIGHBOURS_SHOWN = 16 };

/* The length of the character that starts the text, or 0 if its first byte must be escaped. */
static size_t plain_length(const char *text) {
    unsigned char byte = (unsigned char)text[0];
    bool control = byte <= ' ' || byte == 0x7f || (byte == 0xc2 && (unsigned char)text[1] < 0xa0);
    return control || strchr("%,;", byte) ? 0 : utf8_length(text);
}

/* The word "end" belongs to the line protocol, and a lone % stands for the empty label. */
static void write_label(Text *out, const char *label) {
    if (!*label || !strcmp(label, "end")) {
        text_add(out, *label ? "%65nd" : "%");
        return;
    }
    while (*label) {
        size_t length = plain_length(label);
        if (length)
            text_add_bytes(out, label, length);
        else
            text_format(out, "%%%02X", (unsigned char)*label);
        label += length ? length : 1;
    }
}

void cops_write_vertices(Text *out, const Graph *graph, const uint32_t *vertices, size_t count) {
    for (size_t i = 0; i < count; i++) {
        text_add(out, i ? " " : "");
        if (graph->labels)
            write_label(out, graph->labels + graph->label_at[vertices[i]]);
        else
            graph_write_label(out, graph, vertices[i]);
    }
}

static void unescape(Text *out, const char *word, size_t length) {
    text_cut(out, 0);
    for (size_t i = length == 1 && *word == '%'; i < length; i++) {
        bool escape = word[i] == '%' && i + 2 < length && isxdigit((unsigned char)word[i + 1]) &&
                      isxdigit((unsigned char)word[i + 2]);
        if (escape) {
            text_add_char(out, (char)strtoll((char[]){word[i + 1], word[i + 2], 0}, NULL, 16));
            i += 2;
        } else {
            text_add_char(out, word[i]);
        }
    }
}

static bool find_number(const Graph *graph, const char *word, size_t length, uint32_t *out) {
    if (length > 9 || strspn(word, "0123456789") < length)
        return false;
    *out = (uint32_t)strtoull(word, NULL, 10) - graph->first_label;
    return *out < graph->order;
}

static void say_unknown(Context *context, const Graph *graph, const char *word, size_t length) {
    if (graph->labels)
        context_say(context, "there is no vertex '%s': use the labels of the graph's file",
                    excerpt(word, length).text);
    else
        context_say(context, "there is no vertex '%s': the vertices are %u to %u",
                    excerpt(word, length).text, graph->first_label,
                    graph->first_label + graph->order - 1);
}

static size_t count_words(const char *text) {
    size_t count = 0;
    for (; *(text += strspn(text, SEPARATORS)); text += strcspn(text, SEPARATORS))
        count++;
    return count;
}

zm_status cops_read_vertices(Context *context, const Graph *graph, const char *text, size_t count,
                             uint32_t *vertices, VerticesRead *out) {
    *out = count_words(text) == count ? VERTICES_READ : VERTICES_MISCOUNTED;
    if (*out == VERTICES_MISCOUNTED)
        context_say(context, "'%s' is not a move: give %zu %s", excerpt(text, strlen(text)).text,
                    count, count == 1 ? "vertex" : "vertices, one for each cop");
    Text label = text_new(context);
    for (size_t i = 0; i < count && *out == VERTICES_READ; i++) {
        text += strspn(text, SEPARATORS);
        size_t length = strcspn(text, SEPARATORS);
        if (graph->labels)
            unescape(&label, text, length);
        if (label.failed)
            break;
        if (graph->labels
                ? !graph_find_label(graph, text_string(&label), label.length, vertices + i)
                : !find_number(graph, text, length, vertices + i)) {
            say_unknown(context, graph, text, length);
            *out = VERTICES_UNKNOWN;
        }
        text += length;
    }
    zm_status status = text_status(&label);
    text_free(&label);
    return status;
}

static void draw_piece(Text *out, const Graph *graph, uint32_t vertex) {
    uint32_t room[SMALL_ORDER];
    size_t count;
    const uint32_t *ends = graph_neighbours(graph, vertex, room, &count);
    cops_write_vertices(out, graph, &vertex, 1);
    text_add(out, graph->directed ? ", with arcs to " : ", next to ");
    text_add(out, count ? "" : "no vertex");
    cops_write_vertices(out, graph, ends, count < NEIGHBOURS_SHOWN ? count : NEIGHBOURS_SHOWN);
    if (count > NEIGHBOURS_SHOWN)
        text_format(out, " and %zu more", count - NEIGHBOURS_SHOWN);
    text_add(out, ".\n");
}

static void draw_empty_graph(Text *out, const Graph *graph) {
    uint32_t last = graph->order - 1;
    text_format(out, "The graph has %u %s", graph->order, last ? "vertices, from " : "vertex, ");
    cops_write_vertices(out, graph, &(uint32_t){0}, 1);
    if (last) {
        text_add(out, " to ");
        cops_write_vertices(out, graph, &last, 1);
    }
    text_add(out, ".\n");
}

void cops_draw(Text *out, const Pursuit *pursuit, const uint32_t *cops, uint32_t robber) {
    const Graph *graph = pursuit->graph;
    uint32_t count = cops_strategy_rules(pursuit->strategy)->cops;
    if (!cops)
        draw_empty_graph(out, graph);
    for (uint32_t cop = 0; cops && cop < count; cop++) {
        if (count == 1)
            text_add(out, "The cop is on ");
        else
            text_format(out, "Cop %u is on ", cop + 1);
        draw_piece(out, graph, cops[cop]);
    }
    if (robber != COPS_NEVER) {
        text_add(out, "The robber is on ");
        draw_piece(out, graph, robber);
    }
}
