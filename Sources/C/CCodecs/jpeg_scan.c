// Cuts a baseline JPEG's rows of blocks down to some columns, without decoding them.
//
// Huffman coding is what keeps a JPEG on one core, and makes a crop cost nearly as much as the whole. Finding where
// each block ends is several times quicker than decoding it, since one look-up passes over several symbols. A block's
// AC bits are copied as they are, and its DC value is coded again, so that each row stands alone.
#include <stdlib.h>
#include <string.h>

#include "codecs.h"

enum { LookAhead = 11, WindowBytes = 1 << 16, MostUnitBytes = 4096, EndOfBlock = 128 };

typedef struct {
  uint8_t length, symbol;
} Code;

/// What some whole symbols come to. They may be taken together while the block is before coefficient `room`.
typedef struct __attribute__((aligned(4))) {
  uint8_t bits, advance, room;
} Stride;

typedef struct {
  const uint8_t *source, *symbols;
  /// Each code length has the first code that is too large, and the offset from a code to its symbol.
  int32_t limits[17], offsets[17];
  Code codes[1 << LookAhead];
  Stride strides[1 << LookAhead];
} Table;

typedef struct {
  const Table *dc, *ac;
  int32_t blocks, value, writtenValue;
} Component;

struct CodecJPEGScan {
  CodecBytes unread;
  ptrdiff_t columns, restartInterval, units;
  Component components[4];
  int32_t componentCount, tableCount;
  /// Positions count bits of the window, which holds the data up to the next marker, without its stuffing.
  size_t position, end;
  /// The row that is being written, and room for it with stuffing.
  uint8_t *row;
  size_t rowCapacity;
  Table tables[8];
  uint8_t window[WindowBytes + MostUnitBytes];
};

typedef struct {
  uint64_t pending;
  size_t pendingBits, count;
} Writer;

static inline int32_t advance_of(uint8_t symbol) {
  return symbol & 15 || symbol == 0xF0 ? (symbol >> 4) + 1 : EndOfBlock;
}

static Stride stride_for(const Table *table, uint32_t bits) {
  Stride stride = {0};
  while (stride.bits < LookAhead && stride.advance < 63) {
    Code code = table->codes[(bits << stride.bits) % (1 << LookAhead)];
    if (code.length == 0 || stride.bits + code.length > LookAhead) break;
    stride.room = 64 - stride.advance;
    stride.bits += code.length + (code.symbol & 15);
    stride.advance += advance_of(code.symbol);
  }
  return stride;
}

/// Gives null if it is no table that libjpeg would take.
static const Table *table_for(CodecJPEGScan *scan, CodecBytes source, bool isAC) {
  for (int i = 0; i < scan->tableCount; i++)
    if (scan->tables[i].source == source.start) return &scan->tables[i];
  Table *table = &scan->tables[scan->tableCount++];
  table->source = source.start;
  table->symbols = source.start + 16;
  int32_t code = 0, index = 0;
  for (int length = 1; length <= 16; length++, code *= 2) {
    int32_t count = source.start[length - 1];
    if (code + count >= 1 << length || 16 + (size_t)(index + count) > source.count) return NULL;
    table->offsets[length] = index - code;
    for (; count > 0; count--, code++, index++)
      for (int32_t rest = 0; length <= LookAhead && rest < 1 << (LookAhead - length); rest++)
        table->codes[code << (LookAhead - length) | rest] = (Code){length, table->symbols[index]};
    table->limits[length] = code;
  }
  for (uint32_t bits = 0; isAC && bits < 1 << LookAhead; bits++) table->strides[bits] = stride_for(table, bits);
  return table;
}

CodecJPEGScan *codec_open_jpeg_scan(CodecBytes data, ptrdiff_t columns, ptrdiff_t restartInterval) {
  CodecJPEGScan *scan = calloc(1, sizeof *scan);
  if (!scan) return NULL;
  scan->unread = data;
  scan->columns = columns;
  scan->restartInterval = restartInterval;
  return scan;
}

bool codec_add_jpeg_component(CodecJPEGScan *scan, int32_t blocks, CodecBytes dcTable, CodecBytes acTable) {
  if (scan->componentCount == 4 || dcTable.count < 16 || acTable.count < 16) return false;
  Component component = {table_for(scan, dcTable, false), table_for(scan, acTable, true), blocks};
  scan->components[scan->componentCount++] = component;
  return component.dc && component.ac;
}

void codec_close_jpeg_scan(CodecJPEGScan *scan) {
  free(scan->row);
  free(scan);
}

static void fill_window(CodecJPEGScan *scan) {
  size_t count = scan->end / 8 - scan->position / 8;
  memmove(scan->window, scan->window + scan->position / 8, count);
  scan->position %= 8;
  const uint8_t *from = scan->unread.start, *last = from + scan->unread.count;
  while (count < WindowBytes && from + 1 < last) {
    size_t room = (size_t)(last - 1 - from) < WindowBytes - count ? last - 1 - from : WindowBytes - count;
    const uint8_t *special = memchr(from, 0xFF, room);
    bool isMarker = special && special[1] != 0;
    size_t run = special ? special - from + !isMarker : room;
    memcpy(scan->window + count, from, run);
    count += run;
    from += run + (special && !isMarker);
    if (isMarker) break;
  }
  scan->unread = (CodecBytes){from, last - from};
  scan->end = 8 * count;
}

static bool restart(CodecJPEGScan *scan) {
  uint8_t expected[2] = {0xFF, 0xD0 + (scan->units / scan->restartInterval - 1) % 8};
  if (scan->end - scan->position >= 8 || scan->unread.count < 2 || memcmp(scan->unread.start, expected, 2) != 0)
    return false;
  scan->unread = (CodecBytes){scan->unread.start + 2, scan->unread.count - 2};
  scan->position = scan->end = 0;
  for (int c = 0; c < scan->componentCount; c++) scan->components[c].value = 0;
  return true;
}

/// The next 57 bits or more, at the top.
static inline uint64_t peek(const uint8_t *window, size_t position) {
  uint64_t bytes;
  memcpy(&bytes, window + position / 8, 8);
  return __builtin_bswap64(bytes) << position % 8;
}

/// The code's length is 0 if the bits are no code.
static inline Code code_at(const Table *table, uint64_t bits) {
  Code code = table->codes[bits >> (64 - LookAhead)];
  for (int length = LookAhead + 1; code.length == 0 && length <= 16; length++) {
    int32_t value = bits >> (64 - length);
    if (value < table->limits[length]) code = (Code){length, table->symbols[table->offsets[length] + value]};
  }
  return code;
}

/// Gives the position after a block's AC coefficients, or 0 after a bad code.
static inline size_t skip_ac(const Table *table, const uint8_t *window, size_t position) {
  for (int32_t k = 1; k < 64;) {
    uint64_t bits = peek(window, position);
    Stride stride = table->strides[bits >> (64 - LookAhead)];
    if (k >= stride.room) {
      Code code = code_at(table, bits);
      if (code.length == 0) return 0;
      stride = (Stride){code.length + (code.symbol & 15), advance_of(code.symbol)};
    }
    position += stride.bits;
    k += stride.advance;
    // The same bits hold a second stride. One that does not fit counts for nothing, which spares a branch.
    Stride next = table->strides[bits << stride.bits >> (64 - LookAhead)];
    int32_t fits = -(k < next.room);
    position += next.bits & fits;
    k += next.advance & fits;
  }
  return position;
}

/// Appends the top `count` bits, which are 1 to 56.
static inline void put(Writer *writer, uint8_t *row, uint64_t bits, size_t count) {
  writer->pending |= (bits & ~(UINT64_MAX >> count)) >> writer->pendingBits;
  uint64_t bytes = __builtin_bswap64(writer->pending);
  memcpy(row + writer->count, &bytes, 8);
  size_t total = writer->pendingBits + count;
  writer->count += total / 8;
  writer->pending <<= total & 56;
  writer->pendingBits = total % 8;
}

/// The table that rows are written for has each size from 0 to 11 as its own code of four bits.
static inline bool put_dc(Writer *writer, uint8_t *row, int32_t difference) {
  uint64_t size = difference ? 32 - __builtin_clz(abs(difference)) : 0;
  if (size > 11) return false;
  uint64_t digits = (difference - (difference < 0)) & ((1 << size) - 1);
  put(writer, row, (size << size | digits) << (60 - size), 4 + size);
  return true;
}

/// Passes over the blocks of one column, and copies them if there is a writer.
static inline __attribute__((always_inline)) bool take_unit(CodecJPEGScan *scan, Writer *writer) {
  size_t position = scan->position;
  for (Component *component = scan->components; component < scan->components + scan->componentCount; component++) {
    for (int block = 0; block < component->blocks; block++) {
      uint64_t bits = peek(scan->window, position);
      Code code = code_at(component->dc, bits);
      if (code.length == 0 || code.symbol > 11) return false;
      int32_t digits = bits << code.length >> 32 >> (32 - code.symbol);
      bool isNegative = (int64_t)(bits << code.length) >= 0;
      component->value += digits - (isNegative ? (1 << code.symbol) - 1 : 0);
      size_t start = position + code.length + code.symbol;
      position = skip_ac(component->ac, scan->window, start);
      if (position == 0 || abs(component->value) > 1 << 15) return false;
      if (!writer) continue;
      if (!put_dc(writer, scan->row, component->value - component->writtenValue)) return false;
      component->writtenValue = component->value;
      for (; start < position; start += 56)
        put(writer, scan->row, peek(scan->window, start), position - start < 56 ? position - start : 56);
    }
  }
  scan->position = position;
  return position <= scan->end;
}

static bool reserve_row(CodecJPEGScan *scan, size_t count) {
  if (count <= scan->rowCapacity) return true;
  uint8_t *longer = realloc(scan->row, 2 * count);
  if (!longer) return false;
  scan->row = longer;
  scan->rowCapacity = 2 * count;
  return true;
}

/// Copies the row behind itself, with a zero after each 0xFF.
static CodecBytes stuffed(uint8_t *row, size_t count) {
  uint8_t *to = row + count;
  for (const uint8_t *from = row, *end = row + count; from < end;) {
    const uint8_t *special = memchr(from, 0xFF, end - from);
    size_t run = (special ? special + 1 : end) - from;
    memcpy(to, from, run);
    to += run;
    from += run;
    if (special) *to++ = 0;
  }
  return (CodecBytes){row + count, to - (row + count)};
}

CodecBytes codec_cut_jpeg_row(CodecJPEGScan *scan, ptrdiff_t first, ptrdiff_t end) {
  const CodecBytes failure = {0};
  Writer writer = {0};
  for (int c = 0; c < scan->componentCount; c++) scan->components[c].writtenValue = 0;
  for (ptrdiff_t column = 0; column < scan->columns; column++, scan->units++) {
    bool restarts = scan->restartInterval > 0 && scan->units > 0 && scan->units % scan->restartInterval == 0;
    if (restarts && !restart(scan)) return failure;
    bool isAtMarker = scan->unread.count < 2 || (scan->unread.start[0] == 0xFF && scan->unread.start[1] != 0);
    if (!isAtMarker && scan->end - scan->position < 8 * MostUnitBytes) fill_window(scan);
    bool isKept = first <= column && column < end;
    if (isKept ? !reserve_row(scan, writer.count + MostUnitBytes) || !take_unit(scan, &writer) : !take_unit(scan, NULL))
      return failure;
  }
  if (!reserve_row(scan, 3 * writer.count + 16)) return failure;
  if (writer.pendingBits > 0) put(&writer, scan->row, UINT64_MAX, 8 - writer.pendingBits);
  return stuffed(scan->row, writer.count);
}
