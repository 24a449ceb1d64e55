// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Support/Error.h"

#include "llvm/Support/JSON.h"

using namespace graft;

void graft::abbreviate(std::string &text, size_t limit) {
  constexpr StringLiteral gap = " ... ";
  if (text.size() <= limit)
    return;
  auto isInCharacter = [&](size_t at) { return (text[at] & 0xC0) == 0x80; };
  size_t start = (limit - gap.size()) / 2;
  size_t end = text.size() - start;
  // A character has at most 4 bytes.
  for (int i = 0; i < 3; ++i) {
    start -= isInCharacter(start) ? 1 : 0;
    end += isInCharacter(end) ? 1 : 0;
  }
  text.replace(start, end - start, gap.str());
}

std::string graft::sanitizeMessage(std::string message) {
  constexpr size_t maxLength = 8192;
  abbreviate(message, maxLength);
  return llvm::json::isUTF8(message) ? message : llvm::json::fixUTF8(message);
}

Error graft::copyError(const Error &error) {
  return error ? std::make_unique<ErrorStorage>(error->code, error->message)
               : nullptr;
}

static const ErrorStorage *peek(GraftError error) {
  return static_cast<const ErrorStorage *>(error.ptr);
}

GraftError graftErrorCreate(MlirStringRef message) {
  return graftErrorCreateWithPayload(message, nullptr, nullptr);
}

GraftError graftErrorCreateWithPayload(MlirStringRef message, void *payload,
                                       void (*destroy)(void *)) {
  Error error = wrongAnswer("{0}", toStringRef(message));
  error->payload = payload;
  error->destroyPayload = destroy;
  return release(std::move(error));
}

void graftErrorDestroy(GraftError error) { adopt(error).reset(); }

GraftErrorCode graftErrorGetCode(GraftError error) {
  return error.ptr ? peek(error)->code : GraftErrorNone;
}

MlirStringRef graftErrorGetMessage(GraftError error) {
  return wrap(error.ptr ? StringRef(peek(error)->message) : StringRef(""));
}

void *graftErrorGetPayload(GraftError error, void (*destroy)(void *)) {
  return error.ptr && peek(error)->destroyPayload == destroy
             ? peek(error)->payload
             : nullptr;
}

MlirStringRef graftErrorGetPass(GraftError error) {
  return wrap(error.ptr
                  ? StringRef(static_cast<ErrorStorage *>(error.ptr)->pass)
                  : StringRef(""));
}
