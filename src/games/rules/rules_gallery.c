#include "games/rules/rules_gallery.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

static const GalleryFile files[] = {
#include "rules_gallery.inc"
};

const GalleryFile *gallery_find(const char *name) {
    size_t length = strlen(name);
    for (size_t i = 0; i < COUNT_OF(files); i++)
        if (strcspn(files[i].name, ".") == length && !strncasecmp(files[i].name, name, length))
            return &files[i];
    return NULL;
}

/* A file's first line is its summary. */
zm_status gallery_list(Context *context, GameLister *visit, void *user) {
    (void)context;
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        char name[64], summary[128];
        const char *line = (const char *)files[i].source;
        line += strspn(line, "-/ ");
        snprintf(name, sizeof name, "%.*s", (int)strcspn(files[i].name, "."), files[i].name);
        snprintf(summary, sizeof summary, "%.*s", (int)strcspn(line, "\r\n") - 1, line);
        summary[0] |= 'a' - 'A';
        TRY(visit(user, name, summary));
    }
    return ZM_OK;
}

/* A library may lie one folder deeper than a program, as in lib/x86_64-linux-gnu. */
static bool find_installed(const char *binary, const char *name, char out[PATH_MAX]) {
    char folder[PATH_MAX];
    if (!strchr(binary, '/') || !realpath(binary, folder))
        return false;
    for (int cut = 0; cut < 3; cut++) {
        char *slash = strrchr(folder, '/');
        if (!slash)
            break;
        *slash = '\0';
        snprintf(out, PATH_MAX, "%s/share/zermelo/games/%s", folder, name);
        if (cut > 0 && access(out, R_OK) == 0)
            return true;
    }
    return false;
}

void gallery_locate(const GalleryFile *file, Text *out) {
    char path[PATH_MAX];
    Dl_info library;
    bool found = (dladdr(files, &library) && find_installed(library.dli_fname, file->name, path)) ||
                 find_installed("/proc/self/exe", file->name, path);
    if (!found)
        snprintf(path, sizeof path, "%s/%s", CHECKOUT_GALLERY, file->name);
    if (access(path, R_OK) == 0)
        text_add(out, path);
}

void rules_read_comment(const char *source, Text *prose, Text *example) {
    static const char label[] = "Example:";
    while (!strncmp(source, "--", 2) || !strncmp(source, "//", 2)) {
        source += strspn(source, "-/");
        source += strspn(source, " \t");
        Text *out = strncmp(source, label, strlen(label)) ? prose : example;
        if (out == example)
            source += strlen(label) + strspn(source + strlen(label), " ");
        size_t length = strcspn(source, "\r\n");
        text_add(out, out->length && length ? " " : "");
        text_add_bytes(out, source, length);
        source += strcspn(source, "\n");
        source += *source == '\n';
    }
}
