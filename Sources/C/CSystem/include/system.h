// Linux calls that Swift's Glibc module leaves out.
#pragma once
#include <stddef.h>
#include <sys/types.h>

/// A file without a name in `directory`, open for writing, or −1. It vanishes if the process dies.
int system_open_unnamed(const char *directory, mode_t mode);

/// Tunes malloc for buffers that are large and short-lived, which it would otherwise map and unmap each time.
void system_keep_freed_memory(void);

/// The cores that this process may run on.
int system_core_count(void);

/// The offset of some bytes among others, or −1.
ptrdiff_t system_find(const void *bytes, size_t count, const void *wanted, size_t wantedCount);

/// The bytes of stack that this thread has left, or those that a new thread gets, whichever is less.
size_t system_stack_room(void);
