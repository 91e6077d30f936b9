/* The rules files of games/, as they are built into the library. */
#pragma once

#include "games/game.h"

typedef struct GalleryFile {
    const char *name; /* with its extension */
    const unsigned char *source;
} GalleryFile;

/* The file of the game with this name, or NULL. */
const GalleryFile *gallery_find(const char *name);

/* What shards know the game by: the hash that its file had when it was first released. */
uint64_t gallery_fingerprint(const GalleryFile *file, uint64_t hash_now);

zm_status gallery_list(GameLister *visit, void *user);

/* Adds the path of a copy of the file for people to read, or nothing if there is none. */
void gallery_locate(const GalleryFile *file, Text *out);

/* Reads the comment that opens any rules file: its prose, and what follows "Example:". */
void rules_read_comment(const char *source, Text *prose, Text *example);
