/* Lua's tokens, and the signs that C has for four of them: != && || ! */
#pragma once

#include "base/context.h"

#include <string.h>

/* A stretch of the source, in bytes. */
typedef struct Place {
    size_t start, end;
} Place;

static inline int place_length(Place place) { return (int)(place.end - place.start); }

static inline bool place_spells(const char *source, Place place, const char *word) {
    size_t length = place.end - place.start;
    return strncmp(source + place.start, word, length) == 0 && !word[length];
}

typedef enum TokenKind {
    TOKEN_END,
    TOKEN_FAULT,
    TOKEN_NAME,
    TOKEN_NUMERAL, /* or anything else that starts with a digit */
    TOKEN_STRING,
    TOKEN_FIXED /* a keyword or a sign */
} TokenKind;

typedef struct Token {
    TokenKind kind;
    Place place;
    const char *fixed;  /* as Lua spells it; "" for the other kinds */
    const char *advice; /* for a fault that is another language's sign: what to write instead */
} Token;

/* The first token from `offset` on. */
Token token_at(const char *source, size_t offset);

static inline bool token_is(Token token, const char *fixed) {
    return strcmp(token.fixed, fixed) == 0;
}

/* Records what is wrong with a TOKEN_FAULT. */
void token_say_fault(Context *context, const char *source, Token token);
