/* A box of integer positions, numbered with the last item varying fastest. */
#pragma once

#include "store/position.h"

enum { BOX_MAX_ARITY = 8 };

/* Zero bytes make a box that holds nothing. The volume of one in use fits a size_t. */
typedef struct Box {
    uint32_t arity;
    int64_t low[BOX_MAX_ARITY];
    uint64_t extent[BOX_MAX_ARITY];
} Box;

ALWAYS_INLINE bool box_index(const Box *box, Position position, size_t *out) {
    if (position.count != box->arity || !position.count)
        return false;
    uint64_t index = (uint64_t)position.items[0] - (uint64_t)box->low[0];
    if (index >= box->extent[0])
        return false;
    for (uint32_t i = 1; i < position.count; i++) {
        uint64_t offset = (uint64_t)position.items[i] - (uint64_t)box->low[i];
        if (offset >= box->extent[i])
            return false;
        index = index * box->extent[i] + offset;
    }
    *out = (size_t)index;
    return true;
}

static inline double box_volume(const Box *box) {
    double volume = box->arity ? 1 : 0;
    for (uint32_t i = 0; i < box->arity; i++)
        volume *= (double)box->extent[i];
    return volume;
}
