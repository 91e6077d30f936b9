#include "charts/palette.h"

#include <math.h>

Colour point_colour(Outcome outcome) {
    static const Colour colours[OUTCOME_COUNT] = {0x1668a8, 0xe06a00, 0x222222};
    return colours[outcome];
}

/* The first player wins most positions of most games, so that colour is the background. */
Colour area_colour(Outcome outcome) {
    static const Colour colours[OUTCOME_COUNT] = {0xcfe3f4, 0xd05a00, 0x30343a};
    return colours[outcome];
}

Colour colour_between(Colour from, Colour to, double share) {
    Colour result = 0;
    for (int channel = 0; channel < 3; channel++)
        result = result << 8 | (Colour)lround(colour_channel(from, channel) * (1 - share) +
                                              colour_channel(to, channel) * share);
    return result;
}

/* Nine stops of viridis, by Stefan van der Walt and Nathaniel Smith. */
Colour ramp_colour(double share) {
    static const Colour stops[] = {0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c,
                                   0x28ae80, 0x5ec962, 0xaddc30, 0xfde725};
    enum { LAST = sizeof stops / sizeof *stops - 1 };
    int before = (int)fmin(share * LAST, LAST - 1);
    return colour_between(stops[before], stops[before + 1], share * LAST - before);
}

Colour ink_on_ramp(double share) { return share < 0.55 ? PAPER : INK; }
