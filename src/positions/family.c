#include "positions/family.h"

#include "positions/literal_read.h"

#include <math.h>

const FamilyFacts family_table[FAMILY_KIND_COUNT] = {
    [FAMILY_GRAPHS] = {.least_size = 1},
    [FAMILY_LIST] = {"list", "LENGTHS:ITEMS", "1..6:1..5", 0},
    [FAMILY_SORTED] = {"sorted", "LENGTHS:ITEMS", "1..6:1..5", 0},
    [FAMILY_PERMUTATION] = {"permutation", "LENGTHS", "1..7", 0},
    [FAMILY_TEXT] = {"text", "LENGTHS:CHARACTERS", "1..12:01", 0},
    [FAMILY_GRID] = {"grid", "HEIGHTS:WIDTHS:CHARACTERS", "1..3:1..4:.#", 1},
    [FAMILY_TREE] = {"tree", "VERTICES[:LABELS]", "2..8", 1},
    [FAMILY_DAG] = {"dag", "VERTICES[:LABELS]", "4", 0},
    [FAMILY_GRAPH] = {"graph", "VERTICES[:LABELS]", "4", 0},
    [FAMILY_CONNECTED] = {"connected", "VERTICES[:LABELS]", "2..5", 1},
    [FAMILY_DIGRAPH] = {"digraph", "VERTICES[:LABELS]", "3", 0}};

/* There are more rooted trees of this many vertices than a double can count. */
enum { COUNTLESS_TREES = 680 };

static Span cut_to(Wide low, Wide high, int64_t least, int64_t most) {
    low = wide_max(low, least);
    high = wide_min(high, most);
    return low > high ? (Span){1, 0} : (Span){(int64_t)low, (int64_t)high};
}

static int64_t least_width(const Family *family) { return family->kind == FAMILY_GRID; }

zm_status family_bounds(Context *context, const Family *family, const Value *values,
                        FamilyBounds *out) {
    const Parameter *parameter = family->parameter;
    Wide size = bound_value(&family->size.high, values);
    Wide width = bound_value(&family->width.high, values);
    Wide low = bound_value(&family->items.low, values);
    Wide high = bound_value(&family->items.high, values);
    if (size > FAMILY_MOST_CELLS || width > FAMILY_MOST_CELLS ||
        (size > 0 && size * width > FAMILY_MOST_CELLS))
        return fail_input(context,
                          "%s: a value of a family has at most %d items, cells or vertices: lower "
                          "its size",
                          parameter->name, FAMILY_MOST_CELLS);
    if (family->has_items && family->choices.kind == VALUE_NONE && low <= high) {
        TRY(literal_check_least(context, parameter->name, parameter, low));
        TRY(literal_check_least(context, parameter->name, parameter, high));
    }
    *out = (FamilyBounds){
        cut_to(bound_value(&family->size.low, values), size, family_table[family->kind].least_size,
               INT64_MAX),
        cut_to(bound_value(&family->width.low, values), width, least_width(family), INT64_MAX),
        cut_to(low, high, -INT64_MAX, INT64_MAX)};
    return ZM_OK;
}

/* One that is too long stays so, for family_bounds to refuse. */
static Span cut_size(Span size, int64_t least) {
    return cut_to(wide_min(size.low, FAMILY_MOST_CELLS + 1), size.high, least,
                  FAMILY_MOST_CELLS + 1);
}

FamilyBounds family_widest_bounds(const Family *family, const Span *spans) {
    return (FamilyBounds){
        cut_size(interval_extremes(&family->size, spans), family_table[family->kind].least_size),
        cut_size(interval_extremes(&family->width, spans), least_width(family)),
        interval_extremes(&family->items, spans)};
}

static int64_t pair_count(const Family *family, int64_t vertices) {
    return vertices * (vertices - 1) / (family->kind == FAMILY_DIGRAPH ? 1 : 2);
}

Span family_widths(const Family *family, const FamilyBounds *bounds, int64_t size) {
    if (!family_has_edges(family))
        return bounds->width;
    bool is_connected = family->kind == FAMILY_TREE || family->kind == FAMILY_CONNECTED;
    return (Span){is_connected ? size - 1 : 0,
                  family->kind == FAMILY_TREE ? size - 1 : pair_count(family, size)};
}

int64_t family_cell_count(const Family *family, int64_t size, int64_t width) {
    return family_has_edges(family) ? width : family->kind == FAMILY_GRID ? size * width : size;
}

Span family_cell_sums(const Family *family, const FamilyBounds *bounds) {
    Wide low = bounds->items.low, high = bounds->items.high;
    const Value *choices = &family->choices;
    if (choices->kind == VALUE_LIST && choices->items->kind == VALUE_INTEGER) {
        low = choices->items->number;
        high = choices->items[choices->count - 1].number;
    }
    if (family->kind == FAMILY_PERMUTATION || family_has_edges(family))
        high += 2 * (Wide)bounds->size.high;
    return (Span){(int64_t)low, (int64_t)wide_min(high, INT64_MAX)};
}

static double binomial(double all, double chosen) {
    double result = chosen < 0 || chosen > all ? 0 : 1;
    chosen = fmin(chosen, all - chosen);
    for (int64_t i = 1; (double)i <= chosen && isfinite(result); i++)
        result = result * (all - chosen + (double)i) / (double)i;
    return result;
}

static double factorial(int64_t n) {
    double result = 1;
    for (int64_t i = 2; i <= n && isfinite(result); i++)
        result *= (double)i;
    return result;
}

/* Otter's recurrence: (n - 1) trees[n] is the sum of weight[k] trees[n - k], where weight[k] is the
 * sum of d trees[d] over the divisors d of k. */
static double count_trees(Span vertices, double labels) {
    if (vertices.high >= COUNTLESS_TREES)
        return labels > 0 ? (double)INFINITY : (double)(vertices.low == 1);
    double trees[COUNTLESS_TREES] = {0, 1}, weight[COUNTLESS_TREES] = {0}, total = 0;
    for (int64_t n = 1; n <= vertices.high; n++) {
        for (int64_t k = 1; k < n; k++)
            trees[n] += weight[k] * trees[n - k];
        trees[n] /= (double)wide_max(n - 1, 1);
        for (int64_t k = n; k <= vertices.high; k += n)
            weight[k] += (double)n * trees[n];
        if (n >= vertices.low && (labels > 0 || n == 1))
            total += trees[n] * pow(labels, (double)(n - 1));
    }
    return total;
}

/* All graphs, less those in which the component of vertex 1 has k < n vertices. */
static double count_connected(const Family *family, int64_t vertices, double labels) {
    enum { NEARLY_ALL_CONNECTED = 20 };
    double all[NEARLY_ALL_CONNECTED], connected[NEARLY_ALL_CONNECTED] = {0};
    double graphs = pow(1 + labels, (double)pair_count(family, vertices));
    if (vertices >= NEARLY_ALL_CONNECTED || !isfinite(graphs))
        return labels > 0 ? graphs : 0;
    if (vertices == 2) /* where 1 + labels may round */
        return labels;
    for (int64_t n = 1; n <= vertices; n++) {
        connected[n] = all[n] = pow(1 + labels, (double)pair_count(family, n));
        for (int64_t k = 1; k < n; k++)
            connected[n] -= binomial((double)(n - 1), (double)(k - 1)) * connected[k] * all[n - k];
    }
    return connected[vertices];
}

static double count_of_size(const Family *family, Span widths, int64_t size, double items) {
    double total = 0;
    switch (family->kind) {
    case FAMILY_SORTED:
        return size ? binomial(items + (double)(size - 1), (double)size) : 1;
    case FAMILY_PERMUTATION:
        return factorial(size);
    case FAMILY_CONNECTED:
        return count_connected(family, size, items);
    case FAMILY_GRID:
        if (items <= 1)
            return items * (double)(widths.high - widths.low + 1);
        for (int64_t width = widths.low; width <= widths.high && isfinite(total); width++)
            total += pow(items, (double)(size * width));
        return total;
    default:
        return family_has_edges(family) ? pow(1 + items, (double)pair_count(family, size))
                                        : pow(items, (double)size);
    }
}

double family_count(const Family *family, const FamilyBounds *bounds) {
    double items = (double)span_length(bounds->items), total = 0;
    if (family->kind == FAMILY_TREE)
        return count_trees(bounds->size, items);
    for (int64_t size = bounds->size.low; size <= bounds->size.high && isfinite(total); size++)
        total += count_of_size(family, bounds->width, size, items);
    return total;
}

void family_write(Text *out, const Game *game, const Family *family) {
    if (family->kind == FAMILY_GRAPHS) {
        text_add(out, family->word);
        return;
    }
    text_format(out, "%s:", family_table[family->kind].name);
    interval_write(out, game, &family->size);
    if (family->kind == FAMILY_GRID) {
        text_add_char(out, ':');
        interval_write(out, game, &family->width);
    }
    text_add(out, family->has_items ? ":" : "");
    if (family->has_items && family->choices.kind == VALUE_NONE)
        interval_write(out, game, &family->items);
    for (size_t i = 0; family->choices.kind == VALUE_LIST && i < family->choices.count; i++) {
        text_add(out, i && family->choices.items[i].kind == VALUE_INTEGER ? "," : "");
        value_write(out, &family->choices.items[i]);
    }
}
