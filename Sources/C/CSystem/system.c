#define _GNU_SOURCE
#include "system.h"

#include <fcntl.h>
#include <malloc.h>
#include <pthread.h>
#include <sched.h>
#include <string.h>

int system_open_unnamed(const char *directory, mode_t mode) {
  return open(directory, O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
}

void system_keep_freed_memory(void) {
  mallopt(M_MMAP_THRESHOLD, 4 << 20);
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
}

int system_core_count(void) {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

ptrdiff_t system_find(const void *bytes, size_t count, const void *wanted, size_t wantedCount) {
  const char *found = count > 0 ? memmem(bytes, count, wanted, wantedCount) : NULL;
  return found ? found - (const char *)bytes : -1;
}

size_t system_stack_room(void) {
  // Asking is slow on the main thread, and the answer never changes.
  static _Thread_local char *lowest;
  static _Thread_local size_t usual;
  pthread_attr_t attributes;
  if (!lowest && pthread_getattr_np(pthread_self(), &attributes) == 0) {
    pthread_attr_getstack(&attributes, (void **)&lowest, &(size_t){0});
    pthread_attr_destroy(&attributes);
    pthread_attr_init(&attributes);
    pthread_attr_getstacksize(&attributes, &usual);
    pthread_attr_destroy(&attributes);
  }
  size_t left = (char *)__builtin_frame_address(0) - lowest;
  return left < usual ? left : usual;
}
