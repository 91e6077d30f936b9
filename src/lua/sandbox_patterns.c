/* string.find, match, gmatch and gsub, as section 6.4.1 of Lua's manual defines them.
 *
 * Lua's own matcher can backtrack for years with no way to stop it. This one polls. */
#include "lua/sandbox_parts.h"

#include <ctype.h>
#include <string.h>

enum { MAX_CAPTURES = 32, MAX_DEPTH = 200, POLL_STEPS = 1 << 14 };
enum { CAPTURE_OPEN = -1, CAPTURE_POSITION = -2 };

typedef struct Capture {
    const char *start;
    ptrdiff_t length; /* or one of the two marks */
} Capture;

typedef struct Matcher {
    lua_State *lua;
    const char *subject, *subject_end, *pattern, *pattern_end;
    size_t steps;
    int capture_count;
    Capture captures[MAX_CAPTURES];
} Matcher;

static void count_steps(Matcher *matcher, ptrdiff_t steps) {
    matcher->steps += (size_t)steps;
    if (matcher->steps >= POLL_STEPS) {
        matcher->steps = 0;
        sandbox_poll(matcher->lua);
    }
}

static int is_nul(int character) { return character == 0; }

/* Whether the character belongs to %x, where x is `class`. Lua has %z, though its manual has not.
 */
static bool is_in_class(unsigned char character, unsigned char class) {
    static const char letters[] = "acdglpsuwxz";
    static int (*const tests[])(int) = {isalpha, iscntrl, isdigit, isgraph,  islower, ispunct,
                                        isspace, isupper, isalnum, isxdigit, is_nul};
    const char *letter = memchr(letters, tolower(class), sizeof letters - 1);
    if (!letter)
        return character == class;
    bool belongs = tests[letter - letters](character);
    return isupper(class) ? !belongs : belongs;
}

/* `set` is at the opening bracket, and `close` at the closing one. */
static bool is_in_set(unsigned char character, const char *set, const char *close) {
    const unsigned char *at = (const unsigned char *)set + 1, *end = (const unsigned char *)close;
    bool negated = *at == '^', found = false;
    for (at += negated; at < end && !found; at++) {
        if (*at == '%') {
            found = is_in_class(character, *++at);
        } else if (at + 2 < end && at[1] == '-') {
            found = at[0] <= character && character <= at[2];
            at += 2;
        } else {
            found = *at == character;
        }
    }
    return found != negated;
}

/* The end of the single-character item that starts at `item`. */
static const char *item_end(Matcher *matcher, const char *item) {
    const char *end = matcher->pattern_end, *at = item + 1;
    if (*item == '%' && at == end)
        luaL_error(matcher->lua, "the pattern ends with '%%': write '%%%%' for that sign");
    if (*item != '[')
        return at + (*item == '%');
    at += at < end && *at == '^';
    for (const char *first = at; at < end; at += *at == '%' && at + 1 < end ? 2 : 1)
        if (*at == ']' && at > first)
            return at + 1;
    luaL_error(matcher->lua, "the pattern has a '[' without its ']'");
    return end;
}

static bool item_matches(Matcher *matcher, const char *at, const char *item, const char *end) {
    count_steps(matcher, end - item);
    if (at == matcher->subject_end)
        return false;
    unsigned char character = (unsigned char)*at;
    return *item == '%'   ? is_in_class(character, (unsigned char)item[1])
           : *item == '[' ? is_in_set(character, item, end - 1)
                          : *item == '.' || *item == *at;
}

/* Each of these returns where the match ends in the subject, or NULL. */
static const char *match(Matcher *matcher, const char *at, const char *pattern, int depth);

static const char *open_capture(Matcher *matcher, const char *at, const char *rest, int depth) {
    if (matcher->capture_count == MAX_CAPTURES)
        luaL_error(matcher->lua, "the pattern has more than %d captures", MAX_CAPTURES);
    bool is_position = rest < matcher->pattern_end && *rest == ')';
    matcher->captures[matcher->capture_count++] =
        (Capture){at, is_position ? CAPTURE_POSITION : CAPTURE_OPEN};
    const char *end = match(matcher, at, rest + is_position, depth + 1);
    matcher->capture_count -= !end;
    return end;
}

static const char *close_capture(Matcher *matcher, const char *at, const char *rest, int depth) {
    for (int i = matcher->capture_count - 1; i >= 0; i--) {
        Capture *capture = &matcher->captures[i];
        if (capture->length == CAPTURE_OPEN) {
            capture->length = at - capture->start;
            const char *end = match(matcher, at, rest, depth + 1);
            if (!end)
                capture->length = CAPTURE_OPEN;
            return end;
        }
    }
    luaL_error(matcher->lua, "the pattern has a ')' without its '('");
    return NULL;
}

static const char *match_balanced(Matcher *matcher, const char *at, const char *pair) {
    if (matcher->pattern_end - pair < 2)
        luaL_error(matcher->lua, "'%%b' in a pattern needs two characters after it");
    if (at == matcher->subject_end || *at != pair[0])
        return NULL;
    for (size_t open = 1; ++at < matcher->subject_end; count_steps(matcher, 1)) {
        if (*at != pair[1])
            open += *at == pair[0];
        else if (--open == 0)
            return at + 1;
    }
    return NULL;
}

static const char *match_frontier(Matcher *matcher, const char *at, const char **set) {
    const char *open = *set;
    if (open == matcher->pattern_end || *open != '[')
        luaL_error(matcher->lua, "'%%f' in a pattern needs a set such as [%%w] after it");
    *set = item_end(matcher, open);
    count_steps(matcher, *set - open);
    unsigned char before = at == matcher->subject ? 0 : (unsigned char)at[-1];
    bool enters =
        !is_in_set(before, open, *set - 1) && is_in_set((unsigned char)*at, open, *set - 1);
    return enters ? at : NULL;
}

static const char *match_again(Matcher *matcher, const char *at, int index) {
    if (index < 0 || index >= matcher->capture_count ||
        matcher->captures[index].length == CAPTURE_OPEN) {
        luaL_error(matcher->lua, "the pattern has no capture %%%d at that place", index + 1);
        return NULL;
    }
    Capture capture = matcher->captures[index];
    if (capture.length < 0 || capture.length > matcher->subject_end - at)
        return NULL;
    count_steps(matcher, capture.length);
    return memcmp(capture.start, at, (size_t)capture.length) == 0 ? at + capture.length : NULL;
}

/* The item is followed, at `end`, by one of * + - and then by the rest of the pattern. */
static const char *match_repeats(Matcher *matcher, const char *at, const char *item,
                                 const char *end, int depth) {
    const char *found;
    if (*end == '-') {
        while (!(found = match(matcher, at, end + 1, depth + 1)) &&
               item_matches(matcher, at, item, end))
            at++;
        return found;
    }
    ptrdiff_t count = 0;
    while (item_matches(matcher, at + count, item, end))
        count++;
    for (; count >= (*end == '+'); count--)
        if ((found = match(matcher, at + count, end + 1, depth + 1)))
            return found;
    return NULL;
}

static bool is_repeat(char sign) {
    return sign == '*' || sign == '+' || sign == '-' || sign == '?';
}

/* Lua's strings end in a NUL, so one character past the pattern or the subject may be read. */
static const char *match(Matcher *matcher, const char *at, const char *pattern, int depth) {
    if (depth >= MAX_DEPTH)
        luaL_error(matcher->lua, "the pattern is too complex");
    while (at && pattern < matcher->pattern_end) {
        count_steps(matcher, 1);
        if (*pattern == '(')
            return open_capture(matcher, at, pattern + 1, depth);
        if (*pattern == ')')
            return close_capture(matcher, at, pattern + 1, depth);
        if (*pattern == '$' && pattern + 1 == matcher->pattern_end)
            return at == matcher->subject_end ? at : NULL;
        int escaped = *pattern == '%' ? pattern[1] : 0;
        if (escaped == 'b') {
            at = match_balanced(matcher, at, pattern + 2);
            pattern += 4;
        } else if (escaped == 'f') {
            pattern += 2;
            at = match_frontier(matcher, at, &pattern);
        } else if (escaped >= '0' && escaped <= '9') {
            at = match_again(matcher, at, escaped - '1');
            pattern += 2;
        } else {
            const char *end = item_end(matcher, pattern);
            bool matches = item_matches(matcher, at, pattern, end);
            if (*end == '?' && matches) {
                const char *found = match(matcher, at + 1, end + 1, depth + 1);
                if (found)
                    return found;
                matches = false;
            }
            if (is_repeat(*end) && matches)
                return match_repeats(matcher, at, pattern, end, depth);
            at = matches ? at + 1 : is_repeat(*end) && *end != '+' ? at : NULL;
            pattern = end + is_repeat(*end);
        }
    }
    return at;
}

static const char *match_at(Matcher *matcher, const char *at) {
    matcher->capture_count = 0;
    return match(matcher, at, matcher->pattern, 0);
}

/* Takes the subject and the pattern from the first two arguments. */
static void start_matcher(Matcher *matcher, lua_State *lua) {
    size_t length;
    matcher->lua = lua;
    matcher->steps = 0;
    matcher->subject = luaL_checklstring(lua, 1, &length);
    matcher->subject_end = matcher->subject + length;
    matcher->pattern = luaL_checklstring(lua, 2, &length);
    matcher->pattern_end = matcher->pattern + length;
}

static bool take_anchor(Matcher *matcher) {
    bool anchored = *matcher->pattern == '^';
    matcher->pattern += anchored;
    return anchored;
}

/* Where the third argument says to start, or NULL if that is past the end. */
static const char *first_place(const Matcher *matcher) {
    lua_Integer length = matcher->subject_end - matcher->subject;
    lua_Integer place = luaL_optinteger(matcher->lua, 3, 1);
    lua_Integer offset = place > 0 ? place - 1 : place == 0 || place < -length ? 0 : length + place;
    return offset <= length ? matcher->subject + offset : NULL;
}

/* In a pattern without captures, the first is the whole match. */
static void push_capture(Matcher *matcher, int index, const char *start, const char *end) {
    Capture capture = {start, end - start};
    if (index < matcher->capture_count)
        capture = matcher->captures[index];
    else if (index > 0)
        luaL_error(matcher->lua, "the pattern has no capture %%%d", index + 1);
    if (capture.length == CAPTURE_OPEN)
        luaL_error(matcher->lua, "the pattern has a '(' without its ')'");
    else if (capture.length == CAPTURE_POSITION)
        lua_pushinteger(matcher->lua, capture.start - matcher->subject + 1);
    else
        lua_pushlstring(matcher->lua, capture.start, (size_t)capture.length);
}

static int push_captures(Matcher *matcher, const char *start, const char *end) {
    int count = matcher->capture_count ? matcher->capture_count : 1;
    luaL_checkstack(matcher->lua, count, "too many captures");
    for (int i = 0; i < count; i++)
        push_capture(matcher, i, start, end);
    return count;
}

/* Finds the first match from `*start` on, and moves `*start` to it. */
static const char *search(Matcher *matcher, const char **start) {
    bool anchored = take_anchor(matcher);
    for (;; ++*start) {
        const char *end = match_at(matcher, *start);
        if (end || anchored || *start == matcher->subject_end)
            return end;
    }
}

static const char *search_plain(Matcher *matcher, const char **start) {
    size_t length = (size_t)(matcher->pattern_end - matcher->pattern);
    matcher->capture_count = 0;
    *start = memmem(*start, (size_t)(matcher->subject_end - *start), matcher->pattern, length);
    return *start ? *start + length : NULL;
}

static bool is_plain(const Matcher *matcher) {
    for (const char *at = matcher->pattern; at < matcher->pattern_end; at++)
        if (*at && strchr("^$*+?.([%-", *at))
            return false;
    return true;
}

static int string_find(lua_State *lua) {
    Matcher matcher;
    start_matcher(&matcher, lua);
    const char *start = first_place(&matcher), *end = NULL;
    if (start)
        end = lua_toboolean(lua, 4) || is_plain(&matcher) ? search_plain(&matcher, &start)
                                                          : search(&matcher, &start);
    if (!end) {
        lua_pushnil(lua);
        return 1;
    }
    lua_pushinteger(lua, start - matcher.subject + 1);
    lua_pushinteger(lua, end - matcher.subject);
    return 2 + (matcher.capture_count ? push_captures(&matcher, start, end) : 0);
}

static int string_match(lua_State *lua) {
    Matcher matcher;
    start_matcher(&matcher, lua);
    const char *start = first_place(&matcher), *end = start ? search(&matcher, &start) : NULL;
    if (end)
        return push_captures(&matcher, start, end);
    lua_pushnil(lua);
    return 1;
}

typedef struct Scan {
    Matcher matcher;
    const char *next, *last_end;
} Scan;

/* Upvalues: the subject and the pattern, to keep them alive, and the Scan. */
static int next_match(lua_State *lua) {
    Scan *scan = lua_touserdata(lua, lua_upvalueindex(3));
    scan->matcher.lua = lua;
    for (const char *at = scan->next; at && at <= scan->matcher.subject_end; at++) {
        const char *end = match_at(&scan->matcher, at);
        if (end && end != scan->last_end) {
            scan->next = scan->last_end = end;
            return push_captures(&scan->matcher, at, end);
        }
    }
    return 0;
}

static int string_gmatch(lua_State *lua) {
    Scan scan = {0};
    start_matcher(&scan.matcher, lua);
    scan.next = first_place(&scan.matcher);
    lua_settop(lua, 2);
    *(Scan *)lua_newuserdatauv(lua, sizeof scan, 0) = scan;
    lua_pushcclosure(lua, next_match, 3);
    return 1;
}

static void add_template(Matcher *matcher, luaL_Buffer *out, const char *start, const char *end) {
    size_t length;
    const char *template = lua_tolstring(matcher->lua, 3, &length);
    for (size_t i = 0; i < length; i++) {
        count_steps(matcher, 1);
        if (template[i] != '%' || template[++i] == '%') {
            luaL_addchar(out, template[i]);
        } else if (template[i] == '0') {
            luaL_addlstring(out, start, (size_t)(end - start));
        } else if (template[i] >= '1' && template[i] <= '9') {
            push_capture(matcher, template[i] - '1', start, end);
            luaL_addvalue(out);
        } else {
            luaL_error(matcher->lua, "'%%' in a replacement needs a digit or '%%' after it");
        }
    }
}

static void add_looked_up(Matcher *matcher, luaL_Buffer *out, const char *start, const char *end) {
    lua_State *lua = matcher->lua;
    if (lua_istable(lua, 3)) {
        push_capture(matcher, 0, start, end);
        lua_gettable(lua, 3);
    } else {
        lua_pushvalue(lua, 3);
        lua_call(lua, push_captures(matcher, start, end), 1);
    }
    if (!lua_toboolean(lua, -1)) {
        lua_pop(lua, 1);
        luaL_addlstring(out, start, (size_t)(end - start));
    } else if (lua_isstring(lua, -1)) {
        luaL_addvalue(out);
    } else {
        luaL_error(lua, "a replacement must be a string, not a %s", luaL_typename(lua, -1));
    }
}

static int string_gsub(lua_State *lua) {
    Matcher matcher;
    start_matcher(&matcher, lua);
    bool anchored = take_anchor(&matcher), is_template = lua_isstring(lua, 3);
    luaL_argexpected(lua, is_template || lua_istable(lua, 3) || lua_isfunction(lua, 3), 3,
                     "string/function/table");
    lua_Integer count = 0, most = luaL_optinteger(lua, 4, LUA_MAXINTEGER);
    const char *at = matcher.subject, *last_end = NULL;
    luaL_Buffer out;
    luaL_buffinit(lua, &out);
    while (count < most) {
        const char *end = match_at(&matcher, at);
        if (end && end != last_end) {
            (is_template ? add_template : add_looked_up)(&matcher, &out, at, end);
            at = last_end = end;
            count++;
        } else if (at < matcher.subject_end) {
            luaL_addchar(&out, *at++);
        } else {
            break;
        }
        if (anchored)
            break;
    }
    luaL_addlstring(&out, at, (size_t)(matcher.subject_end - at));
    luaL_pushresult(&out);
    lua_pushinteger(lua, count);
    return 2;
}

void sandbox_guard_patterns(lua_State *lua) {
    static const luaL_Reg functions[] = {{"find", string_find},
                                         {"match", string_match},
                                         {"gmatch", string_gmatch},
                                         {"gsub", string_gsub},
                                         {0}};
    luaL_setfuncs(lua, functions, 0);
}
