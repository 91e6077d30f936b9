#include "lua/lexer.h"

#include "base/slice.h"

static const char *const keywords[] = {"and",   "break", "do",       "else", "elseif", "end",
                                       "false", "for",   "function", "goto", "if",     "in",
                                       "local", "nil",   "not",      "or",   "repeat", "return",
                                       "then",  "true",  "until",    "while"};

/* Longer ones first. */
static const char *const signs[] = {
    "...", "..", "==", "~=", "<=", ">=", "<<", ">>", "//", "::", "+", "-", "*", "/", "%", "^", "#",
    "&",   "~",  "|",  "<",  ">",  "=",  "(",  ")",  "{",  "}",  "[", "]", ";", ":", ",", "."};

/* Other languages' signs: each has Lua's `spelling`, or else gets `advice`. */
static const struct {
    const char *sign, *spelling, *advice;
} foreign_signs[] = {{"===", NULL, "=="},
                     {"!==", NULL, "~="},
                     {"!=", "~=", NULL},
                     {"&&", "and", NULL},
                     {"||", "or", NULL},
                     {"!", "not", NULL},
                     {"**", NULL, "pow(a, b)"},
                     {"<>", NULL, "~="},
                     {"=<", NULL, "<="},
                     {"=>", NULL, ">="},
                     {"?", NULL, "CONDITION and A or B"},
                     {"≤", NULL, "<="},
                     {"≥", NULL, ">="},
                     {"≠", NULL, "~="},
                     {"−", NULL, "-"},
                     {"×", NULL, "*"},
                     {"⊕", NULL, "xor(a, b)"},
                     {"‘", NULL, "'"},
                     {"“", NULL, "\""}};

static bool starts_with(const char *text, const char *start) {
    return *text == *start && strncmp(text, start, strlen(start)) == 0;
}

static bool opens_long_bracket(const char *at) {
    return at[0] == '[' && at[1 + strspn(at + 1, "=")] == '[';
}

/* Each of these returns the end of what starts at `at`, or NULL if it has none. */
static const char *long_bracket_end(const char *at) {
    size_t level = strspn(at + 1, "=");
    for (at += level + 2; (at = strchr(at, ']')); at++)
        if (strspn(at + 1, "=") == level && at[level + 1] == ']')
            return at + level + 2;
    return NULL;
}

static const char *quoted_end(const char *at) {
    for (char quote = *at++; *at; at += *at == '\\' && at[1] ? 2 : 1)
        if (*at == quote)
            return at + 1;
    return NULL;
}

static const char *numeral_end(const char *at) {
    const char *exponents = at[0] == '0' && (at[1] | 0x20) == 'x' ? "pP" : "eE";
    for (; is_name_character(*at) || *at == '.'; at++)
        at += strchr(exponents, *at) && (at[1] == '+' || at[1] == '-');
    return at;
}

static const char *name_end(const char *at) {
    while (is_name_character(*at))
        at++;
    return at;
}

/* Stops at a comment that is never closed. */
static const char *skip_blanks(const char *at) {
    for (;;) {
        at += strspn(at, " \t\n\r\f\v");
        if (!starts_with(at, "--"))
            return at;
        const char *end =
            opens_long_bracket(at + 2) ? long_bracket_end(at + 2) : at + strcspn(at, "\n\r");
        if (!end)
            return at;
        at = end;
    }
}

/* Each of these takes an empty fault, and makes it the token that starts there. */
static void read_sign(const char *at, Token *token) {
    for (size_t i = 0; i < COUNT_OF(foreign_signs); i++)
        if (starts_with(at, foreign_signs[i].sign)) {
            token->place.end += strlen(foreign_signs[i].sign);
            token->advice = foreign_signs[i].advice;
            if (!token->advice)
                *token = (Token){TOKEN_FIXED, token->place, foreign_signs[i].spelling, NULL};
            return;
        }
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (starts_with(at, signs[i])) {
            token->place.end += strlen(signs[i]);
            *token = (Token){TOKEN_FIXED, token->place, signs[i], NULL};
            return;
        }
    token->place.end += utf8_length(at) ? utf8_length(at) : 1;
}

static void read_word(const char *at, Token *token) {
    size_t length = (size_t)(name_end(at) - at);
    token->kind = TOKEN_NAME;
    token->place.end += length;
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        if (starts_with(at, keywords[i]) && strlen(keywords[i]) == length)
            *token = (Token){TOKEN_FIXED, token->place, keywords[i], NULL};
}

Token token_at(const char *source, size_t offset) {
    const char *at = skip_blanks(source + offset);
    size_t start = (size_t)(at - source);
    Token token = {*at ? TOKEN_FAULT : TOKEN_END, {start, start}, "", NULL};
    if (is_name_character(*at) && !is_digit(*at)) {
        read_word(at, &token);
    } else if (is_digit(*at) || (*at == '.' && is_digit(at[1]))) {
        token.kind = TOKEN_NUMERAL;
        token.place.end = (size_t)(numeral_end(at) - source);
    } else if (*at == '"' || *at == '\'' || opens_long_bracket(at)) {
        const char *end = *at == '[' ? long_bracket_end(at) : quoted_end(at);
        token.kind = end ? TOKEN_STRING : TOKEN_FAULT;
        token.place.end = end ? (size_t)(end - source) : start;
    } else if (*at && !starts_with(at, "--")) {
        read_sign(at, &token);
    }
    return token;
}

void token_say_fault(Context *context, const char *source, Token token) {
    const char *at = source + token.place.start;
    int length = place_length(token.place);
    if (token.advice)
        context_say(context, "Lua has no %.*s: write %s", length, at, token.advice);
    else if (length)
        context_say(context, "the character '%s' has no meaning here",
                    excerpt(at, (size_t)length).text);
    else
        context_say(context, "this %s is never closed", *at == '-' ? "comment" : "string");
}
