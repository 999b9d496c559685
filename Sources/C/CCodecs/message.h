#pragma once
#include <stdio.h>

#include "codecs.h"

static inline void set_message(CodecMessage *message, const char *text) {
  snprintf(message->text, sizeof message->text, "%s", text);
}
