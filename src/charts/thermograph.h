/* A thermograph as Winning Ways draws it: values increase to the left, and temperatures upwards. */
#pragma once

#include "charts/chart.h"
#include "forms/thermograph.h"

/* Adds the whole file's bytes, or the terminal's lines. Of the request it takes the context, the
 * medium, the size, the colour and the title. */
zm_status thermograph_write(const Chart *request, const Thermograph *graph, Text *out);
