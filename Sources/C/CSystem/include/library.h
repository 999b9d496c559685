// Loads a shared library when a scene first needs it, into a table of its functions. Linking them all would double the
// time to start.
//
// A user lists the functions in a macro, `#define FUNCTIONS(F) F(open) F(close)`, and sets LIBRARY_PREFIX to what their
// names start with.
#pragma once
#include <pthread.h>
#include <stdbool.h>

typedef struct {
  /// Both lists end with null. The first file that opens is used.
  const char *const *files, *const *functions;
  /// Runs once the table is filled, and gives false if the library cannot be used. It may be null.
  bool (*prepare)(void);
  pthread_mutex_t lock;
  bool isTried, isLoaded;
} Library;

bool library_load(Library *library, void *table);

/// The members of a table.
#define LIBRARY_MEMBERS(FUNCTIONS) FUNCTIONS(LIBRARY_MEMBER)

/// Fills a table on the first call, from any thread. Gives false if the library or one of its functions is missing.
#define LIBRARY_LOAD(table, FUNCTIONS, prepare, ...)                                                   \
  ({                                                                                                   \
    static const char *const files[] = {__VA_ARGS__, 0}, *const names[] = {FUNCTIONS(LIBRARY_NAME) 0}; \
    static Library library = {files, names, prepare, PTHREAD_MUTEX_INITIALIZER};                       \
    library_load(&library, &table);                                                                    \
  })

/// The text that a macro expands to.
#define LIBRARY_QUOTE(macro) LIBRARY_QUOTE_AS_IS(macro)
#define LIBRARY_QUOTE_AS_IS(text) #text
#define LIBRARY_JOIN(prefix, name) LIBRARY_JOIN_AS_IS(prefix, name)
#define LIBRARY_JOIN_AS_IS(prefix, name) prefix##name
#define LIBRARY_MEMBER(name) __typeof__(LIBRARY_JOIN(LIBRARY_PREFIX, name)) *name;
#define LIBRARY_NAME(name) LIBRARY_QUOTE(LIBRARY_JOIN(LIBRARY_PREFIX, name)),
