/* The bins against plain counting, and the ticks and colours against their contracts. */
#include "base/number.h"
#include "base/random.h"
#include "charts/chart.h"
#include "support/support.h"

#include <math.h>
#include <stdlib.h>

enum { SAMPLES = 300, COLUMNS = 7, ROWS = 16 };

static Wide random_wide(Random *random, int bits) {
    UWide number = (UWide)random_next(random) << 64 | random_next(random);
    return (Wide)number >> (127 - bits);
}

typedef struct Sequence {
    const Scatter *scatter;
    Sample samples[SAMPLES];
    double seen;
} Sequence;

static void compare_point(void *user, const Point *point) {
    Sequence *sequence = user;
    int shift = sequence->scatter->shift, count = 0;
    bool occurs[OUTCOME_COUNT] = {false};
    for (int x = 0; x < SAMPLES; x++) {
        const Sample *sample = &sequence->samples[x];
        if (x * COLUMNS / SAMPLES == (int)point->x * COLUMNS / SAMPLES &&
            sample->has_value == point->sample.has_value &&
            (!sample->has_value || sample->value >> shift == point->sample.value >> shift)) {
            count++;
            occurs[sample->outcome] = true;
        }
    }
    assert_int_equal(point->count, count);
    assert_true(occurs[point->sample.outcome]);
    assert_int_equal(point->sample.outcome == OUTCOME_SECOND, occurs[OUTCOME_SECOND]);
    sequence->seen += point->count;
}

static void a_scatter_keeps_every_sample_as_its_values_spread(void **state) {
    Random random = {1};
    for (int bits = 1; bits < 126; bits += 3) {
        Scatter scatter;
        Sequence sequence = {.scatter = &scatter};
        assert_ok(*state, scatter_begin(&scatter, *state, (Extent){0, SAMPLES - 1}, COLUMNS, ROWS));
        Wide middle = random_wide(&random, bits);
        for (int x = 0; x < SAMPLES; x++) {
            Sample *sample = &sequence.samples[x];
            *sample = (Sample){(Outcome)(random_next(&random) % OUTCOME_COUNT), x % 11 != 0,
                               middle + random_wide(&random, bits * x / SAMPLES)};
            int64_t last;
            size_t column = scatter_column(&scatter, x, &last);
            assert_int_equal(last * COLUMNS / SAMPLES, column);
            assert_int_equal((last + 1) * COLUMNS / SAMPLES, column + 1);
            assert_ok(*state, scatter_add(&scatter, column, sample, 1));
        }
        scatter_points(&scatter, compare_point, &sequence);
        assert_int_equal(sequence.seen, SAMPLES);
        assert_true(extent_count(scatter.values) >= ldexp(ROWS / 2.0 - 1, scatter.shift) ||
                    !scatter.shift);
        scatter_free(&scatter);
    }
}

static void a_bin_holds_the_positions_that_it_claims(void **state) {
    Random random = {2};
    for (int trial = 0; trial < 600; trial++) {
        Wide a = random_wide(&random, 1 + trial % 63), b = random_wide(&random, 1 + trial % 63);
        Extent extent = a < b ? (Extent){a, b} : (Extent){b, a};
        Chart chart = {.context = *state,
                       .kind = (ChartKind)(trial / 63 % 3),
                       .size = {60, 20},
                       .x = extent,
                       .y = extent};
        if (chart.kind == CHART_FOLD)
            chart.wrap = 1 + (int64_t)(random_next(&random) >> (2 + random_next(&random) % 62));
        assert_ok(*state, chart_begin(&chart));
        int bins = chart.scatter.columns + chart.map.x.cells * chart.map.y.cells;
        const Wide tried[] = {extent.low, (extent.low + extent.high) / 2, extent.high};
        for (size_t i = 0; i < COUNT_OF(tried); i++) {
            int64_t x = (int64_t)tried[i];
            Bin bin = chart_bin(&chart, x, x);
            assert_in_range(bin.index, 0, bins - 1);
            Wide last = (Wide)x + bin.more_along_x;
            last = last < extent.high ? last : extent.high;
            assert_int_equal(chart_bin(&chart, (int64_t)last, x).index, bin.index);
            if (last < extent.high && chart.kind != CHART_FOLD)
                assert_int_equal(chart_bin(&chart, (int64_t)last + 1, x).index, bin.index + 1);
        }
        chart_free(&chart);
    }
}

static void one_loss_shows_among_many_wins(void **state) {
    Map map;
    Division division = division_of((Extent){0, 1999}, 2, 2);
    assert_ok(*state, map_begin(&map, *state, division, division, false));
    for (size_t cell = 0; cell < 3; cell++)
        map_add(&map, cell, &(Sample){.outcome = OUTCOME_FIRST}, 999999);
    map_add(&map, 1, &(Sample){.outcome = OUTCOME_SECOND}, 1);
    map_settle(&map, 0);
    assert_int_equal(map_shade(&map, 0, 0).colour, area_colour(OUTCOME_FIRST));
    assert_int_equal(map_shade(&map, 1, 0).kind, SHADE_MIX);
    assert_true(colour_channel(map_shade(&map, 1, 0).colour, 2) <
                colour_channel(area_colour(OUTCOME_FIRST), 2) / 2);
    assert_int_equal(map_shade(&map, 1, 1).kind, SHADE_EMPTY);
    map_free(&map);
}

static void labels_are_exact_and_keep_apart(void **state) {
    (void)state;
    Random random = {3};
    for (int trial = 0; trial < 2000; trial++) {
        Wide low = random_wide(&random, 1 + trial % 61);
        Wide length = (Wide)(random_next(&random) >> (3 + random_next(&random) % 61));
        Ruler ruler = {.extent = {low, low + length}, .start = 50, .length = 20 + trial};
        Ticks ticks;
        ruler_ticks(&ruler, 10, 8, &ticks);
        assert_in_range(ticks.count, 1, MAX_TICKS - 1);
        for (const Tick *tick = ticks.ticks; tick < ticks.ticks + ticks.count; tick++) {
            int64_t value;
            assert_int_equal(number_parse(tick->label, strlen(tick->label), &value), NUMBER_OK);
            assert_true(value >= low && value <= low + length);
            assert_true(ruler_place(&ruler, value) == tick->place);
            assert_true(tick == ticks.ticks || tick->place - tick[-1].place > 9 + 8 * ticks.widest);
        }
    }
}

/* As WCAG defines it. */
static double luminance(Colour colour) {
    static const double weights[] = {0.2126, 0.7152, 0.0722};
    double sum = 0;
    for (int channel = 0; channel < 3; channel++) {
        double level = colour_channel(colour, channel) / 255.0;
        sum +=
            weights[channel] * (level < 0.04 ? level / 12.92 : pow((level + 0.055) / 1.055, 2.4));
    }
    return sum;
}

static double contrast(Colour a, Colour b) {
    return exp(fabs(log((luminance(a) + 0.05) / (luminance(b) + 0.05))));
}

static void colours_differ_even_with_no_sense_of_hue(void **state) {
    (void)state;
    for (Outcome a = 0; a < OUTCOME_COUNT; a++) {
        Outcome b = (a + 1) % OUTCOME_COUNT;
        assert_true(contrast(area_colour(a), area_colour(b)) > 3);
        assert_true(contrast(point_colour(a), point_colour(b)) > 1.7);
        assert_true(contrast(point_colour(a), PAPER) > 3);
    }
    for (int step = 0; step < 32; step++)
        assert_true(luminance(ramp_colour(step / 32.0)) <
                    luminance(ramp_colour((step + 1) / 32.0)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_scatter_keeps_every_sample_as_its_values_spread),
        TEST(a_bin_holds_the_positions_that_it_claims), TEST(one_loss_shows_among_many_wins),
        TEST(labels_are_exact_and_keep_apart), TEST(colours_differ_even_with_no_sense_of_hue)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
