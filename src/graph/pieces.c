#include "graph/pieces.h"

#include "base/memory.h"
#include "graph/packed.h"
#include "os/file.h"

#include <xxhash.h>

/* A piece of a census takes some hundred microseconds, against a few for handing it to a thread. */
enum { CODE_EFFORT = 4096, GRAPH_EFFORT = 512 };

static void empty_piece(Context *context, Piece *piece) {
    for (size_t i = 0; i < piece->graphs.count; i++)
        graph_free(context, &piece->graphs.items[i]);
    piece->graphs.count = piece->next = piece->line = 0;
    piece->lines.text.context = context;
    if (piece->lines.text.failed)
        text_free(&piece->lines.text);
    text_cut(&piece->lines.text, 0);
    piece->lines.count = piece->lines.largest = 0;
}

void piece_free(Context *context, Piece *piece) {
    empty_piece(context, piece);
    graphs_free(context, &piece->graphs);
    text_free(&piece->lines.text);
}

static zm_status take_graphs(GraphInput *input, Graphs *graphs) {
    for (uint64_t spent = 0; spent < GRAPH_EFFORT && !graph_stream_ended(input->stream);) {
        TRY(memory_grow(input->context, &graphs->items, &graphs->room, graphs->count + 1,
                        sizeof(Graph)));
        bool found;
        TRY(graph_stream_next(input->stream, &graphs->items[graphs->count], &found));
        if (found)
            spent += effort_for_order(graphs->items[graphs->count++].order);
    }
    return ZM_OK;
}

static zm_status take_from_file(GraphInput *input, Piece *piece) {
    if (!input->stream) {
        input->gave_any = false;
        TRY(graph_stream_open(input->context, input->words[input->opened++], input->reading,
                              &input->stream));
    }
    if (!graph_stream_has_codes(input->stream))
        return take_graphs(input, &piece->graphs);
    zm_status status = graph_stream_take(input->stream, CODE_EFFORT, &piece->lines);
    piece->line = piece->lines.first_line;
    if (piece->lines.text.failed)
        empty_piece(input->context, piece);
    return status;
}

static bool is_pipe(const Context *context, const char *word) {
    return !strcmp(word, "-") || path_kind(context, word) > FILE_PLAIN;
}

bool graph_input_take(GraphInput *input, Piece *piece) {
    while (input->stream || input->opened < input->word_count) {
        empty_piece(input->context, piece);
        piece->fault = take_from_file(input, piece);
        if (piece->fault != ZM_OK)
            piece->error = input->context->error;
        const char *word = input->words[input->opened - 1];
        piece->file = strcmp(word, "-") ? word : "standard input";
        bool ended =
            !input->stream || graph_stream_ended(input->stream) || piece->fault == ZM_LIMIT;
        bool has_any = piece_size(piece) || piece->fault != ZM_OK;
        piece->is_whole_file = ended && !input->gave_any;
        piece->ends_pipe =
            ended && input->opened == input->word_count && is_pipe(input->context, word);
        input->gave_any |= has_any;
        if (ended) {
            graph_stream_close(input->stream);
            input->stream = NULL;
        }
        if (has_any)
            return true;
        if (piece->is_whole_file && !input->may_be_empty)
            context_note(input->context, "warning: %s holds no graph", piece->file);
    }
    return false;
}

uint64_t piece_digest(const Piece *piece, bool with_names) {
    const Text *text = &piece->lines.text;
    uint64_t digest = XXH3_64bits_withSeed(text_string(text), text->length, piece->fault);
    for (size_t i = 0; i < piece->graphs.count; i++) {
        const Graph *graph = &piece->graphs.items[i];
        digest = graph_digest(digest, graph);
        if (with_names)
            digest = XXH3_64bits_withSeed(graph->name, strlen(graph->name), digest);
    }
    return digest;
}

uint32_t piece_largest(const Piece *piece) {
    uint32_t largest = piece->lines.largest;
    for (size_t i = 0; i < piece->graphs.count; i++)
        if (piece->graphs.items[i].order > largest)
            largest = piece->graphs.items[i].order;
    return largest;
}

uint64_t piece_size(const Piece *piece) { return piece->lines.count + piece->graphs.count; }

Slice piece_line(const Piece *piece) {
    const char *start = piece->lines.text.bytes + piece->next;
    const char *end = memchr(start, '\n', piece->lines.text.length - piece->next);
    assert(end);
    return (Slice){start, (size_t)(end - start)};
}

void piece_skip(Piece *piece) {
    assert(!piece_is_solved(piece));
    piece->next += piece->line ? piece_line(piece).length + 1 : 1;
    piece->line += piece->line > 0;
}

static zm_status pack_line(const Piece *piece, Direction direction, Text *out) {
    CodeLine line = code_line_split(piece_line(piece));
    if (!line.code.length)
        return ZM_OK;
    Graph graph;
    zm_status status = code_line_decode(out->context, line.code, direction, &graph);
    if (status != ZM_OK) {
        context_locate(out->context, piece->file, piece->line);
        return status;
    }
    graph_pack(out, &graph, line.name.length ? line.name : line.code);
    graph_free(out->context, &graph);
    return ZM_OK;
}

zm_status piece_pack(Piece *piece, const TinyTable *tiny, Direction direction, Text *out) {
    Graph small = {0};
    for (; !piece_is_solved(piece) && !out->failed; piece_skip(piece)) {
        if (!piece->line) {
            const Graph *graph = &piece->graphs.items[piece->next];
            graph_pack(out, graph, slice_of(graph->name));
            continue;
        }
        Slice code = {piece->lines.text.bytes + piece->next, 0};
        if (tiny && (code.length = tiny_decode(tiny, code.start, &small)))
            graph_pack(out, &small, code);
        else
            TRY(pack_line(piece, direction, out));
    }
    TRY(text_status(out));
    if (piece->fault != ZM_OK)
        out->context->error = piece->error;
    return piece->fault;
}
