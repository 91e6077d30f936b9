/* Splits the classes of elements of equal value until every generator maps classes to classes.
 * Generators commute, so what one has settled stays settled, and one pass over them is enough. */
#include "base/cleanup.h"
#include "engines/quotient/cover.h"

#include <string.h>

enum { STEPS_OF_A_SPLIT = 8, STEPS_TO_CHECK_A_PRODUCT = 24, ARRAYS = 7 };

/* Each array has an item for each element of the cover, or for each class. */
typedef struct Partition {
    Context *context;
    size_t count;
    uint32_t *classes;
    uint32_t *images;         /* of the elements, under the generator at hand */
    uint32_t *targets;        /* their classes */
    uint32_t *heads, *nexts;  /* each class as a list, with one more than each element */
    uint32_t *owners, *names; /* the last class to reach each target, and the new class of that */
} Partition;

static void partition_free(Partition *partition) {
    memory_free(partition->context, partition->classes);
}

/* Splits each class by the classes of its images, and returns whether any did split. */
static bool split(Partition *partition, size_t order) {
    size_t before = partition->count;
    memset(partition->heads, 0, before * sizeof(uint32_t));
    memset(partition->owners, 0, before * sizeof(uint32_t));
    for (uint32_t x = 0; x < order; x++) {
        partition->targets[x] = partition->classes[partition->images[x]];
        partition->nexts[x] = partition->heads[partition->classes[x]];
        partition->heads[partition->classes[x]] = x + 1;
    }
    partition->count = 0;
    for (uint32_t old = 1; old <= before; old++)
        for (uint32_t at = partition->heads[old - 1]; at; at = partition->nexts[at - 1]) {
            uint32_t target = partition->targets[at - 1];
            if (partition->owners[target] != old) {
                partition->owners[target] = old;
                partition->names[target] = (uint32_t)partition->count++;
            }
            partition->classes[at - 1] = partition->names[target];
        }
    return partition->count > before;
}

static zm_status find_classes(QuotientWork *work, const Cover *cover, Partition *partition) {
    uint32_t names[UINT8_MAX + 1] = {0};
    for (size_t x = 0; x < cover->order; x++) {
        uint32_t *name = &names[cover->values[x]];
        *name = *name ? *name : (uint32_t)++partition->count;
        partition->classes[x] = *name - 1;
    }
    for (size_t g = 1; g < cover->order; g++) {
        if (cover->origins[g].parent)
            continue;
        for (size_t x = 0; x < cover->order; x++)
            partition->images[x] =
                cover_element(cover, cover_product(cover, cover->pairs[g], cover->pairs[x]));
        do
            TRY(work_spend(work, STEPS_OF_A_SPLIT * cover->order));
        while (split(partition, cover->order));
    }
    return ZM_OK;
}

/* Numbers the classes by their first elements, and lists those in `heads`. */
static void sort_classes(Partition *partition, size_t order) {
    memset(partition->names, 0, partition->count * sizeof(uint32_t));
    for (uint32_t x = 0, named = 0; x < order; x++) {
        uint32_t *name = &partition->names[partition->classes[x]];
        if (!*name) {
            partition->heads[named] = x;
            *name = ++named;
        }
        partition->classes[x] = *name - 1;
    }
}

static zm_status fill_monoid(Context *context, const Cover *cover, const Partition *partition,
                             Monoid *monoid) {
    const uint32_t *classes = partition->classes, *firsts = partition->heads;
    size_t order = monoid->order;
    for (size_t x = 0; x < order; x++) {
        Origin origin = cover->origins[firsts[x]];
        monoid->origins[x] = (Origin){classes[origin.parent], origin.part};
        monoid->values[x] = cover->values[firsts[x]];
        Element *restrict row = monoid->products + x * order;
        if (x % 64 == 0)
            TRY(context_poll(context));
        if (!origin.parent) {
            for (size_t y = 0; y < order; y++) {
                Pair pair = cover_product(cover, cover->pairs[firsts[x]], cover->pairs[firsts[y]]);
                row[y] = (Element)classes[cover_element(cover, pair)];
            }
            continue;
        }
        const Element *parent = monoid_row(monoid, classes[origin.parent]);
        const Element *factor =
            monoid_row(monoid, classes[cover_element(cover, cover->map[origin.part])]);
        for (size_t y = 0; y < order; y++)
            row[y] = factor[parent[y]];
    }
    return ZM_OK;
}

zm_status cover_reduce(QuotientWork *work, const Cover *cover, Quotient *out) {
    Context *context = work->context;
    size_t order = cover->order;
    uint32_t *block = memory_new(context, order, ARRAYS * sizeof *block);
    if (!block)
        return ZM_LIMIT;
    CLEANUP(partition_free)
    Partition partition = {.context = context,
                           .classes = block,
                           .images = block + order,
                           .targets = block + 2 * order,
                           .heads = block + 3 * order,
                           .nexts = block + 4 * order,
                           .owners = block + 5 * order,
                           .names = block + 6 * order};
    TRY(find_classes(work, cover, &partition));
    if (partition.count > MONOID_MAX_ORDER)
        return refuse_order(context);
    sort_classes(&partition, order);
    /* A table is not worth its memory unless there are steps left to check it. */
    uint64_t products = (uint64_t)partition.count * partition.count;
    TRY(work_spend(work, (1 + STEPS_TO_CHECK_A_PRODUCT) * products));
    work->steps_left += STEPS_TO_CHECK_A_PRODUCT * products;
    TRY(monoid_init(context, &out->monoid, partition.count));
    TRY(fill_monoid(context, cover, &partition, &out->monoid));
    TRY(memory_grow(context, &out->map, &out->room, cover->parts, sizeof *out->map));
    for (size_t part = 0; part < cover->parts; part++)
        out->map[part] = (Element)partition.classes[cover_element(cover, cover->map[part])];
    out->parts = cover->parts;
    out->first_heap = cover->trial->first_heap;
    return ZM_OK;
}
