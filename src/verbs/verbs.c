#include "verbs/verbs.h"

#include "base/escape.h"
#include "base/nearest.h"

#define LIST_VERB(name) &verb_##name,
const Verb *const all_verbs[] = {EACH_VERB(LIST_VERB) NULL};

zm_status verb_find(Context *context, const char *name, const Verb **out) {
    Nearest nearest = nearest_to(name);
    for (size_t i = 0; all_verbs[i]; i++) {
        *out = all_verbs[i];
        if (!strcmp(name, all_verbs[i]->name))
            return ZM_OK;
        nearest_offer(&nearest, all_verbs[i]->name);
    }
    Excerpt word = excerpt(name, strlen(name));
    if (nearest.name)
        return fail_input(context, "there is no verb '%s': did you mean %s?", word.text,
                          nearest.name);
    return fail_input(context,
                      "there is no verb '%s': a verb comes first, as in  zermelo solve dot n=98  "
                      "(zermelo --help lists them)",
                      word.text);
}

const Option *any_verb_option(const char *name) {
    const Option *option = NULL;
    for (size_t i = 0; all_verbs[i] && !option; i++)
        option = verb_option(all_verbs[i], name);
    return option;
}

static zm_status refuse_option(Context *context, const Verb *verb, const char *name) {
    CLEANUP(text_free) Text takers = text_new(context);
    for (size_t i = 0; all_verbs[i]; i++)
        if (verb_option(all_verbs[i], name))
            text_format(&takers, "%s%s", takers.length ? ", " : "", all_verbs[i]->name);
    return fail_input(context, "%s does not take --%s: drop it, or use a verb that does (%s)",
                      verb->name, name, text_string(&takers));
}

zm_status verb_find_option(Context *context, const Verb *verb, const char *word, size_t length,
                           const Option **out) {
    Excerpt typed = excerpt(word, length);
    const char *name = typed.text + strspn(typed.text, "-");
    Nearest nearest = nearest_to(name);
    VerbOptions options = verb_options(verb);
    for (OptionList each = options.list; (*out = *each); each++) {
        if (word[1] == '-' ? !strcmp(name, (*out)->name) : length == 2 && word[1] == (*out)->letter)
            return ZM_OK;
        nearest_offer(&nearest, (*out)->name);
    }
    if (word[1] == '-' && any_verb_option(name))
        return refuse_option(context, verb, name);
    if (nearest.name)
        return fail_input(context, "there is no option %s: did you mean --%s?", typed.text,
                          nearest.name);
    return fail_input(context,
                      "there is no option %s: a parameter is written NAME=VALUE, and  zermelo %s "
                      "--help  lists the options",
                      typed.text, verb->name);
}
