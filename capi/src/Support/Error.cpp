// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Support/Error.h"

#include "llvm/Support/JSON.h"

using namespace graft;

std::string graft::sanitizeMessage(std::string message) {
  constexpr size_t keptAtEachEnd = 4096;
  if (message.size() > 2 * keptAtEachEnd)
    message.replace(keptAtEachEnd, message.size() - 2 * keptAtEachEnd, " ... ");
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
