#include "expr/boxes.h"

#include <math.h>
#include <string.h>

#define KNOWN_BOXES "boxes"

enum { PARTS = 4 }; /* the numerator and the denominator of each end */

typedef struct NumberBox {
    mp_size_t sizes[PARTS]; /* in limbs, and negative for a negative part */
    mp_limb_t limbs[];
} NumberBox;

void boxes_open(lua_State *lua) {
    lua_newtable(lua);
    lua_newtable(lua);
    lua_pushliteral(lua, "v");
    lua_setfield(lua, -2, "__mode");
    lua_setmetatable(lua, -2);
    lua_setfield(lua, LUA_REGISTRYINDEX, KNOWN_BOXES);
    luaL_newmetatable(lua, BOX_TYPE);
    lua_pushboolean(lua, false);
    lua_setfield(lua, -2, "__metatable");
}

bool box_is_number(lua_State *lua, int index) {
    int type = lua_type(lua, index);
    return type == LUA_TNUMBER || (type == LUA_TUSERDATA && luaL_testudata(lua, index, BOX_TYPE));
}

const char *box_type_phrase(lua_State *lua, int index) {
    switch (lua_type(lua, index)) {
    case LUA_TNONE:
    case LUA_TNIL:
        return "nil";
    case LUA_TBOOLEAN:
        return "true or false";
    case LUA_TSTRING:
        return "a string";
    case LUA_TTABLE:
        return "a list";
    case LUA_TFUNCTION:
        return "a function";
    case LUA_TTHREAD:
        return "a coroutine";
    default:
        return box_is_number(lua, index) ? "a number" : "a game's value";
    }
}

void box_check(lua_State *lua, RealFault fault) {
    static const char *const causes[] = {
        [REAL_TOO_CLOSE] = ("a root or a logarithm is too close to call, as it is known only to "
                            "so many digits: use integers, as in isqrt(n) or #digits(n, 2)"),
        [REAL_DIVIDES_BY_ZERO] = "this divides by zero",
        [REAL_NOT_INTEGER] = "this needs whole numbers (// divides and rounds down)",
        [REAL_UNDEFINED] = "this is not defined for such a number, as it is too small or too large",
        [REAL_MALFORMED] = "this needs a number, not a string"};
    if (fault == REAL_TOO_LARGE)
        sandbox_raise(lua, fail_limit(sandbox_context(sandbox_of(lua)),
                                      "a number in an expression is too large to compute: an "
                                      "integer has at most %d bits",
                                      REAL_MAX_BITS));
    if (fault)
        luaL_error(lua, "%s", causes[fault]);
}

void box_try_room(lua_State *lua) {
    if (real_try_room(sandbox_context(sandbox_of(lua))) != ZM_OK)
        sandbox_raise(lua, ZM_LIMIT);
}

static void unbox(const NumberBox *box, Real *out) {
    mpz_ptr parts[PARTS] = {mpq_numref(out->low), mpq_denref(out->low), mpq_numref(out->high),
                            mpq_denref(out->high)};
    const mp_limb_t *limbs = box->limbs;
    for (size_t i = 0; i < PARTS; i++) {
        mp_size_t size = box->sizes[i] < 0 ? -box->sizes[i] : box->sizes[i];
        memcpy(mpz_limbs_write(parts[i], size + 1), limbs, (size_t)size * sizeof *limbs);
        mpz_limbs_finish(parts[i], box->sizes[i]);
        limbs += size;
    }
}

void box_read(lua_State *lua, int index, Real *out) {
    if (lua_isinteger(lua, index)) {
        real_set_wide(out, lua_tointeger(lua, index));
    } else if (lua_type(lua, index) == LUA_TNUMBER) {
        if (!isfinite(lua_tonumber(lua, index)))
            luaL_error(lua, "math.huge can only be compared");
        mpq_set_d(out->low, lua_tonumber(lua, index));
        mpq_set(out->high, out->low);
    } else if (lua_type(lua, index) == LUA_TSTRING) {
        size_t length;
        const char *text = lua_tolstring(lua, index, &length);
        box_check(lua, real_parse(out, text, length));
    } else if (box_is_number(lua, index)) {
        unbox(lua_touserdata(lua, index), out);
    } else {
        luaL_error(lua, "this needs a number, not %s", box_type_phrase(lua, index));
    }
}

/* Replaces the new box at the top of the stack by an older one of the same bytes, if any. */
static void share(lua_State *lua, const NumberBox *box, size_t size) {
    lua_getfield(lua, LUA_REGISTRYINDEX, KNOWN_BOXES);
    lua_pushlstring(lua, (const char *)box, size);
    lua_pushvalue(lua, -1);
    if (lua_rawget(lua, -3) == LUA_TNIL) {
        lua_copy(lua, -4, -1);
        lua_rawset(lua, -3);
        lua_pop(lua, 1);
    } else {
        lua_replace(lua, -4);
        lua_pop(lua, 2);
    }
}

void box_push(lua_State *lua, const Real *real) {
    Wide small;
    if (real_to_wide(real, 63, &small)) {
        lua_pushinteger(lua, (lua_Integer)small);
        return;
    }
    mpz_srcptr parts[PARTS] = {mpq_numref(real->low), mpq_denref(real->low), mpq_numref(real->high),
                               mpq_denref(real->high)};
    size_t size = sizeof(NumberBox);
    for (size_t i = 0; i < PARTS; i++)
        size += mpz_size(parts[i]) * sizeof(mp_limb_t);
    NumberBox *box = lua_newuserdatauv(lua, size, 0);
    mp_limb_t *limbs = box->limbs;
    for (size_t i = 0; i < PARTS; i++) {
        box->sizes[i] = (mp_size_t)mpz_size(parts[i]) * mpz_sgn(parts[i]);
        memcpy(limbs, mpz_limbs_read(parts[i]), mpz_size(parts[i]) * sizeof *limbs);
        limbs += mpz_size(parts[i]);
    }
    luaL_setmetatable(lua, BOX_TYPE);
    share(lua, box, size);
}

void box_push_text(lua_State *lua, const Real *real) {
    if (!real_is_exact(real)) {
        lua_pushfstring(lua, "%f", (lua_Number)mpq_get_d(real->low));
        return;
    }
    luaL_Buffer buffer;
    size_t room =
        mpz_sizeinbase(mpq_numref(real->low), 10) + mpz_sizeinbase(mpq_denref(real->low), 10) + 3;
    char *text = luaL_buffinitsize(lua, &buffer, room);
    luaL_pushresultsize(&buffer, strlen(mpq_get_str(text, 10, real->low)));
}
