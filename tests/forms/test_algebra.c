/* Canonical forms against the definitions, on seeded random games. */
#include "base/cleanup.h"
#include "forms/notation.h"
#include "forms/plain_games.h"
#include "forms/thermograph.h"
#include "support/support.h"

typedef void PoolCheck(Context *context, Forms *forms, Pool *pool, Random *random);

static void check_pools(Context *context, int count, PoolCheck *check) {
    static Pool pool;
    for (int seed = 0; seed < count; seed++) {
        CLEANUP(forms_release) Forms *forms = NULL;
        Random random = {(uint64_t)seed};
        assert_ok(context, forms_new(context, &forms));
        pool_fill(&pool, forms, &random, seed % 3 == 0);
        check(context, forms, &pool, &random);
        assert_ok(context, forms_status(forms));
    }
}

static Form any_of(const Pool *pool, Random *random) {
    return pool->forms[random_below(random, POOL_SIZE)];
}

static void check_order(Context *context, Forms *forms, Pool *pool, Random *random) {
    (void)context;
    for (int a = 0; a < POOL_SIZE; a++)
        for (int c = 0; c < POOL_SIZE; c++) {
            int b = c % 2 ? 0 : (int)random_below(random, POOL_SIZE);
            Form sum = form_add(forms, pool->forms[a], pool->forms[b]), other = pool->forms[c];
            bool wins[] = {pool_wins(pool, a, b, c, LEFT), pool_wins(pool, a, b, c, RIGHT)};
            assert_int_equal(form_at_most(forms, sum, other), !wins[LEFT]);
            assert_int_equal(form_at_most(forms, other, sum), !wins[RIGHT]);
            assert_int_equal(sum == other, !wins[LEFT] && !wins[RIGHT]);
            assert_int_equal(form_sum_is_won(forms, sum, form_negate(forms, other), RIGHT),
                             wins[RIGHT]);
        }
}

static void sums_compare_as_a_search_of_the_difference_says(void **state) {
    check_pools(*state, 60, check_order);
}

static void check_group(Context *context, Forms *forms, Pool *pool, Random *random) {
    CLEANUP(forms_release) Forms *others = NULL;
    assert_ok(context, forms_new(context, &others));
    for (int i = 0; i < 60; i++) {
        Form a = any_of(pool, random), b = any_of(pool, random), c = any_of(pool, random);
        Form sum = form_add(forms, a, b);
        assert_int_equal(form_add(forms, sum, c), form_add(forms, a, form_add(forms, b, c)));
        assert_int_equal(form_subtract(forms, sum, b), a);
        assert_int_equal(form_negate(forms, sum), form_subtract(forms, form_negate(forms, a), b));
        assert_int_equal(form_times(forms, -3, a),
                         form_subtract(forms, form_negate(forms, a), form_add(forms, a, a)));
        /* Other forms have other handles, and nothing in their caches. */
        Form commuted =
            form_add(others, form_import(others, forms, b), form_import(others, forms, a));
        assert_int_equal(form_import(forms, others, commuted), sum);
    }
    assert_ok(context, forms_status(others));
}

static void values_obey_the_group_laws(void **state) { check_pools(*state, 30, check_group); }

enum { DAY_TWO = 22, MOST_ANTICHAINS = 128 };

static size_t list_antichains(Forms *forms, const Form *games, size_t count, uint32_t *out) {
    size_t found = 1;
    out[0] = 0;
    for (size_t next = 0; next < count; next++)
        for (size_t i = 0, before = found; i < before; i++) {
            bool fits = true;
            for (size_t k = 0; k < next; k++)
                fits &= !(out[i] >> k & 1) || (!form_at_most(forms, games[k], games[next]) &&
                                               !form_at_most(forms, games[next], games[k]));
            assert_true(found < MOST_ANTICHAINS);
            out[found] = out[i] | 1U << next;
            found += fits;
        }
    return found;
}

static void expect_reading(Context *context, Forms *forms, Form form) {
    CLEANUP(text_free) Text text = text_new(context), again = text;
    CLEANUP(forms_release) Forms *fresh = NULL;
    Form read;
    assert_ok(context, form_write(forms, form, SIZE_MAX, &text));
    assert_ok(context, forms_new(context, &fresh));
    assert_ok(context, form_read(fresh, &(Reading){.place = "test", .source = text.bytes}, &read));
    assert_int_equal(form_import(forms, fresh, read), form);
    assert_ok(context, form_write(fresh, read, SIZE_MAX, &again));
    assert_string_equal(again.bytes, text.bytes);
}

/* OEIS A065401. */
static void there_are_1474_games_born_by_day_3(void **state) {
    static const size_t expected[] = {4, DAY_TWO, 1474};
    static Form games[2048];
    CLEANUP(forms_release) Forms *forms = NULL;
    assert_ok(*state, forms_new(*state, &forms));
    size_t count = 1;
    for (size_t day = 1; day <= 3; day++) {
        uint32_t sets[MOST_ANTICHAINS];
        size_t set_count = list_antichains(forms, games, count, sets);
        for (size_t pair = 0; pair < set_count * set_count; pair++) {
            Braces braces = braces_open(forms);
            for (Player player = LEFT; player <= RIGHT; player++)
                for (size_t k = 0; k < DAY_TWO; k++)
                    if (sets[player ? pair % set_count : pair / set_count] >> k & 1)
                        braces_add(forms, &braces, player, games[k]);
            size_t place = 0;
            assert_true(count < COUNT_OF(games));
            games[count] = braces_close(forms, &braces);
            while (games[place] != games[count])
                place++;
            if (place == count) {
                assert_int_equal(form_birthday(forms, games[count]), day);
                expect_reading(*state, forms, games[count++]);
            }
        }
        assert_int_equal(count, expected[day - 1]);
    }
}

static void check_readings(Context *context, Forms *forms, Pool *pool, Random *random) {
    for (int i = 0; i < POOL_SIZE; i++) {
        expect_reading(context, forms, pool->forms[i]);
        expect_reading(context, forms, form_add(forms, pool->forms[i], any_of(pool, random)));
    }
}

static void what_is_printed_reads_back(void **state) { check_pools(*state, 30, check_readings); }

static void expect_walls(Forms *forms, Form form) {
    const GridWalls *grid = grid_walls(forms, form);
    const Dyadic unit = DYADIC_ONE / GRID;
    Thermograph graph = form_thermograph(forms, form);
    assert_true(graph.temperature == grid->temperature * unit);
    assert_true(graph.mean == grid->walls[LEFT][GRID_POINTS - 1] * unit);
    for (Player player = LEFT; player <= RIGHT; player++) {
        const int *wall = grid->walls[player];
        const Corner *corner = graph.walls[player].corners;
        assert_true(graph.stops[player] == wall[GRID] * unit);
        for (int point = 0; point + 1 < GRID_POINTS; point++)
            if (!point || wall[point + 1] - wall[point] != wall[point] - wall[point - 1]) {
                assert_true(corner->temperature == (point - GRID) * unit);
                assert_true(corner++->value == wall[point] * unit);
            }
        assert_int_equal(corner - graph.walls[player].corners, graph.walls[player].count);
    }
}

static void check_temperatures(Context *context, Forms *forms, Pool *pool, Random *random) {
    (void)context;
    for (int i = 0; i < POOL_SIZE; i++) {
        Form a = pool->forms[i], b = any_of(pool, random);
        Form hot = form_heat(forms, a, form_of_number(forms, DYADIC_ONE));
        int point = GRID + (int)random_below(random, 8) * GRID / 4;
        Dyadic t = (point - GRID) * (DYADIC_ONE / GRID);
        expect_walls(forms, a);
        expect_walls(forms, hot);
        expect_walls(forms, form_add(forms, hot, b));
        Form cooled = form_cool(forms, hot, t);
        for (Player player = LEFT; player <= RIGHT; player++)
            assert_int_equal(grid_walls(forms, cooled)->walls[player][GRID],
                             grid_walls(forms, hot)->walls[player][point]);
        assert_int_equal(form_cool(forms, form_add(forms, hot, b), t),
                         form_add(forms, cooled, form_cool(forms, b, t)));
    }
    grid_forget();
}

static void thermographs_and_cooling_follow_the_definition(void **state) {
    check_pools(*state, 12, check_temperatures);
}

/* G has the weight n just if v* < G - n * ^ + a remote star < ^*. */
static void check_weights(Context *context, Forms *forms, Pool *pool, Random *random) {
    (void)context;
    Form up_star = form_of_plain(forms, (Plain){0, 1, 1});
    for (int i = 0; i < 2 * POOL_SIZE; i++) {
        Form a = any_of(pool, random), b = any_of(pool, random), sum = form_add(forms, a, b);
        if (!form_is_all_small(forms, a) || !form_is_all_small(forms, b))
            continue;
        Form weight = form_atomic_weight(forms, sum);
        assert_int_equal(
            weight, form_add(forms, form_atomic_weight(forms, a), form_atomic_weight(forms, b)));
        for (int64_t n = -4; n <= 4; n++) {
            Form rest = form_add(forms, sum, form_of_plain(forms, (Plain){0, -n, 16}));
            assert_int_equal(form_at_most(forms, rest, up_star) &&
                                 form_at_most(forms, form_negate(forms, up_star), rest),
                             weight == form_of_number(forms, dyadic_of(n)));
        }
    }
}

static void atomic_weights_add_and_count_ups(void **state) {
    check_pools(*state, 18, check_weights);
}

/* Builds the form again from its options alone, and gives its birthday by them. */
static int64_t rebuild(Forms *forms, Form form) {
    int64_t birthday = 0;
    Braces braces = braces_open(forms);
    for (Player player = LEFT; player <= RIGHT; player++)
        for (uint32_t i = 0; i < form_option_count(forms, form, player); i++) {
            Form option = form_option(forms, form, player, i);
            braces_add(forms, &braces, player, option);
            birthday = (int64_t)wide_max(birthday, form_birthday(forms, option) + 1);
        }
    assert_int_equal(braces_close(forms, &braces), form);
    return birthday;
}

static Form add_by_options(Forms *forms, Form a, Form b) {
    Braces braces = braces_open(forms);
    for (Player player = LEFT; player <= RIGHT; player++)
        for (int side = 0; side < 2; side++)
            for (uint32_t i = 0; i < form_option_count(forms, side ? a : b, player); i++)
                braces_add(
                    forms, &braces, player,
                    form_add(forms, form_option(forms, side ? a : b, player, i), side ? b : a));
    return braces_close(forms, &braces);
}

static void numbers_ups_and_stars_agree_with_their_options(void **state) {
    CLEANUP(forms_release) Forms *forms = NULL;
    Random random = {1};
    assert_ok(*state, forms_new(*state, &forms));
    for (int i = 0; i < 600; i++) {
        Form pair[2];
        for (int k = 0; k < 2; k++)
            pair[k] = form_of_plain(
                forms, (Plain){((int)random_below(&random, 21) - 10) *
                                   (DYADIC_ONE >> random_below(&random, 4)) * (i % 2),
                               (int)random_below(&random, 13) - 6, (int)random_below(&random, 8)});
        assert_int_equal(form_birthday(forms, pair[0]), rebuild(forms, pair[0]));
        assert_int_equal(form_add(forms, pair[0], pair[1]),
                         add_by_options(forms, pair[0], pair[1]));
        expect_walls(forms, pair[0]);
        expect_reading(*state, forms, pair[0]);
    }
    grid_forget();
    assert_ok(*state, forms_status(forms));
}

static void memory_follows_the_values_and_not_the_sums(void **state) {
    enum { STARS = 1024 };
    Context *context = *state;
    CLEANUP(forms_release) Forms *forms = NULL;
    assert_ok(context, forms_new(context, &forms));
    for (int64_t star = 1; star < STARS; star++)
        assert_int_equal(form_of_plain(forms, (Plain){.star = star}), star);
    for (int round = 0; round < 4; round++)
        for (Form a = 0; a < STARS; a++)
            for (Form b = 0; b < a; b++)
                assert_int_equal(form_add(forms, a, b), a ^ b);
    assert_int_equal(forms_count(forms), STARS);
    assert_true(atomic_load(&context->budget->memory_used) < 5 << 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(sums_compare_as_a_search_of_the_difference_says),
                                       TEST(values_obey_the_group_laws),
                                       TEST(there_are_1474_games_born_by_day_3),
                                       TEST(what_is_printed_reads_back),
                                       TEST(thermographs_and_cooling_follow_the_definition),
                                       TEST(atomic_weights_add_and_count_ups),
                                       TEST(numbers_ups_and_stars_agree_with_their_options),
                                       TEST(memory_follows_the_values_and_not_the_sums)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
