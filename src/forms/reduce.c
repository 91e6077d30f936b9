/* Brings a game to its canonical form: drops dominated options, and bypasses reversible ones. */
#include "forms/parts.h"

void braces_add(Forms *forms, Braces *braces, Player player, Form option) {
    assert(player == RIGHT || !braces->counts[RIGHT]);
    if (forms->status != ZM_OK)
        return;
    size_t first = braces_start(braces, player);
    for (size_t i = first; i < forms->stack_count; i++)
        if (forms->stack[i] == option)
            return;
    for (size_t i = first; i < forms->stack_count; i++)
        if (is_no_better(forms, player, option, forms->stack[i]))
            return;
    size_t kept = first;
    for (size_t i = first; i < forms->stack_count; i++)
        if (!is_no_better(forms, player, forms->stack[i], option))
            forms->stack[kept++] = forms->stack[i];
    braces->counts[player] = (uint32_t)(kept - first);
    forms->stack_count = kept;
    braces_push(forms, braces, player, option);
}

/* The game that is being reduced. No step changes its value, so its first options stand for it. */
typedef struct Original {
    Braces braces;
    int32_t rough[2]; /* its stops, as in a Record, unless it may be a number between them */
    bool has_stops;
    uint32_t number; /* in the cache: this for Left, and the next for Right */
} Original;

static Original describe(Forms *forms, const Braces *braces) {
    if (forms->original_number >= INT32_MAX - 1) {
        for (size_t i = 0; i < COUNT_OF(forms->orders); i++)
            memset(forms->orders[i].slots, 0, sizeof(uint64_t) << forms->orders[i].bits);
        forms->original_number = 0;
    }
    forms->original_number += 2;
    Original game = {*braces, {INT32_MIN, INT32_MAX}, false, forms->original_number | 1U << 31};
    for (size_t i = braces_start(braces, LEFT); i < forms->stack_count; i++) {
        const int32_t *rough = forms->records[forms->stack[i]].rough;
        if (i < braces_start(braces, RIGHT))
            game.rough[LEFT] = rough[RIGHT] > game.rough[LEFT] ? rough[RIGHT] : game.rough[LEFT];
        else
            game.rough[RIGHT] = rough[LEFT] < game.rough[RIGHT] ? rough[LEFT] : game.rough[RIGHT];
    }
    game.has_stops = game.rough[LEFT] >= game.rough[RIGHT];
    return game;
}

static bool search_options(Forms *forms, const Original *game, Player player, Form form);

/* Whether the player likes the game at least as much as the form. */
ALWAYS_INLINE bool is_no_better_than(Forms *forms, const Original *game, Player player, Form form) {
    const int32_t *own = forms->records[form].rough;
    const int32_t *low = player ? game->rough : own, *high = player ? own : game->rough;
    if (game->has_stops && ((low[LEFT] > high[LEFT]) | (low[RIGHT] > high[RIGHT])))
        return false;
    return (game->has_stops && low[LEFT] < high[RIGHT]) ||
           search_options(forms, game, player, form);
}

static bool search_options(Forms *forms, const Original *game, Player player, Form form) {
    Player other = opponent(player);
    size_t first = braces_start(&game->braces, other);
    for (size_t i = first; i < first + game->braces.counts[other]; i++)
        if (is_no_better(forms, player, forms->stack[i], form))
            return false;
    Cache *cache = orders_for(forms, game->rough);
    uint64_t key = order_key(game->number + player, form);
    bool result, is_deep = forms->records[form].depth > 2 || forms->records[form].plain;
    if ((is_deep && order_find(cache, key, &result)) || !forms_enter(forms))
        return is_deep && result;
    uint64_t began = cache->stores;
    result = true;
    EACH_OPTION (option, forms, form, player)
        if (is_no_better_than(forms, game, other, option)) {
            result = false;
            break;
        }
    forms_leave(forms);
    if (is_deep)
        order_keep(forms, cache, key, result, began);
    return result;
}

static bool find_reversal(Forms *forms, const Original *game, Player player, Form option,
                          Form *out) {
    EACH_OPTION (reply, forms, option, opponent(player))
        if (is_no_better_than(forms, game, player, reply)) {
            *out = reply;
            return true;
        }
    return false;
}

/* Adds what takes the place of an option that the opponent reverses by this reply. */
static void bypass(Forms *forms, const Original *game, Braces *reduced, Player player, Form reply) {
    if (!forms_enter(forms))
        return;
    EACH_OPTION (option, forms, reply, player) {
        Form later_reply;
        if (find_reversal(forms, game, player, option, &later_reply))
            bypass(forms, game, reduced, player, later_reply);
        else
            braces_add(forms, reduced, player, option);
    }
    forms_leave(forms);
}

static void add_irreversible(Forms *forms, const Original *game, Braces *reduced, Player player) {
    size_t first = braces_start(&game->braces, player);
    bool is_changed = false;
    for (size_t i = first; i < first + game->braces.counts[player]; i++) {
        Form option = forms->stack[i], reply;
        if (find_reversal(forms, game, player, option, &reply)) {
            bypass(forms, game, reduced, player, reply);
            is_changed = true;
        } else if (is_changed) {
            braces_add(forms, reduced, player, option);
        } else {
            braces_push(forms, reduced, player, option);
        }
    }
}

/* The only plain form that could have these canonical options. The options are all plain. */
static Form name_plain(Forms *forms, const Braces *braces, Plain left, Plain right) {
    uint32_t lefts = braces->counts[LEFT], rights = braces->counts[RIGHT];
    if (!lefts || !rights)
        return form_of_number(forms, lefts    ? left.number + DYADIC_ONE
                                     : rights ? right.number - DYADIC_ONE
                                              : 0);
    if (left.number < right.number)
        return (left.number + right.number) & 1
                   ? forms_refuse_number(forms)
                   : form_of_number(forms, (left.number + right.number) / 2);
    Dyadic x = left.number;
    if (lefts != rights)
        return form_of_plain(forms, (Plain){x, lefts > rights ? 1 : -1, 1});
    if (lefts > 1 || (left.star == right.star && left.ups == right.ups))
        return form_of_plain(forms, (Plain){x, 0, lefts});
    return form_of_plain(forms, left.ups || left.star ? (Plain){x, left.ups - 1, left.star ^ 1}
                                                      : (Plain){x, right.ups + 1, right.star ^ 1});
}

/* Ends braces whose options are canonical. */
static Form settle(Forms *forms, const Braces *braces) {
    Plain ends[2] = {{0}, {0}};
    bool may_be_plain = forms->status == ZM_OK;
    for (size_t i = braces_start(braces, LEFT); may_be_plain && i < forms->stack_count; i++)
        may_be_plain =
            form_is_plain(forms, forms->stack[i], &ends[i >= braces_start(braces, RIGHT)]);
    bool is_hot = braces->counts[LEFT] && braces->counts[RIGHT] && ends[0].number > ends[1].number;
    if (may_be_plain && !is_hot) /* defines it by its options, so that it is found below */
        count_options(forms, name_plain(forms, braces, ends[LEFT], ends[RIGHT]), LEFT);
    return braces_define(forms, braces);
}

/* The mex of a player's options, if each is the number x plus a nimber, or else -1. */
static int64_t mex_of(Forms *forms, const Braces *braces, Player player, Dyadic x) {
    const Form *options = forms->stack + braces_start(braces, player);
    Plain plain;
    for (uint32_t i = 0; i < braces->counts[player]; i++)
        if (!form_is_plain(forms, options[i], &plain) || plain.ups || plain.number != x)
            return -1;
    int64_t mex = 0;
    for (int64_t before = -1; before != mex;) {
        before = mex;
        for (uint32_t i = 0; i < braces->counts[player]; i++)
            mex += form_is_plain(forms, options[i], &plain) && plain.star == mex;
    }
    return mex;
}

/* The mex rule. Seeking the reversible ones among n nimbers takes n^3 steps. */
static bool find_star(Forms *forms, const Braces *braces, Form *out) {
    enum { FEW = 4 };
    Plain plain;
    if (braces->counts[LEFT] < FEW ||
        !form_is_plain(forms, forms->stack[braces_start(braces, LEFT)], &plain))
        return false;
    plain.star = mex_of(forms, braces, LEFT, plain.number);
    if (plain.star < 0 || plain.star != mex_of(forms, braces, RIGHT, plain.number))
        return false;
    *out = form_of_plain(forms, plain);
    return true;
}

Form braces_close(Forms *forms, Braces *braces) {
    Form form = FORM_ZERO;
    if (forms->status == ZM_OK && !braces_find(forms, braces, &form) &&
        !find_star(forms, braces, &form)) {
        Original game = describe(forms, braces);
        Braces reduced = braces_open(forms);
        add_irreversible(forms, &game, &reduced, LEFT);
        add_irreversible(forms, &game, &reduced, RIGHT);
        form = settle(forms, &reduced);
    }
    braces_drop(forms, braces);
    return form;
}

Form form_of_pair(Forms *forms, Form left, Form right) {
    Braces braces = braces_open(forms);
    braces_add(forms, &braces, LEFT, left);
    braces_add(forms, &braces, RIGHT, right);
    return braces_close(forms, &braces);
}
