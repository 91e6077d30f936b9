/* Certificates of cops and robber, as "Pursuit" in docs/certificates.md defines them. */
#include "base/memory.h"
#include "games/certificate.h"
#include "games/cops/cops_parts.h"
#include "store/key_table.h"

#include <stdlib.h>

enum { MOST_CERTIFIED_COPS = 64 };

/* A placement that the cops' strategy reaches, and the robber's vertices that it meets there. */
typedef struct Placement {
    struct Placement *next_waiting;
    uint32_t number; /* in the order of their discovery */
    bool waiting;
    uint64_t *met, *unanswered;
    uint32_t *cops; /* ascending */
} Placement;

typedef struct Reply {
    Placement *to;
    uint32_t robber;
} Reply;

/* Follows the strategy breadth first, so that a placement answers many robbers in one line. */
typedef struct ProofSearch {
    Context *context;
    CopsStrategy *strategy;
    CopsRules *rules;
    Certificate *certificate;
    size_t words;
    KeyTable placements; /* from the cops' vertices to a pointer to their Placement */
    Placement *first_waiting, *last_waiting;
    Reply *replies; /* these two have room for every vertex */
    uint32_t *robbers;
} ProofSearch;

static void write_cops(Certificate *certificate, const uint32_t *cops, uint32_t count) {
    for (uint32_t cop = 0; cop < count; cop++)
        certificate_number(certificate, cops[cop]);
}

static Placement *placement_at(const ProofSearch *search, Handle handle) {
    Placement *placement;
    memcpy(&placement, key_table_cell(&search->placements, handle), sizeof(Placement *));
    return placement;
}

/* Sorts the cops. */
static zm_status find_placement(ProofSearch *search, uint32_t *cops, Placement **out) {
    size_t size = search->rules->cops * sizeof *cops, words = search->words;
    qsort(cops, search->rules->cops, sizeof *cops, compare_vertices);
    Handle handle;
    TRY(key_table_add_bytes(&search->placements, cops, size, &handle));
    if ((*out = placement_at(search, handle)))
        return ZM_OK;
    Placement *made = *out =
        memory_new(search->context, 1, sizeof *made + 2 * words * sizeof(uint64_t) + size);
    if (!made)
        return ZM_LIMIT;
    made->number = (uint32_t)search->placements.count;
    made->met = (uint64_t *)(made + 1);
    made->unanswered = made->met + words;
    made->cops = memcpy(made->unanswered + words, cops, size);
    memcpy(key_table_cell(&search->placements, handle), out, sizeof(Placement *));
    return ZM_OK;
}

/* The cops have come to the placement, and the robber moves, or places himself, in every free way.
 */
static void meet_robber(ProofSearch *search, Placement *placement, uint32_t robber) {
    CopsRules *rules = search->rules;
    if (robber != COPS_NEVER && cops_have_caught(rules, placement->cops, robber))
        return;
    uint32_t count = cops_robber_moves(rules, placement->cops, robber);
    for (const uint32_t *to = rules->walk; to < rules->walk + count; to++) {
        if (set_has(placement->met, *to) || cops_have_caught(rules, placement->cops, *to))
            continue;
        set_add(placement->met, *to);
        set_add(placement->unanswered, *to);
        if (placement->waiting)
            continue;
        placement->waiting = true;
        placement->next_waiting = NULL;
        *(search->first_waiting ? &search->last_waiting->next_waiting : &search->first_waiting) =
            placement;
        search->last_waiting = placement;
    }
}

static int compare_replies(const void *a, const void *b) {
    const Reply *left = a, *right = b;
    return left->to == right->to ? compare_vertices(&left->robber, &right->robber)
                                 : compare_vertices(&left->to->number, &right->to->number);
}

static zm_status write_replies(ProofSearch *search, const Placement *placement, size_t count) {
    qsort(search->replies, count, sizeof *search->replies, compare_replies);
    for (size_t i = 0; i < count;) {
        const Placement *to = search->replies[i].to;
        size_t robbers = 0;
        for (; i < count && search->replies[i].to == to; i++)
            search->robbers[robbers++] = search->replies[i].robber;
        certificate_break(search->certificate);
        write_cops(search->certificate, placement->cops, search->rules->cops);
        certificate_vertices(search->certificate, search->robbers, robbers);
        write_cops(search->certificate, to->cops, search->rules->cops);
        TRY(certificate_poll(search->certificate));
    }
    return ZM_OK;
}

static zm_status answer_robbers(ProofSearch *search, Placement *placement) {
    size_t count = 0;
    for (size_t w = 0; w < search->words; w++)
        for (uint64_t *rest = placement->unanswered + w; *rest; *rest &= *rest - 1)
            search->replies[count++].robber = (uint32_t)(64 * w) + (uint32_t)__builtin_ctzll(*rest);
    for (Reply *reply = search->replies; reply < search->replies + count; reply++) {
        uint32_t to[MOST_CERTIFIED_COPS];
        TRY(cops_strategy_chase(search->strategy, placement->cops, reply->robber, to));
        TRY(find_placement(search, to, &reply->to));
        meet_robber(search, reply->to, reply->robber);
        TRY(certificate_poll(search->certificate));
    }
    return write_replies(search, placement, count);
}

static zm_status write_reached(ProofSearch *search, const uint32_t *start) {
    uint32_t cops[MOST_CERTIFIED_COPS];
    Placement *placement;
    TRY(find_placement(search, memcpy(cops, start, search->rules->cops * sizeof *cops),
                       &placement));
    certificate_line(search->certificate, "start");
    write_cops(search->certificate, cops, search->rules->cops);
    meet_robber(search, placement, COPS_NEVER);
    while ((placement = search->first_waiting)) {
        search->first_waiting = placement->next_waiting;
        placement->waiting = false;
        TRY(answer_robbers(search, placement));
    }
    return ZM_OK;
}

static zm_status write_strategy(const Pursuit *pursuit, Certificate *certificate) {
    Context *context = pursuit->context;
    uint32_t order = pursuit->graph->order;
    ProofSearch search = {
        context,     pursuit->strategy,          cops_strategy_rules(pursuit->strategy),
        certificate, .words = (order + 63) / 64, .placements.context = context};
    search.replies = memory_new(context, order, sizeof *search.replies);
    search.robbers = search.replies ? memory_new(context, order, sizeof *search.robbers) : NULL;
    zm_status status = search.robbers ? write_reached(&search, pursuit->start) : ZM_LIMIT;
    for (Handle handle = 0; (handle = key_table_next(&search.placements, handle));)
        memory_free(context, placement_at(&search, handle));
    key_table_free(&search.placements);
    memory_free(context, search.replies);
    memory_free(context, search.robbers);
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
    TRY(certificate_begin(pursuit->context, file, 1, "cops", &certificate));
    zm_status status = write_rules(certificate, cops_strategy_rules(pursuit->strategy));
    certificate_line(certificate, "winner %s",
                     winner_name(cops_win ? WINNER_FIRST : WINNER_SECOND));
    if (status == ZM_OK)
        status = (cops_win ? write_strategy : write_safe_vertices)(pursuit, certificate);
    return certificate_end(certificate, status);
}
