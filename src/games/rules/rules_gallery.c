#include "games/rules/rules_gallery.h"

#include "os/file.h"

#include <ctype.h>
#include <stdio.h>
#include <strings.h>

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

uint64_t gallery_fingerprint(const GalleryFile *file, uint64_t hash_now) {
    return strcmp(file->name, "domineering.lua") != 0 ? hash_now : UINT64_C(0xcb07c5812dcb6d53);
}

/* A file's first line is its summary. */
zm_status gallery_list(GameLister *visit, void *user) {
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        char name[64], summary[128];
        const char *line = (const char *)files[i].source;
        line += strspn(line, "-/ ");
        snprintf(name, sizeof name, "%.*s", (int)strcspn(files[i].name, "."), files[i].name);
        int length = (int)strcspn(line, "\r\n");
        snprintf(summary, sizeof summary, "%.*s", length - (length && line[length - 1] == '.'),
                 line);
        summary[0] = (char)tolower((unsigned char)summary[0]);
        TRY(visit(user, name, summary));
    }
    return ZM_OK;
}

void gallery_locate(const GalleryFile *file, Text *out) {
    char installed[PATH_SIZE], in_checkout[sizeof CHECKOUT_GALLERY + PATH_SIZE];
    snprintf(installed, sizeof installed, "games/%s", file->name);
    snprintf(in_checkout, sizeof in_checkout, "%s/%s", CHECKOUT_GALLERY, file->name);
    path_add_installed(out, installed, in_checkout);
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
