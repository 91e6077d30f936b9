/* Evaluates the notation as it reads it.
 *
 *     sum      product, then any number of  + product,  - product  or  +- term
 *     product  [INTEGER *] term
 *     term     - term,  + term,  +- term,  or atom
 *     atom     plain [Tiny(sum)],  { options | options },  (sum),  or NAME(...)
 *     plain    [number] [ups] [star], with no blank inside
 */
#include "base/caret.h"
#include "base/cleanup.h"
#include "base/slice.h"
#include "forms/notation.h"
#include "forms/parts.h"

#include <strings.h>

typedef struct Parser {
    Forms *forms;
    const Reading *reading;
    const char *at;
    int depth;
    IntList options;     /* of the open braces */
    Slice last_position; /* the source of the latest GAME(...) */
} Parser;

PRINTF_LIKE(4, 5)
static void say(const Parser *parser, const char *start, const char *end, const char *format, ...) {
    const Reading *reading = parser->reading;
    va_list arguments;
    va_start(arguments, format);
    say_at_caret(parser->forms->context, reading->place, reading->source,
                 (size_t)(start - reading->source), (size_t)(end - reading->source), format,
                 arguments);
    va_end(arguments);
}
#define refuse(...) (say(__VA_ARGS__), ZM_BAD_INPUT)
#define refuse_here(parser, ...) refuse(parser, (parser)->at, (parser)->at, __VA_ARGS__)

static const char *past_blanks(const char *at) { return at + strspn(at, " \t\r\n"); }

static bool take(Parser *parser, const char *word) {
    bool is_there = !strncmp(parser->at, word, strlen(word));
    parser->at += is_there ? strlen(word) : 0;
    return is_there;
}

static bool accept(Parser *parser, const char *word) {
    parser->at = past_blanks(parser->at);
    return take(parser, word);
}

static bool accept_switch(Parser *parser) { return accept(parser, "+-") || accept(parser, "±"); }

static zm_status expect(Parser *parser, const char *word) {
    return accept(parser, word) ? ZM_OK : refuse_here(parser, "a '%s' is missing here", word);
}

static zm_status read_digits(Parser *parser, int bits, Wide *out) {
    const char *start = parser->at, *end = start + strspn(start, "0123456789");
    if (end == start)
        return refuse_here(parser, "a whole number is missing here");
    for (*out = 0; parser->at < end; parser->at++)
        if (__builtin_mul_overflow(*out, 10, out) ||
            __builtin_add_overflow(*out, *parser->at - '0', out) || *out >> bits)
            return refuse(parser, start, end, "this is too large: it must be below 2^%d", bits);
    return ZM_OK;
}

static zm_status read_number(Parser *parser, Dyadic *out) {
    const char *start = parser->at;
    Wide numerator, denominator = 1;
    TRY(read_digits(parser, DYADIC_FRACTION_BITS + DYADIC_WHOLE_BITS, &numerator));
    if (take(parser, "/"))
        TRY(read_digits(parser, DYADIC_FRACTION_BITS + 1, &denominator));
    if (*parser->at == '.')
        return refuse_here(parser, "a number has no point: write a fraction, such as 3/4");
    if (!denominator || denominator & (denominator - 1))
        return refuse(parser, start, parser->at,
                      "no short game has this number: the denominator must be a power of 2");
    if (numerator / denominator >> DYADIC_WHOLE_BITS)
        return refuse(parser, start, parser->at, "this is too large: " DYADIC_LIMITS);
    *out = numerator * (DYADIC_ONE / denominator);
    return ZM_OK;
}

static int take_arrow(Parser *parser) {
    return take(parser, "^") || take(parser, "↑") ? 1 : -(take(parser, "v") || take(parser, "↓"));
}

/* ^, ^^, ^3, ^[3] or ^<3>, or the same with v; or nothing. */
static zm_status read_ups(Parser *parser, Form *out) {
    const char *start = parser->at;
    int sign = take_arrow(parser);
    Wide count = sign != 0;
    for (int next; sign && (next = take_arrow(parser)); count++)
        if (next != sign)
            return refuse(parser, start, parser->at, "ups and downs need a + between them");
    bool is_run = count == 1 && take(parser, "[");
    if (is_run || (count == 1 && take(parser, "<"))) {
        TRY(read_digits(parser, 31, &count));
        TRY(expect(parser, is_run ? "]" : ">"));
        if (!count || count > FORM_MAX_DEPTH + 1)
            return refuse(parser, start, parser->at, "an uptimal's number must be from 1 to %d",
                          FORM_MAX_DEPTH + 1);
        *out = form_times(parser->forms, sign, form_uptimal(parser->forms, (int64_t)count, is_run));
        return ZM_OK;
    }
    if (count == 1 && is_digit(*parser->at))
        TRY(read_digits(parser, 31, &count));
    *out = form_of_plain(parser->forms, (Plain){.ups = sign * (int64_t)count});
    return ZM_OK;
}

static zm_status read_sum(Parser *parser, bool is_outermost, Form *out);

/* Takes a function's name and its opening bracket. */
static bool accept_call(Parser *parser, const char *name) {
    size_t length = strlen(name);
    bool is_there =
        !strncasecmp(parser->at, name, length) && *past_blanks(parser->at + length) == '(';
    parser->at = is_there ? past_blanks(parser->at + length) + 1 : parser->at;
    return is_there;
}

static zm_status read_bracketed(Parser *parser, Form *out) {
    TRY(read_sum(parser, false, out));
    return expect(parser, ")");
}

/* A minus sign just before a number belongs to that alone: -1^ is -1 + ^. */
static zm_status read_plain(Parser *parser, Form *out) {
    Forms *forms = parser->forms;
    const char *start = parser->at;
    int sign = take(parser, "-") ? -1 : 1;
    Dyadic number = 0;
    Wide star = 0;
    if (is_digit(*parser->at))
        TRY(read_number(parser, &number));
    TRY(read_ups(parser, out));
    if (take(parser, "*") && (star = 1) && is_digit(*parser->at))
        TRY(read_digits(parser, 31, &star));
    *out = form_add(forms, *out, form_of_plain(forms, (Plain){sign * number, 0, (int64_t)star}));
    bool is_tiny = accept_call(parser, "Tiny");
    if (is_tiny || accept_call(parser, "Miny")) {
        Form size;
        TRY(read_bracketed(parser, &size));
        Form tiny = form_of_pair(forms, 0, form_of_pair(forms, 0, form_negate(forms, size)));
        *out = form_add(forms, *out, is_tiny ? tiny : form_negate(forms, tiny));
    }
    if (parser->at == start)
        return refuse_here(parser, "a value is missing here, such as 3/4, *2, ^ or {1|0}");
    return ZM_OK;
}

static zm_status descend(Parser *parser) {
    enum { MOST_LEVELS = FORM_MAX_DEPTH + 2 }; /* so that all that is printed can be read */
    if (++parser->depth > MOST_LEVELS)
        return refuse_here(parser, "this nests too deep: the limit is %d", FORM_MAX_DEPTH);
    return forms_poll(parser->forms) ? ZM_OK : forms_status(parser->forms);
}

/* Makes one option of those from `first` on, of which Right has those from `middle` on. */
static zm_status join_options(Parser *parser, size_t first, size_t middle) {
    Braces braces = braces_open(parser->forms);
    for (size_t i = first; i < parser->options.count; i++)
        braces_add(parser->forms, &braces, i >= middle, (Form)parser->options.at[i]);
    parser->options.count = first;
    return int_list_push(parser->forms->context, &parser->options,
                         braces_close(parser->forms, &braces));
}

static size_t bars_ahead(Parser *parser) {
    parser->at = past_blanks(parser->at);
    return strspn(parser->at, "|");
}

/* Adds the options up to a closing brace, or up to `limit` bars or more. Fewer bars bind more
 * tightly, so {3||2|1} is {3|{2|1}}. */
static zm_status read_options(Parser *parser, size_t limit, bool *has_bars) {
    size_t first = parser->options.count;
    for (bool is_due = !bars_ahead(parser) && *parser->at && *parser->at != '}'; is_due;
         is_due = accept(parser, ",")) {
        Form option;
        TRY(read_sum(parser, false, &option));
        TRY(int_list_push(parser->forms->context, &parser->options, option));
    }
    for (size_t bars, previous = 0; (bars = bars_ahead(parser)) && bars < limit; previous = bars) {
        if (bars == previous)
            return refuse(parser, parser->at, parser->at + bars,
                          "this has two readings: give the outer game more bars, as in {3||2|1}");
        size_t middle = parser->options.count;
        parser->at += bars;
        TRY(limit < SIZE_MAX ? descend(parser) : ZM_OK);
        TRY(read_options(parser, bars, has_bars));
        parser->depth -= limit < SIZE_MAX;
        TRY(join_options(parser, first, middle));
        *has_bars = true;
    }
    return ZM_OK;
}

/* After +-, the braces may hold Left's options alone, and then the result is that switch. */
static zm_status read_braces(Parser *parser, bool is_switch, Form *out) {
    const char *start = parser->at - 1;
    size_t first = parser->options.count;
    bool has_bars = false;
    TRY(read_options(parser, SIZE_MAX, &has_bars));
    if (!accept(parser, "}"))
        return *parser->at ? refuse_here(parser, "a ',', '|' or '}' is missing here")
                           : refuse(parser, start, start, "this '{' is never closed");
    if (!has_bars && !is_switch)
        return refuse(parser, start, parser->at,
                      "a game needs a '|' between Left's options and Right's, as in {1|0}");
    size_t middle = parser->options.count;
    for (size_t i = first; is_switch && i < middle; i++)
        TRY(int_list_push(parser->forms->context, &parser->options,
                          form_negate(parser->forms, (Form)parser->options.at[i])));
    if (is_switch)
        TRY(join_options(parser, first, middle));
    *out = (Form)parser->options.at[parser->options.count = first];
    return ZM_OK;
}

static zm_status read_cooling(Parser *parser, bool cools, Form *out) {
    Form by;
    Plain plain;
    TRY(read_sum(parser, false, out));
    TRY(expect(parser, ","));
    const char *start = past_blanks(parser->at);
    TRY(read_bracketed(parser, &by));
    TRY(forms_status(parser->forms));
    if (cools && (!form_is_plain(parser->forms, by, &plain) || plain.ups || plain.star ||
                  plain.number <= -DYADIC_ONE))
        return refuse(parser, start, parser->at - 1, "a game is cooled by a number above -1");
    *out =
        cools ? form_cool(parser->forms, *out, plain.number) : form_heat(parser->forms, *out, by);
    return ZM_OK;
}

/* The length of a game's name that starts here, such as toads-and-frogs, 0.77 or "my game.lua". */
static size_t name_length(const char *at) {
    size_t length = 0, digits = strspn(at, "0123456789"), arrows = strspn(at, "v");
    if (*at == '"')
        return strchr(at + 1, '"') ? (size_t)(strchr(at + 1, '"') + 1 - at) : 0;
    if (digits ? at[digits] != '.' : !is_name_character(*at) && !is_one_of(*at, "./"))
        return 0;
    if (arrows &&
        (!is_name_character(at[arrows]) || is_digit(at[arrows]) || is_one_of(at[arrows], "TM")))
        return 0;
    for (bool has_colon = false; is_name_character(at[length]) || is_one_of(at[length], "-./:") ||
                                 (has_colon && at[length] == ',');)
        has_colon |= at[length++] == ':';
    return digits && *past_blanks(at + length) != '(' ? 0 : length;
}

static zm_status read_position(Parser *parser, size_t length, Form *out) {
    const Reading *reading = parser->reading;
    const char *start = parser->at;
    parser->at += length;
    if (!reading->read_position || !accept(parser, "("))
        return refuse(parser, start, start + length, "this is no value: write one as in {1|*}%s",
                      reading->read_position ? ", or a position as GAME(NAME=VALUE, ...)" : "");
    const char *arguments = parser->at;
    for (bool is_quoted = false; *parser->at && (is_quoted || *parser->at != ')'); parser->at++)
        is_quoted ^= *parser->at == '"';
    if (!take(parser, ")"))
        return refuse(parser, arguments - 1, arguments, "this '(' is never closed");
    CLEANUP(text_free) Text name = text_new(parser->forms->context), values = name;
    size_t quote = *start == '"';
    text_add_bytes(&name, start + quote, length - 2 * quote);
    text_add_bytes(&values, arguments, (size_t)(parser->at - 1 - arguments));
    TRY(name.failed || values.failed ? ZM_LIMIT : forms_status(parser->forms));
    parser->last_position = (Slice){start, (size_t)(parser->at - start)};
    return reading->read_position(reading->user, text_string(&name), text_string(&values), out);
}

static zm_status read_atom(Parser *parser, Form *out) {
    if (accept(parser, "{"))
        return read_braces(parser, false, out);
    if (accept(parser, "("))
        return read_bracketed(parser, out);
    bool cools = accept_call(parser, "cool");
    if (cools || accept_call(parser, "heat"))
        return read_cooling(parser, cools, out);
    Parser ahead = *parser;
    size_t length = name_length(parser->at);
    if (length && !accept_call(&ahead, "Tiny") && !accept_call(&ahead, "Miny"))
        return read_position(parser, length, out);
    return read_plain(parser, out);
}

static zm_status read_term(Parser *parser, Form *out);

/* What follows +-. */
static zm_status read_switch(Parser *parser, Form *out) {
    if (accept(parser, "{"))
        return read_braces(parser, true, out);
    TRY(read_term(parser, out));
    *out = form_of_pair(parser->forms, *out, form_negate(parser->forms, *out));
    return ZM_OK;
}

static zm_status read_term(Parser *parser, Form *out) {
    TRY(descend(parser));
    const char *start = past_blanks(parser->at);
    bool has_number = *start == '-' && is_digit(start[1]) && !name_length(start + 1);
    if (accept_switch(parser)) {
        TRY(read_switch(parser, out));
    } else if (!has_number && (accept(parser, "-") || accept(parser, "+"))) {
        TRY(read_term(parser, out));
        *out = *start == '-' ? form_negate(parser->forms, *out) : *out;
    } else {
        TRY(read_atom(parser, out));
    }
    parser->depth--;
    return ZM_OK;
}

/* 3*2 is 3 + *2, as it is printed. So a product has a blank on each side of its sign, unless what
 * follows can be nothing else. */
static zm_status read_product(Parser *parser, Form *out) {
    const char *start = parser->at = past_blanks(parser->at), *digits = start + (*start == '-');
    const char *end = digits + strspn(digits, "0123456789"), *sign = past_blanks(end);
    if (end == digits || *sign != '*')
        return read_term(parser, out);
    const char *next = past_blanks(sign + 1);
    bool is_tight = sign == end && next == sign + 1, is_loose = sign > end && next > sign + 1;
    bool ends = !*next || is_one_of(*next, "+,|})") || !strncmp(next, "±", strlen("±")) ||
                (*next == '-' && !is_tight);
    if (sign == end && (ends || (is_tight && is_digit(*next) && !name_length(next))))
        return read_term(parser, out);
    bool has_tiny = !strncasecmp(next, "Tiny", 4) || !strncasecmp(next, "Miny", 4);
    if (is_tight && has_tiny)
        return read_term(parser, out);
    if (!is_loose && (ends || has_tiny || *next == '-' || (is_digit(*next) && !name_length(next))))
        return refuse(parser, sign, sign + 1,
                      "this may be a star or a product: write a star as in 3*2 or 3* - 1, and a "
                      "product as in 3 * 2");
    Wide times;
    parser->at = digits;
    TRY(read_digits(parser, DYADIC_WHOLE_BITS, &times));
    parser->at = next;
    TRY(read_term(parser, out));
    *out = form_times(parser->forms, (int64_t)(digits > start ? -times : times), *out);
    return ZM_OK;
}

static zm_status tell_summand(Parser *parser, const char *start, Form value, bool is_negated) {
    const Reading *reading = parser->reading;
    const char *end = parser->at, *position = parser->last_position.start;
    while (is_one_of(end[-1], " \t\r\n"))
        end--;
    if (*start == '-' && past_blanks(start + 1) == position) {
        is_negated = !is_negated;
        start = position;
    }
    Summand summand = {(size_t)(start - reading->source), (size_t)(end - reading->source), value,
                       is_negated,
                       start == position && end == start + parser->last_position.length};
    TRY(forms_status(parser->forms));
    return reading->add_summand(reading->user, &summand);
}

static zm_status read_sum(Parser *parser, bool is_outermost, Form *out) {
    *out = FORM_ZERO;
    for (bool is_first = true;; is_first = false) {
        const char *start = past_blanks(parser->at);
        bool is_switch = !is_first && accept_switch(parser);
        bool is_negated = !is_first && !is_switch && accept(parser, "-");
        if (!is_first && !is_switch && !is_negated && !accept(parser, "+"))
            return ZM_OK;
        start = is_switch ? start : past_blanks(parser->at);
        Form value;
        TRY((is_switch ? read_switch : read_product)(parser, &value));
        value = is_negated ? form_negate(parser->forms, value) : value;
        if (is_outermost && parser->reading->add_summand)
            TRY(tell_summand(parser, start, value, is_negated));
        *out = form_add(parser->forms, *out, value);
    }
}

static zm_status refuse_rest(const Parser *parser) {
    char next = *parser->at;
    return refuse_here(parser, "%s",
                       next == '|'   ? "options need braces around them, as in {1|0}"
                       : next == '*' ? "a product starts with a whole number, as in 3 * ^"
                       : is_one_of(next, "<>=")
                           ? "to compare two games, take the outcome of their difference"
                       : is_one_of(next, ")}") ? "this closes nothing"
                                               : "a + or a - is missing here");
}

zm_status form_read(Forms *forms, const Reading *reading, Form *out) {
    Parser parser = {.forms = forms, .reading = reading, .at = reading->source};
    zm_status status = read_sum(&parser, true, out);
    int_list_free(forms->context, &parser.options);
    zm_status of_forms = forms_status(forms);
    TRY(status);
    TRY(of_forms);
    return *parser.at ? refuse_rest(&parser) : ZM_OK;
}
