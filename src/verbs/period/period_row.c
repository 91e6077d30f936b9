/* A search for a period, as a row. */
#include "verbs/period/period.h"

#include "base/escape.h"

const char *const period_names[PERIOD_CELLS] = {"game",    "period",     "preperiod", "last_heap",
                                                "largest", "largest_at", "rare",      "last_rare",
                                                "mask",    "mask_parity"};

zm_status period_require(const Game *game) {
    if (game->ops->period)
        return ZM_OK;
    return fail_input(game->context,
                      "%s is not a heap game, so no period can be proved: name paper-strip, an "
                      "octal code such as 0.77 or a set such as subtract:1,3,4, or use the verb "
                      "guess for a conjecture",
                      excerpt(game->name, strlen(game->name)).text);
}

zm_status period_finding(Game *game, Period period, Finding *out) {
    Figures figures = {0};
    if (game->ops->figures)
        TRY(game->ops->figures(game, &figures));
    for (PeriodColumn column = 0; column < PERIOD_COLUMNS; column++) {
        out->columns[column] = -1;
        for (size_t i = 0; i < figures.count; i++)
            if (figures.values[i].kind != VALUE_NONE &&
                !strcmp(figures.names[i], period_names[1 + column]))
                out->columns[column] = value_int64(&figures.values[i]);
    }
    if (period.period) {
        out->columns[PERIOD_PERIOD] = (int64_t)period.period;
        out->columns[PERIOD_PREPERIOD] = (int64_t)period.preperiod;
    }
    return ZM_OK;
}

size_t period_cell_count(const Question *question) {
    return 1 + (option_given(&question->options, &option_stats) ? PERIOD_COLUMNS : PERIOD_LARGEST);
}

void period_fill_cells(const char *game, const Finding *finding, Value cells[PERIOD_CELLS]) {
    cells[0] = value_text(game);
    for (PeriodColumn column = 0; column < PERIOD_COLUMNS; column++) {
        int64_t number = finding->columns[column];
        cells[1 + column] = number < 0                     ? value_none()
                            : column == PERIOD_MASK_PARITY ? value_truth(number)
                                                           : value_integer(number);
    }
}
