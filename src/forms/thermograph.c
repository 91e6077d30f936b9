/* Builds thermographs from those of the options.
 *
 * A player's scaffold at the temperature t is the best that the opponent's walls of that player's
 * options give, less a tax of t. The walls follow the scaffolds until those meet, and then the
 * mast. An integer is all mast. Every stretch is vertical or has the slope 1 or -1. */
#include "forms/parts.h"

/* A wall among the forms' corners. New ones are built at their end. */
typedef struct Run {
    size_t first, count;
} Run;

/* Both walls, which lie one after the other, as a fact. */
enum { COUNT_BITS = 14 };
static Run wall_of(uint64_t fact, Player player) {
    size_t mask = (1 << COUNT_BITS) - 1, lefts = fact >> COUNT_BITS & mask;
    size_t first = (size_t)(fact >> 2 * COUNT_BITS);
    return player ? (Run){first + lefts, fact & mask} : (Run){first, lefts};
}

Dyadic wall_value(const Wall *wall, Dyadic temperature) {
    const Corner *corner = wall->corners, *last = corner + wall->count - 1;
    while (corner < last && corner[1].temperature <= temperature)
        corner++;
    int slope = corner < last ? ORDER(corner[1].value, corner->value) : 0;
    return corner->value + slope * (temperature - corner->temperature);
}

static Dyadic value_at(const Forms *forms, Run wall, Dyadic temperature) {
    return wall_value(&(Wall){forms->corners + wall.first, wall.count}, temperature);
}

/* The least temperature above this at which either wall bends, or this one if there is none. */
static Dyadic next_bend(const Forms *forms, const Run walls[2], Dyadic temperature) {
    Dyadic next = temperature;
    for (const Run *wall = walls; wall < walls + 2; wall++)
        for (size_t i = wall->first; i < wall->first + wall->count; i++) {
            Dyadic bend = forms->corners[i].temperature;
            next = bend > temperature && (next == temperature || bend < next) ? bend : next;
        }
    return next;
}

static void add_corner(Forms *forms, Run *wall, Dyadic temperature, Dyadic value) {
    if (!forms_note(forms, memory_grow(forms->context, &forms->corners, &forms->corner_room,
                                       forms->corner_count + 1, sizeof(Corner))))
        return;
    const Corner *end = forms->corners + forms->corner_count;
    if (wall->count && end[-1].temperature == temperature)
        return;
    if (wall->count > 1 && ORDER(value, end[-1].value) == ORDER(end[-1].value, end[-2].value))
        wall->count--;
    forms->corners[wall->first + wall->count++] = (Corner){temperature, value};
    forms->corner_count = wall->first + wall->count;
}

/* A last stretch that is vertical needs no corner at its top. */
static Run end_wall(Forms *forms, Run wall) {
    const Corner *corners = forms->corners;
    size_t end = wall.first + wall.count;
    wall.count -= wall.count > 1 && corners[end - 1].value == corners[end - 2].value;
    forms->corner_count = wall.first + wall.count;
    return wall;
}

/* At each temperature, the better of two walls for the player. */
static Run better_wall(Forms *forms, Player player, const Run walls[2]) {
    Run better = {forms->corner_count, 0};
    Dyadic earlier = -DYADIC_ONE, earlier_lead = 0;
    for (Dyadic t = earlier;; t = next_bend(forms, walls, t)) {
        Dyadic values[] = {value_at(forms, walls[0], t), value_at(forms, walls[1], t)};
        Dyadic lead = values[1] - values[0], crossing = earlier + dyadic_abs(earlier_lead);
        if (ORDER(lead, 0) * ORDER(earlier_lead, 0) < 0)
            add_corner(forms, &better, crossing, value_at(forms, walls[0], crossing));
        add_corner(forms, &better, t, values[(lead > 0) != player]);
        if (next_bend(forms, walls, t) == t)
            return end_wall(forms, better);
        earlier = t;
        earlier_lead = lead;
    }
}

/* How far Left's scaffold lies beyond Right's. */
static Dyadic width_at(const Forms *forms, const Run best[2], Dyadic t) {
    return value_at(forms, best[LEFT], t) - t - (value_at(forms, best[RIGHT], t) + t);
}

static Dyadic find_meeting(Forms *forms, const Run best[2]) {
    Dyadic t = -DYADIC_ONE, next;
    while ((next = next_bend(forms, best, t)) != t && width_at(forms, best, next) > 0)
        t = next;
    Dyadic width = width_at(forms, best, t);
    bool both_slant = next == t || width - width_at(forms, best, next) > next - t;
    if (both_slant && width & 1)
        forms_refuse_number(forms);
    return t + (both_slant ? width / 2 : width);
}

static Run follow_scaffold(Forms *forms, Player player, Run best, Dyadic meeting) {
    Run wall = {forms->corner_count, 0};
    for (size_t i = 0; i <= best.count; i++) {
        Dyadic t = i < best.count ? forms->corners[best.first + i].temperature : meeting;
        t = wide_min(t, meeting);
        add_corner(forms, &wall, t, value_at(forms, best, t) + (player ? t : -t));
    }
    return end_wall(forms, wall);
}

/* Moves two new walls down to `first`, over the corners that served to build them. */
static uint64_t keep_walls(Forms *forms, size_t first, Run left, Run right) {
    if ((left.count | right.count) >> COUNT_BITS)
        forms_refuse_number(forms);
    forms->corner_count = first;
    if (forms->status != ZM_OK)
        return 0;
    forms->corner_count += left.count + right.count;
    memmove(forms->corners + first, forms->corners + left.first,
            (left.count + right.count) * sizeof(Corner));
    return ((uint64_t)first << COUNT_BITS | left.count) << COUNT_BITS | right.count;
}

static uint64_t build_mast(Forms *forms, Dyadic integer) {
    Run left = {forms->corner_count, 0}, right = {forms->corner_count + 1, 0};
    add_corner(forms, &left, -DYADIC_ONE, integer);
    add_corner(forms, &right, -DYADIC_ONE, integer);
    return keep_walls(forms, left.first, left, right);
}

static uint64_t find_walls(Forms *forms, Form form);

static uint64_t build_from_options(Forms *forms, Form form) {
    for (Player player = LEFT; player <= RIGHT; player++)
        EACH_OPTION (option, forms, form, player)
            find_walls(forms, option);
    size_t first = forms->corner_count;
    Run best[2] = {{0}, {0}};
    for (Player player = LEFT; player <= RIGHT; player++)
        EACH_OPTION (option, forms, form, player) {
            Run pair[] = {wall_of(find_walls(forms, option), opponent(player)), best[player]};
            if (forms->status == ZM_OK)
                best[player] = best[player].count ? better_wall(forms, player, pair) : pair[0];
        }
    if (forms->status != ZM_OK)
        return 0;
    Dyadic meeting = find_meeting(forms, best);
    Run left = follow_scaffold(forms, LEFT, best[LEFT], meeting);
    return keep_walls(forms, first, left, follow_scaffold(forms, RIGHT, best[RIGHT], meeting));
}

/* Beyond three ups, or the star *3, a plain form's walls no longer change. */
static Form smallest_alike(Forms *forms, Plain plain) {
    plain.ups = (int64_t)wide_max(-3, wide_min(plain.ups, 3));
    plain.star = (int64_t)wide_min(plain.star, 3);
    return form_of_plain(forms, plain);
}

static uint64_t find_walls(Forms *forms, Form form) {
    uint64_t fact;
    if (fact_find(forms, FACT_THERMOGRAPH, form, &fact) || !forms_enter(forms))
        return fact;
    Plain plain;
    if (!form_is_plain(forms, form, &plain))
        fact = build_from_options(forms, form);
    else if (form_is_number(forms, form) && !dyadic_exponent(plain.number))
        fact = build_mast(forms, plain.number);
    else
        fact = build_from_options(forms, smallest_alike(forms, plain));
    forms_leave(forms);
    fact_keep(forms, FACT_THERMOGRAPH, form, fact);
    return fact;
}

Thermograph form_thermograph(Forms *forms, Form form) {
    uint64_t fact = find_walls(forms, form);
    Thermograph graph = {.temperature = -DYADIC_ONE};
    for (Player player = LEFT; player <= RIGHT && forms->status == ZM_OK; player++) {
        Run wall = wall_of(fact, player);
        const Corner *top = &forms->corners[wall.first + wall.count - 1];
        graph.walls[player] = (Wall){forms->corners + wall.first, wall.count};
        graph.stops[player] = value_at(forms, wall, 0);
        graph.mean = top->value;
        graph.temperature = wide_max(graph.temperature, top->temperature);
    }
    return graph;
}
