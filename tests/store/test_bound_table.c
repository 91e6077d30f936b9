/* The table of bounds against a plain array, and the packing of its keys. */
#include "base/random.h"
#include "engines/alphabeta/parts.h"
#include "parallel/team.h"
#include "support/support.h"

#include <stdlib.h>

enum { KEYS = 600, LONGEST = 9 };
static const Interval ANY = {-UNBOUNDED, UNBOUNDED};

typedef struct Key {
    uint64_t words[LONGEST];
} Key;

/* Keys that differ in only one word, and are as long as `words` allows. */
static Key key_of(uint64_t number, uint32_t words) {
    Key key = {{1}};
    key.words[number % words] += 2 * (number + 1);
    return key;
}

static bool put(const BoundTable *table, Key key, Interval bounds, uint64_t work) {
    return bound_table_put(table, key.words, bound_key_hash(key.words, table->shape.key_words),
                           bounds, work);
}

static bool get(const BoundTable *table, Key key, Interval *out) {
    *out = ANY;
    return bound_table_get(table, key.words, bound_key_hash(key.words, table->shape.key_words),
                           out);
}

static Interval bounds_around(int64_t value, int64_t most, Random *random) {
    int64_t low = value - (int64_t)random_below(random, (uint64_t)(most + value) + 1);
    int64_t high = value + (int64_t)random_below(random, (uint64_t)(most - value) + 1);
    return (Interval){random_below(random, 3) ? low : -UNBOUNDED,
                      random_below(random, 3) ? high : UNBOUNDED};
}

typedef struct Entry {
    Key key;
    bool is_held;
    Interval bounds;
} Entry;

/* Returns how many entries the table has forgotten since the last call. */
static int compare(const BoundTable *table, Entry *entries, int count) {
    int forgotten = 0;
    for (Entry *entry = entries; entry < entries + count; entry++) {
        Interval found;
        bool is_held = get(table, entry->key, &found);
        assert_true(is_held <= entry->is_held);
        assert_true(!is_held ||
                    (found.low == entry->bounds.low && found.high == entry->bounds.high));
        forgotten += is_held < entry->is_held;
        entry->is_held = is_held;
    }
    return forgotten;
}

static void entries_last_through_growth_and_widening(void **state) {
    static const TableShape shapes[] = {{1, 2, false},  {7, 2, false},  {28, 2, false},
                                        {28, 4, false}, {28, 4, true},  {56, 4, true},
                                        {112, 9, true}, {7168, 9, true}};
    static Entry entries[KEYS];
    Random random = {1};
    BoundTable table = {0};
    int count = 0, forgotten = 0;
    for (const TableShape *shape = shapes; shape < shapes + COUNT_OF(shapes); shape++) {
        assert_ok(*state, bound_table_reshape(&table, *state, *shape, 1));
        assert_int_equal(compare(&table, entries, count), 0);
        for (int more = KEYS / COUNT_OF(shapes); more > 0; more--, count++)
            entries[count] = (Entry){.key = key_of((uint64_t)count, shape->key_words)};
        for (int i = 0; i < 1000; i++) {
            int number = (int)random_below(&random, (uint64_t)count);
            Entry *entry = &entries[number];
            int64_t value = number % 5   ? number - KEYS / 2
                            : number % 2 ? NARROW_MOST
                                         : -NARROW_MOST;
            Interval bounds =
                bounds_around(value, shape->is_wide ? INT64_C(1) << 60 : NARROW_MOST, &random);
            assert_int_equal(put(&table, entry->key, bounds, 1 + random_below(&random, 99)),
                             !entry->is_held);
            entry->bounds = entry->is_held ? interval_meet(entry->bounds, bounds) : bounds;
            entry->is_held = true;
            int lost = compare(&table, entries, count);
            assert_true(lost <= 1 && entry->is_held);
            forgotten += lost;
        }
    }
    assert_true(forgotten > 0);
    assert_ok(*state, bound_table_reshape(&table, *state, (TableShape){9, 9, true}, 1));
    compare(&table, entries, count);
    bound_table_free(&table, *state);
}

/* Each thread but the first may lose an entry where its share meets another's. */
static void threads_grow_a_large_table(void **state) {
    enum { COUNT = 30000 };
    static const TableShape shapes[] = {{70001, 2, false}, {140002, 2, false}, {350003, 4, true}};
    static Entry entries[COUNT];
    BoundTable table = {0};
    assert_ok(*state, bound_table_reshape(&table, *state, shapes[0], 1));
    for (int i = 0; i < COUNT; i++) {
        entries[i] = (Entry){key_of((uint64_t)i, 2), true, {-i % 4000, i % 3000}};
        put(&table, entries[i].key, entries[i].bounds, 1);
    }
    assert_in_range(compare(&table, entries, COUNT), 0, COUNT / 100);
    for (size_t i = 1; i < COUNT_OF(shapes); i++) {
        assert_ok(*state, bound_table_reshape(&table, *state, shapes[i], 3));
        assert_in_range(compare(&table, entries, COUNT), 0, 10);
    }
    bound_table_free(&table, *state);
}

static void a_full_bucket_forgets_the_cheapest_work(void **state) {
    for (uint64_t cheapest = 0; cheapest < BUCKET_SLOTS; cheapest++) {
        BoundTable table = {0};
        Interval found;
        assert_ok(*state, bound_table_reshape(&table, *state, (TableShape){1, 2, false}, 1));
        for (uint64_t i = 0; i < BUCKET_SLOTS; i++) {
            put(&table, key_of(i, 2), ANY, i == cheapest ? 100 : UINT64_C(1) << (10 + i));
            put(&table, key_of(i, 2), ANY, 1); /* which leaves the greater work */
        }
        put(&table, key_of(BUCKET_SLOTS, 2), ANY, 1);
        for (uint64_t i = 0; i <= BUCKET_SLOTS; i++)
            assert_int_equal(get(&table, key_of(i, 2), &found), i != cheapest);
        bound_table_free(&table, *state);
    }
}

typedef struct Shared {
    BoundTable table;
    atomic_int hits, wrong_hits;
} Shared;

/* Each key has a value of its own, and is put with bounds that no other key's value lies in. */
static zm_status put_and_get(const Member *member, void *user) {
    Shared *shared = user;
    const BoundTable *table = &shared->table;
    Random random = {(uint64_t)member->index};
    int hits = 0, wrong_hits = 0;
    for (int i = 0; i < 100000; i++) {
        uint64_t number = random_below(&random, 12);
        int64_t value = 10 * (int64_t)number, slack = (int64_t)random_below(&random, 4);
        Key key = key_of(number, table->shape.key_words);
        Interval found;
        if (get(table, key, &found)) {
            hits++;
            wrong_hits += found.low > value || found.high < value || found.high - found.low > 6;
        }
        put(table, key, (Interval){value - slack, value + 3 - slack}, 1 + number % 2);
    }
    shared->hits += hits;
    shared->wrong_hits += wrong_hits;
    return ZM_OK;
}

static void threads_never_see_the_bounds_of_another_key(void **state) {
    skip_unless(HAS_THREADS);
    static const TableShape shapes[] = {{2, 2, false}, {2, 4, true}};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        Shared shared = {0};
        assert_ok(*state, bound_table_reshape(&shared.table, *state, shapes[i], 1));
        assert_ok(*state, team_run(*state, 4, put_and_get, &shared));
        assert_true(shared.hits > 0);
        assert_int_equal(shared.wrong_hits, 0);
        bound_table_free(&shared.table, *state);
    }
}

enum { MOST_ITEMS = 6 };

typedef struct Packed {
    Key key;
    int64_t turn, count, items[MOST_ITEMS];
} Packed;

static int compare_keys(const void *a, const void *b) { return memcmp(a, b, sizeof(Key)); }

/* Mostly 0, so that many positions differ in one bit, and otherwise on the edge of some width. */
static int64_t edgy_item(Random *random) {
    uint64_t item = (UINT64_C(1) << random_below(random, 64)) - random_below(random, 2);
    return random_below(random, 2) ? 0 : (int64_t)(random_below(random, 4) ? item : ~item);
}

static void different_positions_have_different_keys(void **state) {
    (void)state;
    static Packed all[200000];
    Random random = {2};
    for (Packed *packed = all; packed < all + COUNT_OF(all); packed++) {
        packed->turn = (int64_t)random_below(&random, 2);
        packed->count = (int64_t)random_below(&random, MOST_ITEMS + 1);
        for (int i = 0; i < packed->count; i++)
            packed->items[i] = edgy_item(&random);
        Position position = {packed->items, (uint32_t)packed->count, (int)packed->turn};
        memset(&packed->key, 0xff, sizeof packed->key);
        uint32_t needed = pack_key(position, packed->key.words, LONGEST);
        assert_in_range(needed, 1, LONGEST);
        assert_int_not_equal(packed->key.words[0], 0);

        /* A key and its hash stay the same when the table widens. */
        Key tight = {{0}};
        uint32_t room = needed < 2 ? 2 : needed;
        assert_int_equal(pack_key(position, tight.words, room), needed);
        assert_memory_equal(&tight, &packed->key, sizeof tight);
        assert_int_equal(bound_key_hash(tight.words, room), bound_key_hash(tight.words, LONGEST));
    }
    qsort(all, COUNT_OF(all), sizeof *all, compare_keys);
    for (size_t i = 1; i < COUNT_OF(all); i++)
        if (!compare_keys(&all[i - 1], &all[i]))
            assert_memory_equal(&all[i - 1], &all[i], sizeof *all);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(entries_last_through_growth_and_widening),
        TEST(threads_grow_a_large_table),
        TEST(a_full_bucket_forgets_the_cheapest_work),
        TEST(threads_never_see_the_bounds_of_another_key),
        TEST(different_positions_have_different_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
