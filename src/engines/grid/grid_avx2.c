/* The grid kernel for AVX2. */
#define GRID_LANES 4
#define GRID_KERNEL grid_kernel_avx2
#include "engines/grid/grid_kernel_body.h"
