#include "engines/quotient/cover.h"

#include "base/cleanup.h"

#include <string.h>

enum { STEPS_OF_A_PRODUCT = 4 };

void cover_free(Context *context, Cover *cover) {
    monoid_free(context, &cover->counts);
    void *blocks[] = {cover->map, cover->pairs, cover->origins, cover->values, cover->numbers};
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        memory_free(context, blocks[i]);
    *cover = (Cover){.trial = cover->trial, .parts = cover->parts};
}

static uint32_t counter_size(const Counter *counter) { return counter->index + counter->period; }

static Element add_counts(const Counter *counters, size_t count, uint32_t a, uint32_t b) {
    uint32_t total = 0, unit = 1;
    for (const Counter *counter = counters; counter < counters + count; counter++) {
        uint32_t size = counter_size(counter), sum = a % size + b % size;
        if (sum >= size)
            sum = counter->index + (sum - counter->index) % counter->period;
        total += sum * unit;
        unit *= size;
        a /= size;
        b /= size;
    }
    return (Element)total;
}

static zm_status multiply_counts(QuotientWork *work, Cover *cover, const Counter *counters,
                                 size_t count) {
    uint64_t order = 1;
    for (size_t i = 0; i < count; i++) {
        order *= counter_size(&counters[i]);
        if (order > MONOID_MAX_ORDER)
            return refuse_order(work->context);
    }
    TRY(work_spend(work, order * (order * count + cover->trial->monoid.order) * 8));
    TRY(monoid_init(work->context, &cover->counts, (size_t)order));
    for (uint32_t a = 0; a < order; a++) {
        TRY(context_poll(work->context));
        for (uint32_t b = 0; b < order; b++)
            cover->counts.products[a * order + b] = add_counts(counters, count, a, b);
    }
    return ZM_OK;
}

static zm_status allocate(Context *context, Cover *cover) {
    size_t most = cover->counts.order * cover->trial->monoid.order;
    cover->map = memory_new(context, cover->parts, sizeof *cover->map);
    if (cover->map)
        cover->pairs = memory_new(context, most, sizeof *cover->pairs);
    if (cover->pairs)
        cover->origins = memory_new(context, most, sizeof *cover->origins);
    if (cover->origins)
        cover->values = memory_new(context, most, sizeof *cover->values);
    if (cover->values)
        cover->numbers = memory_new(context, most, sizeof *cover->numbers);
    return cover->numbers ? ZM_OK : ZM_LIMIT;
}

static void add_element(Cover *cover, Pair pair, Origin origin) {
    uint32_t *number = &cover->numbers[cover_slot(cover, pair)];
    if (*number)
        return;
    cover->pairs[cover->order] = pair;
    cover->origins[cover->order] = origin;
    *number = (uint32_t)++cover->order;
}

zm_status cover_generate(QuotientWork *work, Cover *cover, const Counter *counters, size_t count) {
    cover_free(work->context, cover);
    TRY(multiply_counts(work, cover, counters, count));
    TRY(allocate(work->context, cover));
    for (size_t part = 0; part < cover->trial->parts; part++)
        cover->map[part].element = cover->trial->map[part];
    for (uint32_t i = 0, unit = 1; i < count; unit *= counter_size(&counters[i++]))
        cover->map[counters[i].part].counts = (uint16_t)unit;

    add_element(cover, (Pair){0}, (Origin){0});
    for (uint32_t part = 0; part < cover->parts; part++) {
        Pair factor = cover->map[part];
        bool is_new = !cover->numbers[cover_slot(cover, factor)];
        for (uint32_t x = 0; is_new && x < cover->order; x++)
            add_element(cover, cover_product(cover, factor, cover->pairs[x]), (Origin){x, part});
        TRY(work_spend(work, STEPS_OF_A_PRODUCT * (is_new ? cover->order : 1)));
    }
    return ZM_OK;
}

/* The distinct options of the parts that occur in least sums. */
typedef struct Marker {
    Context *context;
    Pair *options;
    size_t option_count, option_room;
    size_t *starts;   /* of each part's options; the next entry is their end */
    uint32_t *listed; /* for each element, the last part that has it as an option */
} Marker;

static void marker_free(Marker *marker) {
    memory_free(marker->context, marker->options);
    memory_free(marker->context, marker->starts);
    memory_free(marker->context, marker->listed);
}

static zm_status list_options(QuotientWork *work, const Cover *cover, Marker *marker,
                              uint32_t part) {
    marker->starts[part] = marker->option_count;
    PartCuts run;
    for (size_t i = 0; work_cuts(work, part, i, &run); i++) {
        const Pair *map = cover->map + run.base;
        TRY(work_spend(work, STEPS_OF_A_PRODUCT * (1 + run.cuts.end - run.cuts.first)));
        for (uint64_t left = run.cuts.first; left < run.cuts.end; left++) {
            Pair option = cover_product(cover, map[left], map[run.cuts.rest - left]);
            uint32_t *listed = &marker->listed[cover_element(cover, option)];
            if (*listed == part)
                continue;
            *listed = part;
            TRY(memory_grow(work->context, &marker->options, &marker->option_room,
                            marker->option_count + 1, sizeof option));
            marker->options[marker->option_count++] = option;
        }
    }
    marker->starts[part + 1] = marker->option_count;
    return ZM_OK;
}

/* Every option of a least sum comes before it, and so has an element that is marked already. */
static uint8_t find_mex(const Cover *cover, const Marker *marker, size_t x, uint8_t ceiling,
                        uint64_t *steps) {
    bool seen[UINT8_MAX + 1];
    memset(seen, 0, ceiling + 1U);
    uint8_t mex = 0;
    Pair larger = {0};
    for (uint32_t last = 0; x; x = cover->origins[x].parent) {
        Origin origin = cover->origins[x];
        Pair others = cover_product(cover, larger, cover->pairs[origin.parent]);
        *steps += 2 * STEPS_OF_A_PRODUCT;
        for (size_t i = marker->starts[origin.part];
             origin.part != last && i < marker->starts[origin.part + 1]; i++) {
            *steps += STEPS_OF_A_PRODUCT;
            Pair option = cover_product(cover, others, marker->options[i]);
            seen[cover->values[cover_element(cover, option)]] = true;
            while (seen[mex])
                if (++mex == ceiling)
                    return mex;
        }
        last = origin.part;
        larger = cover_product(cover, larger, cover->map[last]);
    }
    return mex;
}

zm_status cover_mark(QuotientWork *work, Cover *cover) {
    CLEANUP(marker_free) Marker marker = {.context = work->context};
    marker.starts = memory_new(work->context, cover->parts + 1, sizeof *marker.starts);
    if (marker.starts)
        marker.listed = memory_new(work->context, cover->order, sizeof *marker.listed);
    if (!marker.listed)
        return ZM_LIMIT;
    TRY(memory_grow(work->context, &marker.options, &marker.option_room, 1, sizeof(Pair)));
    cover->values[0] = cover->trial->monoid.values[0];
    for (size_t x = 1; x < cover->order; x++) {
        if (!cover->origins[x].parent)
            TRY(list_options(work, cover, &marker, cover->origins[x].part));
        uint64_t steps = 0;
        cover->values[x] = find_mex(cover, &marker, x, work->rules.ceiling, &steps);
        TRY(work_spend(work, steps));
    }
    return ZM_OK;
}
