/* Sorts the rare heaps that are pulled from the spread into bands and classes. */
#include "engines/heap/guesser.h"

#include "base/memory.h"

enum { BAND_TERMS = 2048, LEAST_TWINS = 48 /* fewer spare less than their bands cost */ };

typedef enum Role { SINGLE, FIRST_TWIN, SECOND_TWIN } Role;

typedef struct Term {
    uint32_t distance, flip;
    Role role;
} Term;

static size_t choose_gap(const Term *terms, size_t count) {
    size_t twins[GUESS_MOST_GAP + 1] = {LEAST_TWINS}, best = 0;
    for (const Term *first = terms, *end = terms + count; first < end; first++)
        for (const Term *second = first + 1;
             second < end && second->distance <= first->distance + GUESS_MOST_GAP; second++)
            twins[second->distance - first->distance] += second->flip == first->flip;
    for (size_t gap = 1; gap <= GUESS_MOST_GAP; gap++)
        best = twins[gap] > twins[best] ? gap : best;
    return best;
}

static void pair_twins(Term *terms, size_t count, size_t gap) {
    for (Term *first = terms, *second = terms, *end = terms + count; gap && first < end; first++) {
        while (second + 1 < end && second->distance < first->distance + gap)
            second++;
        if (first->role == SINGLE && second->distance == first->distance + gap &&
            second->flip == first->flip) {
            first->role = FIRST_TWIN;
            second->role = SECOND_TWIN;
        }
    }
}

/* The classes follow a Gray code. The bits that change most often move whole bytes, which is
 * cheapest. */
static unsigned class_bits(unsigned rank) {
    unsigned gray = rank ^ rank >> 1, bits = 0;
    for (unsigned bit = 0; bit < GUESS_PLANE_BITS; bit++)
        bits |= (gray >> bit & 1) << (GUESS_PLANE_BITS - 1 - bit);
    return bits;
}

static size_t source_of(Term term, size_t plane) { return plane ^ term.flip / GUESS_PLANE; }

/* Adds a band for the terms in this role, with their offsets from `offsets` on. */
static int32_t *add_band(Guesser *guesser, int32_t *offsets, const Term *terms, size_t count,
                         size_t plane, Role role) {
    size_t places[GUESS_PLANE] = {0}, total = 0;
    for (const Term *term = terms; term < terms + count; term++)
        places[term->flip % GUESS_PLANE] +=
            term->role == role && source_of(*term, plane) < guesser->sources;
    GuessBand band = {.terms = offsets,
                      .plane = (uint32_t)(role == SINGLE ? plane : guesser->planes + plane)};
    for (unsigned rank = 0; rank < GUESS_PLANE; rank++) {
        unsigned bits = class_bits(rank);
        size_t size = (size_t)round_up(places[bits], 2);
        places[bits] = total;
        total += size;
        if (size && band.class_count)
            band.classes[band.class_count - 1].turn ^= (uint16_t)bits;
        if (size)
            band.classes[band.class_count++] = (GuessClass){(uint16_t)size, (uint16_t)bits};
    }
    for (const Term *term = terms; term < terms + count; term++)
        if (term->role == role && source_of(*term, plane) < guesser->sources) {
            size_t place = places[term->flip % GUESS_PLANE]++;
            /* The last of an odd number fills both places of its pair. */
            offsets[place] = offsets[place | 1] =
                (int32_t)(source_of(*term, plane) * guesser->spread_stride) -
                (int32_t)term->distance;
        }
    if (total)
        guesser->bands[guesser->band_count++] = band;
    return offsets + total;
}

static int32_t *add_bands(Guesser *guesser, int32_t *offsets, const Term *terms, size_t count) {
    for (size_t first = 0; first < count; first += BAND_TERMS)
        for (size_t plane = 0; plane < guesser->planes; plane++)
            for (Role role = SINGLE; role <= FIRST_TWIN; role++)
                offsets = add_band(guesser, offsets, terms + first,
                                   (size_t)least(count - first, BAND_TERMS), plane, role);
    return offsets;
}

static void sort_terms(Guesser *guesser, Term *terms, size_t count) {
    guesser->gap = choose_gap(terms, count);
    pair_twins(terms, count, guesser->gap);
    /* One thread gains nothing by far terms, and has fewer bands without them. */
    size_t near = guesser->table->context->threads > 1 ? 0 : count;
    while (near < count && terms[near].distance <= GUESS_AHEAD * GUESS_CHUNK)
        near++;
    int32_t *offsets = add_bands(guesser, guesser->terms, terms, near);
    guesser->near_count = guesser->band_count;
    add_bands(guesser, offsets, terms + near, count - near);
}

zm_status guesser_plan_terms(Guesser *guesser, size_t first) {
    Context *context = guesser->table->context;
    size_t count = guesser->first_distant - first;
    size_t bands = 2 * guesser->planes * (count / BAND_TERMS + 2);
    guesser->bands = memory_new(context, bands, sizeof *guesser->bands);
    guesser->terms =
        memory_new(context, count * guesser->planes + bands * GUESS_PLANE, sizeof(int32_t));
    Term *terms =
        guesser->bands && guesser->terms ? memory_new(context, count + 1, sizeof *terms) : NULL;
    if (!terms)
        return ZM_LIMIT;
    for (size_t i = 0; i < count; i++)
        terms[i] =
            (Term){.distance = (uint32_t)(guesser->counts->rare[first + i] + guesser->least_taken),
                   .flip = guess_flip(guesser, first + i)};
    sort_terms(guesser, terms, count);
    memory_free(context, terms);
    return ZM_OK;
}
