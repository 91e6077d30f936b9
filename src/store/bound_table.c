#include "store/bound_table.h"

#include "parallel/team.h"

#define STORE(place, value) atomic_store_explicit(&(place), value, memory_order_release)

enum { CACHE_LINE = 64, BUCKETS_PER_POLL = 1 << 15, WORK_MASK = (1 << WORK_BITS) - 1 };

static uint32_t slot_words_of(TableShape shape) { return shape.key_words + 2 * shape.is_wide; }

size_t bound_table_bucket_size(TableShape shape) {
    size_t size = sizeof(Bucket) + sizeof(uint64_t) * BUCKET_SLOTS * slot_words_of(shape);
    return (size + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
}

static uint32_t narrow(int64_t bound) {
    bound = bound < -NARROW_MOST ? -NARROW_MOST - 1 : bound > NARROW_MOST ? NARROW_MOST + 1 : bound;
    return (uint32_t)bound & ((1U << NARROW_BITS) - 1);
}

ALWAYS_INLINE bool write_entry(const BoundTable *table, Bucket *bucket, const uint64_t *key,
                               Interval bounds, uint32_t work_bits) {
    unsigned place = bucket_find(table, bucket, key);
    bool is_new = place == BUCKET_SLOTS;
    if (is_new) {
        place = 0;
        for (unsigned i = 1; i < BUCKET_SLOTS; i++)
            if ((LOAD(bucket->marks[i]) & WORK_MASK) < (LOAD(bucket->marks[place]) & WORK_MASK))
                place = i;
    } else {
        uint32_t before = LOAD(bucket->marks[place]) & WORK_MASK;
        bounds = interval_meet(bounds, bucket_bounds(table, bucket, place));
        work_bits = work_bits > before ? work_bits : before;
    }
    _Atomic uint64_t *slot = bucket->slots + (size_t)place * table->slot_words;
    for (uint32_t i = 0, words = table->shape.key_words; i < words; i++)
        STORE(slot[i], key[i]);
    if (table->shape.is_wide) {
        STORE(slot[table->slot_words - 2], (uint64_t)bounds.low);
        STORE(slot[table->slot_words - 1], (uint64_t)bounds.high);
    }
    STORE(bucket->marks[place],
          (narrow(bounds.low) << NARROW_BITS | narrow(bounds.high)) << WORK_BITS | work_bits);
    return is_new;
}

bool bound_table_put(const BoundTable *table, const uint64_t *key, uint64_t hash, Interval bounds,
                     uint64_t work) {
    assert(table->shape.is_wide || (bound_is_narrow(bounds.low) && bound_is_narrow(bounds.high)));
    Bucket *bucket = bound_table_bucket(table, hash);
    uint32_t version = LOAD(bucket->version) & ~1U;
    if (!atomic_compare_exchange_strong(&bucket->version, &version, version + 1))
        return false;
    uint32_t work_bits = 64 - (uint32_t)__builtin_clzll(work & INT64_MAX);
    bool is_new = write_entry(table, bucket, key, bounds, work_bits);
    STORE(bucket->version, version + 2);
    return is_new;
}

typedef struct Growth {
    BoundTable old, table; /* they share their bytes */
    size_t low, high;      /* the old buckets to move */
} Growth;

static zm_status move_buckets(const Member *member, void *shared) {
    const Growth *growth = shared;
    const BoundTable *old = &growth->old, *table = &growth->table;
    char *scratch = memory_new(member->context, 2, table->bucket_size);
    if (!scratch)
        return ZM_LIMIT;
    const Bucket *held = (Bucket *)scratch;
    uint64_t *key = (uint64_t *)(scratch + table->bucket_size);
    size_t share = (growth->high - growth->low) / (size_t)member->count;
    size_t high = growth->high - share * (size_t)member->index;
    size_t low = member->index + 1 < member->count ? high - share : growth->low;
    zm_status status = ZM_OK;
    for (size_t index = high; index-- > low && status == ZM_OK;) {
        char *bytes = table->buckets + index * old->bucket_size;
        memcpy(scratch, bytes, old->bucket_size);
        memset(bytes, 0, old->bucket_size);
        for (unsigned place = 0; place < BUCKET_SLOTS; place++) {
            uint32_t work_bits = LOAD(held->marks[place]) & WORK_MASK;
            if (!work_bits)
                continue;
            for (uint32_t i = 0; i < old->shape.key_words; i++)
                key[i] = LOAD(held->slots[place * old->slot_words + i]);
            bound_table_put(table, key, bound_key_hash(key, old->shape.key_words),
                            bucket_bounds(old, held, place), UINT64_C(1) << (work_bits - 1));
        }
        status = index % BUCKETS_PER_POLL ? ZM_OK : context_poll(member->context);
    }
    memory_free(member->context, scratch);
    return status;
}

/* The index of a bucket grows with the hash, so in a larger table no entry moves down. Going from
 * the top, each bucket is therefore emptied before another entry can come to lie on it. Where the
 * table doubles, the upper half of what is left moves clear of itself, so threads can share it. */
static zm_status spread(Context *context, int threads, Growth *growth) {
    size_t count = growth->old.shape.bucket_count;
    bool doubles = growth->table.shape.bucket_count / 2 >= count;
    for (growth->high = count; growth->high; growth->high = growth->low) {
        bool is_shared = threads > 1 && doubles && growth->high > BUCKETS_PER_POLL;
        growth->low = is_shared ? (growth->high + 1) / 2 : 0;
        TRY(team_run(context, is_shared ? threads : 1, move_buckets, growth));
    }
    return ZM_OK;
}

zm_status bound_table_reshape(BoundTable *table, Context *context, TableShape shape, int threads) {
    if (shape.bucket_count < table->shape.bucket_count ||
        shape.key_words < table->shape.key_words || shape.is_wide < table->shape.is_wide)
        bound_table_free(table, context);
    BoundTable larger = {.shape = shape,
                         .slot_words = slot_words_of(shape),
                         .bucket_size = (uint32_t)bound_table_bucket_size(shape)};
    larger.buckets = memory_resize(context, table->buckets, shape.bucket_count, larger.bucket_size);
    if (!larger.buckets)
        return ZM_LIMIT;
    zm_status status = spread(context, threads, &(Growth){.old = *table, .table = larger});
    *table = larger;
    if (status != ZM_OK)
        bound_table_free(table, context);
    return status;
}

void bound_table_free(BoundTable *table, Context *context) {
    memory_free(context, table->buckets);
    *table = (BoundTable){0};
}
