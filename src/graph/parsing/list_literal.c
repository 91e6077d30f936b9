#include "graph/parsing/list_literal.h"

#include "graph/parsing/cells.h"

/* Skips blanks, commas, semicolons and comments. */
static Slice skip_between_items(Slice text) {
    for (;;) {
        text = slice_skip_blanks(text);
        if (slice_opens(text, ",;"))
            text = slice_from(text, 1);
        else if (slice_opens(text, "#%") || slice_starts(text, "```"))
            take_line_from(&text);
        else
            return text;
    }
}

/* Takes `edges = ` and `nx.Graph(`, and gives the name that is called, if any. */
static Slice take_opening(Slice *rest) {
    Slice ahead = *rest, name = take_name(&ahead);
    ahead = slice_skip_blanks(ahead);
    if (name.length && slice_opens(ahead, "="))
        *rest = slice_skip_blanks(slice_from(ahead, 1));
    ahead = *rest;
    for (name = take_name(&ahead); name.length && slice_opens(ahead, ".");) {
        ahead = slice_from(ahead, 1);
        name = take_name(&ahead);
    }
    if (!name.length || !slice_opens(ahead, "("))
        return (Slice){0};
    *rest = slice_skip_blanks(slice_from(ahead, 1));
    if (slice_is(name, "defaultdict"))
        *rest = skip_between_items(slice_from(*rest, find_outside_groups(*rest, ',')));
    return name;
}

/* Whether the first item has a key. */
static bool has_keys(Slice items) {
    items.length = find_outside_groups(items, ',');
    return find_outside_groups(items, ':') < items.length;
}

/* A bracket with plain words in it, such as `[1, 2]`, is only a row. */
bool starts_with_literal(Slice text) {
    text = slice_skip_blanks(text);
    take_opening(&text);
    if (!slice_opens(text, "[{"))
        return false;
    Slice items = skip_between_items(slice_from(text, 1));
    return slice_opens(items, "([{]}") || (*text.start == '{' && has_keys(items));
}

/* The views of a digraph in networkx are called OutEdgeView, InMultiEdgeDataView and so on. */
static Direction direction_of_call(Slice name) {
    if (slice_is_among(name, "DiGraph MultiDiGraph ") ||
        (slice_has(name, "Edge") && (slice_starts(name, "Out") || slice_starts(name, "In"))))
        return DIRECTED;
    return slice_is_among(name, "Graph MultiGraph ") ? UNDIRECTED : DIRECTION_OF_FILE;
}

bool take_literal(Slice *rest, Literal *out) {
    Slice called = take_opening(rest);
    size_t length = slice_opens(*rest, "[{") ? group_length(*rest) : 0;
    if (!length)
        return false;
    Slice items = skip_between_items((Slice){rest->start + 1, length - 2});
    *out = (Literal){items, *rest->start == '{' && has_keys(items), slice_opens(items, "[{"),
                     direction_of_call(called)};
    *rest = skip_between_items(slice_from(*rest, length));
    if (!called.length)
        return true;
    while (slice_is_among(take_name(rest), "dtype multiedges loops weighted sparse ") &&
           slice_opens(*rest, "=")) {
        *rest = slice_from(*rest, 1);
        take_name(rest);
        *rest = skip_between_items(*rest);
    }
    if (!slice_opens(*rest, ")"))
        return false;
    *rest = skip_between_items(slice_from(*rest, 1));
    return true;
}

/* NumPy puts no commas between its rows. */
Slice take_item(Literal *literal) {
    Slice items = literal->items;
    size_t length = !literal->is_dictionary && slice_opens(items, "([{") ? group_length(items) : 0;
    if (!length)
        length = find_outside_groups(items, ',');
    literal->items = skip_between_items(slice_from(items, length));
    return slice_trim((Slice){items.start, length});
}
