// The functions of Expat that are used.
#pragma once
#include <expat.h>

#include "library.h"

// clang-format off
#define EXPAT_FUNCTIONS(F)                                                                                     \
  F(ParserCreate) F(ParserFree) F(SetUserData) F(SetElementHandler) F(SetCharacterDataHandler) F(StopParser)   \
  F(SetUnknownEncodingHandler) F(Parse) F(GetErrorCode) F(ErrorString) F(GetCurrentLineNumber)
// clang-format on

// New headers deprecate XML_GetCurrentLineNumber for a function that Debian 12 lacks.
#pragma clang diagnostic ignored "-Wdeprecated-declarations"
#define LIBRARY_PREFIX XML_
typedef struct {
  LIBRARY_MEMBERS(EXPAT_FUNCTIONS)
} ExpatLibrary;
#undef LIBRARY_PREFIX

/// Gives null if Expat is not installed.
const ExpatLibrary *expat_library_load(void);
