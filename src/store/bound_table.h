/* A lower and an upper bound for each key, in a table of a fixed size that threads share. A full
 * bucket forgets the entry that cost the least work. A hit compares the whole key.
 *
 *     bucket:  | version | 3 marks | 3 slots |      one cache line, if a key has two words
 *     mark:    | low: 13 bits | high: 13 bits | the bits of its work: 6 |     0 in an empty slot
 *     slot:    | key ... | low | high |             the last two only in a wide table
 *
 * The version is odd while the bucket is being written. Nobody waits: a reader who sees it change
 * has found nothing, and a second writer drops its entry. */
#pragma once

#include "base/wide.h"
#include "store/position.h"

/* Both ends are included. An end that is not known is -UNBOUNDED or UNBOUNDED. */
typedef struct Interval {
    int64_t low, high;
} Interval;
#define UNBOUNDED (INT64_C(1) << 62)

static inline Interval interval_meet(Interval a, Interval b) {
    return (Interval){a.low > b.low ? a.low : b.low, a.high < b.high ? a.high : b.high};
}

enum { BUCKET_SLOTS = 3, NARROW_BITS = 13, WORK_BITS = 6, NARROW_MOST = 4094 };

typedef struct Bucket {
    _Atomic uint32_t version, marks[BUCKET_SLOTS];
    _Atomic uint64_t slots[];
} Bucket;

typedef struct TableShape {
    size_t bucket_count;
    uint32_t key_words; /* 2 or more. A shorter key ends in zeros. */
    bool is_wide;       /* whether a bound may pass NARROW_MOST */
} TableShape;

/* Starts as zero bytes, and needs a shape before it is used. */
typedef struct BoundTable {
    char *buckets;
    TableShape shape;
    uint32_t slot_words, bucket_size;
} BoundTable;

size_t bound_table_bucket_size(TableShape shape);

/* Keeps the entries if no part of the shape shrinks. It may start threads, and no others may use
 * the table meanwhile.
 * After a failure it is as it was, or else freed. */
zm_status bound_table_reshape(BoundTable *table, Context *context, TableShape shape, int threads);
void bound_table_free(BoundTable *table, Context *context);

/* Zeros at the end of a key do not change its hash. */
ALWAYS_INLINE uint64_t bound_key_hash(const uint64_t *key, uint32_t words) {
    UWide product =
        (UWide)(key[0] ^ UINT64_C(0x9e3779b97f4a7c15)) * (key[1] ^ UINT64_C(0xbf58476d1ce4e5b9));
    for (uint32_t i = 2; i < words; i++)
        if (key[i])
            product = (UWide)(((uint64_t)product ^ (uint64_t)(product >> 64)) + i) *
                      (key[i] ^ UINT64_C(0xbf58476d1ce4e5b9));
    return ((uint64_t)product ^ (uint64_t)(product >> 64)) * UINT64_C(0x94d049bb133111eb);
}

ALWAYS_INLINE Bucket *bound_table_bucket(const BoundTable *table, uint64_t hash) {
    size_t index = (size_t)((UWide)hash * table->shape.bucket_count >> 64);
    return (Bucket *)(table->buckets + index * table->bucket_size);
}

static inline bool bound_is_narrow(int64_t bound) {
    return (bound >= -NARROW_MOST && bound <= NARROW_MOST) || bound == UNBOUNDED ||
           bound == -UNBOUNDED;
}

#define LOAD(place) atomic_load_explicit(&(place), memory_order_acquire)

/* The key's slot in the bucket, or BUCKET_SLOTS. */
ALWAYS_INLINE unsigned bucket_find(const BoundTable *table, const Bucket *bucket,
                                   const uint64_t *key) {
    if (table->slot_words == 2) { /* without branches, as a hit is hard to foresee */
        unsigned place = BUCKET_SLOTS;
        for (size_t i = 0; i < BUCKET_SLOTS; i++) {
            uint64_t odd =
                (LOAD(bucket->slots[2 * i]) ^ key[0]) | (LOAD(bucket->slots[2 * i + 1]) ^ key[1]);
            place = odd ? place : (unsigned)i;
        }
        return place;
    }
    for (unsigned place = 0; place < BUCKET_SLOTS; place++) {
        const _Atomic uint64_t *slot = bucket->slots + (size_t)place * table->slot_words;
        uint32_t same = 0;
        while (same < table->shape.key_words && LOAD(slot[same]) == key[same])
            same++;
        if (same == table->shape.key_words)
            return place;
    }
    return BUCKET_SLOTS;
}

ALWAYS_INLINE Interval bucket_bounds(const BoundTable *table, const Bucket *bucket,
                                     unsigned place) {
    if (table->shape.is_wide) {
        const _Atomic uint64_t *end = bucket->slots + (size_t)(place + 1) * table->slot_words;
        return (Interval){(int64_t)LOAD(end[-2]), (int64_t)LOAD(end[-1])};
    }
    uint32_t mark = LOAD(bucket->marks[place]);
    int64_t low = (int32_t)mark >> (32 - NARROW_BITS);
    int64_t high = (int32_t)(mark << NARROW_BITS) >> (32 - NARROW_BITS);
    return (Interval){low < -NARROW_MOST ? -UNBOUNDED : low, high > NARROW_MOST ? UNBOUNDED : high};
}

/* Narrows `*known` by the key's entry, and returns whether it has one. The first word of a key is
 * never 0. */
ALWAYS_INLINE bool bound_table_get(const BoundTable *table, const uint64_t *key, uint64_t hash,
                                   Interval *known) {
    const Bucket *bucket = bound_table_bucket(table, hash);
    uint32_t version = LOAD(bucket->version);
    unsigned place = bucket_find(table, bucket, key);
    if (place == BUCKET_SLOTS)
        return false;
    Interval bounds = bucket_bounds(table, bucket, place);
    if (version % 2 || LOAD(bucket->version) != version)
        return false;
    *known = interval_meet(*known, bounds);
    return true;
}

/* Adds to what is known of the key, and returns whether it had no entry. `work` is above 0. */
bool bound_table_put(const BoundTable *table, const uint64_t *key, uint64_t hash, Interval bounds,
                     uint64_t work);
