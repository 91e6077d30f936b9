#include "games/graph_options.h"

const Option option_input = {
    TAKES(CHOICE, "input",
          "auto|graph6|sparse6|digraph6|edges|counted|dimacs|lists|matrix|graphml|"
          "metis|mtx|pajek|gml|dot|pace"),
    .help = "the graphs' format (default: told from the content)"};
const Option option_directed = {.name = "directed",
                                .help = "read each edge as an arc, whatever the file says"};
const Option option_undirected = {.name = "undirected",
                                  .help = "read each arc as an edge, whatever the file says"};

zm_status graph_options_read(Context *context, const Options *options, GraphReading *out) {
    out->direction = option_given(options, &option_directed)     ? DIRECTED
                     : option_given(options, &option_undirected) ? UNDIRECTED
                                                                 : DIRECTION_OF_FILE;
    TRY(option_excludes(context, options, &option_directed, OPTIONS(&option_undirected)));
    return graph_format_parse(context, option_text(options, &option_input), &out->format);
}
