/* Lua's operators and loops, for compiled rules. It follows values.h. Integers wrap as unsigned
 * ones, so nothing here is undefined in C. */
#pragma once

#define NEED(line, condition)                                                                      \
    if (!LIKELY(condition))                                                                        \
    return line

#define CALL(call)                                                                                 \
    for (int given_up = (call); !LIKELY(!given_up);)                                               \
    return given_up

INLINE bool spend(Run *run) { return LIKELY(--run->fuel > 0) || run->host.refuel(run); }

/* The limit on depth is well within Lua's own, whose overflow is the interpreter's to report. */
INLINE bool may_recurse(const Run *run, int depth) {
    return depth < 2000 && (uintptr_t)__builtin_frame_address(0) > run->stack_floor;
}

INLINE double real_of(Any number) {
    return is_integer(number) ? (double)number.bits : float_of(number);
}

INLINE bool fits_integer(double real) { return real >= -0x1p63 && real < 0x1p63; }

/* Of a float that fits. */
INLINE int64_t floor_of(double real) { return (int64_t)real - ((double)(int64_t)real > real); }
INLINE int64_t ceiling_of(double real) { return (int64_t)real + ((double)(int64_t)real < real); }

/* Turns a float with a whole value into that integer. */
INLINE bool make_integer(Any *value) {
    double real = float_of(*value);
    if (is_float(*value) && fits_integer(real) && (double)(int64_t)real == real)
        *value = any_integer((int64_t)real);
    return is_integer(*value);
}

/* The same for a position or a gain. Past 2^53 a float may be what is left of another integer. */
INLINE bool make_exact_integer(Any *value) {
    return !(is_float(*value) && __builtin_fabs(float_of(*value)) > 0x1p53) && make_integer(value);
}

/* Each takes a divisor other than 0. */
INLINE uint64_t floor_divide(int64_t a, int64_t b) {
    return b == -1 ? 0 - (uint64_t)a : (uint64_t)(a / b - (a % b && (a ^ b) < 0));
}
INLINE uint64_t floor_modulo(int64_t a, int64_t b) {
    int64_t rest = b == -1 ? 0 : a % b;
    return (uint64_t)(rest && (rest ^ b) < 0 ? rest + b : rest);
}

INLINE double float_modulo(const Run *run, double a, double b) {
    double rest = run->host.remainder(a, b);
    return (rest > 0 ? b < 0 : rest < 0 && b > 0) ? rest + b : rest;
}

INLINE uint64_t shift_left(uint64_t bits, uint64_t by) {
    return LIKELY(by < 64) ? bits << by : 0 - by < 64 ? bits >> (0 - by) : 0;
}
INLINE uint64_t shift_right(uint64_t bits, uint64_t by) {
    return LIKELY(by < 64) ? bits >> by : 0 - by < 64 ? bits << (0 - by) : 0;
}

#define OPERATOR(name) INLINE bool name(__attribute__((unused)) Run *run, Any a, Any b, Any *out)

/* In the formulas, i and j are the operands as unsigned integers, and x and y as floats. */
#define AS_INTEGERS(formula)                                                                       \
    __attribute__((unused)) uint64_t i = (uint64_t)a.bits, j = (uint64_t)b.bits;                   \
    *out = any_integer((int64_t)(formula));                                                        \
    return true

#define AS_FLOATS(formula)                                                                         \
    if (!USES_FLOATS || !is_number(a) || !is_number(b))                                            \
        return false;                                                                              \
    double x = real_of(a), y = real_of(b);                                                         \
    *out = any_float(formula);                                                                     \
    return true

#define ARITHMETIC(name, is_defined, of_integers, of_floats)                                       \
    OPERATOR(name) {                                                                               \
        if (is_integer(a) && is_integer(b)) {                                                      \
            if (!LIKELY(is_defined))                                                               \
                return false;                                                                      \
            AS_INTEGERS(of_integers);                                                              \
        }                                                                                          \
        AS_FLOATS(of_floats);                                                                      \
    }

#define BITWISE(name, formula)                                                                     \
    OPERATOR(name) {                                                                               \
        if (USES_FLOATS ? !make_integer(&a) || !make_integer(&b)                                   \
                        : !is_integer(a) || !is_integer(b))                                        \
            return false;                                                                          \
        AS_INTEGERS(formula);                                                                      \
    }

ARITHMETIC(op_add, true, i + j, x + y)
ARITHMETIC(op_subtract, true, i - j, x - y)
ARITHMETIC(op_multiply, true, (i * j), (x * y))
ARITHMETIC(op_floor_divide, b.bits, floor_divide(a.bits, b.bits), __builtin_floor(x / y))
ARITHMETIC(op_modulo, b.bits, floor_modulo(a.bits, b.bits), float_modulo(run, x, y))
OPERATOR(op_divide) { AS_FLOATS(x / y); }
OPERATOR(op_power) { AS_FLOATS(y == 2 ? x * x : run->host.power(x, y)); }
BITWISE(op_and, (i & j))
BITWISE(op_or, i | j)
BITWISE(op_xor, i ^ j)
BITWISE(op_shift_left, shift_left(i, j))
BITWISE(op_shift_right, shift_right(i, j))

/* Of two numbers, one of them a float: a float with the sign of a - b, which is NaN if one is.
 * Rounding never reverses an order, so only an integer that rounds to the float needs more. */
INLINE double mixed_order(Any a, Any b) {
    double x = real_of(a), y = real_of(b);
    if (x != y)
        return x - y;
    if (!fits_integer(x))
        return (a.kind == KIND_FLOAT) - (b.kind == KIND_FLOAT);
    int64_t i = is_integer(a) ? a.bits : (int64_t)x, j = is_integer(b) ? b.bits : (int64_t)y;
    return (i > j) - (i < j);
}

#define COMPARISON(name, sign)                                                                     \
    OPERATOR(name) {                                                                               \
        Any order;                                                                                 \
        if (is_integer(a) && is_integer(b))                                                        \
            *out = any_boolean(a.bits sign b.bits);                                                \
        else if (USES_FLOATS && is_number(a) && is_number(b))                                      \
            *out = any_boolean(0 sign mixed_order(b, a));                                          \
        else if (is_text(a) && is_text(b) &&                                                       \
                 run->host.collate(run, (Many){(Any[]){a, b}, 2}, &order))                         \
            *out = any_boolean(order.bits sign 0);                                                 \
        else                                                                                       \
            return false;                                                                          \
        return true;                                                                               \
    }

COMPARISON(op_less, <)
COMPARISON(op_at_most, <=)
COMPARISON(op_greater, >)
COMPARISON(op_at_least, >=)

INLINE bool is_same(Any a, Any b) { return a.kind == b.kind && a.bits == b.bits; }

INLINE bool is_same_text(const Bytes *a, const Bytes *b) {
    return a->length == b->length &&
           (a->length == 1 ? *a->at == *b->at : !__builtin_memcmp(a->at, b->at, (size_t)a->length));
}

OPERATOR(op_equal) {
    if (LIKELY(a.kind <= KIND_TABLE && b.kind <= KIND_TABLE) || a.kind <= KIND_BOOLEAN ||
        b.kind <= KIND_BOOLEAN)
        *out = any_boolean(is_same(a, b));
    else if (USES_FLOATS && is_number(a) && is_number(b))
        *out = any_boolean(mixed_order(a, b) == 0);
    else if ((is_text(a) || is_text(b)) && a.kind <= KIND_FLOAT && b.kind <= KIND_FLOAT)
        *out = any_boolean(is_text(a) && is_text(b) && is_same_text(bytes_of(a), bytes_of(b)));
    else
        return false;
    return true;
}

OPERATOR(op_unequal) {
    if (!op_equal(run, a, b, out))
        return false;
    out->bits ^= 1;
    return true;
}

OPERATOR(op_concatenate) { return run->host.concatenate(run, (Many){(Any[]){a, b}, 2}, out); }

INLINE bool is_printable(Any value) {
    return is_integer(value) || (value.kind >= KIND_TEXT && value.kind <= KIND_LABEL);
}

OPERATOR(op_label) {
    *out = (Any){0, KIND_LABEL};
    return is_printable(a) && is_printable(b);
}

INLINE bool op_not(Any a, Any *out) {
    *out = any_boolean(!is_true(a));
    return true;
}

INLINE bool op_negate(Any a, Any *out) {
    *out = is_float(a) ? any_float(-float_of(a)) : any_integer((int64_t)(0 - (uint64_t)a.bits));
    return is_number(a);
}

INLINE bool op_complement(Any a, Any *out) { return op_xor(NULL, a, any_integer(-1), out); }

/* Where a table has holes, its length depends on how Lua has stored it. */
INLINE bool has_length(Any a) {
    return is_table(a) && LIKELY(!table_of(a)->holes && !table_of(a)->is_sparse);
}

INLINE bool op_length(Any a, Any *out) {
    if (!has_length(a) && !is_text(a))
        return false;
    *out = any_integer(is_text(a) ? bytes_of(a)->length : table_of(a)->count);
    return true;
}

OPERATOR(op_get) {
    if (!is_table(a) || b.kind > KIND_FLOAT)
        return false;
    const Table *table = table_of(a);
    if (is_integer(b) && LIKELY((uint64_t)b.bits <= (uint64_t)table->count))
        *out = table->items[b.bits];
    else
        *out = is_integer(b) && !table->slots ? any_nil() : run->host.get(table, b);
    return true;
}

INLINE bool op_set(Run *run, Any holder, Any key, Any value) {
    if (!is_table(holder))
        return false;
    Table *table = table_of(holder);
    if (!LIKELY(table->is_plain && is_integer(key) && value.kind != KIND_NIL &&
                (uint64_t)key.bits - 1 <= (uint64_t)table->count && key.bits <= table->room))
        return run->host.set(run, table, key, value);
    table->items[key.bits] = value;
    table->count += key.bits > table->count;
    return true;
}

INLINE bool op_table(Run *run, Many head, Many tail, Any *out) {
    *out = any_table(run->host.make_table(run, head, tail));
    return out->bits;
}

/* A numeric `for`. For integers, `last` is the very last value. */
typedef struct Loop {
    Any at, last, step;
    bool goes_on;
    bool is_short; /* and known to be so when the code is compiled */
} Loop;

INLINE bool loop_start(Loop *loop, Any first, Any limit, Any step) {
    if (!is_number(first) || !is_number(limit) || !is_number(step) ||
        (is_integer(step) ? !step.bits : float_of(step) == 0))
        return false;
    if (!is_integer(first) || !is_integer(step)) {
        double x = real_of(first), y = real_of(limit), by = real_of(step);
        *loop = (Loop){any_float(x), any_float(y), any_float(by), !(by > 0 ? y < x : x < y), false};
        return true;
    }
    int64_t end = limit.bits;
    bool rises = step.bits > 0, is_empty = false;
    if (is_float(limit) && fits_integer(float_of(limit))) {
        end = rises ? floor_of(float_of(limit)) : ceiling_of(float_of(limit));
    } else if (is_float(limit)) {
        end = float_of(limit) > 0 ? INT64_MAX : INT64_MIN;
        is_empty = rises != (end > 0);
    }
    uint64_t from = (uint64_t)first.bits, to = (uint64_t)end, by = (uint64_t)step.bits;
    uint64_t span = rises ? to - from : from - to;
    uint64_t last = rises ? to - span % by : to + span % (0 - by);
    *loop = (Loop){first, any_integer((int64_t)last), step,
                   !is_empty && (rises ? first.bits <= end : first.bits >= end),
                   __builtin_constant_p(span) && span < 64};
    return true;
}

INLINE void loop_step(Loop *loop) {
    if (is_float(loop->step)) {
        double by = float_of(loop->step), x = float_of(loop->at) + by, y = float_of(loop->last);
        loop->at = any_float(x);
        loop->goes_on = by > 0 ? x <= y : y <= x;
    } else {
        loop->goes_on = loop->at.bits != loop->last.bits;
        loop->at.bits = (int64_t)((uint64_t)loop->at.bits + (uint64_t)loop->step.bits);
    }
}

/* If this grows during `pairs`, the order of the rest is Lua's own affair. */
INLINE int64_t extent_of(Any table) {
    int64_t others = table_of(table)->hashed + (table_of(table)->items[0].kind != KIND_NIL);
    return (others << 32) + table_of(table)->count;
}
