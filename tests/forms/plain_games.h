/* Random short games as they are given, and their theory straight from the definitions. */
#pragma once

#include "base/random.h"
#include "forms/forms.h"

enum { POOL_SIZE = 40, POOL_OPTIONS = 3 };

/* Each game's options are earlier ones. */
typedef struct Pool {
    int counts[POOL_SIZE][2], options[POOL_SIZE][2][POOL_OPTIONS];
    Form forms[POOL_SIZE];
    signed char wins[POOL_SIZE][POOL_SIZE][POOL_SIZE][2];
} Pool;

void pool_fill(Pool *pool, Forms *forms, Random *random, bool all_small);

/* Whether the mover wins a + b - c, by a search of that sum. Game 0 has no options. */
bool pool_wins(Pool *pool, int a, int b, int c, Player mover);

/* The walls at each multiple of 1/GRID from -1 on, by the definition, in units of 1/GRID. */
enum { GRID = 256, GRID_POINTS = 12 * GRID };
typedef struct GridWalls {
    int walls[2][GRID_POINTS];
    int temperature;
} GridWalls;

/* The walls last until grid_forget. They are exact only if every corner lies on the grid. */
const GridWalls *grid_walls(Forms *forms, Form form);
void grid_forget(void);
