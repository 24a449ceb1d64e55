// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Support/Model.h"

#include <cstring>

using namespace graft;

namespace {
struct ModelHeader {
  GRAFT_MODEL_HEADER;
};
} // namespace

/// No model will ever be this long; such a size is uninitialized memory.
constexpr size_t maxModelSize = 1024;

Error graft::copyModel(const void *model, void *copy, size_t size) {
  size_t given = 0;
  std::memcpy(&given, model, sizeof given);
  bool isPlausible = given <= maxModelSize && given % sizeof(void *) == 0;
  // Even a refused model is copied as far as its `destroy`, which must run.
  if (given >= sizeof(ModelHeader))
    std::memcpy(copy, model,
                isPlausible ? std::min(given, size) : sizeof(ModelHeader));
  if (given < sizeof(ModelHeader) || !isPlausible)
    return invalidDefinition(
        "the model's structSize is {0}; set it to the size of the struct",
        given);

  ArrayRef<char> bytes(static_cast<const char *>(model), given);
  if (given > size &&
      llvm::any_of(bytes.drop_front(size), [](char byte) { return byte != 0; }))
    return invalidDefinition("the model has callbacks that mlir-graft {0} does "
                             "not know; use a newer library",
                             unwrap(graftGetVersion()));
  return nullptr;
}
