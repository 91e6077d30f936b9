#include "question/shard/identity.h"

#include "graph/packed.h"

#include <inttypes.h>
#include <xxhash.h>

enum { LONGEST_VALUE = 200 };

static void write_digest(Text *out, uint64_t digest) {
    text_format(out, " (contents %016" PRIx64 ")", digest);
}

/* A census has the digests of its pieces instead. */
static void write_graphs(Text *out, const Family *family) {
    if (family->source) {
        text_add(out, "the input");
        return;
    }
    text_format(out, "%zu graphs", family->choices.count);
    for (size_t i = 0; i < family->choices.count; i++)
        text_format(out, " %s", family->choices.items[i].text);
    write_digest(out, graph_values_digest(family->choices.items, family->choices.count));
}

static void write_axis(Text *out, const Game *game, const Axis *axis) {
    if (axis->family && axis->family->kind == FAMILY_GRAPHS)
        write_graphs(out, axis->family);
    else if (axis->family)
        family_write(out, game, axis->family);
    for (size_t i = 0; i < axis->interval_count; i++) {
        text_add(out, i ? "," : "");
        interval_write(out, game, &axis->intervals[i]);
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
            if (value_is_graph(&ranges->values[i]))
                write_digest(out, graph_values_digest(&ranges->values[i], 1));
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
            write_digest(out, game->fingerprint);
    }
    if (question->ranges.game)
        write_ranges(out, &question->ranges);
    write_options(out, &question->options);
}
