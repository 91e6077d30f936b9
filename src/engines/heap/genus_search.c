/* A depth-first search of every option. With k copies of *2, a position's misère nim value is the
 * mex of its options' values with k copies, of its own value v with k - 1 copies, and of v xor 1.
 * A star changes every value of a genus by xor 1, so positions are kept without theirs. */
#include "engines/heap/genus.h"
#include "engines/heap/heap_options.h"
#include "engines/heap/misere_search.h"
#include "store/key_table.h"

#include <stdlib.h>

/* In the units of MISERE_TURN. A frame is charged for the memory that it takes. */
enum { WORK_OF_AN_OPTION = 4, WORK_OF_A_FRAME = 16 };

/* Twice the handle of a position, and 1 more for a star. */
typedef uint64_t Starred;

typedef struct GenusFrame {
    Handle position;
    size_t first_option, next_option;
} GenusFrame;

struct GenusSearch {
    Misere *misere;
    KeyTable positions; /* from heaps, ascending, to a handle in `genera`, or to 0 if unsolved */
    KeyTable genera;
    GenusFrame *frames;
    Starred *options; /* the root, and then those of each frame */
    uint32_t *heaps;  /* of the position being made */
    bool *seen;       /* for a mex */
    size_t frame_count, option_count, heap_count;
    size_t frame_room, option_room, heap_room, seen_room;
    uint64_t work;
};

zm_status genus_search_new(Misere *misere, GenusSearch **out) {
    *out = memory_new(misere->context, 1, sizeof **out);
    if (!*out)
        return ZM_LIMIT;
    KeyTable empty = {.context = misere->context};
    **out = (GenusSearch){.misere = misere, .positions = empty, .genera = empty};
    return ZM_OK;
}

void genus_search_free(GenusSearch *search) {
    if (!search)
        return;
    Context *context = search->misere->context;
    key_table_free(&search->positions);
    key_table_free(&search->genera);
    void *blocks[] = {search->frames, search->options, search->heaps, search->seen, search};
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        memory_free(context, blocks[i]);
}

uint64_t genus_search_positions(const GenusSearch *search) { return search->positions.count; }

static const uint32_t *numbers_of(const KeyTable *table, Handle handle, size_t *count) {
    const void *bytes = key_table_bytes(table, handle, count);
    *count /= sizeof(uint32_t);
    return bytes;
}

static Handle genus_of(const GenusSearch *search, Starred option) {
    return *key_table_cell(&search->positions, option / 2);
}

static zm_status make_room(GenusSearch *search, size_t heaps) {
    search->heap_count = 0;
    return memory_grow(search->misere->context, &search->heaps, &search->heap_room, heaps + 1,
                       sizeof *search->heaps);
}

/* Returns whether the heap's substitute has a star. */
static bool add_heap(GenusSearch *search, uint64_t heap) {
    Substitute substitute = search->misere->substitutes[heap];
    if (substitute.heap)
        misere_insert(search->heaps, search->heap_count++, substitute.heap);
    return substitute.star;
}

static zm_status push_option(GenusSearch *search, bool star) {
    Handle position;
    TRY(memory_grow(search->misere->context, &search->options, &search->option_room,
                    search->option_count + 1, sizeof *search->options));
    TRY(key_table_add_bytes(&search->positions, search->heaps,
                            search->heap_count * sizeof *search->heaps, &position));
    search->options[search->option_count++] = 2 * position + star;
    search->work += WORK_OF_AN_OPTION + search->heap_count / 16;
    return search->option_count % MISERE_TURN ? ZM_OK : context_poll(search->misere->context);
}

static zm_status push_frame(GenusSearch *search, Handle position) {
    TRY(memory_grow(search->misere->context, &search->frames, &search->frame_room,
                    search->frame_count + 1, sizeof *search->frames));
    search->frames[search->frame_count++] =
        (GenusFrame){position, search->option_count, search->option_count};
    search->work += WORK_OF_A_FRAME;
    size_t count;
    numbers_of(&search->positions, position, &count);
    TRY(make_room(search, count));
    for (size_t at = 0; at < count; at++) {
        const uint32_t *heaps = numbers_of(&search->positions, position, &count);
        if (at && heaps[at] == heaps[at - 1])
            continue;
        HeapOptions options = heap_options(search->misere->rules, heaps[at]);
        for (HeapOption option; heap_next_option(&options, &option);) {
            heaps = numbers_of(&search->positions, position, &count); /* the table may have moved */
            search->heap_count = count - 1;
            memcpy(search->heaps, heaps, at * sizeof *heaps);
            memcpy(search->heaps + at, heaps + at + 1, (count - 1 - at) * sizeof *heaps);
            bool star = add_heap(search, option.left);
            TRY(push_option(search, star != add_heap(search, option.right)));
        }
    }
    return ZM_OK;
}

/* Adds the next value to the genus of the top position. `*longest` is the most that an option has.
 */
static zm_status add_mex(GenusSearch *search, size_t first, Genus *genus, size_t *longest) {
    Context *context = search->misere->context;
    size_t index = genus->count, bound = search->option_count - first + 4;
    TRY(memory_grow(context, &search->seen, &search->seen_room, bound + 1, sizeof *search->seen));
    bool *seen = memset(search->seen, 0, bound + 1);
    for (size_t i = first, count; i < search->option_count; i++) {
        const uint32_t *values =
            numbers_of(&search->genera, genus_of(search, search->options[i]), &count);
        uint32_t value = values[index < count ? index : count - 2 + (index - count) % 2];
        if (value < bound)
            seen[value ^ (search->options[i] & 1)] = true;
        *longest = count > *longest ? count : *longest;
    }
    if (index > 1)
        seen[genus->values[index - 1]] = seen[genus->values[index - 1] ^ 1] = true;
    seen[0] |= index == 1 && first == search->option_count; /* a player with no move has won */
    uint32_t mex = 0;
    while (seen[mex])
        mex++;
    return genus_add(context, genus, mex);
}

/* Once the options' values alternate, so do the position's from the first that repeats. */
static zm_status pop_frame(GenusSearch *search, Genus *genus) {
    const GenusFrame *frame = &search->frames[search->frame_count - 1];
    size_t longest = 3;
    for (genus->count = 0; genus->count <= longest ||
                           genus->values[genus->count - 1] != genus->values[genus->count - 3];)
        TRY(add_mex(search, frame->first_option, genus, &longest));
    genus_shorten(genus);
    Handle handle;
    TRY(key_table_add_bytes(&search->genera, genus->values, genus->count * sizeof *genus->values,
                            &handle));
    *key_table_cell(&search->positions, frame->position) = handle;
    search->option_count = frame->first_option;
    search->frame_count--;
    return ZM_OK;
}

zm_status genus_search_resume(GenusSearch *search, Genus *out) {
    Context *context = search->misere->context;
    Starred root = search->options[0];
    while (!genus_of(search, root)) {
        if (search->work > MISERE_TURN) {
            search->work = out->count = 0;
            return context_progress(context, "positions", (double)search->positions.count, 0);
        }
        GenusFrame *frame = search->frame_count ? &search->frames[search->frame_count - 1] : NULL;
        while (frame && frame->next_option < search->option_count &&
               genus_of(search, search->options[frame->next_option]))
            frame->next_option++;
        if (frame && frame->next_option == search->option_count)
            TRY(pop_frame(search, out));
        else
            TRY(push_frame(search, search->options[frame ? frame->next_option : 0] / 2));
    }
    size_t count;
    const uint32_t *values = numbers_of(&search->genera, genus_of(search, root), &count);
    for (out->count = 0; out->count < count;)
        TRY(genus_add(context, out, values[out->count] ^ (uint32_t)(root & 1)));
    return ZM_OK;
}

static int compare_heaps(const void *a, const void *b) {
    return ORDER(*(const uint32_t *)a, *(const uint32_t *)b);
}

zm_status genus_search_begin(GenusSearch *search, const uint64_t *heaps, size_t count, Genus *out) {
    TRY(misere_reach_all(search->misere, heaps, count));
    search->frame_count = search->option_count = 0;
    TRY(make_room(search, count));
    bool star = false;
    for (size_t i = 0; i < count; i++) {
        Substitute substitute = search->misere->substitutes[heaps[i]];
        star ^= substitute.star;
        if (substitute.heap)
            search->heaps[search->heap_count++] = substitute.heap;
    }
    qsort(search->heaps, search->heap_count, sizeof *search->heaps, compare_heaps);
    TRY(push_option(search, star));
    return genus_search_resume(search, out);
}
