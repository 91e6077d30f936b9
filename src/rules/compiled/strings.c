/* The commonest work on strings, for compiled rules. Lua itself is asked for the rest. */
#include "rules/compiled/runtime.h"

/* Comparing a string counts as one step of the budget, so it may not be very long. */
enum { LONGEST_STRING = 1 << 20 };

/* Gives the place for the bytes of a new string, whose length is still 0. */
static char *start_string(Run *run, int64_t room, Bytes **out) {
    *out =
        room < LONGEST_STRING ? runtime_allocate(run, 1, sizeof(Bytes) + (size_t)room + 1) : NULL;
    if (!*out)
        return NULL;
    **out = (Bytes){(char *)(*out + 1), 0, 0};
    return (char *)(*out + 1);
}

bool string_make(Run *run, const char *bytes, size_t length, Any *out) {
    Bytes *text;
    char *place = start_string(run, (int64_t)length, &text);
    if (!place)
        return false;
    memcpy(place, bytes, length);
    place[length] = '\0';
    text->length = (int64_t)length;
    *out = any_text(text);
    return true;
}

static char *append(char *place, Bytes bytes) {
    return (char *)memcpy(place, bytes.at, (size_t)bytes.length) + bytes.length;
}

static bool join_pieces(Run *run, Many pieces, Bytes separator, Any *out) {
    int64_t room = 0;
    for (int64_t i = 0; i < pieces.count; i++) {
        Any piece = pieces.at[i];
        if (!is_text(piece) && !is_integer(piece))
            return false;
        room += separator.length + (is_text(piece) ? bytes_of(piece)->length : WIDE_DIGITS);
    }
    Bytes *text;
    char *place = start_string(run, room, &text);
    for (int64_t i = 0; place && i < pieces.count; i++) {
        Any piece = pieces.at[i];
        place = i ? append(place, separator) : place;
        place = is_text(piece) ? append(place, *bytes_of(piece))
                               : place + wide_write(piece.bits, place);
        text->length = place - text->at;
    }
    *out = any_text(text);
    return place;
}

bool string_concatenate(Run *run, Many arguments, Any *out) {
    return join_pieces(run, arguments, (Bytes){"", 0, 0}, out);
}

bool string_collate(Run *run, Many arguments, Any *out) {
    Mark mark = runtime_of(run)->top;
    Any copies[2];
    for (int i = 0; i < 2; i++) {
        const Bytes *text = bytes_of(arguments.at[i]);
        if (memchr(text->at, 0, (size_t)text->length) ||
            !string_make(run, text->at, (size_t)text->length, &copies[i]))
            return false;
    }
    *out = any_integer(strcoll(bytes_of(copies[0])->at, bytes_of(copies[1])->at));
    runtime_of(run)->top = mark;
    return true;
}

/* The items that table.concat is to join. */
static bool take_pieces(Run *run, Many arguments, Many *out) {
    Any range[] = {nth(arguments, 0), nth(arguments, 2), nth(arguments, 3)};
    return (nth(arguments, 1).kind == KIND_NIL || is_text(arguments.at[1])) &&
           list_unpack(run, (Many){range, 3}, out);
}

bool string_concat(Run *run, Many arguments, Any *out) {
    Many pieces;
    Any separator = nth(arguments, 1);
    return take_pieces(run, arguments, &pieces) &&
           join_pieces(run, pieces, is_text(separator) ? *bytes_of(separator) : (Bytes){"", 0, 0},
                       out);
}

bool string_check_concat(Run *run, Many arguments, Any *out) {
    Many pieces;
    bool is_sound = take_pieces(run, arguments, &pieces);
    for (int64_t i = 0; is_sound && i < pieces.count; i++)
        is_sound = is_printable(pieces.at[i]);
    *out = (Any){0, KIND_LABEL};
    return is_sound;
}

/* Whether the format has only %%, %s and %c, and %d and %x with a width such as 3 or 02, and the
 * arguments fit those. */
static bool is_plain_format(Many arguments) {
    const char *at = bytes_of(arguments.at[0])->at, *end = at + bytes_of(arguments.at[0])->length;
    for (int64_t taken = 0; at < end; at++) {
        if (*at != '%' || (++at < end && *at == '%'))
            continue;
        Any value = nth(arguments, ++taken);
        if (at < end && (*at == 's' ? is_printable(value) : *at == 'c' && is_integer(value)))
            continue;
        at += at < end && *at == '0';
        at += at < end && *at >= '1' && *at <= '9';
        if (at == end || !is_one_of(*at, "dx") || !is_integer(value))
            return false;
    }
    return true;
}

bool string_check_format(Run *run, Many arguments, Any *out) {
    *out = (Any){0, KIND_LABEL};
    return is_text(nth(arguments, 0)) && runtime_spend(run, bytes_of(arguments.at[0])->length) &&
           (is_plain_format(arguments) || runtime_ask_lua(run, arguments, &(Many){0}));
}

/* The bytes from the second argument to the third, which count from the end if they are negative.
 */
static bool take_slice(Many arguments, bool ends_at_first, Bytes *out) {
    int64_t first, last;
    if (!is_text(nth(arguments, 0)) || !list_read_index(arguments, 1, 1, &first) ||
        !list_read_index(arguments, 2, ends_at_first ? first : -1, &last))
        return false;
    const Bytes *text = bytes_of(arguments.at[0]);
    first = first > 0 ? first : first == 0 || first < -text->length ? 1 : text->length + first + 1;
    last = last > text->length ? text->length : last >= 0 ? last : text->length + last + 1;
    *out = first <= last ? (Bytes){text->at + first - 1, last - first + 1, 0} : (Bytes){"", 0, 0};
    return true;
}

bool string_sub(Run *run, Many arguments, Any *out) {
    Bytes *slice = runtime_allocate(run, 1, sizeof *slice);
    *out = any_text(slice);
    return slice && nth(arguments, 1).kind != KIND_NIL && take_slice(arguments, false, slice);
}

bool string_byte(Run *run, Many arguments, Many *out) {
    Bytes slice;
    if (!take_slice(arguments, true, &slice) || slice.length > LONGEST_MANY)
        return false;
    Any *codes = runtime_allocate(run, slice.length, sizeof(Any));
    for (int64_t i = 0; codes && i < slice.length; i++)
        codes[i] = any_integer((unsigned char)slice.at[i]);
    *out = (Many){codes, slice.length};
    return codes;
}

bool string_of_type(__attribute__((unused)) Run *run, Many arguments, Any *out) {
    static const Bytes names[] = {
        [KIND_NIL] = {"nil", 3, 0},         [KIND_BOOLEAN] = {"boolean", 7, 0},
        [KIND_INTEGER] = {"number", 6, 0},  [KIND_FLOAT] = {"number", 6, 0},
        [KIND_RESULT] = {"userdata", 8, 0}, [KIND_TABLE] = {"table", 5, 0},
        [KIND_TEXT] = {"string", 6, 0},     [KIND_LABEL] = {"string", 6, 0}};
    if (!arguments.count || arguments.at[0].kind == KIND_FOREIGN)
        return false;
    *out = any_text(&names[arguments.at[0].kind]);
    return true;
}
