#include "takes.h"

#include "scan.h"

#include <string.h>

static void add(Checker *checker, Takes *takes, uint64_t low, uint64_t high, int remains) {
    takes->items = enlarge(checker, takes->items, takes->count + 1, sizeof(Take));
    takes->items[takes->count++] = (Take){low, high, remains};
}

static void read_amounts(Checker *checker, Takes *takes) {
    do {
        checker->at++; /* past the colon or a comma */
        uint64_t low = scan_digits(checker, 1, INT64_MAX, "an amount"), high = low;
        if (strncmp(checker->at, "..", 2) == 0) {
            checker->at += 2;
            high = scan_digits(checker, low, INT64_MAX, "the end of a range");
        }
        add(checker, takes, low, high, REMAINS_NOTHING | REMAINS_ONE);
    } while (*checker->at == ',');
}

static void read_octal_code(Checker *checker, Takes *takes) {
    Token code = scan_word(checker, "the game's name");
    if ((code.text[0] != '0' && code.text[0] != '4') || code.text[1] != '.' ||
        strspn(code.text + 2, "01234567") != code.size - 2)
        reject(checker, "this checker knows no game '%.*s'", SHOWN(code));
    if (code.text[0] == '4')
        add(checker, takes, 0, 0, REMAINS_TWO);
    for (size_t k = 1; k + 1 < code.size; k++)
        if (code.text[k + 1] != '0')
            add(checker, takes, k, k, code.text[k + 1] - '0');
}

Takes takes_read(Checker *checker) {
    Takes takes = {0};
    declare(checker, "In the heap game ");
    declare_line(checker);
    if (scan_accept(checker, "paper-strip")) {
        add(checker, &takes, 2, 2, REMAINS_NOTHING | REMAINS_ONE | REMAINS_TWO);
    } else if (scan_accept(checker, "grundy")) {
        add(checker, &takes, 0, 0, REMAINS_TWO);
        takes.unequal = true;
    } else if (strncmp(checker->at, "subtract:", strlen("subtract:")) == 0) {
        checker->at += strlen("subtract");
        read_amounts(checker, &takes);
    } else {
        read_octal_code(checker, &takes);
    }
    return takes;
}
