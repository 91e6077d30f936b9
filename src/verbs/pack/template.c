#include "verbs/pack/template.h"

#include "base/slice.h"

static const struct {
    const char *name;
    const unsigned char *source;
} templates[] = {
#include "pack_templates.inc"
};

/* Gives the number of templates if there is none by that name. */
static size_t find_template(Slice name) {
    size_t index = 0;
    while (index < COUNT_OF(templates) && !slice_is(name, templates[index].name))
        index++;
    return index;
}

static void add_source(Text *out, size_t index, bool *added) {
    static const char include[] = "#include \"";
    assert(index < COUNT_OF(templates));
    if (added[index])
        return;
    added[index] = true;
    for (Slice rest = slice_of((const char *)templates[index].source); rest.length;) {
        Slice line = take_line_from(&rest), name = {0};
        if (slice_starts(line, include))
            name = (Slice){line.start + strlen(include), line.length - strlen(include) - 1};
        if (find_template(name) < COUNT_OF(templates)) {
            add_source(out, find_template(name), added);
        } else if (!slice_is(line, "#pragma once")) {
            text_add_bytes(out, line.start, line.length);
            text_add_char(out, '\n');
        }
    }
    text_add_char(out, '\n');
}

void template_join(Text *out, const char *const *names) {
    bool added[COUNT_OF(templates)] = {0};
    for (; *names; names++)
        add_source(out, find_template(slice_of(*names)), added);
}

void template_fill(Text *out, const char *name, const Blank *blanks) {
    size_t index = find_template(slice_of(name));
    assert(index < COUNT_OF(templates));
    const char *rest = (const char *)templates[index].source;
    for (const char *at; (at = strchr(rest, '@'));) {
        Slice sought = {at + 1, strcspn(at + 1, "@")};
        text_add_bytes(out, rest, (size_t)(at - rest));
        for (const Blank *blank = blanks; blank->name; blank++)
            if (slice_is(sought, blank->name))
                text_add(out, blank->text);
        rest = at + sought.length + 2;
    }
    text_add(out, rest);
}

/* A question mark is escaped, since two of them may start a trigraph. */
void write_c_string(Text *out, const char *string) {
    text_add_char(out, '"');
    for (const unsigned char *at = (const unsigned char *)string; *at; at++)
        if (strchr("\"\\?\t\n", *at))
            text_add_bytes(out,
                           (char[]){'\\', (char)(*at == '\t'   ? 't'
                                                 : *at == '\n' ? 'n'
                                                               : *at)},
                           2);
        else if (*at < ' ' || *at > '~')
            text_format(out, "\\%03o", *at);
        else
            text_add_char(out, (char)*at);
    text_add_char(out, '"');
}
