#include "json_tape.h"

// RapidJSON's assertions are about its own state, and cost a test for every character.
#define RAPIDJSON_ASSERT(condition) ((void)0)
#include <rapidjson/reader.h>
#include <sys/mman.h>

#include <algorithm>
#include <charconv>
#include <cstring>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "json_listening.h"

namespace {

// Up to 15 digits, and the power of ten that divides them, are exact as doubles. So their quotient rounds rightly.
__attribute__((noinline)) bool read_short_decimal(const char *text, unsigned count, double &number) {
  if (count > 15) return false;
  bool isNegative = text[0] == '-';
  int64_t digits = 0;
  int64_t divisor = 0;
  for (unsigned i = isNegative; i < count; i++) {
    if (text[i] == '.') {
      divisor = 1;
      continue;
    }
    if (text[i] < '0' || text[i] > '9') return false;
    digits = 10 * digits + (text[i] - '0');
    divisor *= 10;
  }
  number = divisor > 0 ? double(digits) / double(divisor) : double(digits);
  if (isNegative) number = -number;
  return true;
}

constexpr size_t nodesToTellOf = 4096;

struct Builder : JSONTape, rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Builder> {
  std::string source;
  rapidjson::InsituStringStream *stream = nullptr;
  std::vector<JSONNode> nodeList;
  std::vector<JSONKey> keyList;
  std::unordered_map<std::string_view, uint32_t> keyIndex;
  std::vector<uint32_t> open;
  uint32_t recentKeys[1024] = {};
  uint32_t pendingKey = 0;
  size_t maxNesting = 0;
  size_t maxValues = 0;
  Listening listening;
  size_t toldNodes = 0;

  Builder() : JSONTape{} {}

  JSONNode &add(JSONKind kind) {
    JSONNode &node = nodeList.emplace_back();
    node.kind = kind;
    if (!open.empty()) {
      JSONNode &parent = nodeList[node.parent = open.back()];
      node.label = parent.kind == JSONKindArray ? parent.count : pendingKey;
      parent.count++;
    }
    return node;
  }

  bool hasRoom() {
    hasTooManyValues = nodeList.size() >= maxValues;
    return !hasTooManyValues;
  }

  bool begin(JSONKind kind) {
    add(kind).offset = stream->Tell();
    open.push_back(nodeList.size() - 1);
    deepestNesting = std::max(deepestNesting, open.size());
    isTooDeep = open.size() > maxNesting;
    return !isTooDeep && hasRoom();
  }

  bool finish() {
    nodeList[open.back()].end = nodeList.size();
    open.pop_back();
    return true;
  }

  /// Called as an object ends.
  __attribute__((noinline)) void tellOfLongList() {
    if (open.size() < 2 || nodeList.size() - open.back() < nodesToTellOf) return;
    const JSONNode &list = nodeList[open.back()];
    if (list.kind != JSONKindArray || nodeList[list.parent].kind != JSONKindObject) return;
    toldNodes = nodeList.size();
    JSONItems items = {};
    items.tape.keyCount = keyList.size();
    items.tape.deepestNesting = deepestNesting;
    items.tape.isUnfinished = true;
    items.list = open.back();
    items.key = list.label;
    items.end = nodeList.size();
    items.count = list.count;
    items.likelyCount = 1.1 * list.count * (source.size() - list.offset) / (stream->Tell() - list.offset);
    listening.tell(items);
  }

  bool Null() {
    add(JSONKindNull);
    return hasRoom();
  }

  bool Bool(bool value) {
    add(JSONKindBoolean).number = value;
    return hasRoom();
  }

  // RapidJSON's own conversion is inexact, and what is written must read back equal.
  bool RawNumber(const char *text, unsigned count, bool) {
    double &number = add(JSONKindNumber).number;
    bool isRead =
        read_short_decimal(text, count, number) || std::from_chars(text, text + count, number).ec == std::errc();
    return isRead && hasRoom();
  }

  bool String(const char *text, unsigned count, bool) {
    JSONNode &node = add(JSONKindString);
    node.text = reinterpret_cast<const uint8_t *>(text);
    node.count = count;
    return hasRoom();
  }

  bool Key(const char *text, unsigned count, bool) {
    // A scene repeats a few dozen keys, so a guess spares most of the hashing.
    uint32_t &guess = recentKeys[(count * 131 + text[0] * 29 + text[count / 2] * 7 + text[count * 7 / 8]) & 1023];
    if (guess >= keyList.size() || keyList[guess].count != count || memcmp(keyList[guess].text, text, count) != 0) {
      auto [entry, isNew] = keyIndex.try_emplace({text, count}, keyList.size());
      if (isNew) {
        std::lock_guard lock(listening.keys);
        keyList.push_back({reinterpret_cast<const uint8_t *>(text), count});
      }
      guess = entry->second;
    }
    pendingKey = guess;
    return true;
  }

  bool StartObject() { return begin(JSONKindObject); }
  bool StartArray() { return begin(JSONKindArray); }
  bool EndArray(unsigned) { return finish(); }

  bool EndObject(unsigned) {
    finish();
    if (nodeList.size() >= toldNodes + nodesToTellOf) tellOfLongList();
    return true;
  }
};

const char *expectation(rapidjson::ParseErrorCode code) {
  using namespace rapidjson;
  static const std::pair<ParseErrorCode, const char *> texts[] = {
      {kParseErrorDocumentEmpty, "a JSON object, but the text is empty"},
      {kParseErrorDocumentRootNotSingular, "nothing after the scene's closing brace"},
      {kParseErrorObjectMissName, "a key in straight double quotes, or }"},
      {kParseErrorObjectMissColon, "a colon after the key"},
      {kParseErrorObjectMissCommaOrCurlyBracket, "a comma or }"},
      {kParseErrorArrayMissCommaOrSquareBracket, "a comma or ]"},
      {kParseErrorStringUnicodeEscapeInvalidHex, "four hexadecimal digits after \\u"},
      {kParseErrorStringUnicodeSurrogateInvalid, "both halves of a surrogate pair"},
      {kParseErrorStringEscapeInvalid, "an escape such as \\n or \\\\, or the closing quote"},
      {kParseErrorStringMissQuotationMark, "the closing quote"},
      {kParseErrorStringInvalidEncoding, "the closing quote, or an escape in place of a control character"},
      {kParseErrorNumberMissFraction, "digits after the decimal point"},
      {kParseErrorNumberMissExponent, "digits in the exponent"},
      {kParseErrorNumberTooBig, "a number between 1e-308 and 1e308 in size"},
      {kParseErrorTermination, "a number between 1e-308 and 1e308 in size"},
      {kParseErrorUnspecificSyntaxError, "a whole comment"},
  };
  for (auto [known, text] : texts)
    if (known == code) return text;
  return "a JSON value";
}

// Faulting in a large tape page by page takes a third as long as parsing it.
void prefer_huge_pages(void *start, size_t count) {
  if (count >= 3 << 20)
    madvise(reinterpret_cast<void *>(reinterpret_cast<uintptr_t>(start) & ~uintptr_t{4095}), count, MADV_HUGEPAGE);
}

// The tape must never move, since a listener may be looking at it. Every value but the first follows one of these.
size_t most_values(std::string_view text) {
  size_t total = 1;
  // Sums of one byte let the compiler add many at a time.
  for (size_t start = 0; start < text.size(); start += 224) {
    uint8_t count = 0;
    for (char c : text.substr(start, 224)) count += (c == ',') | (c == '[') | (c == '{');
    total += count;
  }
  return total;
}

Builder &builder_of(const JSONTape *tape) { return *static_cast<Builder *>(const_cast<JSONTape *>(tape)); }

}  // namespace

void json_tape_parse(const JSONTape *tape) {
  using namespace rapidjson;
  Builder &builder = builder_of(tape);
  size_t count = builder.source.size() - 1;
  InsituStringStream stream(builder.source.data());
  builder.stream = &stream;
  constexpr unsigned flags =
      kParseInsituFlag | kParseCommentsFlag | kParseTrailingCommasFlag | kParseNumbersAsStringsFlag;
  ParseResult result = Reader().Parse<flags>(stream, builder);
  // RapidJSON takes a zero byte for the end of the text.
  if (result && stream.Tell() < count) result.Set(kParseErrorDocumentRootNotSingular, stream.Tell());
  if (!result) {
    builder.expected = expectation(result.Code());
    builder.errorOffset = std::min(result.Offset(), count);
  }
  builder.keys = builder.keyList.data();
  builder.keyCount = builder.keyList.size();
  builder.listening.finish();
}

void json_tape_listen(const JSONTape *tape, JSONListener listener) {
  Builder &builder = builder_of(tape);
  while (std::optional<JSONItems> items = builder.listening.next()) {
    std::lock_guard lock(builder.listening.keys);
    items->tape.nodes = builder.nodes;
    items->tape.keys = builder.keyList.data();
    listener.hear(listener.context, *items);
  }
}

const JSONTape *json_tape_new(const void *text, size_t count, size_t maxNesting, size_t maxValues) {
  auto *builder = new Builder;
  builder->maxNesting = maxNesting;
  builder->maxValues = maxValues;
  builder->source.reserve(count + 1);
  if (count > 0) builder->source.assign(static_cast<const char *>(text), count);
  builder->source += '\n';  // Ends a line comment on the last line.
  builder->nodeList.reserve(std::min(most_values(builder->source), maxValues));
  prefer_huge_pages(builder->nodeList.data(), builder->nodeList.capacity() * sizeof(JSONNode));
  builder->nodes = builder->nodeList.data();
  return builder;
}

void json_tape_free(const JSONTape *tape) { delete static_cast<const Builder *>(tape); }
