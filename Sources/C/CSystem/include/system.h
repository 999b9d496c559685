// Linux calls that Swift's Glibc module leaves out.
#pragma once
#include <iconv.h>
#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

/// A file without a name in `directory`, open for writing, or −1. It vanishes if the process dies.
int system_open_unnamed(const char *directory, mode_t mode);

/// A file without a name that lives in memory, or −1.
int system_open_memory(void);

/// Opens a pipe. On failure, `ends` stay as they are.
void system_open_pipe(int *ends);

/// The same as a pair of local sockets, with a buffer of some megabytes where the system allows that.
void system_open_stream(int *ends);

/// Has the kernel kill a process that holds this end of a pipe, when the other end closes. That happens however we end.
/// `PR_SET_PDEATHSIG` would also fire when the thread ends that started it.
void system_kill_at_hangup(int readingEnd, pid_t process);

/// Covers the threads that the process starts later. The lowest priority would starve it.
void system_lower_priority(pid_t process);

/// Lets a thread run on this process's cores, or on all but the first of them.
void system_spare_core(pid_t thread, bool spares);

/// Lifts the usual soft limit of 1,024 open files, which connections or clips would use up.
void system_allow_many_files(void);

#define SYSTEM_MOST_DESCRIPTORS 16
/// Sends open files over a Unix socket, with one byte.
bool system_send_descriptors(int socket, const int *descriptors, size_t count);
/// Receives them into room for SYSTEM_MOST_DESCRIPTORS, and gives their number.
size_t system_receive_descriptors(int socket, int *descriptors);

/// Tunes malloc for buffers that are large and short-lived, which it would otherwise map and unmap each time.
void system_keep_freed_memory(void);

/// Asks for huge pages, since faulting in the heap page by page takes a fifth of a short run.
void system_prefer_huge_heap(void);

/// Lets two threads share a heap, so that painting reuses the memory that reading has freed.
void system_share_heaps(void);

/// The path of the loaded library that defines a symbol, or null.
const char *system_file_of_symbol(const char *name);

/// Starts a detached thread on another core. Left to itself, the kernel often queues a new thread on its maker's core,
/// where the two take turns for milliseconds.
bool system_start_thread(size_t stackBytes, void *context, void *(*run)(void *));

/// The cores that this process may run on.
int system_core_count(void);

/// The offset of some bytes among others, or −1.
ptrdiff_t system_find(const void *bytes, size_t count, const void *wanted, size_t wantedCount);

/// The bytes of stack that this thread has left.
size_t system_stack_left(void);
