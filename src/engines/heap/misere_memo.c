#include "engines/heap/misere_memo.h"

#include "base/memory.h"

#include <string.h>

enum { FIRST_ROOM = 256, POLL_MASK = (1 << 18) - 1 };

void misere_memo_free(MisereMemo *memo) {
    memory_free(memo->context, memo->slots);
    *memo = (MisereMemo){.context = memo->context};
}

static zm_status refuse_key(Context *context) {
    return fail_limit(context,
                      "the misère search met a position whose key is past %d bits: ask about "
                      "fewer or smaller heaps",
                      MISERE_MAX_WORDS * 64);
}

zm_status misere_key_of(Context *context, const uint32_t *primes, const uint32_t *heaps,
                        size_t count, size_t skipped, MisereKey *out) {
    out->size = 1;
    out->words[0] = 4;
    for (size_t i = 0; i < count; i++) {
        if (i != skipped)
            misere_key_multiply(out, primes[heaps[i]], out);
        if (out->size > MISERE_MAX_WORDS)
            return refuse_key(context);
    }
    return ZM_OK;
}

/* The words in use, or 0 in an empty slot. */
static size_t slot_size(const uint64_t *slot, size_t width) {
    while (width && !slot[width - 1])
        width--;
    return width;
}

static uint64_t *place(MisereMemo *memo, const uint64_t *words, size_t size) {
    size_t at = misere_memo_home(memo, words, size);
    while (slot_size(memo->slots + at * memo->width, memo->width))
        at = (at + 1) & (memo->room - 1);
    memo->count++;
    return memcpy(memo->slots + at * memo->width, words, size * sizeof *words);
}

static zm_status copy_slots(const MisereMemo *from, MisereMemo *to) {
    for (size_t at = 0; at < from->room; at++) {
        if ((at & POLL_MASK) == POLL_MASK)
            TRY(context_poll(from->context));
        const uint64_t *slot = from->slots + at * from->width;
        size_t size = slot_size(slot, from->width);
        if (size)
            place(to, slot, size);
    }
    return ZM_OK;
}

static zm_status rebuild(MisereMemo *memo, size_t room, size_t width) {
    MisereMemo larger = {.context = memo->context, .room = room, .width = width};
    TRY(memory_require(memo->context, (double)room * (double)(width * sizeof(uint64_t)),
                       "the next step of the misère search"));
    larger.slots = memory_new(memo->context, room, width * sizeof(uint64_t));
    zm_status status = larger.slots ? copy_slots(memo, &larger) : ZM_LIMIT;
    misere_memo_free(status == ZM_OK ? memo : &larger);
    if (status == ZM_OK)
        *memo = larger;
    return status;
}

zm_status misere_memo_add(MisereMemo *memo, const MisereKey *key, bool won) {
    if (key->size > MISERE_MAX_WORDS)
        return refuse_key(memo->context);
    size_t room = memo->room, width = key->size > memo->width ? key->size : memo->width;
    if (8 * memo->count >= 5 * room)
        room = room ? 2 * room : FIRST_ROOM;
    if (room != memo->room || width != memo->width)
        TRY(rebuild(memo, room, width));
    *place(memo, key->words, key->size) |= won;
    return ZM_OK;
}
