// RapidJSON behind a C interface: one flat array of nodes, in the order of the text.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum __attribute__((enum_extensibility(closed)))
: uint8_t {
    JSONKindNull,
    JSONKindBoolean,
    JSONKindNumber,
    JSONKindString,
    JSONKindArray,
    JSONKindObject
  } JSONKind;

typedef struct {
  union {
    double number;  // Also a boolean, as 0 or 1.
    const uint8_t *text;
    struct {            // Of an array or an object.
      uint32_t end;     // The index after its last descendant.
      uint32_t offset;  // Where in the text its content starts.
    };
  };
  uint32_t count;  // Bytes of a string, or children.
  uint32_t label;  // In an array, the position. In an object, an index into `keys`.
  uint32_t parent;
  JSONKind kind;
} JSONNode;

typedef struct {
  const uint8_t *text;
  size_t count;
} JSONKey;

typedef struct {
  const JSONNode *nodes;
  const JSONKey *keys;  // Each spelling once, so that a reader looks each up once.
  size_t keyCount;
  const char *expected;  // Null if the text is JSON; otherwise what should stand at `errorOffset`.
  size_t errorOffset;
  size_t deepestNesting;
  bool isTooDeep, hasTooManyValues;
  bool isUnfinished;  // Only the items of a JSONItems may be looked at, and not what holds them.
} JSONTape;

/// The items of a long list that are parsed so far. The list is a member of an object.
typedef struct {
  JSONTape tape;
  uint32_t list, key;
  uint32_t end;  // The index after the last of them.
  size_t count;
  size_t likelyCount;  // If the list went on like this to the end of the text, and a little more.
} JSONItems;

typedef struct {
  void *context;
  void (*hear)(void *context, JSONItems items);
} JSONListener;

/// Makes an empty tape with its own copy of the text.
const JSONTape *json_tape_new(const void *text, size_t count, size_t maxNesting, size_t maxValues);
/// Fills the tape. The text may have comments and trailing commas.
void json_tape_parse(const JSONTape *tape);
/// Tells of long lists while another thread parses, and returns when there is no more to tell.
void json_tape_listen(const JSONTape *tape, JSONListener listener);
void json_tape_free(const JSONTape *tape);

#ifdef __cplusplus
}
#endif
