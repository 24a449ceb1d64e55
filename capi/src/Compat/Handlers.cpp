// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compat/Handlers.h"
#include "mlir/IR/Diagnostics.h"
#include "llvm/Support/Mutex.h"

using namespace graft;

namespace {
/// The layout of what a `DiagnosticEngine` points to, which MLIR defines in a
/// source file. The last two are the parts of one `SmallMapVector`.
struct EngineState {
  llvm::sys::SmartMutex<true> mutex;
  llvm::SmallDenseMap<DiagnosticEngine::HandlerID, unsigned, 2> positions;
  SmallVector<
      std::pair<DiagnosticEngine::HandlerID, DiagnosticEngine::HandlerTy>, 2>
      handlers;
};
} // namespace

bool graft::makeRoomForHandler(MLIRContext *context) {
  static_assert(sizeof(DiagnosticEngine) == sizeof(void *));
  EngineState &state =
      **reinterpret_cast<EngineState **>(&context->getDiagEngine());
  std::scoped_lock lock(state.mutex);
  // The mutex is recursive, and MLIR holds it while a handler runs.
  if (reinterpret_cast<pthread_mutex_t &>(state.mutex).__data.__count > 1)
    return state.handlers.size() < state.handlers.capacity();
  constexpr size_t spare = 16;
  state.handlers.reserve(state.handlers.size() + spare);
  return true;
}
