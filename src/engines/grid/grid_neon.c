/* The grid kernel for NEON. */
#define GRID_LANES 2
#define GRID_KERNEL grid_kernel_neon
#include "engines/grid/grid_kernel_body.h"
