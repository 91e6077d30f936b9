#include "expr/library.h"

#include "base/big.h"
#include "expr/game_values.h"
#include "expr/lists.h"

#include <ctype.h>
#include <math.h>

static Scratch *scratch_of(lua_State *lua) {
    box_try_room(lua);
    return lua_touserdata(lua, lua_upvalueindex(1));
}

static int push_result(lua_State *lua, Operation op, int64_t result) {
    if (gives_truth(op))
        lua_pushboolean(lua, result != 0);
    else
        lua_pushinteger(lua, result);
    return 1;
}

/* 1 for math.huge, -1 for its negative, and otherwise 0. */
static int infinity_at(lua_State *lua, int index) {
    if (lua_type(lua, index) != LUA_TNUMBER || !isinf(lua_tonumber(lua, index)))
        return 0;
    return lua_tonumber(lua, index) > 0 ? 1 : -1;
}

/* Pushes the result if the operation is one that an infinite operand allows. */
static bool apply_to_infinity(lua_State *lua, Operation op, int a, int b) {
    int left = infinity_at(lua, a), right = infinity_at(lua, b);
    int64_t result = 0;
    if ((!left && !right) || !box_is_number(lua, a) || !box_is_number(lua, b))
        return false;
    if (op == OP_MIN || op == OP_MAX)
        lua_pushvalue(lua, (left < right) == (op == OP_MIN) ? a : b);
    else if (op == OP_NEGATE || op == OP_FLOOR || op == OP_CEILING)
        lua_pushnumber(lua, (op == OP_NEGATE ? -left : left) * HUGE_VAL);
    else if (gives_truth(op) && !is_unary(op) && small_apply(op, left, right, &result))
        push_result(lua, op, result);
    else
        return false;
    return true;
}

static bool has_game_value(lua_State *lua, int a, int b) {
    return is_game_value(lua, a) || is_game_value(lua, b);
}

int library_apply(lua_State *lua, Operation op, int a, int b) {
    int64_t result;
    if (lua_isinteger(lua, a) && lua_isinteger(lua, b) &&
        small_apply(op, lua_tointeger(lua, a), lua_tointeger(lua, b), &result))
        return push_result(lua, op, result);
    if (apply_to_infinity(lua, op, a, b))
        return 1;
    Scratch *scratch = scratch_of(lua);
    if (has_game_value(lua, a, b))
        return game_value_apply(lua, scratch, op, a, b);
    box_read(lua, a, &scratch->a);
    box_read(lua, b, &scratch->b);
    box_check(lua, real_apply(op, &scratch->a, &scratch->b));
    if (gives_truth(op))
        return push_result(lua, op, mpq_sgn(scratch->a.low));
    box_push(lua, &scratch->a);
    return 1;
}

/* Arithmetic on a list works on each item, and on two lists it works on their items in pairs. */
static int apply_to_items(lua_State *lua, Operation op, int a, int b) {
    bool is_list[] = {lua_istable(lua, a), lua_istable(lua, b)};
    if (gives_truth(op) || (!is_list[0] && !is_list[1]))
        return library_apply(lua, op, a, b);
    lua_Integer count = (lua_Integer)lua_rawlen(lua, is_list[0] ? a : b);
    if (is_list[1] && (lua_Integer)lua_rawlen(lua, b) != count)
        return luaL_error(lua, "this pairs the items of two lists, which have %I and %I items",
                          count, (lua_Integer)lua_rawlen(lua, b));
    lua_newtable(lua);
    int result = lua_gettop(lua);
    for (lua_Integer place = 1; place <= count; place++) {
        for (int side = 0; side < 2; side++)
            if (is_list[side])
                lua_rawgeti(lua, side ? b : a, place);
            else
                lua_pushvalue(lua, side ? b : a);
        library_apply(lua, op, result + 1, result + 2);
        lua_rawseti(lua, result, place);
        lua_settop(lua, result);
        sandbox_poll(lua);
    }
    return 1;
}

static int operate(lua_State *lua) {
    Operation op = (Operation)library_detail(lua);
    return apply_to_items(lua, op, 1, is_unary(op) ? 1 : 2);
}

static int call_builtin(lua_State *lua) {
    const Builtin *builtin = &builtins[library_detail(lua)];
    int wanted = is_unary(builtin->op) ? 1 : 2;
    if (lua_gettop(lua) != wanted)
        return luaL_error(lua, "%s takes %s", builtin->name,
                          wanted == 1 ? "one number" : "two numbers");
    return apply_to_items(lua, builtin->op, 1, wanted);
}

static int refuse_comparison(lua_State *lua, int a, int b) {
    return luaL_error(lua, "this compares %s with %s", box_type_phrase(lua, a),
                      box_type_phrase(lua, b));
}

static int order(lua_State *lua) {
    Operation op = (Operation)library_detail(lua);
    if ((box_is_number(lua, 1) && box_is_number(lua, 2)) || has_game_value(lua, 1, 2))
        return library_apply(lua, op, 1, 2);
    if (lua_type(lua, 1) != LUA_TSTRING || lua_type(lua, 2) != LUA_TSTRING)
        return refuse_comparison(lua, 1, 2);
    int64_t result = 0;
    small_apply(op, lua_compare(lua, 2, 1, LUA_OPLT), lua_compare(lua, 1, 2, LUA_OPLT), &result);
    return push_result(lua, op, result);
}

/* Lists are equal if their items are: in Lua, heaps == {3, 4} would never be true. */
static bool are_equal(lua_State *lua, int a, int b, int depth) {
    int top = lua_gettop(lua);
    if (depth > VALUE_MAX_DEPTH)
        luaL_error(lua, "these lists nest more than %d deep", VALUE_MAX_DEPTH);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    bool equal = lua_rawequal(lua, a, b);
    if ((box_is_number(lua, a) && box_is_number(lua, b)) ||
        (has_game_value(lua, a, b) && !lua_isnil(lua, a) && !lua_isnil(lua, b))) {
        equal = library_apply(lua, OP_EQUAL, a, b) && lua_toboolean(lua, -1);
    } else if (!equal && lua_istable(lua, a) && lua_istable(lua, b)) {
        size_t keys = 0;
        sandbox_poll(lua);
        for (equal = true, lua_pushnil(lua); equal && lua_next(lua, a); lua_pop(lua, 2), keys++) {
            lua_pushvalue(lua, top + 1);
            lua_rawget(lua, b);
            equal = are_equal(lua, top + 2, top + 3, depth + 1);
        }
        for (lua_pushnil(lua); equal && lua_next(lua, b); lua_pop(lua, 1))
            equal = keys-- > 0;
    }
    lua_settop(lua, top);
    return equal;
}

/* As "7" and 7 are. Even where types may vary, that is a slip. */
static bool is_numeral_of(lua_State *lua, int text, int number) {
    int is_integer = 0;
    return lua_type(lua, text) == LUA_TSTRING && lua_isinteger(lua, number) &&
           lua_tointegerx(lua, text, &is_integer) == lua_tointeger(lua, number) && is_integer;
}

bool library_same_item(lua_State *lua, int a, int b) {
    if (is_numeral_of(lua, a, b) || is_numeral_of(lua, b, a))
        refuse_comparison(lua, a, b);
    return are_equal(lua, a, b, 0);
}

static int equality(lua_State *lua) {
    bool may_differ = lua_toboolean(lua, 3) || lua_isnil(lua, 1) || lua_isnil(lua, 2) ||
                      has_game_value(lua, 1, 2);
    if (!may_differ && strcmp(box_type_phrase(lua, 1), box_type_phrase(lua, 2)) != 0)
        return refuse_comparison(lua, 1, 2);
    lua_pushboolean(lua, library_same_item(lua, 1, 2) == (library_detail(lua) == OP_EQUAL));
    return 1;
}

static int condition(lua_State *lua) {
    lua_settop(lua, 1);
    if (lua_type(lua, 1) == LUA_TNUMBER && lua_tonumber(lua, 1) == 0)
        return luaL_error(lua, "this is 0, and in Lua even 0 counts as true: compare it with 0, or "
                               "with nil");
    return 1;
}

/* Takes the value at the top into the total below it, which is nil while there is none. */
static void fold_top(lua_State *lua, Operation op) {
    int top = lua_gettop(lua);
    library_apply(lua, op, lua_isnil(lua, top - 1) ? top : top - 1, top);
    lua_replace(lua, top - 1);
    lua_pop(lua, 1);
}

static int fold(lua_State *lua) {
    const Builtin *builtin = &builtins[library_detail(lua)];
    int count = lua_gettop(lua);
    if (builtin->op == OP_MIN || builtin->op == OP_MAX)
        lua_pushnil(lua);
    else
        lua_pushinteger(lua, 0);
    for (int i = 1; i <= count; i++) {
        bool is_list = lua_istable(lua, i);
        for (lua_Unsigned place = 1; place <= (is_list ? lua_rawlen(lua, i) : 1); place++) {
            if (is_list)
                lua_rawgeti(lua, i, (lua_Integer)place);
            else
                lua_pushvalue(lua, i);
            fold_top(lua, builtin->op);
            sandbox_poll(lua);
        }
    }
    if (count == 0 || lua_isnil(lua, -1))
        return luaL_error(lua, "%s needs at least one number", builtin->name);
    return 1;
}

static int64_t take_last_digit(mpz_ptr number, int64_t base, mpz_ptr scratch) {
    if (base <= UINT32_MAX)
        return (int64_t)mpz_fdiv_q_ui(number, number, (uint32_t)base);
    mpz_fdiv_qr(number, scratch, number, big_of(base));
    return (int64_t)big_to_wide(scratch);
}

/* The list of a number's digits, the leading one first. */
static int digits(lua_State *lua) {
    Real *number = &scratch_of(lua)->a;
    lua_Integer base = luaL_optinteger(lua, 2, 10), count = 0;
    luaL_argcheck(lua, base >= 2, 2, "a base is 2 or more");
    box_read(lua, 1, number);
    box_check(lua, !real_is_integer(number)   ? REAL_NOT_INTEGER
                   : mpq_sgn(number->low) < 0 ? REAL_UNDEFINED
                                              : REAL_OK);
    mpz_ptr rest = mpq_numref(number->low);
    lua_newtable(lua);
    do {
        lua_pushinteger(lua, take_last_digit(rest, base, mpq_numref(number->high)));
        lua_rawseti(lua, -2, ++count);
        sandbox_poll(lua);
    } while (mpz_sgn(rest));
    for (lua_Integer low = 1, high = count; low < high; low++, high--) {
        lua_rawgeti(lua, -1, low);
        lua_rawgeti(lua, -2, high);
        lua_rawseti(lua, -3, low);
        lua_rawseti(lua, -2, high);
    }
    return 1;
}

static int box_to_string(lua_State *lua) {
    box_read(lua, 1, &scratch_of(lua)->a);
    box_push_text(lua, &scratch_of(lua)->a);
    return 1;
}

static int box_concatenate(lua_State *lua) {
    for (int i = 1; i <= 2; i++) {
        if (!box_is_number(lua, i) && !lua_isstring(lua, i))
            return luaL_error(lua, "this joins %s to a number", box_type_phrase(lua, i));
        luaL_tolstring(lua, i, NULL);
    }
    lua_concat(lua, 2);
    return 1;
}

static int numeral(lua_State *lua) {
    box_read(lua, 2, &scratch_of(lua)->a);
    box_push(lua, &scratch_of(lua)->a);
    lua_pushvalue(lua, 2);
    lua_pushvalue(lua, -2);
    lua_rawset(lua, 1);
    return 1;
}

static int type_name(lua_State *lua) {
    luaL_checkany(lua, 1);
    lua_pushstring(lua, box_is_number(lua, 1) ? "number" : luaL_typename(lua, 1));
    return 1;
}

static RealFault parse_in_base(Real *real, const char *text, size_t length, lua_Integer base) {
    if (length > REAL_MAX_BITS / 6)
        return REAL_TOO_LARGE;
    for (size_t i = *text == '-'; i < length; i++)
        if (!isalnum((unsigned char)text[i]))
            return REAL_MALFORMED;
    mpq_set_ui(real->low, 0, 1);
    bool is_read = mpz_set_str(mpq_numref(real->low), text, (int)base) == 0;
    mpq_set(real->high, real->low);
    return is_read ? REAL_OK : REAL_MALFORMED;
}

static int to_number(lua_State *lua) {
    lua_Integer base = luaL_optinteger(lua, 2, 10);
    bool has_base = !lua_isnoneornil(lua, 2);
    luaL_argcheck(lua, base >= 2 && base <= 36, 2, "a base is from 2 to 36");
    lua_settop(lua, 1);
    if (!has_base && lua_type(lua, 1) != LUA_TSTRING)
        return box_is_number(lua, 1) ? 1 : (lua_pushnil(lua), 1);
    size_t length;
    const char *text = luaL_checklstring(lua, 1, &length);
    for (; length && isspace((unsigned char)*text); length--)
        text++;
    while (length && isspace((unsigned char)text[length - 1]))
        length--;
    Real *real = &scratch_of(lua)->a;
    RealFault fault =
        has_base ? parse_in_base(real, text, length, base) : real_parse(real, text, length);
    if (fault == REAL_MALFORMED)
        return lua_pushnil(lua), 1;
    box_check(lua, fault);
    box_push(lua, real);
    return 1;
}

static bool is_whole(lua_State *lua) {
    Real *real = &scratch_of(lua)->a;
    if (!box_is_number(lua, 1) || infinity_at(lua, 1))
        return false;
    box_read(lua, 1, real);
    if (!real_is_exact(real)) /* fails if an integer lies between its ends */
        library_apply(lua, OP_FLOOR, 1, 1);
    box_read(lua, 1, real);
    return real_is_integer(real);
}

static int key(lua_State *lua) {
    lua_settop(lua, 1);
    if (lua_type(lua, 1) == LUA_TUSERDATA)
        is_whole(lua);
    lua_settop(lua, 1);
    return 1;
}

static int math_tointeger(lua_State *lua) {
    if (is_whole(lua))
        lua_pushvalue(lua, 1);
    else
        lua_pushnil(lua);
    return 1;
}

static int math_type(lua_State *lua) {
    lua_pushstring(lua, is_whole(lua) ? "integer" : box_is_number(lua, 1) ? "float" : NULL);
    return 1;
}

/* Pushes the value at `index`, rounded towards 0. */
static void push_truncated(lua_State *lua, int index) {
    box_read(lua, index, &scratch_of(lua)->a);
    library_apply(lua, mpq_sgn(scratch_of(lua)->a.low) < 0 ? OP_CEILING : OP_FLOOR, index, index);
}

static int math_modf(lua_State *lua) {
    lua_settop(lua, 1);
    push_truncated(lua, 1);
    return 1 + library_apply(lua, OP_SUBTRACT, 1, 2);
}

static int math_fmod(lua_State *lua) {
    lua_settop(lua, 2);
    library_apply(lua, OP_DIVIDE, 1, 2);
    push_truncated(lua, 3);
    library_apply(lua, OP_MULTIPLY, 2, 4);
    return library_apply(lua, OP_SUBTRACT, 1, 5);
}

static int math_log(lua_State *lua) {
    Scratch *scratch = scratch_of(lua);
    bool has_base = !lua_isnoneornil(lua, 2);
    box_read(lua, 1, &scratch->a);
    if (has_base)
        box_read(lua, 2, &scratch->b);
    box_check(lua, real_logarithm(&scratch->a, has_base ? &scratch->b : NULL));
    box_push(lua, &scratch->a);
    return 1;
}

static int math_exp(lua_State *lua) {
    Real *real = &scratch_of(lua)->a;
    box_read(lua, 1, real);
    if (mpq_sgn(real->low) == 0 && real_is_exact(real))
        real_set_wide(real, 1);
    else
        box_check(lua, real_monotonic(real, exp));
    box_push(lua, real);
    return 1;
}

static int refuse_inexact(lua_State *lua) {
    return luaL_error(lua, "this function has no exact result, so expressions do without it");
}

/* Sets a field of the table at the top of the stack. */
static void define(lua_State *lua, const char *name, lua_CFunction function, int detail) {
    lua_pushvalue(lua, 1);
    lua_pushinteger(lua, detail);
    lua_pushcclosure(lua, function, 2);
    lua_setfield(lua, -2, name);
}

static void define_builtins(lua_State *lua, bool of_math) {
    for (int i = 0; i < BUILTIN_COUNT; i++)
        if ((builtins[i].library != NULL) == of_math)
            define(lua, builtins[i].name, builtins[i].folds ? fold : call_builtin, i);
}

static void open_globals(lua_State *lua) {
    lua_pushglobaltable(lua);
    for (int op = 0; op < OP_TOTAL; op++) {
        const char *name = lua_pushfstring(lua, LIBRARY_OPERATION "%d", op);
        lua_insert(lua, -2);
        define(lua, name,
               op == OP_EQUAL || op == OP_UNEQUAL ? equality
               : is_ordering((Operation)op)       ? order
                                                  : operate,
               op);
        lua_remove(lua, -2);
    }
    define_builtins(lua, false);
    define(lua, LIBRARY_CONDITION, condition, 0);
    define(lua, LIBRARY_KEY, key, 0);
    for (int op = 0; op < LIST_TOTAL; op++)
        define(lua, list_functions[op].name, op == LIST_DIGITS ? digits : library_list_function,
               op);
    define(lua, "type", type_name, 0);
    define(lua, "tonumber", to_number, 0);
    lua_newtable(lua);
    lua_newtable(lua);
    define(lua, "__index", numeral, 0);
    lua_setmetatable(lua, -2);
    lua_setfield(lua, -2, LIBRARY_NUMERALS);
}

static void open_math(lua_State *lua) {
    static const char *const inexact[] = {"sin",  "cos", "tan", "asin",   "acos",
                                          "atan", "deg", "rad", "random", "randomseed"};
    Scratch *scratch = lua_touserdata(lua, 1);
    lua_getglobal(lua, "math");
    define_builtins(lua, true);
    define(lua, "tointeger", math_tointeger, 0);
    define(lua, "type", math_type, 0);
    define(lua, "modf", math_modf, 0);
    define(lua, "fmod", math_fmod, 0);
    define(lua, "log", math_log, 0);
    define(lua, "exp", math_exp, 0);
    for (size_t i = 0; i < COUNT_OF(inexact); i++)
        define(lua, inexact[i], refuse_inexact, 0);
    box_try_room(lua);
    real_set_near(&scratch->a, M_PI);
    box_push(lua, &scratch->a);
    lua_setfield(lua, -2, "pi");
}

int library_open(lua_State *lua) {
    boxes_open(lua);
    define(lua, "__tostring", box_to_string, 0);
    define(lua, "__concat", box_concatenate, 0);
    define(lua, "__lt", order, OP_LESS);
    game_values_open(lua);
    open_globals(lua);
    open_math(lua);
    return 0;
}
