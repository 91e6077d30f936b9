#include "verbs/value/picture.h"

#include "charts/thermograph.h"

const Option option_thermograph = {.name = "thermograph",
                                   .help = "draw the thermograph, in place of the fields"};

static bool is_asked_for(const Question *question) {
    return option_given(&question->options, &option_thermograph) ||
           picture_medium(question) != MEDIUM_TERMINAL;
}

bool picture_is_wanted(const Question *question) {
    return is_asked_for(question) ||
           option_first_given(&question->options, OPTIONS(PICTURE_OPTIONS));
}

static zm_status check_options(const Question *question) {
    Context *context = question->context;
    const Options *options = &question->options;
    if (!is_asked_for(question))
        return fail_input(context, "--%s is for a picture: add --thermograph, or -o FILE.svg",
                          option_first_given(options, OPTIONS(PICTURE_OPTIONS))->name);
    if (option_given(options, &option_json) || option_given(options, &option_fields))
        return fail_input(context,
                          "--%s is for the fields, and the picture takes their place: ask for "
                          "each in a command of its own",
                          option_given(options, &option_json) ? "json" : "fields");
    if (!output_is_for_people(&question->output))
        return fail_input(context, "a thermograph is text, and not rows: use zm_run_with_text");
    return ZM_OK;
}

zm_status picture_answer(Sum *sum) {
    Question *question = sum->question;
    Chart chart = {.context = question->context, .medium = picture_medium(question)};
    TRY(check_options(question));
    TRY(picture_choose_size(question, &chart));
    TRY(sum_read(sum));
    Thermograph graph = form_thermograph(sum->forms, sum->value);
    TRY(forms_status(sum->forms));
    const char *title = option_text(&question->options, &option_title);
    chart.title = title ? title : text_string(&sum->source);
    zm_status status = thermograph_write(&chart, &graph, &question->output.text);
    if (status != ZM_OK)
        text_cut(&question->output.text, 0);
    return status;
}
