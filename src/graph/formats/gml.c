/* GML, through igraph. That reads one graph and gives it one direction, so a first pass finds the
 * file's graphs, the labels, and the way of each edge. */
#include "graph/formats/igraph_parse.h"

enum { BYTES_PER_VALUE = 24 }; /* igraph keeps a value of each key for every node and edge */

typedef struct Gml {
    Parser *parser;
    Slice rest;
    uint64_t line;
    bool from_yed;

    /* Of one graph. */
    Text text; /* for igraph: the same lines, without comments */
    Draft *by_id, by_label, keys;
    uint32_t order;
    Text ways; /* a byte for each edge: its Way, or USUAL */
    bool directed;
} Gml;

enum { USUAL = WAY_BOTH + 1 };

/* igraph 0.10 refuses numbers such as .5 and networkx's 1.E-05, and only integers matter here. */
static void copy_token(Text *text, Slice token) {
    int64_t integer;
    text_add_char(text, ' ');
    if (slice_to_integer(token, &integer))
        text_add_number(text, integer);
    else if (slice_is_number(token))
        text_add(text, "0.5");
    else
        text_add_bytes(text, token.start, token.length);
}

/* Takes a word, a string or a bracket, and copies it. It is empty at the end. */
static Slice take_token(Gml *gml) {
    Slice *rest = &gml->rest;
    for (size_t size; (size = blank_size(*rest)) || slice_opens(*rest, "#");) {
        bool ends_line = !size || *rest->start == '\n';
        if (size)
            *rest = slice_from(*rest, size);
        else
            take_line_from(rest);
        gml->line += ends_line;
        text_add(&gml->text, ends_line ? "\n" : "");
    }
    Slice token = {rest->start, rest->length > 0};
    if (slice_opens(token, "\"")) {
        const char *end = memchr(rest->start + 1, '"', rest->length - 1);
        token.length = end ? (size_t)(end + 1 - rest->start) : rest->length;
    } else if (!slice_opens(token, "[]")) {
        while (token.length < rest->length && !is_one_of(rest->start[token.length], " \t\n[]\""))
            token.length++;
    }
    *rest = slice_from(*rest, token.length);
    gml->line += slice_count_lines(token);
    copy_token(&gml->text, token);
    return token;
}

/* Takes the next key of a list, and its value, of which a list gives only its `[`. After the list's
 * end the key is empty. */
static zm_status take_pair(Gml *gml, Slice *key, Slice *value) {
    *key = take_token(gml);
    if (slice_is(*key, "]")) {
        key->length = 0;
        return context_poll(gml->parser->context);
    }
    *value = take_token(gml);
    if (!value->length)
        return fail_at(gml->parser, gml->line,
                       "the file ends before a list or a string closes (was it cut short?)");
    if (slice_opens(*key, "[\"") || slice_is(*value, "]"))
        return fail_at(gml->parser, gml->line,
                       "'%s %s' should be a key and its value, as in 'id 1'",
                       slice_excerpt(*key).text, slice_excerpt(*value).text);
    return ZM_OK;
}

typedef struct Item {
    Slice id, label, directed;
    bool arrow_at_start, arrow_at_end, is_group;
} Item;

/* Reads to the end of a list, with the lists in it. */
static zm_status read_item(Gml *gml, Item *item) {
    *item = (Item){0};
    for (size_t depth = 1; depth;) {
        Slice key, value;
        TRY(take_pair(gml, &key, &value));
        if (!key.length) {
            depth--;
            continue;
        }
        bool is_arrow = !slice_is(value, "\"none\"");
        item->arrow_at_start |= slice_is(key, "sourceArrow") && is_arrow;
        item->arrow_at_end |= slice_is(key, "targetArrow") && is_arrow;
        if (depth == 1) {
            TRY(draft_vertex(&gml->keys, key, 0, &(uint32_t){0}));
            item->is_group |= slice_is(key, "isGroup") || slice_is(key, "graph");
            if (slice_is(key, "id"))
                item->id = value;
            if (slice_is(key, "label") || (slice_is(key, "name") && !item->label.length))
                item->label = slice_unquote(value);
            if (slice_is(key, "directed"))
                item->directed = value;
        }
        depth += slice_is(value, "[");
    }
    return ZM_OK;
}

static zm_status read_directed(const Gml *gml, Slice value, bool *out) {
    *out = slice_is(value, "1");
    if (*out || slice_is(value, "0"))
        return ZM_OK;
    return fail_at(gml->parser, gml->line, "directed is %s, but must be 0 or 1",
                   slice_excerpt(value).text);
}

static zm_status add_node(Gml *gml, const Item *node, uint64_t line) {
    uint32_t v;
    if (node->is_group)
        return fail_at(gml->parser, line, "a group has no one meaning: ungroup its vertices");
    if (!node->id.length)
        return fail_at(gml->parser, line, "the node has no id: give it one");
    gml->order++;
    TRY(draft_vertex(gml->by_id, node->id, line, &v));
    return node->label.length ? draft_vertex(&gml->by_label, node->label, line, &v) : ZM_OK;
}

/* yEd calls every graph directed, and shows what it is only in the arrowheads. */
static zm_status add_edge(Gml *gml, const Item *edge) {
    bool directed = false;
    if (edge->directed.length)
        TRY(read_directed(gml, edge->directed, &directed));
    Way way = gml->from_yed ? way_of_arrowheads(edge->arrow_at_start, edge->arrow_at_end)
                            : way_of_arrowheads(false, directed);
    text_add_char(&gml->ways, (char)(gml->from_yed || edge->directed.length ? (int)way : USUAL));
    return text_status(&gml->ways);
}

static zm_status scan_graph(Gml *gml) {
    for (;;) {
        Slice key, value;
        Item item;
        TRY(take_pair(gml, &key, &value));
        uint64_t line = gml->line;
        if (!key.length)
            return ZM_OK;
        if (slice_is(key, "directed"))
            TRY(read_directed(gml, value, &gml->directed));
        if (!slice_is(value, "["))
            continue;
        TRY(read_item(gml, &item));
        if (slice_is(key, "node"))
            TRY(add_node(gml, &item, line));
        else if (slice_is(key, "edge"))
            TRY(add_edge(gml, &item));
        else if (slice_is_among(key, "node edge graph "))
            return fail_at(gml->parser, line, "'%s' has no meaning here: write 'node' or 'edge'",
                           slice_excerpt(key).text);
    }
}

/* Told that the graph is directed, igraph keeps each edge's ends in their order. The labels name
 * the vertices if each has its own. */
static zm_status read_graph(Gml *gml, Edges *edges, Graph *out) {
    uint64_t line = gml->line;
    text_cut(&gml->text, 0);
    text_add(&gml->text, "graph [ directed 1");
    TRY(scan_graph(gml));
    TRY(text_status(&gml->text));
    double values = (double)gml->keys.order * (double)(gml->order + gml->ways.length);
    TRY(parse_with_igraph(gml->parser, slice_of_text(&gml->text), line, BYTES_PER_VALUE * values,
                          edges));
    if (edges->count != gml->ways.length)
        return fail_at(gml->parser, line, "the graph's brackets do not match: export it again");
    Draft *graph = gml->by_label.order == gml->order ? &gml->by_label : gml->by_id;
    graph->directed = gml->directed && !gml->from_yed;
    for (size_t i = 0; i < edges->count; i++) {
        char way = gml->ways.bytes[i];
        TRY(draft_join(graph, edges->items[i].from, edges->items[i].to,
                       way == USUAL ? way_of_arrowheads(false, gml->directed) : (Way)way));
    }
    return draft_build_labelled(graph, true, out);
}

static zm_status add_graph(Gml *gml, Graphs *graphs) {
    Context *context = gml->parser->context;
    Graph *graph;
    TRY(graphs_add(context, graphs, &graph));
    Edges edges = edges_new(context);
    zm_status status = read_graph(gml, &edges, graph);
    edges_free(&edges);
    draft_free(&gml->by_label);
    draft_free(gml->by_id);
    text_free(&gml->ways);
    gml->order = 0;
    gml->directed = false;
    return status;
}

static zm_status read_graphs(Gml *gml, Graphs *out) {
    TRY(parser_whole(gml->parser, &gml->rest));
    for (bool has_any = false;; has_any = true) {
        Slice key = take_token(gml), value = take_token(gml), name = key;
        if (!key.length && has_any && !out->count)
            return fail_at(gml->parser, 1, "the file has no 'graph [ ... ]': is it GML?");
        if (!key.length)
            return text_status(&gml->text);
        if (take_name(&name).length < key.length || slice_is_count(key) || !value.length ||
            slice_is_among(key, "node edge "))
            return fail_at(gml->parser, gml->line,
                           "'%s' stands outside 'graph [ ... ]': see that the brackets match",
                           slice_excerpt(key).text);
        gml->from_yed |= slice_is(key, "Creator") && slice_has(value, "yFiles");
        if (slice_is(value, "["))
            TRY(slice_is(key, "graph") ? add_graph(gml, out) : read_item(gml, &(Item){0}));
    }
}

zm_status read_gml(Draft *graph, Graphs *out) {
    Gml gml = {.parser = graph->parser, .line = 1, .by_id = graph};
    gml.text = gml.ways = text_new(graph->parser->context);
    gml.by_label = gml.keys = draft_new(graph->parser);
    zm_status status = read_graphs(&gml, out);
    text_free(&gml.text);
    draft_free(&gml.keys);
    return status;
}
