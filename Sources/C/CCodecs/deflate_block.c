#include "deflate_block.h"

#include <stdlib.h>
#include <string.h>

enum { endOfBlock = 256, literalSymbols = 286, distanceSymbols = 30, widthSymbols = 19 };

/// A Huffman code. `bits` are reversed, since deflate writes them from the highest.
typedef struct {
  uint32_t counts[literalSymbols];
  uint16_t bits[literalSymbols];
  uint8_t widths[literalSymbols];
} Code;

static int ascending(const void *a, const void *b) { return *(const uint64_t *)a < *(const uint64_t *)b ? -1 : 1; }

/// Huffman's method on sorted leaves, each a count above its symbol. It gives the longest width.
static int assign_widths(Code *code, const uint64_t *leaves, int count, int flattening) {
  uint32_t weights[2 * literalSymbols];
  int parents[2 * literalSymbols], depths[2 * literalSymbols];
  for (int i = 0; i < count; i++) weights[i] = 1 + (leaves[i] >> 16 >> flattening);
  for (int node = count, leaf = 0, branch = count; node < 2 * count - 1; node++) {
    weights[node] = 0;
    for (int side = 0; side < 2; side++) {
      const int child = leaf < count && (branch == node || weights[leaf] <= weights[branch]) ? leaf++ : branch++;
      weights[node] += weights[child];
      parents[child] = node;
    }
  }
  depths[2 * count - 2] = 0;
  for (int node = 2 * count - 3; node >= 0; node--) depths[node] = depths[parents[node]] + 1;
  for (int i = 0; i < count; i++) code->widths[(uint16_t)leaves[i]] = depths[i];
  return depths[0];
}

static void build(Code *code, int symbols, int widest) {
  uint64_t leaves[literalSymbols];
  int count = 0;
  // A code needs two symbols at least.
  for (int symbol = 0; symbol < symbols; symbol++)
    if (code->counts[symbol] > 0 || symbol < 2) leaves[count++] = (uint64_t)code->counts[symbol] << 16 | symbol;
  qsort(leaves, count, sizeof *leaves, ascending);
  // Counts that lie closer together give a shallower tree.
  for (int flattening = 0; assign_widths(code, leaves, count, flattening) > widest;) flattening++;

  uint16_t ofWidth[16] = {0}, next[16] = {0};
  for (int symbol = 0; symbol < symbols; symbol++) ofWidth[code->widths[symbol]]++;
  for (int width = 2; width <= widest; width++) next[width] = 2 * (next[width - 1] + ofWidth[width - 1]);
  for (int symbol = 0; symbol < symbols; symbol++) {
    const int width = code->widths[symbol];
    code->bits[symbol] = __builtin_bitreverse16(next[width]++) >> (16 - width);
  }
}

/// A symbol, and the bits that tell its value from the others that share it.
typedef struct {
  uint32_t symbol, rest, restWidth;
} Coded;

/// Values share their symbol with those that have the same size and the same `leading` bits after the first.
static inline Coded coded(uint32_t value, int leading) {
  const uint32_t restWidth = 31 - leading - __builtin_clz(value | 1 << leading);
  return (Coded){(restWidth << leading) + (value >> restWidth), value & ((1 << restWidth) - 1), restWidth};
}

static inline Coded coded_length(Token token) {
  if (token.distance == 0) return (Coded){token.length};
  Coded length = token.length == longestMatch ? (Coded){28} : coded(token.length - shortestMatch, 2);
  length.symbol += endOfBlock + 1;
  return length;
}

typedef struct {
  uint8_t *next;
  uint64_t pending;
  uint32_t width;
} Writer;

static inline void put(Writer *writer, uint64_t bits, uint32_t width) {
  writer->pending |= bits << writer->width;
  writer->width += width;
  memcpy(writer->next, &writer->pending, 8);
  writer->next += writer->width / 8;
  writer->pending >>= writer->width & ~7;
  writer->width %= 8;
}

static inline void put_coded(Writer *writer, const Code *code, Coded value) {
  const uint32_t width = code->widths[value.symbol];
  put(writer, code->bits[value.symbol] | value.rest << width, width + value.restWidth);
}

static inline void put_codes(Writer *writer, const Code *literals, const Code *distances) {
  static const uint8_t order[widthSymbols] = {16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15};
  uint8_t widths[literalSymbols + distanceSymbols];
  memcpy(widths, literals->widths, literalSymbols);
  memcpy(widths + literalSymbols, distances->widths, distanceSymbols);
  Code code = {0};
  for (size_t i = 0; i < sizeof widths; i++) code.counts[widths[i]]++;
  build(&code, widthSymbols, 7);
  put(writer, (literalSymbols - 257) | (distanceSymbols - 1) << 5 | (widthSymbols - 4) << 10, 14);
  for (int i = 0; i < widthSymbols; i++) put(writer, code.widths[order[i]], 3);
  for (size_t i = 0; i < sizeof widths; i++) put_coded(writer, &code, (Coded){widths[i]});
}

ptrdiff_t deflate_block(uint8_t *out, const Token *tokens, ptrdiff_t count, bool isLast) {
  Code literals = {.counts[endOfBlock] = 1}, distances = {0};
  for (const Token *token = tokens; token < tokens + count; token++) {
    literals.counts[coded_length(*token).symbol]++;
    if (token->distance > 0) distances.counts[coded(token->distance - 1, 1).symbol]++;
  }
  build(&literals, literalSymbols, 15);
  build(&distances, distanceSymbols, 15);

  Writer writer = {out};
  const uint32_t hasOwnCodes = 2;
  put(&writer, isLast | hasOwnCodes << 1, 3);
  put_codes(&writer, &literals, &distances);
  for (const Token *token = tokens; token < tokens + count; token++) {
    put_coded(&writer, &literals, coded_length(*token));
    if (token->distance > 0) put_coded(&writer, &distances, coded(token->distance - 1, 1));
  }
  put_coded(&writer, &literals, (Coded){endOfBlock});
  // An empty stored block is deflate's way to reach the end of a byte.
  if (!isLast) put(&writer, 0, 3);
  put(&writer, 0, -writer.width % 8);
  if (!isLast) put(&writer, 0xFFFF0000, 32);
  return writer.next - out;
}
