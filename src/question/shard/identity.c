#include "question/shard/identity.h"

#include <inttypes.h>
#include <xxhash.h>

enum { LONGEST_VALUE = 200 };

static void write_bound(Text *out, const Game *game, const Bound *bound) {
    for (size_t i = 0; i < bound->terms; i++) {
        int64_t factor = bound->term[i].factor;
        text_add(out, factor < 0 ? "-" : i ? "+" : "");
        if (imaxabs(factor) != 1)
            text_format(out, "%jd*", imaxabs(factor));
        text_add(out, game->parameters[bound->term[i].parameter].name);
    }
    text_add(out, bound->terms && bound->constant > 0 ? "+" : "");
    if (bound->constant || !bound->terms)
        text_add_number(out, bound->constant);
}

static bool is_one_value(const Interval *interval) {
    const Bound *low = &interval->low, *high = &interval->high;
    return low->constant == high->constant && low->terms == high->terms &&
           !memcmp(low->term, high->term, low->terms * sizeof *low->term);
}

static void write_axis(Text *out, const Game *game, const Axis *axis) {
    for (size_t i = 0; i < axis->interval_count; i++) {
        text_add(out, i ? "," : "");
        write_bound(out, game, &axis->intervals[i].low);
        if (is_one_value(&axis->intervals[i]))
            continue;
        text_add(out, "..");
        write_bound(out, game, &axis->intervals[i].high);
    }
}

/* Replaces a long value, from `start` on, by its hash. */
static void shorten(Text *out, size_t start) {
    if (out->length - start <= LONGEST_VALUE)
        return;
    XXH128_hash_t hash = XXH3_128bits(out->bytes + start, out->length - start);
    text_cut(out, start);
    text_format(out, "#%016" PRIx64 "%016" PRIx64, hash.high64, hash.low64);
}

static void write_ranges(Text *out, const Ranges *ranges) {
    const Game *game = ranges->game;
    uint64_t on_axis = 0;
    for (size_t i = 0; i < ranges->axis_count; i++) {
        on_axis |= UINT64_C(1) << ranges->axes[i].owner;
        text_format(out, " %s=", game->parameters[ranges->axes[i].owner].name);
        size_t start = out->length;
        write_axis(out, game, &ranges->axes[i]);
        shorten(out, start);
    }
    for (size_t i = 0; i < game->parameter_count; i++)
        if (!(on_axis >> i & 1)) {
            text_format(out, " %s=", game->parameters[i].name);
            size_t start = out->length;
            value_write_json(out, &ranges->values[i]);
            shorten(out, start);
        }
}

static void write_options(Text *out, const Options *options) {
    for (size_t i = 0; i < options->count; i++) {
        const GivenOption *given = &options->given[i];
        if (given->option->is_incidental)
            continue;
        text_format(out, " --%s", given->option->name);
        if (given->option->argument == ARGUMENT_INTEGER)
            text_format(out, " %" PRId64, given->number);
        else if (given->option->argument != ARGUMENT_NONE)
            text_format(out, " '%s'", given->text);
    }
}

void write_identity(Text *out, const Question *question) {
    const Game *game = question->game;
    text_add(out, question->verb->name);
    if (game) {
        const char *slash = strrchr(game->name, '/');
        text_format(out, " %s", slash ? slash + 1 : game->name);
        if (game->fingerprint)
            text_format(out, " (contents %016" PRIx64 ")", game->fingerprint);
    }
    if (question->ranges.game)
        write_ranges(out, &question->ranges);
    write_options(out, &question->options);
}
