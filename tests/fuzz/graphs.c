/* Graphs in each format. One that is read must be well formed, and a census of them must agree
 * with that reading on whether the file is sound. */
#include "fuzz/target.h"
#include "graph/stream.h"

#include <stdio.h>
#include <zlib.h>

static void check_graph(const Graph *graph) {
    for (uint32_t v = 0; v < graph->order; v++) {
        uint32_t room[SMALL_ORDER];
        size_t count;
        const uint32_t *ends = graph_neighbours(graph, v, room, &count);
        for (size_t i = 0; i < count; i++)
            insist(ends[i] < graph->order && ends[i] != v && (!i || ends[i - 1] < ends[i]),
                   "vertex %u has a wrong list of neighbours", v);
    }
}

static zm_status read_graphs(const char *format, Direction direction, uint32_t *largest) {
    Budget budget = {.memory_limit = 1 << 22};
    Context context = {.budget = &budget, .threads = 1};
    GraphReading reading = {.direction = direction};
    GraphStream *stream = NULL;
    insist(graph_format_parse(&context, format, &reading.format) == ZM_OK, "%s", format);
    zm_status status = graph_stream_open(&context, "file", reading, &stream);
    for (bool found = true; found && status == ZM_OK;) {
        Graph graph;
        status = graph_stream_next(stream, &graph, &found);
        if (status == ZM_OK && found) {
            check_graph(&graph);
            *largest = graph.order > *largest ? graph.order : *largest;
            graph_free(&context, &graph);
        }
    }
    graph_stream_close(stream);
    insist(atomic_load(&budget.memory_used) == 0, "memory leaked");
    return status;
}

static void run_graphs(char *bytes, size_t size) {
    static const char *const formats[] = {"auto",    "graph6", "sparse6", "digraph6", "edges",
                                          "counted", "dimacs", "lists",   "matrix",   "graphml",
                                          "metis",   "mtx",    "pajek",   "gml",      "dot"};
    static const char *const flags[] = {"", " --directed", " --undirected"};
    size_t choice = take_choice(&bytes, &size, COUNT_OF(flags) * COUNT_OF(formats));
    const char *format = formats[choice % COUNT_OF(formats)];
    Direction direction = (Direction)(choice / COUNT_OF(formats));
    uint32_t largest = 0;
    store("file", bytes, size);
    zm_status status = read_graphs(format, direction, &largest);
    if (largest > 20 || status == ZM_LIMIT)
        return;
    char question[64];
    snprintf(question, sizeof question, "cops --input %s%s", format, flags[direction]);
    Response census = pose(question, "--count", bytes, size);
    insist(census.status == status || census.status == ZM_LIMIT,
           "status %d, and in a census %d: %s", status, census.status, census.error);
    pose(question, "--keep-going", bytes, size);
}

/* Each is given with its format named, and with the format left to be told from the content. */
static void seed_graphs(SeedSink *sink) {
    static const char *const seeds[] = {
        "b>>graph6<<C~\nDhc\r\n\nIheA@GUAo\n",
        "c:Fa@x^\n;bd\n",
        "d&DI?AO?\n",
        "e# a square\nsource,target\na,b\n\"b\",c\nc,d,1.5\nd,a\n",
        "e0 1\n1 2\n2 0\n\n",
        "f2\n3 2\n1 2\n2 3\n2 1\n1 2\n",
        "gc note\np edge 3 2\ne 1 2\ne 2 3\n",
        "h1: 2 3\n2: 1\n3: 1\n",
        "h{0: [1, 2], 1: [0], 2: []}",
        "i0110\n1001\n1000\n0100\n",
        "i[[0,1,1],[1,0,0],[1,0,0]]",
        ("j<?xml version='1.0'?><graphml><graph id='g' edgedefault='directed'><node id='a'/>"
         "<node id='b'/><edge source='a' target='b' directed='false'/></graph></graphml>"),
        "e[(1, 2, {'weight': 3}), ('a b', (0, 1))]",
        "eSource,Target,Type\n1,2,Directed\n2,3,Undirected\n",
        "e% bip unweighted\n1 1\n1 2\n",
        "h[[1, 2], [0], [0]]",
        "hGraph({'a': {'b': {}}, 'b': {'a': {}}})",
        "ha 1\nb {}\nb 0\n",
        "inode,a,b,c\na,0,2.5,0\nb,2.5,0,1\nc,0,1,0\n-\n",
        "k3 2 1\n2 5\n1 5 3 1\n2 1\n",
        "l%%MatrixMarket matrix coordinate real symmetric\n3 3 2\n2 1 1.5\n3 2 1\n",
        "m*Vertices 3\n1 \"a\"\n*Arcs\n1 2 1\n*Edgeslist\n2 1 3\n*Matrix\n0 1 0\n0 0 0\n0 0 0\n",
        "ngraph [ directed 1 node [ id 0 label \"a\" ] node [ id 1 ] edge [ source 0 target 1 ] ]",
        "odigraph G {\n a -> {b c} [dir=both];\n subgraph { \"d e\" }\n}\n"};
    char seed[256];
    for (size_t i = 0; i < COUNT_OF(seeds); i++) {
        sink(seeds[i], strlen(seeds[i]));
        sink(seed, (size_t)snprintf(seed, sizeof seed, "a%s", seeds[i] + 1));
    }
    static const char nul_in_name[] = "bC~ one\0two\nC~ three\n";
    sink(nul_in_name, sizeof nul_in_name - 1);
    store("packed.0", "a", 1);
    gzFile packed = gzopen("packed.1", "wb");
    insist(gzputs(packed, "C~\nDhc\n") > 0 && gzclose(packed) == Z_OK, "cannot write a gzip file");
    seed_from_files(sink, "packed.*", true);
}

const Target target_graphs = {.name = "graphs", .run = run_graphs, .more_seeds = seed_graphs};
