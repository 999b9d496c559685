// Zip archives, through libzip.
#include <zip.h>

#include "library.h"
#include "message.h"

#define LIBRARY_PREFIX zip_
// clang-format off
#define FUNCTIONS(F) \
  F(source_buffer_create) F(source_free) F(open_from_source) F(discard) F(stat_index) F(fopen_index) F(fread) F(fclose)
// clang-format on
static struct { LIBRARY_MEMBERS(FUNCTIONS) } zip;

CodecArchive *codec_open_archive(CodecBytes file, CodecMessage *message) {
  if (!LIBRARY_LOAD(zip, FUNCTIONS, NULL, "libzip.so.5", "libzip.so.4")) {
    set_message(message, "it needs libzip; install the package libzip5 or libzip4");
    return NULL;
  }
  zip_source_t *source = zip.source_buffer_create(file.start, file.count, 0, NULL);
  zip_t *archive = source ? zip.open_from_source(source, ZIP_RDONLY, NULL) : NULL;
  if (archive) return archive;
  zip.source_free(source);
  set_message(message, "the file is cut off or damaged");
  return NULL;
}

void codec_close_archive(CodecArchive *archive) { zip.discard(archive); }

const char *codec_archive_entry(CodecArchive *archive, size_t index, uint64_t *size) {
  zip_stat_t facts;
  if (zip.stat_index(archive, index, 0, &facts) != 0) return NULL;
  *size = facts.size;
  return facts.name;
}

bool codec_unpack_entry(CodecArchive *archive, size_t index, uint8_t *bytes, size_t size) {
  zip_file_t *entry = zip.fopen_index(archive, index, 0);
  if (!entry) return false;
  // The checksum is checked as the end is read.
  bool isWhole = zip.fread(entry, bytes, size) == (zip_int64_t)size && zip.fread(entry, &(char){0}, 1) == 0;
  zip.fclose(entry);
  return isWhole;
}
