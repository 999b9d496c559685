// What a worker process gives up before it sees a stranger's scene. Nothing here can be undone.
#pragma once
#include <stdbool.h>
#include <stddef.h>

/// Closes all descriptors but the first few, limits memory and stacks, and ties the process's life to its parent's.
bool sandbox_limit(size_t memoryBytes, int descriptorCount);

/// An empty list of readable paths for Landlock, or −1 where the kernel has none.
int sandbox_new_rules(void);

/// Adds a file, or a folder with all that it holds. A path that does not exist is passed over.
void sandbox_allow_reading(int rules, const char *path, bool mayRun);

/// Lets an open file be opened again, for no more than it is open for.
void sandbox_allow_reopening(int rules, int descriptor);

/// Gives up all other files. The process must have one thread.
bool sandbox_enforce(int rules);

/// Gives up every system call that rendering does not need: sockets, programs, signals to others, and writing files.
/// A tool keeps what it takes to become ffmpeg, and to write its result.
bool sandbox_filter_calls(bool isTool);
