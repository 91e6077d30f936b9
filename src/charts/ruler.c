#include "charts/ruler.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* From this step on, 2.5e6 is easier to read than 2500000. */
enum { SHORTENED_STEP = 100000 };

int extent_digits(Extent extent) {
    size_t low = strlen(wide_text(extent.low).text), high = strlen(wide_text(extent.high).text);
    return (int)(low > high ? low : high);
}

double ruler_place(const Ruler *ruler, Wide value) {
    double before = (double)((UWide)value - (UWide)ruler->extent.low);
    return ruler->start + (before + 0.5) / extent_count(ruler->extent) * ruler->length;
}

/* Either form is exact, and is one that the command reads. */
static void write_label(Tick *tick, Wide value, bool shortened) {
    WideText digits = wide_text(value);
    int length = (int)strlen(digits.text), lead = 1 + (value < 0), kept = length;
    while (kept > lead && digits.text[kept - 1] == '0')
        kept--;
    if (shortened && length - kept >= 4)
        snprintf(tick->label, sizeof tick->label, "%.*s%s%.*se%d", lead, digits.text,
                 kept > lead ? "." : "", kept - lead, digits.text + lead, length - lead);
    else
        snprintf(tick->label, sizeof tick->label, "%s", digits.text);
}

static void add_tick(const Ruler *ruler, Wide value, Wide step, Ticks *ticks) {
    Tick *tick = &ticks->ticks[ticks->count++];
    tick->place = ruler_place(ruler, value);
    if (ruler->names)
        snprintf(tick->label, sizeof tick->label, "%s", ruler->names[value]);
    else if (value % ((Wide)1 << ruler->exponent))
        snprintf(tick->label, sizeof tick->label, "%s", fraction_text(value, ruler->exponent).text);
    else
        write_label(tick, ruler->factor ? value * ruler->factor : value >> ruler->exponent,
                    step >> ruler->exponent >= SHORTENED_STEP);
    if ((int)strlen(tick->label) > ticks->widest)
        ticks->widest = (int)strlen(tick->label);
}

static void add_multiples(const Ruler *ruler, Wide step, Ticks *ticks) {
    ticks->count = ticks->widest = 0;
    Wide last = floor_divide(ruler->extent.high, step);
    for (Wide i = -floor_divide(-ruler->extent.low, step); i <= last; i++)
        add_tick(ruler, i * step, step, ticks);
}

static bool try_step(const Ruler *ruler, Wide step, double gap, double gap_per_character,
                     Ticks *out) {
    double count = extent_count(ruler->extent);
    if (count / (double)step >= MAX_TICKS - 2)
        return false;
    add_multiples(ruler, step, out);
    double apart = fabs(ruler->length) * (double)step / count;
    return out->count && apart >= gap + gap_per_character * out->widest;
}

void ruler_ticks(const Ruler *ruler, double gap, double gap_per_character, Ticks *out) {
    static const int round_steps[] = {1, 2, 5};
    double most = fmin(extent_count(ruler->extent), 1e36);
    Wide power = 1;
    for (; power < (Wide)1 << ruler->exponent; power *= 2)
        if (try_step(ruler, power, gap, gap_per_character, out))
            return;
    for (int i = 0; (double)power <= most; i = (i + 1) % 3, power *= i ? 1 : 10)
        if (try_step(ruler, power * round_steps[i], gap, gap_per_character, out))
            return;
    out->count = out->widest = 0;
    add_tick(ruler, ruler->extent.low, 1, out);
}

void ticks_offer(Ticks *ticks, double place, const char *label, double gap,
                 double gap_per_character) {
    int length = (int)strlen(label), at = 0;
    for (const Tick *tick = ticks->ticks; tick < ticks->ticks + ticks->count; tick++) {
        double characters = (length + (int)strlen(tick->label)) / 2.0;
        if (fabs(tick->place - place) < gap + gap_per_character * characters)
            return;
        at += tick->place < place;
    }
    if (ticks->count == MAX_TICKS - 1)
        return;
    Tick *tick = &ticks->ticks[at];
    memmove(tick + 1, tick, (size_t)(ticks->count++ - at) * sizeof *tick);
    tick->place = place;
    snprintf(tick->label, sizeof tick->label, "%s", label);
    ticks->widest = length > ticks->widest ? length : ticks->widest;
}
