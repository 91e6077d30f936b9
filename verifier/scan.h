/* Reads a certificate's lines and words. Whatever is malformed is rejected. */
#ifndef VERIFIER_SCAN_H
#define VERIFIER_SCAN_H

#include "checker.h"

typedef struct Token {
    const char *text;
    size_t size;
} Token;

/* The arguments with which "%.*s" prints the start of a word. */
#define SHOWN(token) (int)((token).size < 60 ? (token).size : 60), (token).text

/* Reads the whole file, checks its version and checksum, and stops after its first line. */
void scan_open(Checker *checker);

/* Goes from the end of a line to the start of the next. Returns false after the last. */
bool scan_next_line(Checker *checker);

/* Each goes to the next line, past its first word, if that is `word`. */
bool scan_optional_line(Checker *checker, const char *word);
void scan_line(Checker *checker, const char *word);

/* Whether this line has another word. */
bool scan_more(Checker *checker);

/* Takes this line's next word if it is `word`. */
bool scan_accept(Checker *checker, const char *word);

/* Each takes this line's next word, which a reason calls `what`. */
Token scan_word(Checker *checker, const char *what);
int64_t scan_number(Checker *checker, int64_t least, int64_t most, const char *what);

/* Takes the digits that start here, for a number within a word. */
uint64_t scan_digits(Checker *checker, uint64_t least, uint64_t most, const char *what);

/* Rejects a word that goes on from here. */
void scan_end_word(Checker *checker, const char *what);

/* Takes a string, and stores its bytes in the array `*bytes`, which it enlarges. */
Token scan_string(Checker *checker, char **bytes);

/* Takes a set of vertices below `order`. Stores them, ascending, and returns their number. */
size_t scan_set(Checker *checker, uint32_t order, uint32_t *vertices);

/* Takes the line "winner SIDE", and returns whether the first player is said to win. */
bool scan_winner(Checker *checker);

/* Adds the rest of this line to the statement, or its number if it is long. Takes nothing. */
void declare_line(Checker *checker);

#endif
