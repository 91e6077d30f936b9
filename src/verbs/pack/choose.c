/* Which positions are offered to the shortlist. Ranges that are listed offer all of theirs. Random
 * positions alone would be large, alike and far apart, so --random N also offers about N each of
 * positions that lean to the ends of the ranges, of runs along the last range, and of the steps by
 * which a position shrinks. */
#include "positions/point.h"
#include "verbs/pack/shortlist.h"

enum { MOST_LISTED = 10000000, LEAST_EFFORT = 100, LONGEST_RUN = 256, SMALL_SPAN = 63 };

/* How many cases the tests get. Each case of an interactive problem is a whole game. */
enum { SINGLE_CASES = 60, COUNTED_CASES = 2000, COUNTED_GAMES = 300 };

typedef struct Chooser {
    Shortlist shortlist;
    const Ranges *ranges;
    Random random;
    Case *previous;
    uint64_t effort, steps_left;
} Chooser;

static void chooser_free(Chooser *chooser) {
    case_release(&chooser->previous);
    shortlist_free(&chooser->shortlist);
}

static zm_status offer_alone(void *user, const Value *values) {
    CLEANUP(case_release) Case *offered = NULL;
    return shortlist_offer(&((Chooser *)user)->shortlist, values, false, &offered);
}

static zm_status offer_in_run(void *user, const Value *values) {
    Chooser *chooser = user;
    CLEANUP(case_release) Case *before = chooser->previous;
    TRY(shortlist_offer(&chooser->shortlist, values, false, &chooser->previous));
    return shortlist_offer_neighbours(&chooser->shortlist, before, chooser->previous);
}

typedef enum Lean { LEAN_LOW, LEAN_HIGH, LEAN_SMALL, LEAN_ANY_SCALE, LEAN_NOT, LEANS } Lean;

/* The first draw is at the low end of every range, and the second at the high end. */
static Span lean(Chooser *chooser, uint64_t draw, Span span) {
    Lean way = (Lean)(draw <= LEAN_HIGH ? draw : random_below(&chooser->random, LEANS));
    uint64_t width = (uint64_t)span.high - (uint64_t)span.low;
    if (span.low >= span.high || way == LEAN_NOT)
        return span;
    if (way == LEAN_HIGH)
        return (Span){span.high, span.high};
    if (way == LEAN_SMALL)
        width = (uint64_t)wide_min(width, SMALL_SPAN);
    uint64_t bits = 64 - (uint64_t)__builtin_clzll(width);
    uint64_t kept = way == LEAN_LOW ? 0 : width >> random_below(&chooser->random, bits);
    return (Span){span.low, (int64_t)((uint64_t)span.low + kept)};
}

static zm_status draw_axis(Chooser *chooser, uint64_t draw, Point *point, size_t index,
                           bool *drawn) {
    const Axis *axis = &chooser->ranges->axes[index];
    FamilyValue *value = &point->families[index];
    if (axis->family) {
        TRY(family_bounds(value->context, axis->family, point->values, &value->bounds));
        value->bounds.size = lean(chooser, draw, value->bounds.size);
        value->bounds.width = lean(chooser, draw, value->bounds.width);
        value->bounds.items = lean(chooser, draw, value->bounds.items);
        TRY(family_value_draw(value, &chooser->random, drawn));
        if (*drawn)
            point->values[axis->parameter] = family_value_show(value);
        return ZM_OK;
    }
    size_t count = axis->interval_count;
    size_t interval =
        (size_t)(draw <= LEAN_HIGH ? draw * (count - 1) : random_below(&chooser->random, count));
    Span span;
    TRY(axis_span(chooser->ranges, axis, interval, point->values, &span));
    span = lean(chooser, draw, span);
    *drawn = span.low <= span.high;
    point->values[axis->parameter].number =
        span.low + (Wide)random_below(&chooser->random, (uint64_t)span_length(span));
    return ZM_OK;
}

static zm_status offer_leaning(Chooser *chooser, Point *point) {
    for (uint64_t draw = 0; draw < chooser->effort; draw++) {
        CLEANUP(case_release) Case *offered = NULL;
        bool drawn = true;
        TRY(context_poll(chooser->ranges->context));
        for (size_t i = 0; i < chooser->ranges->axis_count && drawn; i++)
            TRY(draw_axis(chooser, draw, point, i, &drawn));
        if (drawn)
            TRY(shortlist_offer(&chooser->shortlist, point->values, true, &offered));
    }
    return ZM_OK;
}

/* Nothing depends on the last range, so it can change alone. The first run starts from its low end.
 */
static zm_status offer_runs(Chooser *chooser, Point *point) {
    const Ranges *ranges = chooser->ranges;
    const Axis *last = &ranges->axes[ranges->axis_count - 1];
    for (uint64_t ordinal = 0, offered = 0; !last->family && offered < chooser->effort; ordinal++) {
        TRY(point_draw(point, ordinal));
        Wide *number = &point->values[last->parameter].number, start = *number;
        if (!ordinal)
            start = wide_min(start, bound_value(&last->intervals->low, point->values));
        Wide end = start + wide_min(chooser->effort / 4, LONGEST_RUN);
        case_release(&chooser->previous);
        for (size_t i = 0; i < last->interval_count; i++) {
            Span span;
            TRY(axis_span(ranges, last, i, point->values, &span));
            for (*number = wide_max(start, span.low); *number <= wide_min(end, span.high);
                 ++*number, offered++) {
                TRY(context_poll(ranges->context));
                TRY(offer_in_run(chooser, point->values));
            }
        }
    }
    return ZM_OK;
}

/* Goes on from each smaller position that has the same answer. ZM_NO stops the shrinking. */
static zm_status offer_step(void *user, const Value *values, bool *goes_on) {
    Chooser *chooser = user;
    CLEANUP(case_release) Case *step = NULL;
    if (!chooser->steps_left--)
        return ZM_NO;
    TRY(shortlist_offer(&chooser->shortlist, values, false, &step));
    *goes_on = step && step->group == chooser->previous->group;
    if (!*goes_on)
        return shortlist_offer_neighbours(&chooser->shortlist, chooser->previous, step);
    case_release(&chooser->previous);
    chooser->previous = step;
    step->holders++;
    return ZM_OK;
}

/* Shrinks the first random position of each answer. */
static zm_status offer_shrinking(Chooser *chooser, Point *point) {
    bool has_shrunk[GROUPS] = {0};
    for (uint64_t ordinal = 0; ordinal < LEAST_EFFORT; ordinal++) {
        TRY(point_draw(point, ordinal));
        case_release(&chooser->previous);
        TRY(shortlist_offer(&chooser->shortlist, point->values, false, &chooser->previous));
        if (!chooser->previous || has_shrunk[chooser->previous->group])
            continue;
        has_shrunk[chooser->previous->group] = true;
        chooser->steps_left = chooser->effort / 2;
        zm_status status = ranges_shrink(chooser->ranges, ordinal, offer_step, chooser);
        TRY(chooser->steps_left == UINT64_MAX ? ZM_OK : status);
    }
    return ZM_OK;
}

static bool has_edges(const Ranges *ranges) {
    bool found = false;
    for (size_t i = 0; i < ranges->axis_count; i++)
        found |= ranges->axes[i].family && family_has_edges(ranges->axes[i].family);
    return found;
}

static zm_status offer_all(Chooser *chooser) {
    const Ranges *ranges = chooser->ranges;
    CLEANUP(point_free) Point point;
    point_begin(&point, ranges);
    TRY(ranges_each(ranges, ranges->random ? offer_alone : offer_in_run, chooser));
    /* Listed graphs have their edges in order, and drawn ones are shuffled. */
    if (ranges->random || has_edges(ranges))
        TRY(offer_leaning(chooser, &point));
    if (!ranges->random || !ranges->axis_count)
        return ZM_OK;
    TRY(offer_runs(chooser, &point));
    return offer_shrinking(chooser, &point);
}

zm_status choose_cases(Pack *pack) {
    Question *question = pack->question;
    const Ranges *ranges = &question->ranges;
    if (!ranges->random && ranges->positions > MOST_LISTED)
        return fail_limit(pack->context,
                          "the ranges have about %.3g positions, and pack lists at most 10^7: add "
                          "--random N to choose among N of them",
                          ranges->positions);
    size_t wanted = !problem_counts_cases(&question->problem) ? SINGLE_CASES
                    : pack->kind == KIND_INTERACTOR           ? COUNTED_GAMES
                                                              : COUNTED_CASES;
    CLEANUP(chooser_free)
    Chooser chooser = {
        .shortlist = {.pack = pack, .wanted = wanted, .indices.context = pack->context},
        .ranges = ranges,
        .random = {pack->seed},
        .effort = (uint64_t)wide_max(ranges->random, LEAST_EFFORT)};
    pack->selection.wanted |= question->game->usual | question->problem.wanted;
    TRY(question_prepare(question, pack->selection.wanted));
    TRY(offer_all(&chooser));
    return shortlist_choose(&chooser.shortlist);
}
