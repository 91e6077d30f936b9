#include "cli/status_line.h"

#include <stdio.h>

enum { AMOUNT_SIZE = 32, LINE_SIZE = 72 };

static const char *write_amount(char text[AMOUNT_SIZE], double amount) {
    if (amount < 1e6 || amount >= 1e12)
        snprintf(text, AMOUNT_SIZE, amount < 1e6 ? "%.0f" : "%.2e", amount);
    else
        snprintf(text, AMOUNT_SIZE, "%.1f %s", amount / (amount < 1e9 ? 1e6 : 1e9),
                 amount < 1e9 ? "million" : "billion");
    return text;
}

void status_line_show(void *user, const char *units, double done, double total) {
    StatusLine *line = user;
    char text[LINE_SIZE], part[AMOUNT_SIZE], whole[AMOUNT_SIZE];
    if (total > 0)
        snprintf(text, sizeof text, "%3d%%  %s of %s %s",
                 done < total ? (int)(100 * done / total) : 100, write_amount(part, done),
                 write_amount(whole, total), units);
    else
        snprintf(text, sizeof text, "%s %s so far", write_amount(part, done), units);
    int printed = fprintf(stderr, "\r%-*s", line->length, text);
    line->length = printed > 0 ? printed - 1 : 0;
}

void status_line_clear(StatusLine *line) {
    if (line->length)
        fprintf(stderr, "\r%*s\r", line->length, "");
    line->length = 0;
}
