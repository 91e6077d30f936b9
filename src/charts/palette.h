/* Colours that stay apart under each kind of colour blindness: blue against orange for winners,
 * and for values a ramp that only ever gets lighter. */
#pragma once

#include "charts/outcome.h"

/* 0xRRGGBB, or CLEAR. */
typedef uint32_t Colour;

enum {
    CLEAR = 0x1000000,
    PAPER = 0xffffff,
    INK = 0x1f2328,
    FAINT_INK = 0x59636e,
    AXIS_GREY = 0x8c959f,
    GRID_GREY = 0xe8ebee,
    BAND_GREY = 0xf1f3f5,
    NO_VALUE_GREY = 0xe3e5e8,
    BORDER_RED = 0xff5a36
};

/* An outcome as a point on white, and as an area. */
Colour point_colour(Outcome outcome);
Colour area_colour(Outcome outcome);

/* `share` runs from 0 to 1. */
Colour ramp_colour(double share);
Colour ink_on_ramp(double share);
Colour colour_between(Colour from, Colour to, double share);

static inline unsigned colour_channel(Colour colour, int channel) {
    return colour >> (16 - 8 * channel) & 0xff;
}
