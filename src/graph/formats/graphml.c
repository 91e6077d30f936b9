/* GraphML, and GEXF, which has the same elements, through Expat. A vertex's label is its id. All
 * data is ignored, but for a graph's name and yEd's arrowheads. */
#include "graph/formats/edge_list.h"

#include <expat.h>

/* Expat's allocator takes no context, so its memory is charged by the byte that it is fed. */
enum { CHUNK = 1 << 16, CHARGE_PER_BYTE = 4, MAX_DEPTH = 256 };

typedef struct Document {
    Parser *parser;
    XML_Parser xml;
    zm_status status;
    Graphs *graphs;
    size_t charged;
    uint64_t lines_before;
    unsigned depth;      /* of the open element; the root is at 1 */
    unsigned data_depth; /* of the open <data>, inside which anything may stand; or 0 */
    Text name_key;       /* the id of the key that holds a graph's name */

    bool is_gexf, in_graph, in_name, in_edge;
    Way usual_way, way; /* of the graph's edges, and of the open one */
    struct Edge edge;
    Draft *graph;
    Text name;
} Document;

static uint64_t line_of(const Document *document) {
    return document->lines_before + XML_GetCurrentLineNumber(document->xml);
}

#define fail_in(document, ...) fail_at((document)->parser, line_of(document), __VA_ARGS__)

static const char *attribute(const char **attributes, const char *name, const char *otherwise) {
    for (; *attributes; attributes += 2)
        if (!strcmp(attributes[0], name))
            return attributes[1];
    return otherwise;
}

static zm_status open_key(Document *document, const char **attributes) {
    if (!strcmp(attribute(attributes, "for", ""), "graph") &&
        !strcmp(attribute(attributes, "attr.name", ""), "name")) {
        text_cut(&document->name_key, 0);
        text_add(&document->name_key, attribute(attributes, "id", ""));
    }
    return text_status(&document->name_key);
}

static zm_status read_way(Document *document, const char **attributes, const char *name, Way *out) {
    const char *value = attribute(attributes, name, NULL);
    if (!value || cell_states_way(slice_of(name), slice_of(value), out))
        return ZM_OK;
    return fail_in(document, "%s is '%s', but must be %s", name,
                   slice_excerpt(slice_of(value)).text,
                   strcmp(name, "directed") ? "directed or undirected" : "true or false");
}

static zm_status open_graph(Document *document, const char **attributes) {
    if (document->in_graph)
        return fail_in(document, "a graph within a graph has no one meaning: ungroup its vertices");
    document->usual_way = WAY_EDGE;
    TRY(read_way(document, attributes, "edgedefault", &document->usual_way));
    TRY(read_way(document, attributes, "defaultedgetype", &document->usual_way));
    document->in_graph = true;
    document->graph->directed = document->usual_way == WAY_FORWARD;
    const char *id = attribute(attributes, "id", "");
    text_cut(&document->name, 0);
    text_add(&document->name, strcmp(id, "G") ? id : ""); /* igraph calls every graph G */
    return text_status(&document->name);
}

static zm_status open_node(Document *document, const char **attributes) {
    const char *id = attribute(attributes, "id", NULL);
    if (!id)
        return fail_in(document, "the node has no id: give it one");
    uint32_t v;
    TRY(draft_vertex(document->graph, slice_of(id), line_of(document), &v));
    if (document->graph->vertices[v].declared)
        return fail_in(document, "two nodes have the id '%s': rename one",
                       slice_excerpt(slice_of(id)).text);
    document->graph->vertices[v].declared = true;
    return ZM_OK;
}

static zm_status open_edge(Document *document, const char **attributes) {
    const char *from = attribute(attributes, "source", NULL);
    const char *to = attribute(attributes, "target", NULL);
    if (document->in_edge)
        return fail_in(document, "the edge is within another: move it out");
    if (!from || !to)
        return fail_in(document, "the edge has no %s: give it one", from ? "target" : "source");
    TRY(draft_vertex(document->graph, slice_of(from), line_of(document), &document->edge.from));
    TRY(draft_vertex(document->graph, slice_of(to), line_of(document), &document->edge.to));
    document->in_edge = true;
    document->way = document->usual_way;
    if (document->is_gexf)
        return read_way(document, attributes, "type", &document->way);
    return read_way(document, attributes, "directed", &document->way);
}

/* yEd calls every graph directed, and shows what it is only in these. */
static void open_arrows(Document *document, const char **attributes) {
    document->way = way_of_arrowheads(strcmp(attribute(attributes, "source", "none"), "none") != 0,
                                      strcmp(attribute(attributes, "target", "none"), "none") != 0);
}

static void open_data(Document *document, const char **attributes) {
    document->data_depth = document->depth;
    document->in_name = document->in_graph && document->depth == 3 && document->name_key.length &&
                        !strcmp(attribute(attributes, "key", ""), document->name_key.bytes);
    if (document->in_name)
        text_cut(&document->name, 0);
}

static zm_status open_element(Document *document, const char *name, const char **attributes) {
    if (document->depth == 1 && !strcmp(name, "gexf")) {
        document->is_gexf = true;
        document->parser->title = "GEXF";
    } else if (document->depth == 1 && strcmp(name, "graphml") != 0) {
        return fail_in(document, "this is XML, but <%s> does not start GraphML: export as GraphML",
                       slice_excerpt(slice_of(name)).text);
    }
    if (document->depth > MAX_DEPTH)
        return fail_in(document, "elements nest more than %d deep", MAX_DEPTH);
    if (document->in_edge && !strcmp(name, "Arrows"))
        open_arrows(document, attributes);
    if (document->data_depth)
        return ZM_OK;
    if (!strcmp(name, "data"))
        open_data(document, attributes);
    if (!strcmp(name, "key"))
        return open_key(document, attributes);
    if (!strcmp(name, "graph"))
        return open_graph(document, attributes);
    if (!strcmp(name, "hyperedge"))
        return fail_in(document, "a hyperedge has no meaning in this game: replace it by edges");
    bool is_node = !strcmp(name, "node");
    if (!is_node && strcmp(name, "edge") != 0)
        return ZM_OK;
    if (!document->in_graph)
        return fail_in(document, "the %s is outside any <graph>: move it into one", name);
    return is_node ? open_node(document, attributes) : open_edge(document, attributes);
}

static zm_status close_graph(Document *document) {
    Context *context = document->parser->context;
    Draft *graph = document->graph;
    uint32_t v;
    if (draft_find_undeclared(graph, &v))
        return fail_at(document->parser, graph->vertices[v].line,
                       "the edge names '%s', but no node has that id: add the node",
                       slice_excerpt(draft_label(graph, v)).text);
    Graph *out;
    TRY(graphs_add(context, document->graphs, &out));
    TRY(draft_build_labelled(graph, true, out));
    draft_free(graph);
    document->in_graph = false;
    TRY(text_status(&document->name));
    if (document->name.length) {
        out->name = document->name.bytes;
        document->name = text_new(context);
    }
    return ZM_OK;
}

static zm_status close_element(Document *document, const char *name) {
    if (strcmp(name, "edge") != 0)
        return strcmp(name, "graph") ? ZM_OK : close_graph(document);
    document->in_edge = false;
    return draft_join(document->graph, document->edge.from, document->edge.to, document->way);
}

static void stop_on_failure(Document *document, zm_status status) {
    document->status = status;
    if (status != ZM_OK)
        XML_StopParser(document->xml, XML_FALSE);
}

static const char *without_prefix(const char *name) {
    const char *colon = strchr(name, ':');
    return colon ? colon + 1 : name;
}

static void XMLCALL on_open(void *user, const char *name, const char **attributes) {
    Document *document = user;
    document->depth++;
    if (document->status == ZM_OK)
        stop_on_failure(document, open_element(document, without_prefix(name), attributes));
}

static void XMLCALL on_close(void *user, const char *name) {
    Document *document = user;
    if (document->data_depth == document->depth--) {
        document->data_depth = 0;
        document->in_name = false;
    } else if (document->status == ZM_OK && !document->data_depth) {
        stop_on_failure(document, close_element(document, without_prefix(name)));
    }
}

static void XMLCALL on_text(void *user, const char *text, int length) {
    Document *document = user;
    if (document->in_name)
        text_add_bytes(&document->name, text, (size_t)length);
}

/* Entities and default attributes can make a small file huge, and no GraphML writer uses them. */
static void XMLCALL on_doctype(void *user, const char *name, const char *system, const char *public,
                               int has_declarations) {
    (void)name, (void)system, (void)public;
    Document *document = user;
    if (has_declarations)
        stop_on_failure(document, fail_in(document, "the DOCTYPE has declarations, which are not "
                                                    "read: write out any entities, and remove it"));
}

/* Labels are only compared, so any encoding of one byte to a character serves as Latin-1. */
static int XMLCALL on_unknown_encoding(void *user, const char *name, XML_Encoding *encoding) {
    (void)user, (void)name;
    for (int byte = 0; byte < (int)COUNT_OF(encoding->map); byte++)
        encoding->map[byte] = byte;
    return XML_STATUS_OK;
}

static zm_status explain_failure(Document *document, bool at_end) {
    enum XML_Error error = XML_GetErrorCode(document->xml);
    TRY(document->status);
    if (error == XML_ERROR_NO_MEMORY)
        return fail_limit(document->parser->context, "the system has no memory left to read XML");
    return fail_in(document, "the XML is broken: %s (%s)", XML_ErrorString(error),
                   at_end ? "was the file cut short?" : "export it again");
}

static zm_status feed(Document *document) {
    Parser *parser = document->parser;
    for (size_t size = 1; size;) {
        const char *bytes;
        TRY(reader_peek(parser->reader, 1, &bytes, &size));
        size = size < CHUNK ? size : CHUNK;
        TRY(memory_charge(parser->context, CHARGE_PER_BYTE * size));
        document->charged += CHARGE_PER_BYTE * size;
        if (XML_Parse(document->xml, bytes, (int)size, !size) != XML_STATUS_OK)
            return explain_failure(document, !size);
        reader_skip(parser->reader, size, 0);
    }
    return ZM_OK;
}

/* Skips the blanks that XML forbids before its declaration. The reader has turned UTF-16 into
 * UTF-8, so a declaration of that is overruled. Python lets one spell UTF-8 in ways that Expat does
 * not know. */
static zm_status find_start(Document *document, const char **encoding) {
    enum { DECLARATION_SIZE = 100 };
    Reader *reader = document->parser->reader;
    Slice ahead;
    for (;;) {
        TRY(parser_peek(document->parser, DECLARATION_SIZE, &ahead));
        if (!slice_opens(ahead, " \t\n"))
            break;
        document->lines_before += *ahead.start == '\n';
        reader_skip(reader, 1, 0);
    }
    for (size_t i = 0; i < ahead.length && i < DECLARATION_SIZE / 2; i++)
        if (slice_starts(slice_from(ahead, i), "utf"))
            *encoding = "UTF-8";
    return ZM_OK;
}

zm_status read_graphml(Draft *graph, Graphs *out) {
    Parser *parser = graph->parser;
    Context *context = parser->context;
    Document document = {.parser = parser,
                         .graphs = out,
                         .name_key = text_new(context),
                         .graph = graph,
                         .name = text_new(context)};
    const char *encoding = NULL;
    TRY(find_start(&document, &encoding));
    document.xml = XML_ParserCreate(encoding);
    if (!document.xml)
        return fail_limit(context, "the system has no memory left to read XML");
    XML_SetUserData(document.xml, &document);
    XML_SetElementHandler(document.xml, on_open, on_close);
    XML_SetCharacterDataHandler(document.xml, on_text);
    XML_SetStartDoctypeDeclHandler(document.xml, on_doctype);
    XML_SetUnknownEncodingHandler(document.xml, on_unknown_encoding, NULL);
    zm_status status = feed(&document);
    XML_ParserFree(document.xml);
    memory_refund(context, document.charged);
    text_free(&document.name_key);
    text_free(&document.name);
    return status;
}
