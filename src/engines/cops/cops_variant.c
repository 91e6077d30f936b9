/* The variants' names, and which of them combine. */
#include "engines/cops/cops_solver.h"

#include "base/number.h"

#include <inttypes.h>
#include <strings.h>

typedef enum Rule { LAZY, ZOMBIES, SURROUND, ACTIVE, SPEED, REACH, RULE_COUNT } Rule;

static const char *const rule_names[RULE_COUNT] = {"lazy",   "zombies", "surround",
                                                   "active", "speed",   "reach"};

static const struct Clash {
    Rule one, other;
    const char *reason;
} clashes[] = {
    {LAZY, ZOMBIES, "every zombie must move, but only one lazy cop may"},
    {LAZY, ACTIVE, "every active cop must move, but only one lazy cop may"},
    {ZOMBIES, ACTIVE, "each says in its own way how a cop must move"},
    {ZOMBIES, SURROUND, "zombies walk at the robber, not around him"},
    {SURROUND, ACTIVE, "each says in its own way when the robber must move"},
    {SURROUND, REACH, "each says in its own way how the cops win"},
    {ACTIVE, SPEED, "it is not clear whether the robber may run back to where he stood"},
    {SPEED, REACH, "it is not clear whether the robber may run through a cop's reach"},
};

/* A rule's number, or whether it is on. */
typedef struct Settings {
    bool given[RULE_COUNT];
    uint32_t value[RULE_COUNT];
} Settings;

static uint32_t classic_value(Rule rule) { return rule == SPEED; }

static bool is_word(const char *text, size_t length, const char *word) {
    return strlen(word) == length && strncasecmp(text, word, length) == 0;
}

static void trim(const char **text, size_t *length) {
    while (*length && **text == ' ')
        ++*text, --*length;
    while (*length && (*text)[*length - 1] == ' ')
        --*length;
}

static zm_status read_distance(Context *context, Rule rule, const char *text, size_t length,
                               uint32_t *out) {
    int64_t number;
    trim(&text, &length);
    TRY(number_read(context, rule_names[rule], text, length, &number));
    if (number < classic_value(rule) || number > INT32_MAX)
        return fail_input(context, "--variant: %s must be from %u to %d, not %" PRId64,
                          rule_names[rule], classic_value(rule), INT32_MAX, number);
    *out = (uint32_t)number;
    return ZM_OK;
}

static zm_status read_rule(Context *context, const char *text, size_t length, Settings *settings) {
    const char *equals = memchr(text, '=', length), *name = text;
    size_t name_length = equals ? (size_t)(equals - text) : length;
    trim(&name, &name_length);
    if (!equals && is_word(name, name_length, "classic"))
        return ZM_OK;

    Rule rule = LAZY;
    while (rule < RULE_COUNT && !is_word(name, name_length, rule_names[rule]))
        rule++;
    if (rule == RULE_COUNT)
        return fail_input(context,
                          "there is no variant '%.*s': choose from lazy, zombies, surround, "
                          "active, speed=N and reach=N, with commas between them",
                          (int)(name_length < 60 ? name_length : 60), name);
    if (settings->given[rule])
        return fail_input(context, "the variant %s is given twice: keep one", rule_names[rule]);
    settings->given[rule] = true;

    if (rule != SPEED && rule != REACH) {
        settings->value[rule] = 1;
        return equals ? fail_input(context, "the variant %s takes no number", rule_names[rule])
                      : ZM_OK;
    }
    if (!equals)
        return fail_input(context, "the variant %s needs a number: try --variant %s=2",
                          rule_names[rule], rule_names[rule]);
    return read_distance(context, rule, equals + 1, length - (size_t)(equals + 1 - text),
                         &settings->value[rule]);
}

static zm_status refuse_clashes(Context *context, const Settings *settings) {
    for (const struct Clash *clash = clashes; clash < clashes + COUNT_OF(clashes); clash++)
        if (settings->value[clash->one] != classic_value(clash->one) &&
            settings->value[clash->other] != classic_value(clash->other))
            return fail_input(context, "the variants %s and %s do not combine, as %s: keep one",
                              rule_names[clash->one], rule_names[clash->other], clash->reason);
    return ZM_OK;
}

zm_status cops_variant_parse(Context *context, const char *text, CopsVariant *out) {
    Settings settings = {.value[SPEED] = 1};
    while (text) {
        size_t length = strcspn(text, ",");
        TRY(read_rule(context, text, length, &settings));
        text = text[length] ? text + length + 1 : NULL;
    }
    TRY(refuse_clashes(context, &settings));
    *out = (CopsVariant){.lazy = settings.value[LAZY],
                         .zombies = settings.value[ZOMBIES],
                         .surround = settings.value[SURROUND],
                         .active = settings.value[ACTIVE],
                         .speed = settings.value[SPEED],
                         .reach = settings.value[REACH]};
    return ZM_OK;
}

void cops_variant_write(Text *out, const CopsVariant *variant) {
    const uint32_t values[RULE_COUNT] = {variant->lazy,   variant->zombies, variant->surround,
                                         variant->active, variant->speed,   variant->reach};
    const char *comma = "";
    for (Rule rule = LAZY; rule < RULE_COUNT; rule++) {
        if (values[rule] == classic_value(rule))
            continue;
        text_format(out, "%s%s", comma, rule_names[rule]);
        if (rule == SPEED || rule == REACH)
            text_format(out, "=%u", values[rule]);
        comma = ",";
    }
    if (!*comma)
        text_add(out, "classic");
}
