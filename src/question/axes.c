#include "question/axes.h"

#include <stdio.h>

AxisName axis_name(const Ranges *ranges, const Axis *axis) {
    const char *parameter = ranges->game->parameters[axis->owner].name;
    size_t item = 0;
    for (const Axis *other = ranges->axes; other <= axis; other++)
        item += other->owner == axis->owner;
    AxisName name;
    if (axis->parameter == axis->owner)
        snprintf(name.text, sizeof name.text, "%s", parameter);
    else
        snprintf(name.text, sizeof name.text, "%s[%zu]", parameter, item);
    return name;
}

Field leading_field(const Game *game) {
    for (Field field = FIELD_NAME + 1; field < FIELD_COUNT; field++)
        if (game->usual & FIELD_BIT(field))
            return field;
    return FIELD_WINNER;
}
