/* Packs a key into the words of a table of bounds, without loss. From the lowest bit up:
 *
 *     one item:             | 1 | turn | 1: 6 bits | 0 ...  || the item ||
 *     two, below 2^60:      | 1 | turn | 2: 6 bits | the first | the second |
 *     any others:           | 1 | turn | 0: 6 bits | width: 7 bits | count: 17 bits | items ...
 *
 * In the last form each item has `width` bits, with its sign in the lowest. */
#include "engines/alphabeta/parts.h"

enum { FORM_SHIFT = 2, HEAD_BITS = 8, WIDTH_BITS = 7, LONG_HEAD_BITS = 32, PAIR_BITS = 60 };

/* Rules have a symbol for each integer with the tag, so spelt positions differ if these do. */
bool spell_symbols(Worker *worker, Position *position, IntList *room) {
    const Rules *rules = worker->rules;
    room->count = 0;
    for (uint32_t i = 0; i < position->count; i++) {
        int64_t item = position->items[i];
        size_t size = 0;
        const char *bytes = item_has_tag(item) ? rules_symbol_bytes(rules, item, &size) : "";
        size_t words = (size + sizeof item - 1) / sizeof item;
        if (room->count + words > MOST_LIST_WORDS)
            return halt_at(worker, OBSTACLE_SHAPE);
        if (!check(worker, int_list_reserve(rules->context, room, 1 + words)))
            return false;
        int64_t *out = room->at + room->count;
        out[words] = 0;
        out[0] = size ? (int64_t)(SYMBOL_TAG << HANDLE_BITS | size) : item;
        memcpy(out + 1, bytes, size);
        room->count += 1 + words;
    }
    *position = int_list_position(room, position->turn);
    return true;
}

static uint64_t zigzag(int64_t item) { return (uint64_t)item << 1 ^ (item < 0 ? UINT64_MAX : 0); }

static uint32_t pack_long_key(Position spelt, uint64_t *key, uint32_t room) {
    uint64_t all = 1;
    for (uint32_t i = 0; i < spelt.count; i++)
        all |= zigzag(spelt.items[i]);
    unsigned width = 64 - (unsigned)__builtin_clzll(all), used = LONG_HEAD_BITS;
    uint64_t needed = (LONG_HEAD_BITS + (uint64_t)width * spelt.count + 63) / 64;
    if (needed > room)
        return needed > MOST_KEY_WORDS ? MOST_KEY_WORDS + 1 : (uint32_t)needed;
    uint64_t word = key[0] | width << HEAD_BITS | (uint64_t)spelt.count << (HEAD_BITS + WIDTH_BITS);
    uint64_t *out = key;
    for (uint32_t i = 0; i < spelt.count; i++) {
        uint64_t item = zigzag(spelt.items[i]);
        word |= item << used;
        used += width;
        if (used >= 64) {
            *out++ = word;
            used -= 64;
            word = used ? item >> (width - used) : 0;
        }
    }
    for (; out < key + room; word = 0)
        *out++ = word;
    return (uint32_t)needed;
}

/* Fills `room` words, which are 2 or more, unless the key needs more. Returns how many it needs. */
ALWAYS_INLINE uint32_t pack(Position spelt, uint64_t *key, uint32_t room) {
    const uint64_t *items = (const uint64_t *)spelt.items;
    uint64_t head = 1 | (uint64_t)spelt.turn << 1;
    if (spelt.count == 1) {
        key[0] = head | 1 << FORM_SHIFT;
        key[1] = items[0];
    } else if (spelt.count == 2 && !((items[0] | items[1]) >> PAIR_BITS)) {
        key[0] = head | 2 << FORM_SHIFT | items[0] << HEAD_BITS;
        key[1] = items[0] >> (64 - HEAD_BITS) | items[1] << (64 - PAIR_BITS);
    } else {
        key[0] = head;
        return pack_long_key(spelt, key, room);
    }
    for (uint32_t i = 2; i < room; i++)
        key[i] = 0;
    return 2;
}

uint32_t pack_key(Position spelt, uint64_t *key, uint32_t room) { return pack(spelt, key, room); }

/* Also starts to fetch each key's bucket. */
bool find_keys(Worker *worker, Node *nodes, size_t count, uint64_t *room) {
    const AlphaBeta *search = worker->search;
    Rules *rules = worker->rules;
    uint32_t words = search->table.shape.key_words;
    for (Node *node = nodes; node < nodes + count; node++, room += words) {
        Position key = node->position;
        if (search->setup.keyed && !check(worker, rules->ops.key(rules, &key)))
            return false;
        if (!spell(worker, &key, worker->spellings))
            return false;
        uint32_t needed = pack(key, room, words);
        if (needed > MOST_KEY_WORDS)
            return halt_at(worker, OBSTACLE_SHAPE);
        if (needed > words) {
            worker->wanted.key_words = needed;
            worker->halt = HALT_RESHAPE;
            return false;
        }
        node->key = room;
        node->hash = bound_key_hash(room, words);
        __builtin_prefetch(bound_table_bucket(&search->table, node->hash));
    }
    return true;
}
