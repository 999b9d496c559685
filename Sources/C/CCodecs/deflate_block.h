// The last step of deflate (RFC 1951), from literals and matches to bits. No library offers it apart.
#pragma once
#include "codecs.h"

enum { shortestMatch = 3, longestMatch = 258, farthestMatch = 32768 };

/// A copy of `length` bytes from `distance` back. Without a distance, `length` is a literal byte.
typedef struct {
  uint16_t length, distance;
} Token;

/// The most bytes that a block of so many tokens needs.
static inline ptrdiff_t deflate_bound(ptrdiff_t tokens) { return 6 * tokens + 400; }

/// Writes a block with codes of its own, which ends on a byte. It gives the number of bytes.
ptrdiff_t deflate_block(uint8_t *out, const Token *tokens, ptrdiff_t count, bool isLast);
