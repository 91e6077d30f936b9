/* Where each value can have a line, a point is a character that tells the winner. Otherwise it is a
 * dot of a Braille pattern, of which a character has two by four. */
#include "base/memory.h"
#include "charts/captions.h"
#include "charts/terminal.h"

#include <math.h>

typedef struct Character {
    unsigned char dots;
    Outcome outcome;
} Character;

typedef struct Sheet {
    Ruler x, y;
    int columns, lines;
    bool braille;
    Character *characters;
} Sheet;

static int within(double place, int count) { return (int)fmin(fmax(place, 0), count - 1); }

static void add_point(void *user, const Point *point) {
    static const unsigned char bits[4][2] = {{1, 8}, {2, 16}, {4, 32}, {64, 128}};
    Sheet *sheet = user;
    double down = point->sample.has_value ? ruler_place(&sheet->y, point->sample.value) : 0.5;
    int x = within(2 * (ruler_place(&sheet->x, point->x) - 1e-6), 2 * sheet->columns);
    int y = within(4 * down, 4 * sheet->lines);
    Character *character = &sheet->characters[y / 4 * sheet->columns + x / 2];
    character->dots |= bits[y % 4][x % 2];
    if (character->outcome != OUTCOME_SECOND && point->sample.outcome != OUTCOME_FIRST)
        character->outcome = point->sample.outcome;
}

static void put_outcome(Screen *screen, const Shade *shade) {
    static const char *const glyphs[OUTCOME_COUNT] = {"•", "o", "="};
    screen_put(screen, glyphs[shade->outcome], screen_ink(shade->outcome), CLEAR);
}

static void put_pattern(Screen *screen, Character character) {
    const unsigned char glyph[] = {0xe2, (unsigned char)(0xa0 | character.dots >> 6),
                                   (unsigned char)(0x80 | (character.dots & 63)), 0};
    screen_put(screen, (const char *)glyph, screen_ink(character.outcome), CLEAR);
}

static void put_full_pattern(Screen *screen, const Shade *shade) {
    put_pattern(screen, (Character){0xff, shade->outcome});
}

static void write_lines(Screen *screen, const Sheet *sheet, const Ticks *ticks) {
    const Character *character = sheet->characters;
    for (int line = 0; line < sheet->lines; line++) {
        screen_start_line(screen, ticks, line);
        for (int column = 0; column < sheet->columns; column++, character++)
            if (!character->dots)
                text_add_char(screen->out, ' ');
            else if (sheet->braille)
                put_pattern(screen, *character);
            else
                put_outcome(screen, &(Shade){.outcome = character->outcome});
        screen_end_line(screen);
    }
}

static void mark_period(Screen *screen, const Sheet *sheet) {
    Extent period;
    if (!first_period(screen->chart, &period))
        return;
    int left = within(ruler_place(&sheet->x, period.low) - 1e-6, sheet->columns);
    int right = within(ruler_place(&sheet->x, period.high) - 1e-6, sheet->columns);
    bool label_after = right + 7 < sheet->columns || left < 7;
    text_format(screen->out, "%*s │%*s", screen->margin, "", left, label_after ? "" : "period ");
    for (int column = left; column <= right; column++)
        text_add(screen->out, left == right     ? "╷"
                              : column == left  ? "┌"
                              : column == right ? "┐"
                                                : "─");
    text_add(screen->out, right + 7 < sheet->columns ? " period" : "");
    screen_end_line(screen);
}

static void place_vertical(const Chart *chart, Sheet *sheet, Ticks *ticks) {
    const Scatter *scatter = &chart->scatter;
    int room = chart->size.height - FRAME_LINES - scatter->has_gaps - (chart->period != 0);
    double levels = scatter->has_values ? extent_count(vertical_ruler(chart, 0, 0).extent) : 0;
    sheet->braille = levels > room;
    sheet->y = vertical_ruler(chart, scatter->has_gaps, fmin(levels, room));
    sheet->lines = (int)sheet->y.start;
    vertical_ticks(chart, &sheet->y, sheet->braille ? 2 : 1, 0, ticks);
}

zm_status terminal_scatter(const Chart *chart, Text *out) {
    Sheet sheet;
    Ticks ticks;
    place_vertical(chart, &sheet, &ticks);
    double room = fmax(chart->size.width - ticks.widest - 2, 8), count = extent_count(chart->x);
    sheet.columns = (int)(count > room ? room : count * fmin(floor(room / count), 4));
    sheet.x = (Ruler){chart->x, .length = sheet.columns};
    sheet.characters =
        memory_new(chart->context, (size_t)sheet.columns * (size_t)sheet.lines, sizeof(Character));
    if (!sheet.characters)
        return ZM_LIMIT;
    scatter_points(&chart->scatter, add_point, &sheet);
    Screen screen = screen_begin(chart, ticks.widest, out);
    mark_period(&screen, &sheet);
    write_lines(&screen, &sheet, &ticks);
    screen_axis(&screen, &sheet.x);
    if (!sheet.braille || chart->colour)
        screen_legend(&screen, sheet.braille ? put_full_pattern : put_outcome, 0);
    memory_free(chart->context, sheet.characters);
    return text_status(out);
}
