#include "charts/captions.h"
#include "charts/label.h"
#include "charts/terminal.h"

#include <math.h>

/* The nearest grey, or the nearest colour of the cube whose levels are 0, 95, 135, ... 255. */
static unsigned palette_index(Colour colour) {
    unsigned index = 0, least = 255, most = 0;
    for (int channel = 0; channel < 3; channel++) {
        unsigned level = colour_channel(colour, channel);
        index = index * 6 + (level < 48 ? 0 : level < 115 ? 1 : (level - 35) / 40);
        least = level < least ? level : least;
        most = level > most ? level : most;
    }
    return most - least < 12 && most < 240 && least > 8 ? 232 + (least - 3) / 10 : 16 + index;
}

static void set_colours(Screen *screen, Colour ink, Colour paper) {
    if (!screen->chart->colour || (ink == screen->ink && paper == screen->paper))
        return;
    text_add(screen->out, "\033[0");
    if (ink != CLEAR)
        text_format(screen->out, ";38;5;%u", palette_index(ink));
    if (paper != CLEAR)
        text_format(screen->out, ";48;5;%u", palette_index(paper));
    text_add_char(screen->out, 'm');
    screen->ink = ink;
    screen->paper = paper;
}

void screen_put(Screen *screen, const char *glyph, Colour ink, Colour paper) {
    set_colours(screen, ink, paper);
    text_add(screen->out, glyph);
}

void screen_end_line(Screen *screen) {
    Text *out = screen->out;
    set_colours(screen, CLEAR, CLEAR);
    while (out->length && out->bytes[out->length - 1] == ' ')
        text_cut(out, out->length - 1);
    text_add_char(out, '\n');
}

static void write_line(Screen *screen, const char *string) {
    label_write(screen->out, string, screen->chart->size.width);
    if (*string)
        screen_end_line(screen);
}

Screen screen_begin(const Chart *chart, int margin, Text *out) {
    Screen screen = {chart, out, margin, CLEAR, CLEAR};
    write_line(&screen, chart->title);
    write_line(&screen, remark_caption(chart).text);
    int width = chart->size.width;
    const char *name = vertical_name(chart);
    int used = label_write(NULL, name, width / 3);
    text_repeat(out, ' ', (size_t)(used < margin ? margin - used : 0));
    label_write(out, name, width / 3);
    text_add(out, "   ");
    label_write(out, binning_caption(chart).text, width - (used < margin ? margin : used) - 3);
    screen_end_line(&screen);
    return screen;
}

Colour screen_ink(Outcome outcome) {
    static const Colour inks[OUTCOME_COUNT] = {0x0087d7, 0xd75f00, CLEAR};
    return inks[outcome];
}

void screen_start_line(Screen *screen, const Ticks *ticks, int line) {
    const char *label = "";
    for (int i = 0; i < ticks->count; i++)
        if ((int)ticks->ticks[i].place == line)
            label = ticks->ticks[i].label;
    text_format(screen->out, "%*s %s", screen->margin, label, *label ? "┤" : "│");
}

static void write_rule(Screen *screen, const Ticks *ticks, int width) {
    text_format(screen->out, "%*s └", screen->margin, "");
    for (int column = 0, next = 0; column < width; column++) {
        bool ticked = next < ticks->count && (int)(ticks->ticks[next].place - 1e-6) <= column;
        text_add(screen->out, ticked ? "┬" : "─");
        next += ticked;
    }
    screen_end_line(screen);
}

void screen_ticked_axis(Screen *screen, const Ticks *ticks, int columns) {
    write_rule(screen, ticks, columns);
    int used = 0, indent = screen->margin + 2, width = screen->chart->size.width;
    for (const Tick *tick = ticks->ticks; tick < ticks->ticks + ticks->count; tick++) {
        int length = (int)strlen(tick->label);
        int start =
            (int)fmin(indent + (int)(tick->place - 1e-6) - length / 2.0 + 0.5, width - length);
        if (used && start <= used)
            continue;
        start = start > 0 ? start : 0;
        text_format(screen->out, "%*s%s", start - used, "", tick->label);
        used = start + length;
    }
    screen_end_line(screen);
    Caption name = horizontal_caption(screen->chart);
    int spare = columns - label_write(NULL, name.text, width - indent);
    text_repeat(screen->out, ' ', (size_t)indent + (spare > 0 ? (size_t)spare / 2 : 0));
    label_write(screen->out, name.text, width - indent);
    screen_end_line(screen);
}

void screen_axis(Screen *screen, const Ruler *ruler) {
    Ticks ticks;
    ruler_ticks(ruler, ruler->length < 40 ? 2 : 3, 1, &ticks);
    screen_ticked_axis(screen, &ticks, (int)ruler->length);
}

void screen_legend(Screen *screen, KeyWriter *write, int used) {
    Legend legend;
    legend_of(screen->chart, &legend);
    int width = screen->chart->size.width;
    for (const Key *key = legend.keys; key < legend.keys + legend.count; key++) {
        if (used && used + 5 + label_write(NULL, key->caption.text, width) > width) {
            screen_end_line(screen);
            used = 0;
        }
        screen_put(screen, used ? "   " : "", CLEAR, CLEAR);
        write(screen, &key->shade);
        screen_put(screen, " ", CLEAR, CLEAR);
        used += (used ? 5 : 2) + label_write(screen->out, key->caption.text, width - 2);
    }
    screen_end_line(screen);
}
