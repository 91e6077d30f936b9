#include "scan.h"

#include <string.h>

static bool ends_word(char byte) { return byte == ' ' || byte == '\n' || byte == '\t' || !byte; }

static Token word_ahead(const Checker *checker) {
    return (Token){checker->at, strcspn(checker->at, " \t\n")};
}

bool scan_more(Checker *checker) {
    while (*checker->at == ' ' || *checker->at == '\t')
        checker->at++;
    return !ends_word(*checker->at);
}

bool scan_next_line(Checker *checker) {
    if (scan_more(checker))
        reject(checker, "the line should end before '%.*s'", SHOWN(word_ahead(checker)));
    spend(checker, 16);
    while (!scan_more(checker) && *checker->at == '\n') {
        checker->at++;
        checker->line++;
    }
    return *checker->at != '\0';
}

bool scan_accept(Checker *checker, const char *word) {
    size_t size = strlen(word);
    if (!scan_more(checker) || strncmp(checker->at, word, size) != 0 ||
        !ends_word(checker->at[size]))
        return false;
    checker->at += size;
    return true;
}

bool scan_optional_line(Checker *checker, const char *word) {
    const char *at = checker->at;
    size_t line = checker->line;
    if (scan_next_line(checker) && scan_accept(checker, word))
        return true;
    checker->at = at;
    checker->line = line;
    return false;
}

void scan_line(Checker *checker, const char *word) {
    if (!scan_next_line(checker) || !scan_accept(checker, word))
        reject(checker, "expected a line that starts with '%s'", word);
}

Token scan_word(Checker *checker, const char *what) {
    if (!scan_more(checker))
        reject(checker, "%s is missing", what);
    Token word = word_ahead(checker);
    checker->at += word.size;
    return word;
}

uint64_t scan_digits(Checker *checker, uint64_t least, uint64_t most, const char *what) {
    const char *start = checker->at;
    uint64_t number = 0;
    bool overflows = false;
    for (; *checker->at >= '0' && *checker->at <= '9'; checker->at++)
        overflows = overflows || __builtin_mul_overflow(number, 10, &number) ||
                    __builtin_add_overflow(number, *checker->at - '0', &number);
    if (checker->at == start)
        reject(checker, "%s should be a number, not '%.*s'", what, SHOWN(word_ahead(checker)));
    if (overflows || number < least || number > most)
        reject(checker, "%s is not between %" PRIu64 " and %" PRIu64, what, least, most);
    return number;
}

void scan_end_word(Checker *checker, const char *what) {
    if (!ends_word(*checker->at))
        reject(checker, "%s should end before '%.*s'", what, SHOWN(word_ahead(checker)));
}

int64_t scan_number(Checker *checker, int64_t least, int64_t most, const char *what) {
    if (!scan_more(checker))
        reject(checker, "%s is missing", what);
    int64_t number;
    if (*checker->at == '-' && least < 0) {
        checker->at++;
        number = -(int64_t)(scan_digits(checker, 1, 0 - (uint64_t)least, what) - 1) - 1;
    } else {
        number =
            (int64_t)scan_digits(checker, least < 0 ? 0 : (uint64_t)least, (uint64_t)most, what);
    }
    scan_end_word(checker, what);
    return number;
}

static int scan_hex_digit(Checker *checker) {
    char digit = *checker->at++;
    if (digit >= '0' && digit <= '9')
        return digit - '0';
    if ((digit >= 'a' && digit <= 'f') || (digit >= 'A' && digit <= 'F'))
        return (digit | 0x20) - 'a' + 10;
    reject(checker, "expected a hexadecimal digit");
}

Token scan_string(Checker *checker, char **bytes) {
    if (!scan_more(checker) || *checker->at++ != '"')
        reject(checker, "expected a string");
    *bytes = enlarge(checker, *bytes, word_ahead(checker).size, 1);
    size_t size = 0;
    while (!ends_word(*checker->at)) {
        int byte = (unsigned char)*checker->at++;
        if (byte == '%') {
            byte = 16 * scan_hex_digit(checker);
            byte += scan_hex_digit(checker);
        }
        (*bytes)[size++] = (char)byte;
    }
    return (Token){*bytes, size};
}

static size_t scan_bits(Checker *checker, uint32_t order, uint32_t *vertices) {
    size_t count = 0;
    for (uint64_t first = 0; !ends_word(*checker->at); first += 4) {
        int digit = scan_hex_digit(checker);
        for (uint64_t vertex = first; digit; vertex++, digit >>= 1) {
            if (vertex >= order)
                reject(checker, "the set holds a vertex past the last, %" PRIu32, order - 1);
            if (digit & 1)
                vertices[count++] = (uint32_t)vertex;
        }
    }
    return count;
}

static size_t scan_ranges(Checker *checker, uint32_t order, uint32_t *vertices) {
    size_t count = 0;
    for (uint64_t least = 0;; checker->at++) {
        uint64_t low = scan_digits(checker, least, order - 1, "the next vertex"), high = low;
        if (*checker->at == '-') {
            checker->at++;
            high = scan_digits(checker, low, order - 1, "the end of a range");
        }
        for (uint64_t vertex = low; vertex <= high; vertex++)
            vertices[count++] = (uint32_t)vertex;
        least = high + 1;
        if (*checker->at != ',')
            return count;
    }
}

size_t scan_set(Checker *checker, uint32_t order, uint32_t *vertices) {
    if (!scan_more(checker))
        reject(checker, "a set of vertices is missing");
    bool in_bits = *checker->at == 'x';
    checker->at += in_bits;
    size_t count = (in_bits ? scan_bits : scan_ranges)(checker, order, vertices);
    scan_end_word(checker, "the set");
    spend(checker, count);
    return count;
}

bool scan_winner(Checker *checker) {
    scan_line(checker, "winner");
    if (scan_accept(checker, "first"))
        return true;
    if (!scan_accept(checker, "second"))
        reject(checker, "the winner should be 'first' or 'second'");
    return false;
}

void declare_line(Checker *checker) {
    enum { LONGEST = 160 };
    scan_more(checker);
    size_t size = strcspn(checker->at, "\n");
    if (size <= LONGEST)
        declare(checker, "%.*s%s", (int)size, checker->at, *checker->at == '"' ? "\"" : "");
    else
        declare(checker, "(see line %zu)", checker->line);
}
