#include "rules/c/c_compiler.h"

#include "os/compiler.h"

#include <stdlib.h>

static const unsigned char header[] = {
#include "rules_header.inc"
    0};

#define FLAGS                                                                                      \
    "-O2 -fwrapv -Werror=implicit-function-declaration -Werror=return-type -Werror=int-conversion"

bool c_is_self_contained(const Text *source) {
    for (const char *at = text_string(source); (at = strchr(at, '#'));) {
        at += 1 + strspn(at + 1, " \t");
        if (strncmp(at, "include", 7) != 0 && strncmp(at, "embed", 5) != 0)
            continue;
        at += strspn(at, "abcdefghijklmnopqrstuvwxyz_");
        at += strspn(at, " \t");
        bool is_system = at[0] == '<' && at[1] != '/' && at[1] != '.';
        if (!is_system && strncmp(at, "\"zermelo_rules.h\"", 17) != 0)
            return false;
    }
    return true;
}

/* The compiler reads the text that was hashed, under the name that the user knows. */
static void write_named_source(Text *out, const char *path, const Text *source) {
    text_add(out, "#line 1 \"");
    for (const char *at = path; *at; at++)
        text_format(out, "\\%03o", (unsigned char)*at);
    text_add(out, "\"\n");
    text_add(out, text_string(source));
}

/* Reports the first error of the compiler's log, whose places are like PATH:LINE:COLUMN. */
static zm_status report_error(Context *context, const char *path, const char *log) {
    const char *error = strstr(log, "error: "), *place = error ? error : log;
    size_t length = strlen(path);
    while (place > log && place[-1] != '\n')
        place--;
    if (!strncmp(place, path, length))
        context_say(context, "%.*s", (int)strcspn(place, "\n"), place);
    else if ((place = error ? strstr(error, path) : NULL)) /* in a macro that this line uses */
        context_say(context, "%.*s does not compile: %.*s",
                    (int)(length + strcspn(place + length, " \n")), place,
                    (int)strcspn(error, "\n"), error);
    else
        context_say(context, "%s does not compile: %s", path, log);
    bool has_line = place && place[length] == ':';
    context_place(context, path, has_line ? strtoull(place + length + 1, NULL, 10) : 0);
    return ZM_BAD_INPUT;
}

zm_status c_compile(Context *context, const char *path, const Text *source, SharedLibrary **out) {
    Text named = text_new(context), log = text_new(context);
    write_named_source(&named, path, source);
    Compilation job = {.path = path,
                       .source = named.bytes,
                       .flags = FLAGS " -DZERMELO_RULES_NO_PREFER",
                       .late_name = "prefer",
                       .late_flags = FLAGS,
                       .header_name = "zermelo_rules.h",
                       .header = (const char *)header,
                       .may_cache = c_is_self_contained(source)};
    zm_status status = named.failed ? ZM_LIMIT : compiler_load(&job, &log, out);
    if (status == ZM_OK && !*out)
        status = report_error(context, path, text_string(&log));
    text_free(&named);
    text_free(&log);
    return status;
}
