#define _GNU_SOURCE
#include "system.h"

#include <fcntl.h>
#include <malloc.h>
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
