/* The words of the line protocol, for both of its ends. docs/setters.md describes it. */
#ifndef QUESTION_PROTOCOL_H
#define QUESTION_PROTOCOL_H

#include <stdbool.h>
#include <string.h>
#include <strings.h>

#define PROTOCOL_END "end"

/* Cuts the blanks off both ends of a line, in place. */
static inline char *protocol_trim(char *line) {
    static const char blanks[] = " \t\r\n";
    line += strspn(line, blanks);
    size_t length = strlen(line);
    while (length && strchr(blanks, line[length - 1]))
        line[--length] = '\0';
    return line;
}

static inline bool protocol_is_end(const char *line) { return !strcasecmp(line, PROTOCOL_END); }

#endif
