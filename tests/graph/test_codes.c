#include "base/memory.h"
#include "base/random.h"
#include "graph/formats/graph6.h"
#include "graph/formats/tiny.h"
#include "reading.h"

static Graph random_graph(Context *context, Random *random, uint32_t order, bool directed) {
    Edges edges = edges_new(context);
    for (uint64_t left = random_below(random, (uint64_t)order * order); left; left--) {
        uint32_t from = (uint32_t)random_below(random, order);
        edges_add(&edges, from, (uint32_t)random_below(random, order));
    }
    Graph graph;
    assert_ok(context, graph_build(&edges, order, directed, &graph));
    edges_free(&edges);
    return graph;
}

static void assert_same_graph(const Graph *a, const Graph *b) {
    assert_int_equal(a->order, b->order);
    assert_int_equal(a->directed, b->directed);
    for (uint32_t v = 0; v < a->order; v++)
        for (uint32_t w = 0; w < a->order; w++)
            assert_int_equal(graph_has_arc(a, v, w), graph_has_arc(b, v, w));
}

static void each_code_decodes_to_its_graph(void **state) {
    Context *context = *state;
    Random random = {1};
    for (uint32_t round = 0; round < 1050; round++) {
        Graph graph = random_graph(context, &random, round % 70, round % 3 == 2), decoded;
        Text code = text_new(context);
        (round % 3 == 1 ? sparse6_encode : graph6_encode)(&code, &graph);
        assert_ok(context, graph6_decode(context, code.bytes, code.length, &decoded));
        assert_same_graph(&graph, &decoded);
        graph_free(context, &graph);
        graph_free(context, &decoded);
        text_free(&code);
    }
}

static void the_table_decodes_as_the_plain_decoder_does(void **state) {
    Context *context = *state;
    TinyTable *table = memory_new(context, 1, sizeof *table);
    tiny_table_fill(table);
    Random random = {2};
    for (uint32_t round = 0; round < 20000; round++) {
        Graph graph = random_graph(context, &random, round % (TINY_ORDER + 3), false), fast = {0};
        Text line = text_new(context);
        graph6_encode(&line, &graph);
        bool is_damaged = round % 2;
        if (is_damaged)
            line.bytes[random_below(&random, line.length)] = (char)random_below(&random, 256);
        text_add_char(&line, '\n');
        size_t length = tiny_decode(table, line.bytes, &fast);
        assert_true(is_damaged || length == (graph.order <= TINY_ORDER ? line.length - 1 : 0));
        graph_free(context, &graph);
        if (length) {
            assert_int_equal(line.bytes[length], '\n');
            assert_ok(context, graph6_decode(context, line.bytes, length, &graph));
            assert_same_graph(&graph, &fast);
        }
        text_free(&line);
    }
    memory_free(context, table);
}

typedef struct Trickle {
    Slice rest;
    size_t step;
} Trickle;

static ptrdiff_t trickle(void *user, char *bytes, size_t room) {
    Trickle *input = user;
    size_t size = input->step < room ? input->step : room;
    size = size < input->rest.length ? size : input->rest.length;
    memcpy(bytes, input->rest.start, size);
    input->rest = slice_from(input->rest, size);
    return (ptrdiff_t)size;
}

static void list_pieces(Context *context, const Text *file, size_t step, Text *out) {
    Trickle input = {{file->bytes, file->length}, step};
    context->budget->host = (Host){.input = trickle, .input_user = &input};
    GraphStream *stream;
    assert_ok(context,
              graph_stream_open(context, "-", (GraphReading){.format = GRAPH_CODES}, &stream));
    CodeLines lines = {.text = text_new(context)};
    while (!graph_stream_ended(stream)) {
        assert_ok(context, graph_stream_take(stream, 20, &lines));
        text_format(out, "%s(%d, %d, %d)\n", text_string(&lines.text), (int)lines.first_line,
                    (int)lines.count, (int)lines.largest);
    }
    text_free(&lines.text);
    graph_stream_close(stream);
    context->budget->host = (Host){0};
}

static void pieces_do_not_depend_on_how_the_bytes_arrive(void **state) {
    Context *context = *state;
    const char *const lines[] = {"Cx",     "Cl name", ":An",  ";n",    ";",     "",
                                 "# note", "S?",      "&BP_", "Graph", "sep=,", " Cx",
                                 "\"Cx\"", "~?@?",    "Cx\r", "@"};
    Text file = text_new(context), whole = text_new(context);
    Random random = {3};
    for (int i = 0; i < 3000; i++)
        text_format(&file, "%s\n", lines[random_below(&random, COUNT_OF(lines))]);
    list_pieces(context, &file, SIZE_MAX, &whole);
    for (size_t step = 1; step < 100; step *= 3) {
        Text pieces = text_new(context);
        list_pieces(context, &file, step, &pieces);
        assert_string_equal(pieces.bytes, whole.bytes);
        text_free(&pieces);
    }
    text_free(&file);
    text_free(&whole);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(each_code_decodes_to_its_graph),
        TEST(the_table_decodes_as_the_plain_decoder_does),
        TEST(pieces_do_not_depend_on_how_the_bytes_arrive),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
