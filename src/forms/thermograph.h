/* Thermographs, and the numbers that they show. Failures are as forms.h has them. */
#pragma once

#include "forms/forms.h"

typedef struct Corner {
    Dyadic temperature, value;
} Corner;

/* It starts at the temperature -1, runs straight from corner to corner, and is vertical above its
 * last. No corner lies on a straight stretch. */
typedef struct Wall {
    const Corner *corners;
    size_t count;
} Wall;

Dyadic wall_value(const Wall *wall, Dyadic temperature);

typedef struct Thermograph {
    Wall walls[2]; /* their corners last until the forms' next thermograph */
    Dyadic stops[2], mean, temperature;
} Thermograph;

Thermograph form_thermograph(Forms *forms, Form form);
