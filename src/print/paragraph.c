#include "print/paragraph.h"

void write_wrapped(Text *out, const char *line, size_t length) {
    while (length > LINE_WIDTH && *line != ' ') {
        size_t cut = LINE_WIDTH;
        while (cut && line[cut] != ' ')
            cut--;
        if (!cut)
            cut = strcspn(line, " \n");
        if (cut >= length)
            break;
        size_t next = cut + strspn(line + cut, " ");
        while (line[cut - 1] == ' ')
            cut--;
        text_add_bytes(out, line, cut);
        text_add_char(out, '\n');
        line += next;
        length -= next;
    }
    text_add_bytes(out, line, length);
    text_add_char(out, '\n');
}

void write_paragraph(Text *out, const char *prose) {
    while (*prose) {
        size_t length = strcspn(prose, "\n");
        write_wrapped(out, prose, length);
        prose += length + (prose[length] == '\n');
    }
}
