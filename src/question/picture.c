#include "question/picture.h"

#include "base/escape.h"
#include "base/number.h"

#include <strings.h>

const Option option_title = {TAKES(TEXT, "title", "TEXT"), .help = "the picture's title"};
const Option option_size = {TAKES(TEXT, "size", "WxH"), .help = "the picture's width and height"};

static const Size PIPED_SIZE = {80, 40};

Medium picture_medium(const Question *question) {
    const char *path = option_text(&question->options, &option_output);
    const char *ending = path ? strrchr(path, '.') : NULL;
    if (ending && !strcasecmp(ending, ".svg"))
        return MEDIUM_SVG;
    return ending && !strcasecmp(ending, ".png") ? MEDIUM_PNG : MEDIUM_TERMINAL;
}

static int clamp(int64_t value, int least, int most) {
    return value < least ? least : value > most ? most : (int)value;
}

zm_status picture_choose_size(const Question *question, Chart *chart) {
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
