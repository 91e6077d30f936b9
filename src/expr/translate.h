/* An expression as a Lua chunk in which every operator on numbers is a call to library.h. The
 * chunk's arguments are the values of the names that are used, in order. */
#pragma once

#include "expr/tree.h"

typedef struct Translation {
    Text lua;
    /* Each node that can fail starts a line, so a line number in an error tells its place. */
    Place *lines;
    size_t line_count, line_room;
} Translation;

/* Starts from a zeroed struct, to be freed whatever the result. */
zm_status translate(const Tree *tree, Translation *out);
void translation_free(Translation *translation);
