// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Support/Stack.h"
#include "llvm/Support/thread.h"

#include <cstdint>
#include <pthread.h>

namespace {
struct Bounds {
  Bounds() {
    pthread_attr_t attributes;
    if (pthread_getattr_np(pthread_self(), &attributes) != 0)
      return;
    pthread_attr_getstack(&attributes, &lowest, &size);
    pthread_attr_destroy(&attributes);
  }

  void *lowest = nullptr;
  size_t size = 0;
};
} // namespace

size_t graft::getRemainingStack() {
  static thread_local const Bounds bounds;
  size_t remaining = reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) -
                     reinterpret_cast<uintptr_t>(bounds.lowest);
  return remaining < bounds.size ? remaining : SIZE_MAX;
}

void graft::runWithStack(size_t bytes, llvm::function_ref<void()> work) {
  constexpr size_t base = size_t{8} << 20;
  // It is only reserved, but a system may refuse more.
  constexpr size_t most = size_t{1} << 30;
  if (bytes <= getRemainingStack() / 2)
    return work();
  llvm::thread(std::optional<unsigned>(std::min(base + bytes, most)), work)
      .join();
}
