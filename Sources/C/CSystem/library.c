#include "library.h"

#include <dlfcn.h>

static bool fill(const Library *library, void **table) {
  void *handle = 0;
  for (const char *const *file = library->files; *file && !handle; file++) handle = dlopen(*file, RTLD_LAZY);
  for (const char *const *name = library->functions; *name; name++)
    if (!handle || !(*table++ = dlsym(handle, *name))) return false;
  return !library->prepare || library->prepare();
}

bool library_load(Library *library, void *table) {
  pthread_mutex_lock(&library->lock);
  if (!library->isTried) library->isLoaded = fill(library, table);
  library->isTried = true;
  pthread_mutex_unlock(&library->lock);
  return library->isLoaded;
}
