#include "base/spreadsheet.h"
#include "support/support.h"

#include <string.h>

static void error_cells_are_known_in_any_language(void **state) {
    (void)state;
    static const char *const cells[] = {
        "#N/A",   "#REF!",       "#DIV/0!",    "#VALUE!",   "#NAME?",        "#NUM!",
        "#NULL!", "#SPILL!",     "#CALC!",     "#ERROR!",   "#GETTING_DATA", "#NV",
        "#WERT!", "#ÜBERLAUF!",  "#¡DIV/0!",   "#¿NOMBRE?", "#N/D",          "#NOM?",
        "#Н/Д",   "#ЗНАЧ!",      "#ΔΙΑΙΡ./0!", "#YOK",      "#HIÁNYZIK",     "#DĚLENÍ_NULOU!",
        "#I/T",   "#\241DIV/0!", "#\315/\304", "#NV;3",     "#N/A,Kayles",   "#N/A 4",
        "#REF!A1"};
    for (size_t i = 0; i < COUNT_OF(cells); i++)
        if (!starts_with_error_cell(cells[i], strlen(cells[i])))
            fail_msg("%s is not known", cells[i]);
}

static void comments_are_no_error_cells(void **state) {
    (void)state;
    static const char *const comments[] = {
        "",      "#",           "#!",    "#save.py", "# note",   "#comment", "#source,target",
        "#TODO", "#TODO: why?", "# N/A", "#NVIDIA",  "#Note!",   "#and/or",  "#!/bin/sh",
        "#1/2",  "#A/",         "####",  "#..",      "#Привет!", "N/A"};
    for (size_t i = 0; i < COUNT_OF(comments); i++)
        if (starts_with_error_cell(comments[i], strlen(comments[i])))
            fail_msg("%s is taken for an error", comments[i]);
    assert_false(starts_with_error_cell("#REF!", 4));
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(error_cells_are_known_in_any_language),
                                       TEST(comments_are_no_error_cells)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
