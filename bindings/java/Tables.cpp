// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Tables.h"

#include <array>
#include <utility>

namespace graft::java {
namespace {

template <size_t>
using Word = intptr_t;

using Arguments = std::array<intptr_t, maxMethodWords>;

template <size_t... Positions>
GraftError spread(void *method, void *userData, const Arguments &arguments,
                  std::index_sequence<Positions...> /*positions*/) {
  using Method = GraftError (*)(void *, Word<Positions>...);
  return reinterpret_cast<Method>(method)(userData, arguments[Positions]...);
}

template <size_t Count = 0>
GraftError call(void *method, void *userData, const Arguments &arguments,
                size_t count) {
  if constexpr (Count < maxMethodWords)
    if (count != Count)
      return call<Count + 1>(method, userData, arguments, count);
  return spread(method, userData, arguments, std::make_index_sequence<Count>());
}

} // namespace

void *findMethod(const GraftImplementationModel *table, size_t index) {
  if (table->structSize < sizeof *table + ((index + 1) * sizeof(void *)))
    return nullptr;
  return reinterpret_cast<void *const *>(table + 1)[index];
}

GraftError callMethod(const GraftImplementationModel *table, void *method,
                      int32_t count, intptr_t *words, uint32_t pointers) {
  Arguments arguments = {};
  for (int32_t i = 0; i < count; ++i)
    arguments[i] = (pointers >> i & 1U) != 0
                       ? reinterpret_cast<intptr_t>(&words[i])
                       : words[i];
  return call(method, table->userData, arguments, count);
}

} // namespace graft::java
