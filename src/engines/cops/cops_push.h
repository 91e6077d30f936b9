/* The cops' move in a round where little changed, as a kernel's body: each set that grew is pushed
 * to the placements that can move to it. Lazy cops have so few moves that they always go this way.
 */
#pragma once

typedef struct Push {
    CopsSearch *search;
    uint32_t to[MOST_SEARCHED_COPS], from[MOST_SEARCHED_COPS];
} Push;

/* Keeps of `set` the robber's vertices that draw this zombie along his step, or gives NULL. */
static const uint64_t *restrict_to_step(const Push *push, uint32_t cop, uint32_t from,
                                        const uint64_t *set) {
    const CopsSearch *search = push->search;
    size_t step = search->steps.first[from];
    while (search->steps.ends[step] != push->to[cop])
        step++;
    uint64_t *kept = search->workers->planes + cop * search->words, any = 0;
    for (size_t w = 0; w < search->words; w++)
        any |= kept[w] = set[w] & search->toward[step * search->words + w];
    return any ? kept : NULL;
}

/* Sets others[p] to what all cops but the first add to a rank, if he is the pth lowest. */
SPECIALISED void rank_others(const Push *push, size_t *others, uint32_t cops) {
    uint32_t sorted[MOST_SEARCHED_COPS];
    for (uint32_t count = 0; count + 1 < cops; count++) {
        uint32_t place = count, vertex = push->from[count + 1];
        for (; place && sorted[place - 1] > vertex; place--)
            sorted[place] = sorted[place - 1];
        sorted[place] = vertex;
    }
    others[0] = 0;
    for (uint32_t i = 0; i + 1 < cops; i++)
        others[0] += cops_multisets(push->search, i + 2, sorted[i]);
    for (uint32_t i = 0; i + 1 < cops; i++)
        others[i + 1] = others[i] - cops_multisets(push->search, i + 2, sorted[i]) +
                        cops_multisets(push->search, i + 1, sorted[i]);
}

/* Takes back each step of the first cop. His right place among the others gives the greatest rank,
 * so no branch has to find it. */
SPECIALISED void take_back_first(const Push *push, const uint64_t *set, uint32_t cops,
                                 size_t words) {
    CopsSearch *search = push->search;
    const uint32_t *multisets = search->multisets;
    uint64_t *won = search->won;
    uint8_t *grew = search->grew;
    uint32_t *frontier = search->frontier, size = search->frontier_size;
    size_t width = (size_t)search->board.order + 1, others[MOST_SEARCHED_COPS];
    bool zombies = search->toward;
    rank_others(push, others, cops);
    EACH_END (from, search->back_steps, push->to[0]) {
        const uint64_t *more = zombies ? restrict_to_step(push, 0, *from, set) : set;
        if (zombies && !more)
            continue;
        size_t rank = others[0] + *from;
        for (uint32_t place = 1; place < cops; place++) {
            size_t there = others[place] + multisets[(place + 1) * width + *from];
            rank = there > rank ? there : rank;
        }
        Lanes fresh = {0};
        for (size_t w = 0; w < words; w += LANES) {
            Lanes before = lanes_load(won + rank * words + w, words);
            Lanes after = before | lanes_load(more + w, words);
            fresh |= after ^ before;
            lanes_store(won + rank * words + w, after, words);
        }
        uint8_t listed = grew[rank];
        frontier[size] = (uint32_t)rank;
        size += (uint8_t)(grew[rank] = listed | lanes_any(fresh)) ^ listed;
    }
    search->frontier_size = size;
}

SPECIALISED void take_back_two(Push *push, const uint64_t *set, uint32_t cops, size_t words) {
    const CopsSearch *search = push->search;
    if (cops == 1 || search->variant.lazy) {
        take_back_first(push, set, cops, words);
        return;
    }
    EACH_END (from, search->back_steps, push->to[1]) {
        const uint64_t *rest = search->toward ? restrict_to_step(push, 1, *from, set) : set;
        push->from[1] = *from;
        if (rest)
            take_back_first(push, rest, cops, words);
    }
}

/* Takes back the steps of the first two cops; or of the first, if he is lazy or alone. */
static zm_status take_back_last(Push *push, const uint64_t *set) {
    const CopsSearch *search = push->search;
    if (search->cops == 2)
        WITH_WORDS(search->words, take_back_two, push, set, 2);
    else
        WITH_WORDS(search->words, take_back_two, push, set, search->cops);
    size_t steps = arcs_degree(search->back_steps, push->to[0]);
    if (search->cops > 1)
        steps *= arcs_degree(search->back_steps, push->to[1]);
    return cops_worker_spend(search->workers, steps * (search->words + 8));
}

/* Takes back the steps of the first `left` cops. Those that share a vertex are interchangeable. */
static zm_status take_back_all(Push *push, uint32_t left, const uint64_t *set) {
    if (left <= 2)
        return take_back_last(push, set);
    const CopsSearch *search = push->search;
    uint32_t cop = left - 1;
    bool shares = left < search->cops && push->to[cop] == push->to[left];
    EACH_END (from, search->back_steps, push->to[cop]) {
        if (shares && *from > push->from[left])
            break;
        const uint64_t *rest = search->toward ? restrict_to_step(push, cop, *from, set) : set;
        push->from[cop] = *from;
        if (rest)
            TRY(take_back_all(push, cop, rest));
    }
    return ZM_OK;
}

/* Each lazy cop in turn is made the first. */
static zm_status take_back_one(Push *push, const uint64_t *set) {
    memcpy(push->from, push->to, sizeof push->from);
    TRY(take_back_last(push, set));
    for (uint32_t cop = 1; cop < push->search->cops; cop++) {
        push->from[cop] = push->to[0];
        push->to[0] = push->to[cop];
        if (push->from[cop] != push->to[0])
            TRY(take_back_last(push, set));
    }
    return ZM_OK;
}

static zm_status push_pending(CopsSearch *search, uint32_t count) {
    Push push = {.search = search};
    search->frontier_size = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint64_t *set = search->cornered + search->pending[i] * search->words;
        cops_unrank(search, search->pending[i], push.to);
        TRY(search->variant.lazy ? take_back_one(&push, set)
                                 : take_back_all(&push, search->cops, set));
    }
    for (uint32_t i = 0; i < search->frontier_size; i++) {
        uint32_t rank = search->frontier[i];
        search->grew[rank] = 0;
        if (cops_is_full(search, search->won + rank * search->words))
            cops_note_start(&search->start, rank);
    }
    return ZM_OK;
}
