// Deflates unfiltered PNG rows by the whole pixels that repeat in them. For text on flat colours, that takes two thirds
// of the bytes that ISA-L needs with any filter.
#include <stdlib.h>
#include <string.h>

#include "deflate_block.h"

#define INLINE static inline __attribute__((always_inline))

enum { hashBits = 12, vectorBytes = 16 };

typedef struct {
  const uint8_t *bytes;
  int32_t rowBytes;
  /// Where a token last began with one pixel, and with two.
  int32_t singles[1 << hashBits], pairs[1 << hashBits];
} Rows;

typedef struct {
  int32_t length, distance;
} Match;

/// The next `count` bytes, which are 8 at most.
INLINE uint64_t word_at(const uint8_t *bytes, int count) {
  uint64_t word;
  memcpy(&word, bytes, sizeof word);
  return word << (64 - 8 * count);
}

INLINE uint32_t hash(uint64_t word) { return word * 0x9E3779B185EBCA87 >> (64 - hashBits); }

INLINE int32_t equal_bytes(const uint8_t *a, const uint8_t *b, int32_t most) {
  typedef uint8_t Bytes __attribute__((ext_vector_type(vectorBytes), aligned(1)));
  typedef bool Flags __attribute__((ext_vector_type(vectorBytes)));
  for (int32_t count = 0;; count += vectorBytes) {
    const Flags flags = __builtin_convertvector(*(const Bytes *)(a + count) != *(const Bytes *)(b + count), Flags);
    const int32_t equal = __builtin_ctz(__builtin_bit_cast(uint16_t, flags) | 1 << vectorBytes);
    if (equal < vectorBytes || count + equal >= most) return __builtin_elementwise_min(count + equal, most);
  }
}

/// The whole pixels at `at` that repeat those at `from`, if they are more than `best` has.
INLINE Match longer(Match best, const Rows *rows, int32_t at, int32_t from, int32_t most, int channels) {
  if (from < 0 || at - from > farthestMatch) return best;
  const int32_t length = equal_bytes(rows->bytes + at, rows->bytes + from, most) / channels * channels;
  return length > best.length ? (Match){length, at - from} : best;
}

INLINE Match best_match(Rows *rows, int32_t at, int32_t end, int channels) {
  const uint64_t pixel = word_at(rows->bytes + at, channels);
  if (at >= channels && pixel == word_at(rows->bytes + at - channels, channels))
    return longer((Match){0}, rows, at, at - channels, end - at, channels);

  // A far match that went on would pay for its distance again and again.
  const int32_t most = __builtin_elementwise_min(end - at, (int32_t)longestMatch);
  int32_t *single = rows->singles + hash(pixel), *pair = rows->pairs + hash(word_at(rows->bytes + at, 2 * channels));
  Match best = longer((Match){0}, rows, at, *pair, most, channels);
  best = longer(best, rows, at, at - rows->rowBytes, most, channels);
  if (best.length == 0) best = longer(best, rows, at, *single, most, channels);
  *single = *pair = at;
  return best;
}

INLINE Token *add_match(Token *next, Match match) {
  while (match.length > longestMatch) {
    const int32_t length = __builtin_elementwise_min(match.length - shortestMatch, (int32_t)longestMatch);
    *next++ = (Token){length, match.distance};
    match.length -= length;
  }
  *next++ = (Token){match.length, match.distance};
  return next;
}

INLINE Token *add_rows(Token *next, Rows *rows, int32_t count, int channels) {
  for (int32_t at = 0, rowEnd = rows->rowBytes; at < count; rowEnd += rows->rowBytes) {
    const Token filter = {rows->bytes[at++]};
    *next++ = filter;
    // The last bytes stay literals, so that nothing is read past them.
    const int32_t end = __builtin_elementwise_min(rowEnd, count - vectorBytes);
    while (at < rowEnd) {
      const Match match = at < end ? best_match(rows, at, end, channels) : (Match){0};
      if (match.length > 0) next = add_match(next, match);
      for (int c = 0; c < (match.length > 0 ? 0 : channels); c++) *next++ = (Token){rows->bytes[at++]};
      at += match.length;
    }
  }
  return next;
}

CodecBytes codec_deflate_pixels(CodecBytes input, int32_t rowBytes, bool hasAlpha, bool isLast) {
  Token *tokens = malloc(input.count * sizeof(Token));
  if (!tokens) return (CodecBytes){0};
  Rows rows = {input.start, rowBytes};
  memset(rows.singles, -1, sizeof rows.singles);
  memset(rows.pairs, -1, sizeof rows.pairs);
  // A constant lets each call become a loop of its own.
  const Token *end = hasAlpha ? add_rows(tokens, &rows, input.count, 4) : add_rows(tokens, &rows, input.count, 3);
  uint8_t *out = malloc(deflate_bound(end - tokens));
  const ptrdiff_t count = out ? deflate_block(out, tokens, end - tokens, isLast) : 0;
  free(tokens);
  return (CodecBytes){out, count};
}
