#include "positions/graphs.h"

#include "base/cleanup.h"
#include "base/memory.h"
#include "graph/formats/code_lines.h"
#include "graph/formats/graph6.h"
#include "graph/named.h"
#include "os/file.h"

/* It may take two pieces to know that there is more than one graph. */
enum { AHEAD = 2 };

struct GraphSource {
    GraphInput input;
    Piece ahead[AHEAD];
    size_t held, given; /* of those */
    ListBuilder listed; /* the family's choices */
};

bool names_graphs(const Parameter *parameter, const char *word) {
    return parameter->is_graph ||
           (parameter->is_name && graph_is_named(word) && strstr(word, ".."));
}

bool graphs_take(GraphSource *source, Piece *piece) {
    if (source->given == source->held)
        return graph_input_take(&source->input, piece);
    Piece *ahead = &source->ahead[source->given++], spare = *piece;
    *piece = *ahead;
    *ahead = spare;
    return true;
}

void graphs_close(Context *context, GraphSource *source) {
    if (!source)
        return;
    graph_stream_close(source->input.stream);
    for (size_t i = 0; i < AHEAD; i++)
        piece_free(context, &source->ahead[i]);
    memory_free(context, source);
}

static zm_status list_packed(Family *family, const Text *packed) {
    GraphSource *source = family->source;
    Context *context = source->input.context;
    TRY(text_status(packed));
    for (size_t at = 0; at < packed->length;) {
        Value graph = graph_unpack(packed, &at), *item;
        TRY(list_add(context, &source->listed, &item));
        family->choices = value_list(source->listed.items, source->listed.count);
        TRY(value_copy(context, &graph, item));
    }
    family->items.high.constant = (int64_t)source->listed.count - 1;
    return ZM_OK;
}

/* Takes a copy, so that the piece can be read again from its start. */
static zm_status list_piece(Family *family, Piece piece) {
    const GraphInput *input = &family->source->input;
    CLEANUP(text_free) Text packed = text_new(input->context);
    TRY(piece_pack(&piece, NULL, input->reading.direction, &packed));
    return list_packed(family, &packed);
}

/* A generator's share may be empty, and ranges may not. A stream solves none of what is listed. */
static zm_status list_stand_in(Family *family) {
    CLEANUP(text_free) Text packed = text_new(family->source->input.context);
    graph_pack(&packed, &(Graph){0}, slice_of(""));
    return list_packed(family, &packed);
}

static zm_status list_rest(Family *family) {
    GraphSource *source = family->source;
    Context *context = source->input.context;
    Piece *piece = &source->ahead[1];
    for (bool has_piece = source->held == AHEAD; has_piece;
         has_piece = graph_input_take(&source->input, piece)) {
        TRY(list_piece(family, *piece));
        TRY(context_progress(context, "graphs", (double)source->listed.count, 0));
    }
    graphs_close(context, source);
    family->source = NULL;
    return ZM_OK;
}

static zm_status read_start(const Binding *binding, Family *family) {
    Context *context = binding->ranges->context;
    GraphSource *source = family->source = memory_new(context, 1, sizeof *source);
    if (!source)
        return ZM_LIMIT;
    source->input = (GraphInput){context, binding->ranges->game->reading, &family->word, 1,
                                 .may_be_empty = true};
    if (!strcmp(family->word, "-") && context->budget->host.prompt)
        context_note(context, "reading graphs from the keyboard until Ctrl-D");
    for (bool goes_on = true; goes_on && source->held < AHEAD;) {
        Piece *piece = &source->ahead[source->held];
        goes_on = graph_input_take(&source->input, piece);
        source->held += goes_on;
        goes_on &= piece->fault == ZM_OK;
    }
    if (source->held)
        TRY(list_piece(family, source->ahead[0]));
    bool is_short =
        (source->held < AHEAD && source->listed.count <= 1) || graph_is_named(family->word);
    return is_short && !binding->rules.always_streams ? list_rest(family) : ZM_OK;
}

zm_status graphs_begin(const Binding *binding, const char *word) {
    Ranges *ranges = binding->ranges;
    Context *context = ranges->context;
    Family *family = memory_new(context, 1, sizeof *family);
    if (!family)
        return ZM_LIMIT;
    Axis *axis = &ranges->axes[ranges->axis_count++];
    *axis = (Axis){.parameter = binding->parameter, .owner = binding->parameter, .family = family};
    *family = (Family){FAMILY_GRAPHS, &ranges->game->parameters[binding->parameter],
                       .size = {{.constant = 1}, {.constant = 1}}, .has_items = true, .word = word};
    if (!*word)
        return fail_input(context,
                          "%s: give a graph's file, - for standard input, or a name such "
                          "as petersen",
                          binding->place);
    TRY(read_start(binding, family));
    if (!family->choices.count && family->source)
        return list_stand_in(family);
    if (!family->choices.count)
        return fail_in_file(context, strcmp(word, "-") ? word : "standard input", 0,
                            "it holds no graph for %s (is it the right input?)",
                            family->parameter->name);
    if (family->source || family->choices.count > 1)
        return ZM_OK;
    TRY(value_copy(context, family->choices.items, &ranges->values[binding->parameter]));
    value_free(context, &family->choices);
    memory_free(context, family);
    ranges->axis_count--;
    return ZM_OK;
}

const Axis *graphs_unread(const Ranges *ranges) {
    const Axis *axis = ranges_graph_axis(ranges);
    return axis && axis->family->source ? axis : NULL;
}

zm_status graphs_read_rest(Ranges *ranges) {
    const Axis *axis = graphs_unread(ranges);
    return axis ? list_rest(axis->family) : ZM_OK;
}

/* The name of a graph from a file of codes is its bare code. */
static zm_status load_by_name(const Game *game, const char *name, Graph *out) {
    Context *context = game->context;
    bool is_code = *name && !graph_is_named(name) && !path_exists(context, name) &&
                   graph6_is_valid(context, name, strlen(name));
    return is_code ? code_line_decode(context, slice_of(name), game->reading.direction, out)
                   : graph_load_as(context, name, game->reading, out);
}

zm_status graphs_attach(const Game *game, Value *word) {
    Context *context = game->context;
    Graph graph;
    TRY(load_by_name(game, word->text, &graph));
    CLEANUP(text_free) Text packed = text_new(context);
    graph_pack(&packed, &graph, slice_of(word->text));
    graph_free(context, &graph);
    TRY(text_status(&packed));
    Value attached = graph_unpack(&packed, &(size_t){0});
    value_free(context, word);
    return value_copy(context, &attached, word);
}
