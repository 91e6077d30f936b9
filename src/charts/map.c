#include "charts/map.h"

#include "base/memory.h"

#include <math.h>

/* Few enough colours for noise to compress, and more than an eye tells apart. */
enum { RAMP_STEPS = 63, MIX_STEPS = 8 };

Division division_of(Extent extent, int unbinned, int binned) {
    Wide count = extent.high - extent.low + 1;
    Wide step = count <= unbinned ? 1 : (count + binned - 1) / binned;
    return (Division){(int64_t)extent.low, (uint64_t)step, (int)((count + step - 1) / step)};
}

Extent division_extent(Division division) {
    return (Extent){division.low, division.low + (Wide)division.step * division.cells - 1};
}

static size_t cell_count(const Map *map) { return (size_t)map->x.cells * (size_t)map->y.cells; }

zm_status map_begin(Map *map, Context *context, Division x, Division y, bool of_values) {
    *map = (Map){.context = context, .x = x, .y = y, .of_values = of_values};
    map->cells = memory_new(context, cell_count(map), sizeof *map->cells);
    return map->cells ? ZM_OK : ZM_LIMIT;
}

void map_free(Map *map) { memory_free(map->context, map->cells); }

void map_add(Map *map, size_t index, const Sample *sample, uint64_t count) {
    MapCell *cell = &map->cells[index];
    if (!map->of_values) {
        cell->outcomes[sample->outcome] += (double)count;
        map->outcomes[sample->outcome] += (double)count;
        return;
    }
    if (!sample->has_value) {
        cell->gaps += (double)count;
        return;
    }
    Wide value = sample->value;
    cell->valued += (double)count;
    if (map->of_classes) {
        cell->classes |= 1U << (int)value;
        map->classes |= cell->classes;
        return;
    }
    if (!map->has_values)
        map->base = map->values.low = map->values.high = value;
    map->has_values = true;
    map->values.low = value < map->values.low ? value : map->values.low;
    map->values.high = value > map->values.high ? value : map->values.high;
    cell->sum += (double)(value - map->base) * (double)count;
}

static int outcomes_in(const MapCell *cell) {
    return (cell->outcomes[0] > 0) + (cell->outcomes[1] > 0) + (cell->outcomes[2] > 0);
}

static bool has_two_classes(const MapCell *cell) { return cell->classes & (cell->classes - 1); }

void map_settle(Map *map, int zeros) {
    map->base >>= zeros;
    map->values = (Extent){map->values.low >> zeros, map->values.high >> zeros};
    double least = INFINITY, most = -INFINITY;
    for (MapCell *cell = map->cells; cell < map->cells + cell_count(map); cell++) {
        if (!map->of_values) {
            map->has_mixes |= outcomes_in(cell) > 1;
        } else if (cell->valued > 0 && map->of_classes) {
            map->has_mixes |= has_two_classes(cell);
        } else if (cell->valued > 0) {
            cell->sum = ldexp(cell->sum, -zeros);
            least = fmin(least, cell->sum / cell->valued);
            most = fmax(most, cell->sum / cell->valued);
        } else {
            map->has_gaps |= cell->gaps > 0;
        }
    }
    /* Means lie closer together than values do, and would use little of the ramp. */
    if (map->has_values && map_is_binned(map))
        map->values = (Extent){map->base + (Wide)floor(least), map->base + (Wide)ceil(most)};
}

/* Each outcome weighs by its rarity in the whole map, or a thin line of losses would fade away.
 * The result keeps off both pure colours, so that a mix never passes for one outcome. */
static Colour mix_colour(const Map *map, const MapCell *cell) {
    double weights[OUTCOME_COUNT];
    Outcome lightest = OUTCOME_DRAW;
    for (int i = OUTCOME_DRAW; i >= 0; i--) {
        weights[i] = cell->outcomes[i] > 0 ? cell->outcomes[i] / map->outcomes[i] : 0;
        lightest = weights[i] < weights[lightest] ? (Outcome)i : lightest;
    }
    Outcome from = lightest == OUTCOME_FIRST ? OUTCOME_SECOND : OUTCOME_FIRST;
    Outcome to = lightest == OUTCOME_DRAW ? OUTCOME_SECOND : OUTCOME_DRAW;
    double share = round(weights[to] / (weights[from] + weights[to]) * MIX_STEPS) / MIX_STEPS;
    return colour_between(area_colour(from), area_colour(to), 0.2 + 0.6 * share);
}

Colour map_mix_colour(const Map *map) {
    if (map->of_classes)
        return colour_between(AXIS_GREY, NO_VALUE_GREY, 0.6); /* in lightness between N and L */
    double sums[3] = {0}, count = 0;
    for (const MapCell *cell = map->cells; cell < map->cells + cell_count(map); cell++) {
        if (outcomes_in(cell) < 2)
            continue;
        Colour colour = mix_colour(map, cell);
        for (int channel = 0; channel < 3; channel++)
            sums[channel] += colour_channel(colour, channel);
        count++;
    }
    return (Colour)(lround(sums[0] / count) << 16 | lround(sums[1] / count) << 8 |
                    lround(sums[2] / count));
}

Shade class_shade(int place) {
    double share = (double)place / (CLASS_COUNT - 1);
    return (Shade){
        .kind = SHADE_VALUE, .colour = ramp_colour(share), .share = share, .value = place};
}

static Shade value_shade(const Map *map, const MapCell *cell) {
    if (cell->valued == 0)
        return cell->gaps > 0 ? (Shade){.kind = SHADE_GAP, .colour = NO_VALUE_GREY}
                              : (Shade){.kind = SHADE_EMPTY, .colour = CLEAR};
    if (map->of_classes)
        return has_two_classes(cell) ? (Shade){.kind = SHADE_MIX, .colour = map_mix_colour(map)}
                                     : class_shade(__builtin_ctz(cell->classes));
    double above = cell->sum / cell->valued + (double)(map->base - map->values.low);
    double share = fmin(fmax(above / fmax(extent_count(map->values) - 1, 1), 0), 1);
    return (Shade){.kind = SHADE_VALUE,
                   .colour = ramp_colour(round(share * RAMP_STEPS) / RAMP_STEPS),
                   .share = share,
                   .value = map->base + (Wide)round(cell->sum / cell->valued)};
}

Shade map_shade(const Map *map, int column, int row) {
    const MapCell *cell = &map->cells[(size_t)row * (size_t)map->x.cells + (size_t)column];
    if (map->of_values)
        return value_shade(map, cell);
    if (outcomes_in(cell) > 1)
        return (Shade){.kind = SHADE_MIX, .colour = mix_colour(map, cell)};
    for (Outcome outcome = 0; outcome < OUTCOME_COUNT; outcome++)
        if (cell->outcomes[outcome] > 0)
            return (Shade){
                .kind = SHADE_OUTCOME, .colour = area_colour(outcome), .outcome = outcome};
    return (Shade){.kind = SHADE_EMPTY, .colour = CLEAR};
}
