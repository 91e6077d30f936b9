#include "question/picture.h"

#include "base/escape.h"
#include "base/number.h"

#include <math.h>
#include <strings.h>

const Option option_title = {TAKES(TEXT, "title", "TEXT"), .help = "the picture's title"};
const Option option_size = {TAKES(TEXT, "size", "WxH"), .help = "the picture's width and height"};

const Option option_width = {TAKES(TEXT, "width", "LENGTH"),
                             .help = "a figure's width in print, such as 8.5cm (default 3.3in)"};
const Option option_font_size = {TAKES(TEXT, "font-size", "POINTS"),
                                 .help = "the size of a figure's labels in print (default 8)"};

/* Lengths are read in millionths of a point. */
enum { POINT = 1000000, LEAST_FONT = 4, MOST_FONT = 72, MOST_INCHES = 100 };
static const Unit length_units[] = {
    {"pt", POINT}, {"in", INT64_C(72) * POINT}, {"cm", 28346457}, {"mm", 2834646}, {NULL, 0}};
static const Unit font_units[] = {{"", POINT}, {"pt", POINT}, {NULL, 0}};

static const Print USUAL_PRINT = {3.3 * 72, 8};
static const Size PIPED_SIZE = {80, 40};

Medium picture_medium(const Question *question) {
    const char *path = option_text(&question->options, &option_output);
    const char *ending = path ? strrchr(path, '.') : NULL;
    if (ending && !strcasecmp(ending, ".svg"))
        return MEDIUM_SVG;
    if (ending && !strcasecmp(ending, ".pdf"))
        return MEDIUM_PDF;
    return ending && !strcasecmp(ending, ".png") ? MEDIUM_PNG : MEDIUM_TERMINAL;
}

static int clamp(int64_t value, int least, int most) {
    return value < least ? least : value > most ? most : (int)value;
}

/* Leaves `*points` alone without the option. */
static bool read_points(const char *text, const Unit *units, double *points) {
    int64_t millionths;
    if (!text)
        return true;
    if (!read_quantity(text, units, &millionths))
        return false;
    *points = (double)millionths / POINT;
    return true;
}

static zm_status choose_print(const Question *question, Print *print) {
    Context *context = question->context;
    const char *width = option_text(&question->options, &option_width);
    const char *font = option_text(&question->options, &option_font_size);
    if (option_given(&question->options, &option_size))
        return fail_input(context, "--size counts pixels, and a figure for print has a length: "
                                   "drop it, and give one such as --width 8.5cm");
    *print = USUAL_PRINT;
    if (!read_points(width, length_units, &print->width) || print->width > MOST_INCHES * 72)
        return fail_input(context,
                          "--width: '%s' is no length in cm, mm, in or pt, up to %din: write "
                          "--width 8.5cm",
                          excerpt(width, strlen(width)).text, MOST_INCHES);
    if (!read_points(font, font_units, &print->font_size) || print->font_size < LEAST_FONT ||
        print->font_size > MOST_FONT)
        return fail_input(context,
                          "--font-size: '%s' is no size from %d to %d points: write --font-size 9",
                          excerpt(font, strlen(font)).text, LEAST_FONT, MOST_FONT);
    double least = LEAST_PRINT_EMS * print->font_size, most = MOST_PRINT_EMS * print->font_size;
    if (print->width < least || print->width > most)
        return fail_input(context,
                          "labels of this size need a --width from %.0fpt to %.0fpt, and it is "
                          "%.0fpt: change it, or give a %s --font-size",
                          ceil(least), floor(most),
                          print->width < least ? floor(print->width) : ceil(print->width),
                          print->width < least ? "smaller" : "larger");
    return ZM_OK;
}

zm_status picture_choose_size(const Question *question, Chart *chart) {
    const Option *of_print =
        option_first_given(&question->options, OPTIONS(&option_width, &option_font_size));
    if (chart->medium == MEDIUM_PDF || (chart->medium == MEDIUM_SVG && of_print))
        return choose_print(question, &chart->print);
    if (of_print)
        return fail_input(question->context,
                          "--%s is for a figure in print: write it with -o FILE.pdf or -o "
                          "FILE.svg, or use --size",
                          of_print->name);
    const char *text = option_text(&question->options, &option_size);
    const Terminal *terminal = &question->terminal;
    Size least = least_size(chart->medium), most = most_size(chart->medium);
    bool in_terminal = chart->medium == MEDIUM_TERMINAL;
    chart->colour = terminal->colour;
    if (!text && in_terminal)
        chart->size = terminal->columns ? (Size){clamp(terminal->columns, least.width, most.width),
                                                 clamp(terminal->rows, least.height, most.height)}
                                        : PIPED_SIZE;
    if (!text)
        return ZM_OK;
    size_t length = strcspn(text, "xX");
    int64_t width, height;
    if (!text[length] || number_parse(text, length, &width) != NUMBER_OK ||
        number_parse(text + length + 1, strlen(text + length + 1), &height) != NUMBER_OK ||
        width < least.width || width > most.width || height < least.height || height > most.height)
        return fail_input(question->context,
                          "--size: '%s' is no size %s, from %dx%d to %dx%d: write --size %s",
                          excerpt(text, strlen(text)).text,
                          in_terminal ? "in characters" : "in pixels", least.width, least.height,
                          most.width, most.height, in_terminal ? "100x30" : "1200x800");
    chart->size = (Size){(int)width, (int)height};
    return ZM_OK;
}
