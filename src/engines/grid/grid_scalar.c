/* The grid kernel for any processor. */
#define GRID_LANES 1
#define GRID_KERNEL grid_kernel_scalar
#include "engines/grid/grid_kernel_body.h"
