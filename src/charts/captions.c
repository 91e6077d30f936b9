#include "charts/captions.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

static void PRINTF_LIKE(2, 3) say(Caption *caption, const char *format, ...) {
    size_t used = strlen(caption->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(caption->text + used, sizeof caption->text - used, format, arguments);
    va_end(arguments);
}

static const char *const class_letters[CLASS_COUNT] = {"R", "P", "N", "L"};

FractionText value_label(const Chart *chart, Wide value) {
    if (chart->sample_kind == SAMPLE_CLASS)
        return (FractionText){{CLASS_LETTERS[value]}};
    return fraction_text(value, chart->exponent);
}

int cell_digits(const Chart *chart) {
    enum { MOST_DIGITS = 9 }; /* far fewer than a cell's sum holds exactly */
    const Map *map = &chart->map;
    if (map->of_classes)
        return !map_is_binned(map);
    if (!map->has_values || map_is_binned(map) || extent_digits(map->values) > MOST_DIGITS)
        return 0;
    int widest = extent_digits(
        (Extent){map->values.low >> chart->exponent, map->values.high >> chart->exponent});
    for (int cell = 0; chart->exponent && cell < map->x.cells * map->y.cells; cell++) {
        Shade shade = map_shade(map, cell % map->x.cells, cell / map->x.cells);
        widest = (int)wide_max(widest, strlen(value_label(chart, shade.value).text));
    }
    return widest;
}

Ruler vertical_ruler(const Chart *chart, double top, double height) {
    static const char *const lanes[OUTCOME_COUNT] = {"second", "first", "draw"};
    if (chart->kind == CHART_FOLD)
        return (Ruler){division_extent(chart->map.y), top, height, .factor = chart->wrap};
    Ruler ruler = {.start = top + height, .length = -height};
    const Scatter *scatter = &chart->scatter;
    if (chart->kind == CHART_MAP) {
        ruler.extent = division_extent(chart->map.y);
    } else if (!chart->value_name) {
        ruler.names = lanes;
        ruler.extent = (Extent){0, 1 + scatter->occurs[OUTCOME_DRAW]};
    } else if (chart->sample_kind == SAMPLE_CLASS) {
        ruler.names = class_letters;
        ruler.extent = (Extent){0, CLASS_COUNT - 1};
    } else {
        ruler.exponent = chart->exponent;
        ruler.extent =
            (Extent){scatter->values.low >> scatter->zeros, scatter->values.high >> scatter->zeros};
    }
    return ruler;
}

void vertical_ticks(const Chart *chart, const Ruler *ruler, double apart, double gaps_at,
                    Ticks *out) {
    out->count = out->widest = 0;
    if (chart->kind != CHART_SCATTER || chart->scatter.has_values)
        ruler_ticks(ruler, apart, 0, out);
    if (chart->scatter.has_gaps) {
        out->ticks[out->count++] = (Tick){gaps_at, "none"};
        out->widest = out->widest > 4 ? out->widest : 4;
    }
}

Caption horizontal_caption(const Chart *chart) {
    Caption caption = {""};
    say(&caption, "%s", chart->x_name);
    if (chart->kind == CHART_FOLD)
        say(&caption, " mod %" PRId64, chart->wrap);
    return caption;
}

const char *vertical_name(const Chart *chart) {
    if (chart->kind != CHART_SCATTER)
        return chart->kind == CHART_FOLD ? chart->x_name : chart->y_name;
    return chart->value_name ? chart->value_name : "winner";
}

Caption remark_caption(const Chart *chart) {
    Caption caption = {""};
    if (chart->period)
        say(&caption, "proved: period %" PRIu64 ", preperiod %" PRIu64 "%s", chart->period,
            chart->preperiod, *chart->remark ? "; " : "");
    say(&caption, "%s", chart->remark);
    return caption;
}

Caption binning_caption(const Chart *chart) {
    Caption caption = {""};
    const Map *map = &chart->map;
    if (chart->kind != CHART_SCATTER && map_is_binned(map))
        say(&caption, "a cell %s %" PRIu64 " × %" PRIu64 " positions",
            map->of_values && !map->of_classes ? "is the mean of" : "has", map->x.step,
            map->y.step);
    return caption;
}

static Caption *add_key(Legend *legend, Shade shade) {
    Key *key = &legend->keys[legend->count++];
    *key = (Key){shade, {""}};
    return &key->caption;
}

void legend_of(const Chart *chart, Legend *out) {
    static const char *const sides[] = {"first", "second"};
    const Map *map = &chart->map;
    bool scatter = chart->kind == CHART_SCATTER;
    out->count = 0;
    for (Outcome outcome = 0; outcome < OUTCOME_COUNT; outcome++) {
        if (scatter ? !chart->scatter.occurs[outcome] : map->outcomes[outcome] == 0)
            continue;
        Colour colour = scatter ? point_colour(outcome) : area_colour(outcome);
        Caption *caption =
            add_key(out, (Shade){.kind = SHADE_OUTCOME, .colour = colour, .outcome = outcome});
        if (outcome == OUTCOME_DRAW)
            say(caption, "draw");
        else if (chart->players[outcome])
            say(caption, "%.200s (%s) wins", chart->players[outcome], sides[outcome]);
        else
            say(caption, "%s player wins", sides[outcome]);
    }
    for (int place = CLASS_COUNT - 1; place >= 0; place--) {
        static const char *const winners[CLASS_COUNT] = {"Right", "previous", "next", "Left"};
        if (!(map->classes & 1U << place))
            continue;
        Caption *caption = add_key(out, class_shade(place));
        if (chart->medium == MEDIUM_TERMINAL) /* where the key itself is the letter */
            say(caption, "%s wins", winners[place]);
        else
            say(caption, "%s: %s", class_letters[place], winners[place]);
    }
    if (map->has_mixes)
        say(add_key(out, (Shade){.kind = SHADE_MIX, .colour = map_mix_colour(map)}), "mixed");
    if (map->has_gaps)
        say(add_key(out, (Shade){.kind = SHADE_GAP, .colour = NO_VALUE_GREY}), "none");
}

bool first_period(const Chart *chart, Extent *out) {
    if (!chart->period)
        return false;
    Wide period = chart->period, low = chart->preperiod;
    if (low < chart->x.low)
        low += (chart->x.low - low + period - 1) / period * period;
    *out = (Extent){low, low + period - 1};
    return out->high <= chart->x.high;
}
