/* The words of the rules, and the functions of Lua's library that are worth compiling into their
 * callers. It follows operators.h. */
#pragma once

#define SINGLE(name)                                                                               \
    INLINE bool name(__attribute__((unused)) Run *run, __attribute__((unused)) Many arguments,     \
                     __attribute__((unused)) Any *out)

INLINE bool take_item(Run *run, const int64_t *items, int64_t count, int64_t index, Any *out) {
    *out = LIKELY(index < count) ? any_integer(items[index]) : any_nil();
    Many symbol;
    if (index >= count || is_item(*out))
        return true;
    if (!USES_TEXT || !run->host.read_items(run, items + index, 1, &symbol))
        return false;
    *out = symbol.at[0];
    return true;
}

INLINE bool is_in_move(const Run *run) { return LIKELY(run->next != run->first); }

/* Whether add_record may take a short record of this kind. If not, the host has to. */
INLINE bool has_room(const Run *run, int kind) {
    uintptr_t next = (uintptr_t)run->next;
    return kind == RECORD_POSITION ||
           LIKELY(kind == ZM_RULES_TO ? next < (uintptr_t)run->batch_end
                                      : is_in_move(run) && next < (uintptr_t)run->room_end);
}

/* Gives the place for its items. */
INLINE int64_t *add_record(Run *run, int kind, int64_t count) {
    if (kind == RECORD_POSITION) {
        run->position_count = count;
        return run->position;
    }
    int64_t *record = run->next;
    record[0] = count * 8 + kind;
    run->next = record + 1 + count;
    if (kind != ZM_RULES_TO && !LIKELY(run->used >> kind & 1))
        run->used |= 1U << kind;
    return record + 1;
}

INLINE bool add_number(Run *run, int kind, int64_t number) {
    if (!has_room(run, kind))
        return run->host.add(run, kind, (Many){&(Any){number, KIND_INTEGER}, 1}, (Many){0});
    *add_record(run, kind, 1) = number;
    return true;
}

SINGLE(call_gain) {
    Any points = nth(arguments, 0);
    return run->is_scored && make_exact_integer(&points) &&
           add_number(run, ZM_RULES_GAIN, points.bits);
}

SINGLE(call_prefer) {
    Any number = nth(arguments, 0);
    return is_in_move(run) && is_number(number) &&
           (!run->is_preferring ||
            add_number(run, ZM_RULES_PREFER, rank_of_preference(real_of(number))));
}

SINGLE(call_again) {
    return !arguments.count && run->host.add(run, ZM_RULES_AGAIN, (Many){0}, (Many){0});
}

/* Moves are named only in the interpreter. */
SINGLE(call_as) { return is_in_move(run); }

SINGLE(call_wins) {
    Any player = nth(arguments, 0);
    if (!make_integer(&player) || player.bits < 1 || player.bits > 2)
        return false;
    *out = (Any){3 + player.bits, KIND_RESULT};
    return true;
}

INLINE bool take_result(Run *run, Any result, int most) {
    run->result = (int)result.bits;
    return !is_true(result) || (result.kind == KIND_RESULT && result.bits <= most);
}

INLINE bool call_assert(__attribute__((unused)) Run *run, Many arguments, Many *out) {
    *out = arguments;
    return is_true(nth(arguments, 0));
}

INLINE bool call_select(Any place, Many values, Many *out) {
    if (!make_integer(&place) || !place.bits || place.bits < -values.count)
        return false;
    *out = after(values, place.bits < 0 ? values.count + place.bits : place.bits - 1);
    return true;
}

SINGLE(call_abs) {
    Any x = nth(arguments, 0);
    uint64_t bits = (uint64_t)x.bits;
    *out = is_float(x) ? any_float(__builtin_fabs(float_of(x)))
                       : any_integer((int64_t)(x.bits < 0 ? 0 - bits : bits));
    return is_number(x);
}

SINGLE(call_floor) {
    *out = nth(arguments, 0);
    if (is_float(*out) && fits_integer(float_of(*out)))
        *out = any_integer(floor_of(float_of(*out)));
    return is_integer(*out);
}

SINGLE(call_ceil) {
    *out = nth(arguments, 0);
    if (is_float(*out) && fits_integer(float_of(*out)))
        *out = any_integer(ceiling_of(float_of(*out)));
    return is_integer(*out);
}

SINGLE(call_sqrt) {
    *out = any_float(__builtin_sqrt(real_of(nth(arguments, 0))));
    return is_number(nth(arguments, 0));
}

SINGLE(call_fmod) {
    Any a = nth(arguments, 0), b = nth(arguments, 1);
    if (is_integer(a) && is_integer(b)) {
        *out = any_integer(b.bits == 0 || b.bits == -1 ? 0 : a.bits % b.bits);
        return b.bits;
    }
    AS_FLOATS(run->host.remainder(x, y));
}

SINGLE(call_tointeger) {
    Any number = nth(arguments, 0);
    *out = make_integer(&number) ? number : any_nil();
    return is_number(number);
}

SINGLE(call_ult) {
    Any a = nth(arguments, 0), b = nth(arguments, 1);
    bool are_whole = make_integer(&a) && make_integer(&b);
    *out = any_boolean((uint64_t)a.bits < (uint64_t)b.bits);
    return are_whole;
}

/* Of equal numbers, the first is taken. */
INLINE bool take_extreme(Run *run, Many arguments, bool is_least, Any *out) {
    Any best = nth(arguments, 0), is_better;
    _Pragma("GCC unroll 4") for (int64_t i = 1; i < arguments.count; i++) {
        Any next = arguments.at[i];
        if (!op_less(run, is_least ? next : best, is_least ? best : next, &is_better))
            return false;
        best = is_better.bits ? next : best;
    }
    *out = best;
    return is_number(best);
}

SINGLE(call_min) { return take_extreme(run, arguments, true, out); }
SINGLE(call_max) { return take_extreme(run, arguments, false, out); }

SINGLE(call_insert) {
    Any list = nth(arguments, 0);
    if (arguments.count != 2)
        return run->host.insert(run, arguments, out);
    return has_length(list) &&
           op_set(run, list, any_integer(table_of(list)->count + 1), arguments.at[1]);
}

enum { LONGEST_MANY = 1 << 15 }; /* far below Lua's limits, which the interpreter reports */

INLINE bool call_unpack(Run *run, Many arguments, Many *out) {
    Any list = nth(arguments, 0);
    if (arguments.count != 1)
        return run->host.unpack(run, arguments, out);
    if (!has_length(list))
        return false;
    *out = (Many){table_of(list)->items + 1, table_of(list)->count};
    return out->count <= LONGEST_MANY;
}

/* These two stand for string.char and tostring where a label is enough. */
SINGLE(check_char) {
    *out = (Any){0, KIND_LABEL};
    for (int64_t i = 0; i < arguments.count; i++)
        if (!is_integer(arguments.at[i]) || (uint64_t)arguments.at[i].bits > 255)
            return false;
    return true;
}

SINGLE(check_tostring) {
    *out = (Any){0, KIND_LABEL};
    return arguments.count && arguments.at[0].kind != KIND_FOREIGN;
}

/* A graph's functions. The first stands for `label` where a label is enough. */
SINGLE(check_vertex) {
    Any vertex = nth(arguments, 0);
    *out = (Any){0, KIND_LABEL};
    return is_integer(vertex) && LIKELY((uint64_t)vertex.bits - 1 < (uint64_t)run->order);
}

INLINE bool add_vertex(Run *run, Any vertex, bool with_own, bool with_neighbours, Any *set) {
    if (!check_vertex(run, (Many){&vertex, 1}, &(Any){0}))
        return false;
    set->bits |= (int64_t)((uint64_t)with_own << (vertex.bits - 1) |
                           (with_neighbours ? run->rows[vertex.bits - 1] : 0));
    return true;
}

INLINE bool gather(Run *run, Many vertices, bool with_own, bool with_neighbours, Any *out) {
    *out = any_integer(0);
    if (vertices.count > 2 || !is_integer(nth(vertices, 0)) ||
        !is_integer(nth(vertices, vertices.count - 1)))
        return run->host.gather(run, vertices, with_own, with_neighbours, out);
    return add_vertex(run, vertices.at[0], with_own, with_neighbours, out) &&
           add_vertex(run, vertices.at[vertices.count - 1], with_own, with_neighbours, out);
}

SINGLE(call_set) { return gather(run, arguments, true, false, out); }
SINGLE(call_open) { return gather(run, arguments, false, true, out); }
SINGLE(call_closed) { return gather(run, arguments, true, true, out); }
