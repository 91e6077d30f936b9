#include "games/cops/cops_options.h"

const Option option_variant = {TAKES(TEXT, "variant", "NAME"), .caption = "",
                               .help =
                                   "for cops: lazy, zombies, surround, active, speed=S or reach=R"};
