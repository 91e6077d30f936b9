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
typedef struct Traversal {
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
} Traversal;

static void write_cops(Certificate *certificate, const uint32_t *cops, uint32_t count) {
    for (uint32_t cop = 0; cop < count; cop++)
        certificate_number(certificate, cops[cop]);
}

static Post **slot_of(const Traversal *traversal, const uint32_t *cops) {
    size_t size = traversal->rules->cops * sizeof *cops, at = XXH3_64bits(cops, size);
    for (;; at++) {
        Post **slot = traversal->slots + at % traversal->slot_count;
        if (!*slot || !memcmp((*slot)->cops, cops, size))
            return slot;
    }
}

static zm_status grow_slots(Traversal *traversal) {
    Traversal grown = *traversal;
    grown.slot_count = traversal->slot_count ? 2 * traversal->slot_count : FIRST_SLOTS;
    grown.slots = memory_new(traversal->context, grown.slot_count, sizeof(Post *));
    if (!grown.slots)
        return ZM_LIMIT;
    for (size_t i = 0; i < traversal->slot_count; i++)
        if (traversal->slots[i])
            *slot_of(&grown, traversal->slots[i]->cops) = traversal->slots[i];
    memory_free(traversal->context, traversal->slots);
    *traversal = grown;
    return ZM_OK;
}

/* Sorts the cops. */
static zm_status find_post(Traversal *traversal, uint32_t *cops, Post **out) {
    size_t size = traversal->rules->cops * sizeof *cops;
    qsort(cops, traversal->rules->cops, sizeof *cops, compare_vertices);
    if (2 * traversal->post_count >= traversal->slot_count)
        TRY(grow_slots(traversal));
    Post **slot = slot_of(traversal, cops);
    if (!*slot) {
        Post *post = memory_new(traversal->context, 1,
                                sizeof *post + 2 * traversal->words * sizeof(uint64_t) + size);
        if (!post)
            return ZM_LIMIT;
        post->number = (uint32_t)traversal->post_count++;
        post->met = (uint64_t *)(post + 1);
        post->unanswered = post->met + traversal->words;
        post->cops = memcpy(post->unanswered + traversal->words, cops, size);
        *slot = post;
    }
    *out = *slot;
    return ZM_OK;
}

/* The cops have come to the post, and the robber moves, or places himself, in every free way. */
static void meet_robber(Traversal *traversal, Post *post, uint32_t robber) {
    CopsRules *rules = traversal->rules;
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
        *(traversal->first_waiting ? &traversal->last_waiting->next_waiting
                                   : &traversal->first_waiting) = post;
        traversal->last_waiting = post;
    }
}

static int compare_replies(const void *a, const void *b) {
    const Reply *left = a, *right = b;
    return left->to == right->to ? compare_vertices(&left->robber, &right->robber)
                                 : compare_vertices(&left->to->number, &right->to->number);
}

static zm_status write_replies(Traversal *traversal, const Post *post, size_t count) {
    qsort(traversal->replies, count, sizeof *traversal->replies, compare_replies);
    for (size_t i = 0; i < count;) {
        const Post *to = traversal->replies[i].to;
        size_t robbers = 0;
        for (; i < count && traversal->replies[i].to == to; i++)
            traversal->robbers[robbers++] = traversal->replies[i].robber;
        certificate_break(traversal->certificate);
        write_cops(traversal->certificate, post->cops, traversal->rules->cops);
        certificate_vertices(traversal->certificate, traversal->robbers, robbers);
        write_cops(traversal->certificate, to->cops, traversal->rules->cops);
        TRY(certificate_poll(traversal->certificate));
    }
    return ZM_OK;
}

static zm_status answer_robbers(Traversal *traversal, Post *post) {
    size_t count = 0;
    for (size_t w = 0; w < traversal->words; w++)
        for (uint64_t *rest = post->unanswered + w; *rest; *rest &= *rest - 1)
            traversal->replies[count++].robber =
                (uint32_t)(64 * w) + (uint32_t)__builtin_ctzll(*rest);
    for (Reply *reply = traversal->replies; reply < traversal->replies + count; reply++) {
        uint32_t to[MOST_CERTIFIED_COPS];
        TRY(cops_strategy_chase(traversal->strategy, post->cops, reply->robber, to));
        TRY(find_post(traversal, to, &reply->to));
        meet_robber(traversal, reply->to, reply->robber);
        TRY(certificate_poll(traversal->certificate));
    }
    return write_replies(traversal, post, count);
}

static zm_status write_reached(Traversal *traversal, const uint32_t *start) {
    uint32_t cops[MOST_CERTIFIED_COPS];
    Post *post;
    TRY(find_post(traversal, memcpy(cops, start, traversal->rules->cops * sizeof *cops), &post));
    certificate_line(traversal->certificate, "start");
    write_cops(traversal->certificate, cops, traversal->rules->cops);
    meet_robber(traversal, post, COPS_NEVER);
    while ((post = traversal->first_waiting)) {
        traversal->first_waiting = post->next_waiting;
        post->waiting = false;
        TRY(answer_robbers(traversal, post));
    }
    return ZM_OK;
}

static zm_status write_strategy(const Pursuit *pursuit, Certificate *certificate) {
    Context *context = pursuit->context;
    uint32_t order = pursuit->graph->order;
    Traversal traversal = {context, pursuit->strategy, cops_strategy_rules(pursuit->strategy),
                           certificate, .words = (order + 63) / 64};
    traversal.replies = memory_new(context, order, sizeof *traversal.replies);
    traversal.robbers =
        traversal.replies ? memory_new(context, order, sizeof *traversal.robbers) : NULL;
    zm_status status = traversal.robbers ? write_reached(&traversal, pursuit->start) : ZM_LIMIT;
    for (size_t i = 0; i < traversal.slot_count; i++)
        memory_free(context, traversal.slots[i]);
    memory_free(context, traversal.slots);
    memory_free(context, traversal.replies);
    memory_free(context, traversal.robbers);
    return status;
}

static zm_status write_safe_vertices(const Pursuit *pursuit, Certificate *certificate) {
    const CopsRules *rules = cops_strategy_rules(pursuit->strategy);
    uint32_t cops[MOST_CERTIFIED_COPS] = {0};
    do {
        const uint64_t *safe;
        TRY(cops_strategy_safe_vertices(pursuit->strategy, cops, &safe));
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
        status = (cops_win ? write_strategy : write_safe_vertices)(pursuit, certificate);
    return certificate_end(certificate, status);
}
