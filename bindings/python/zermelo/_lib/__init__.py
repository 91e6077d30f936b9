"""What the build adds: the extension module, the programs, and in a wheel their libraries."""
