#define _GNU_SOURCE
#include <errno.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <sys/resource.h>

#include "system.h"

int system_core_count(void) {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

static int start_on(const cpu_set_t *cores, size_t stackBytes, pthread_t *thread, void *(*run)(void *), void *context) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stackBytes);
  if (cores) pthread_attr_setaffinity_np(&attributes, sizeof *cores, cores);
  int result = pthread_create(thread, &attributes, run, context);
  pthread_attr_destroy(&attributes);
  return result;
}

bool system_start_thread(size_t stackBytes, void *context, void *(*run)(void *)) {
  // A sandbox may not let threads be steered.
  static atomic_bool isRefused;
  pthread_t thread;
  cpu_set_t all;
  int result = -1;
  if (!isRefused && sched_getaffinity(0, sizeof all, &all) == 0 && CPU_COUNT(&all) > 1) {
    cpu_set_t others = all;
    CPU_CLR(sched_getcpu(), &others);
    result = start_on(&others, stackBytes, &thread, run, context);
    if (result == 0) pthread_setaffinity_np(thread, sizeof all, &all);
    if (result != 0 && result != EAGAIN) isRefused = true;
  }
  if (result != 0) result = start_on(NULL, stackBytes, &thread, run, context);
  return result == 0 && pthread_detach(thread) == 0;
}

/// For the main thread, pthread_getattr_np would parse a long file. Arguments take at most a quarter of that stack.
static char *lowest_stack_address(void) {
  extern char *__libc_stack_end;
  struct rlimit limit;
  char *here = __builtin_frame_address(0), *lowest = here;
  if (getrlimit(RLIMIT_STACK, &limit) == 0 && limit.rlim_cur >= 1 << 20 && limit.rlim_cur <= 64 << 20) {
    char *mainLowest = __libc_stack_end - limit.rlim_cur / 4 * 3;
    if (here > mainLowest && here < __libc_stack_end) return mainLowest;
  }
  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
    pthread_attr_getstack(&attributes, (void **)&lowest, &(size_t){0});
    pthread_attr_destroy(&attributes);
  }
  return lowest;
}

size_t system_stack_left(void) {
  static _Thread_local char *lowest;
  if (!lowest) lowest = lowest_stack_address();
  return (char *)__builtin_frame_address(0) - lowest;
}
