/* The grid kernel for WebAssembly's vectors. */
#define GRID_LANES 2
#define GRID_KERNEL grid_kernel_simd128
#include "engines/grid/grid_kernel_body.h"
