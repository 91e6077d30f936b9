#include "lua/lexer.h"

#include "base/escape.h"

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

static bool is_digit(char c) { return c >= '0' && c <= '9'; }
static bool is_letter(char c) { return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_'; }
static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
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
    for (; is_digit(*at) || is_letter(*at) || *at == '.'; at++)
        at += strchr(exponents, *at) && (at[1] == '+' || at[1] == '-');
    return at;
}

static const char *name_end(const char *at) {
    while (is_letter(*at) || is_digit(*at))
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

static zm_status read_sign(const Tree *tree, Token *token) {
    const char *at = tree->source + token->place.start;
    token->kind = TOKEN_FIXED;
    for (size_t i = 0; i < COUNT_OF(foreign_signs); i++) {
        if (starts_with(at, foreign_signs[i].sign)) {
            token->place.end += strlen(foreign_signs[i].sign);
            if (foreign_signs[i].advice)
                return fail_at(tree, token->place, "Lua has no %s: write %s", foreign_signs[i].sign,
                               foreign_signs[i].advice);
            token->fixed = foreign_signs[i].spelling;
            return ZM_OK;
        }
    }
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        if (starts_with(at, signs[i])) {
            token->place.end += strlen(signs[i]);
            token->fixed = signs[i];
            return ZM_OK;
        }
    }
    size_t length = utf8_length(at) ? utf8_length(at) : 1;
    token->place.end += length;
    return fail_at(tree, token->place, "the character '%s' has no meaning here",
                   excerpt(at, length).text);
}

zm_status token_read(const Tree *tree, size_t offset, Token *out) {
    const char *at = skip_blanks(tree->source + offset), *end;
    size_t start = (size_t)(at - tree->source);
    *out = (Token){TOKEN_END, {start, start}, ""};
    if (!*at)
        return ZM_OK;
    if (starts_with(at, "--"))
        return fail_at(tree, out->place, "this comment is never closed");
    if (is_letter(*at)) {
        out->kind = TOKEN_NAME;
        end = name_end(at);
    } else if (is_digit(*at) || (*at == '.' && is_digit(at[1]))) {
        out->kind = TOKEN_NUMERAL;
        end = numeral_end(at);
    } else if (*at == '"' || *at == '\'' || opens_long_bracket(at)) {
        out->kind = TOKEN_STRING;
        end = *at == '[' ? long_bracket_end(at) : quoted_end(at);
        if (!end)
            return fail_at(tree, out->place, "this string is never closed");
    } else {
        return read_sign(tree, out);
    }
    out->place.end = (size_t)(end - tree->source);
    for (size_t i = 0; out->kind == TOKEN_NAME && i < COUNT_OF(keywords); i++)
        if (place_spells(tree, out->place, keywords[i]))
            *out = (Token){TOKEN_FIXED, out->place, keywords[i]};
    return ZM_OK;
}
