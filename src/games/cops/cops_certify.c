/* Certificates of cops and robber, as "Pursuit" in docs/certificates.md defines them. */
#include "base/memory.h"
#include "games/certificate.h"
#include "games/cops/cops_parts.h"

#include <stdlib.h>
#include <xxhash.h>

enum { MOST_CERTIFIED_COPS = 64, FIRST_SLOTS = 64 };

/* A placement that the cops' strategy reaches, and the robber's vertices that it meets there. */
typedef struct Post {
    struct Post *next_waiting;
    uint32_t number; /* in the order of their discovery */
    bool waiting;
    uint64_t *met, *unanswered;
    uint32_t *cops; /* ascending */
} Post;

typedef struct Reply {
    Post *to;
    uint32_t robber;
} Reply;

/* Follows the strategy breadth first, so that a post answers many robbers in one line. */
typedef struct Tour {
    Context *context;
    CopsStrategy *strategy;
    CopsRules *rules;
    Certificate *certificate;
    size_t words;
    Post **slots; /* a hash table, at most half full */
    size_t slot_count, post_count;
    Post *first_waiting, *last_waiting;
    Reply *replies; /* these two have room for every vertex */
    uint32_t *robbers;
} Tour;

static void write_cops(Certificate *certificate, const uint32_t *cops, uint32_t count) {
    for (uint32_t cop = 0; cop < count; cop++)
        certificate_number(certificate, cops[cop]);
}

static Post **slot_of(const Tour *tour, const uint32_t *cops) {
    size_t size = tour->rules->cops * sizeof *cops, at = XXH3_64bits(cops, size);
    for (;; at++) {
        Post **slot = tour->slots + at % tour->slot_count;
        if (!*slot || !memcmp((*slot)->cops, cops, size))
            return slot;
    }
}

static zm_status grow_slots(Tour *tour) {
    Tour grown = *tour;
    grown.slot_count = tour->slot_count ? 2 * tour->slot_count : FIRST_SLOTS;
    grown.slots = memory_new(tour->context, grown.slot_count, sizeof(Post *));
    if (!grown.slots)
        return ZM_LIMIT;
    for (size_t i = 0; i < tour->slot_count; i++)
        if (tour->slots[i])
            *slot_of(&grown, tour->slots[i]->cops) = tour->slots[i];
    memory_free(tour->context, tour->slots);
    *tour = grown;
    return ZM_OK;
}

/* Sorts the cops. */
static zm_status find_post(Tour *tour, uint32_t *cops, Post **out) {
    size_t size = tour->rules->cops * sizeof *cops;
    qsort(cops, tour->rules->cops, sizeof *cops, compare_vertices);
    if (2 * tour->post_count >= tour->slot_count)
        TRY(grow_slots(tour));
    Post **slot = slot_of(tour, cops);
    if (!*slot) {
        Post *post =
            memory_new(tour->context, 1, sizeof *post + 2 * tour->words * sizeof(uint64_t) + size);
        if (!post)
            return ZM_LIMIT;
        post->number = (uint32_t)tour->post_count++;
        post->met = (uint64_t *)(post + 1);
        post->unanswered = post->met + tour->words;
        post->cops = memcpy(post->unanswered + tour->words, cops, size);
        *slot = post;
    }
    *out = *slot;
    return ZM_OK;
}

/* The cops have come to the post, and the robber moves, or places himself, in every free way. */
static void meet_robber(Tour *tour, Post *post, uint32_t robber) {
    CopsRules *rules = tour->rules;
    if (robber != COPS_NEVER && cops_have_caught(rules, post->cops, robber))
        return;
    uint32_t count = cops_robber_moves(rules, post->cops, robber);
    for (const uint32_t *to = rules->walk; to < rules->walk + count; to++) {
        if (set_has(post->met, *to) || cops_have_caught(rules, post->cops, *to))
            continue;
        set_add(post->met, *to);
        set_add(post->unanswered, *to);
        if (post->waiting)
            continue;
        post->waiting = true;
        post->next_waiting = NULL;
        *(tour->first_waiting ? &tour->last_waiting->next_waiting : &tour->first_waiting) = post;
        tour->last_waiting = post;
    }
}

static int compare_replies(const void *a, const void *b) {
    const Reply *left = a, *right = b;
    return left->to == right->to ? compare_vertices(&left->robber, &right->robber)
                                 : compare_vertices(&left->to->number, &right->to->number);
}

static zm_status write_replies(Tour *tour, const Post *post, size_t count) {
    qsort(tour->replies, count, sizeof *tour->replies, compare_replies);
    for (size_t i = 0; i < count;) {
        const Post *to = tour->replies[i].to;
        size_t robbers = 0;
        for (; i < count && tour->replies[i].to == to; i++)
            tour->robbers[robbers++] = tour->replies[i].robber;
        certificate_break(tour->certificate);
        write_cops(tour->certificate, post->cops, tour->rules->cops);
        certificate_vertices(tour->certificate, tour->robbers, robbers);
        write_cops(tour->certificate, to->cops, tour->rules->cops);
        TRY(certificate_poll(tour->certificate));
    }
    return ZM_OK;
}

static zm_status answer_robbers(Tour *tour, Post *post) {
    size_t count = 0;
    for (size_t w = 0; w < tour->words; w++)
        for (uint64_t *rest = post->unanswered + w; *rest; *rest &= *rest - 1)
            tour->replies[count++].robber = (uint32_t)(64 * w) + (uint32_t)__builtin_ctzll(*rest);
    for (Reply *reply = tour->replies; reply < tour->replies + count; reply++) {
        uint32_t to[MOST_CERTIFIED_COPS];
        TRY(cops_strategy_chase(tour->strategy, post->cops, reply->robber, to));
        TRY(find_post(tour, to, &reply->to));
        meet_robber(tour, reply->to, reply->robber);
        TRY(certificate_poll(tour->certificate));
    }
    return write_replies(tour, post, count);
}

static zm_status write_tour(Tour *tour, const uint32_t *start) {
    uint32_t cops[MOST_CERTIFIED_COPS];
    Post *post;
    TRY(find_post(tour, memcpy(cops, start, tour->rules->cops * sizeof *cops), &post));
    certificate_line(tour->certificate, "start");
    write_cops(tour->certificate, cops, tour->rules->cops);
    meet_robber(tour, post, COPS_NEVER);
    while ((post = tour->first_waiting)) {
        tour->first_waiting = post->next_waiting;
        post->waiting = false;
        TRY(answer_robbers(tour, post));
    }
    return ZM_OK;
}

static zm_status write_strategy(const Pursuit *pursuit, Certificate *certificate) {
    Context *context = pursuit->context;
    uint32_t order = pursuit->graph->order;
    Tour tour = {context, pursuit->strategy, cops_strategy_rules(pursuit->strategy), certificate,
                 .words = (order + 63) / 64};
    tour.replies = memory_new(context, order, sizeof *tour.replies);
    tour.robbers = tour.replies ? memory_new(context, order, sizeof *tour.robbers) : NULL;
    zm_status status = tour.robbers ? write_tour(&tour, pursuit->start) : ZM_LIMIT;
    for (size_t i = 0; i < tour.slot_count; i++)
        memory_free(context, tour.slots[i]);
    memory_free(context, tour.slots);
    memory_free(context, tour.replies);
    memory_free(context, tour.robbers);
    return status;
}

static zm_status write_havens(const Pursuit *pursuit, Certificate *certificate) {
    const CopsRules *rules = cops_strategy_rules(pursuit->strategy);
    uint32_t cops[MOST_CERTIFIED_COPS] = {0};
    do {
        const uint64_t *safe;
        TRY(cops_strategy_havens(pursuit->strategy, cops, &safe));
        certificate_break(certificate);
        write_cops(certificate, cops, rules->cops);
        certificate_set(certificate, safe, rules->board.order);
        TRY(certificate_poll(certificate));
    } while (cops_next_placement(rules, cops));
    return ZM_OK;
}

static zm_status write_rules(Certificate *certificate, const CopsRules *rules) {
    const CopsVariant *variant = &rules->variant;
    certificate_line(certificate, "k %u", rules->cops);
    if (variant->lazy)
        certificate_line(certificate, "lazy");
    if (variant->zombies)
        certificate_line(certificate, "zombies");
    if (variant->surround)
        certificate_line(certificate, "surround");
    if (variant->active)
        certificate_line(certificate, "active");
    if (variant->speed > 1)
        certificate_line(certificate, "speed %u", variant->speed);
    if (variant->reach)
        certificate_line(certificate, "reach %u", variant->reach);
    certificate_line(certificate, "graph %u", rules->board.order);
    Arcs arcs = rules->board.out;
    for (uint32_t v = 0; v < rules->board.order; v++) {
        certificate_line(certificate, "arcs %u", v);
        certificate_vertices(certificate, arcs.ends + arcs.first[v], arcs_degree(arcs, v));
        TRY(certificate_poll(certificate));
    }
    return ZM_OK;
}

zm_status cops_can_certify(Context *context, const Graph *graph, uint64_t cops, bool cops_win) {
    if (cops > MOST_CERTIFIED_COPS)
        return fail_limit(context,
                          "a certificate has at most %d cops: lower k, or leave out --certificate",
                          MOST_CERTIFIED_COPS);
    if (cops_win)
        return ZM_OK;
    /* A checker holds the file: a line for each placement, with two bytes or more to a word. */
    double lines = cops_count_placements(graph->order, (uint32_t)cops);
    return memory_require(context, lines * 2 * ((double)cops + 1),
                          "checking a certificate of the robber's escape");
}

zm_status cops_certify(const Pursuit *pursuit, SafeFile *file) {
    bool cops_win = pursuit->capture != COPS_NEVER;
    Certificate *certificate;
    TRY(certificate_begin(pursuit->context, file, "cops", &certificate));
    zm_status status = write_rules(certificate, cops_strategy_rules(pursuit->strategy));
    certificate_line(certificate, "winner %s",
                     winner_name(cops_win ? WINNER_FIRST : WINNER_SECOND));
    if (status == ZM_OK)
        status = (cops_win ? write_strategy : write_havens)(pursuit, certificate);
    return certificate_end(certificate, status);
}
