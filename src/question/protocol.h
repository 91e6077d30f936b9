/* The words of the line protocol, for both of its ends. docs/setters.md describes it. */
#pragma once

#include "io/reader.h"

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

/* Gives the next line that is not blank, trimmed; or NULL at the end. */
static inline zm_status protocol_read_line(Reader *reader, char **line) {
    size_t length;
    do
        TRY(reader_line(reader, line, &length));
    while (*line && !*(*line = protocol_trim(*line)));
    return ZM_OK;
}
