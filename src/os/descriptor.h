/* Descriptors, for the files of os/ alone. Nothing here asks whether the solver is confined. */
#pragma once

#include <stddef.h>

/* Closes a descriptor unless it is -1, and makes it -1. */
void close_descriptor(int *descriptor);

/* Writes all of the bytes. Returns 0 or an errno value. */
int write_fully(int descriptor, const void *bytes, size_t size);

/* Stores the start of a file of /proc or /sys as a string, which is empty if it cannot be read. */
void read_small_file(const char *path, char *text, size_t room);
