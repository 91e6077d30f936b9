/* A graph parameter's values: the graphs of a file, of a pipe, or of a name with ranges in it.
 *
 * They are a family that lists them. A file may be too long for that, so at first only its start is
 * read. The question then either reads the rest too, or takes all of it as a stream. */
#pragma once

#include "graph/packed.h"
#include "graph/pieces.h"
#include "positions/axis_read.h"

/* Whether the word is to be read by graphs_begin: a graph's, or a range of names for `cops`. */
bool names_graphs(const Parameter *parameter, const char *word);

/* Sets the parameter to a lone graph, or else adds an axis. */
zm_status graphs_begin(const Binding *binding, const char *word);

/* The axis whose family lists only the first of its graphs; or NULL. */
const Axis *graphs_unread(const Ranges *ranges);

/* Lists the rest too. It comes before ranges_measure. */
zm_status graphs_read_rest(Ranges *ranges);

/* Instead takes the pieces one by one, from the first, as graph_input_take does. */
bool graphs_take(GraphSource *source, Piece *piece);

void graphs_close(Context *context, GraphSource *source);

/* Replaces a text that owns its bytes by the one graph that it names. */
zm_status graphs_attach(const Game *game, Value *word);
