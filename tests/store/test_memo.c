/* The memo's three tables against a plain list of keys. */
#include "base/random.h"
#include "store/memo.h"
#include "support/support.h"

#include <math.h>

enum { KEYS = 1500, LONGEST = 33 };

typedef struct Known {
    int64_t items[LONGEST];
    uint32_t count;
    int turn;
    Cell cell;
    const void *address; /* of its cell, in this layout */
    uint32_t layout;
} Known;

static Position key_of(const Known *known) {
    return (Position){known->items, known->count, known->turn};
}

/* Mostly small, so that a box forms late, and otherwise on the edge of some packed width. */
static int64_t random_item(Random *random, int64_t spread, bool wild) {
    if (!wild)
        return (int64_t)random_below(random, (uint64_t)spread) - 2;
    return (int64_t)((UINT64_C(1) << random_below(random, 64)) - random_below(random, 4));
}

static void check_memo(Context *context, uint32_t arity, int64_t spread, unsigned wildness,
                       bool wide) {
    static Known known[KEYS];
    Random random = {arity * 1000 + wildness};
    Memo memo;
    memo_init(&memo, context, wide);
    size_t count = 0;
    for (int step = 0; step < KEYS; step++) {
        Known *key = &known[count];
        *key = (Known){.count = arity, .turn = (int)random_below(&random, 2)};
        if (random_below(&random, 16) < wildness)
            key->count = (uint32_t)random_below(&random, LONGEST + 1);
        for (uint32_t i = 0; i < key->count; i++)
            key->items[i] =
                random_item(&random, spread, random_below(&random, 32) < wildness - (wildness > 0));
        Known *same = known;
        while (same->count != key->count || same->turn != key->turn ||
               memcmp(same->items, key->items, sizeof key->items) != 0)
            same++;
        count += same == key;
        assert_int_equal(memo_get(&memo, key_of(same), wide), same->cell);
        const MemoSide *side = &memo.sides[same->turn];
        if (side->shorts.count) {
            Fetch fetch = memo_prefetch(side, key_of(same));
            assert_int_equal(memo_side_get(side, key_of(same), &fetch, wide), same->cell);
        }
        same->cell = step % 9 ? random_next(&random) >> (wide ? 0 : 32) : 0;
        assert_ok(context, memo_set(&memo, key_of(same), same->cell));
        void *address;
        assert_ok(context, memo_reach(&memo, key_of(same), wide, &address));
        same->address = address;
        same->layout = memo.layout;
        const Known *other = &known[random_below(&random, count)];
        assert_ok(context, memo_reach(&memo, key_of(other), wide, &address));
        assert_true(other->layout != memo.layout || other->address == address);
    }
    for (size_t i = 0; i < count; i++)
        assert_int_equal(memo_get(&memo, key_of(&known[i]), wide), known[i].cell);
    memo_clear(&memo);
}

static void a_memo_gives_back_what_was_set(void **state) {
    static const int64_t shapes[][2] = {{1, 20000}, {1, 50}, {2, 140}, {3, 26},
                                        {5, 7},     {8, 3},  {9, 4},   {30, 3}};
    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        for (unsigned wildness = 0; wildness < 4; wildness++)
            for (int wide = 0; wide < 2; wide++)
                check_memo(*state, (uint32_t)shapes[i][0], shapes[i][1], wildness, wide);
}

static void a_short_key_loses_nothing(void **state) {
    (void)state;
    for (uint32_t count = 1; count <= SHORT_MAX_COUNT; count++) {
        int64_t items[SHORT_MAX_COUNT], back[SHORT_MAX_COUNT];
        for (uint32_t i = 0; i < count; i++)
            items[i] = count == 1 ? -2 : (INT64_C(1) << short_width(count)) - 2;
        ShortKey key = short_key((Position){items, count, 0});
        assert_true(key && key >> 96 == 0);
        Position position = short_key_position(key, back);
        assert_int_equal(position.count, count);
        assert_memory_equal(back, items, count * sizeof *items);
        items[0]++;
        assert_true(count == 1 || !short_key((Position){items, count, 0}));
    }
}

static void the_bounding_volume_is_finite_for_one_short_arity(void **state) {
    static const int64_t items[] = {-5, 1000000, 4, 0};
    Memo memo;
    memo_init(&memo, *state, false);
    assert_ok(*state, memo_set(&memo, (Position){items, 2, 0}, 4));
    assert_ok(*state, memo_set(&memo, (Position){items + 2, 2, 0}, 4));
    assert_true(memo_bounding_volume(&memo) == 10 * 1000001.0);
    assert_ok(*state, memo_set(&memo, (Position){items, 3, 0}, 4));
    assert_true(isinf(memo_bounding_volume(&memo)));
    memo_clear(&memo);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(a_memo_gives_back_what_was_set),
                                       TEST(a_short_key_loses_nothing),
                                       TEST(the_bounding_volume_is_finite_for_one_short_arity)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
