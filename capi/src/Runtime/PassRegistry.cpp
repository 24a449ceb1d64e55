// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Runtime/PassRegistry.h"
#include "Runtime/Failure.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Pass/PassRegistry.h"
#include <condition_variable>

#include <mutex>

using namespace graft;

void graft::registerStockPasses() {
  static std::once_flag once;
  std::call_once(once, [] {
    // Only the complete registration has this pipeline.
    if (!mlir::PassPipelineInfo::lookup("sparsifier"))
      mlir::registerAllPasses();
  });
}

namespace {
struct Gate {
  /// It is held while the registry is parsed with or written.
  std::mutex mutex;
  std::condition_variable hasChanged;
  size_t readers = 0;
  size_t waitingWriters = 0;
  std::chrono::steady_clock::time_point waitingSince;
};
} // namespace

static Gate &getGate() {
  static auto &gate = *new Gate();
  return gate;
}

static thread_local bool isReading = false;
static thread_local bool isWriting = false;

/// A pipeline's passes also run on MLIR's threads.
static bool isInPipeline() { return isReading || FailureScope::isInAnyPass(); }

ClassSet<Pass> &graft::getPolitePasses() {
  static ClassSet<Pass> classes;
  return classes;
}

void graft::readPassRegistry(function_ref<void()> read, bool isInnerWork) {
  Gate &gate = getGate();
  std::unique_lock lock(gate.mutex);
  // Otherwise a busy server would never let a writer in. A reader may be
  // waiting for this thread, so the patience only grows with the writer's wait.
  if (gate.waitingWriters != 0 && !isReading && !isInnerWork)
    gate.hasChanged.wait_for(
        lock, std::chrono::steady_clock::now() - gate.waitingSince,
        [&] { return gate.waitingWriters == 0; });
  ++gate.readers;
  lock.unlock();
  bool wasReading = std::exchange(isReading, true);
  read();
  isReading = wasReading;
  lock.lock();
  if (--gate.readers == 0)
    gate.hasChanged.notify_all();
}

void graft::writePassRegistry(function_ref<void()> write) {
  if (isWriting)
    return write();
  registerStockPasses();
  Gate &gate = getGate();
  std::unique_lock lock(gate.mutex);
  if (gate.waitingWriters++ == 0)
    gate.waitingSince = std::chrono::steady_clock::now();
  gate.hasChanged.wait(lock,
                       [&] { return gate.readers == 0 || isInPipeline(); });
  --gate.waitingWriters;
  isWriting = true;
  write();
  isWriting = false;
  gate.hasChanged.notify_all();
}

void graft::parseWithPassRegistry(function_ref<void()> parse) {
  registerStockPasses();
  std::scoped_lock lock(getGate().mutex);
  parse();
}

bool graft::isToolFlag(StringRef name) {
  // The tool adds these only as it starts.
  static constexpr StringLiteral flags[] = {
      "allow-unregistered-dialect",
      "dump-pass-pipeline",
      "elide-resource-data-from-bytecode",
      "emit-bytecode",
      "emit-bytecode-version",
      "h",
      "irdl-file",
      "list-passes",
      "load-dialect-plugin",
      "load-pass-plugin",
      "log-actions-to",
      "log-mlir-actions-filter",
      "mlir-debug-counter",
      "mlir-diagnostic-verbosity-level",
      "mlir-disable-diagnostic-notes",
      "mlir-disable-threading",
      "mlir-elide-elementsattrs-if-larger",
      "mlir-elide-resource-strings-if-larger",
      "mlir-enable-debugger-hook",
      "mlir-generate-reproducer",
      "mlir-output-format",
      "mlir-pass-pipeline-crash-reproducer",
      "mlir-pass-pipeline-local-reproducer",
      "mlir-pass-statistics",
      "mlir-pass-statistics-display",
      "mlir-pretty-debuginfo",
      "mlir-print-assume-verified",
      "mlir-print-debug-counter",
      "mlir-print-debuginfo",
      "mlir-print-elementsattrs-with-hex-if-larger",
      "mlir-print-ir-after",
      "mlir-print-ir-after-all",
      "mlir-print-ir-after-change",
      "mlir-print-ir-after-failure",
      "mlir-print-ir-before",
      "mlir-print-ir-before-all",
      "mlir-print-ir-module-scope",
      "mlir-print-ir-tree-dir",
      "mlir-print-local-scope",
      "mlir-print-op-generic",
      "mlir-print-op-on-diagnostic",
      "mlir-print-skip-regions",
      "mlir-print-stacktrace-on-diagnostic",
      "mlir-print-unique-ssa-ids",
      "mlir-print-value-users",
      "mlir-timing",
      "mlir-timing-display",
      "mlir-use-nameloc-as-prefix",
      "mlir-very-unsafe-disable-verifier-on-parsing",
      "no-implicit-module",
      "o",
      "output-split-marker",
      "p",
      "pass-pipeline",
      "profile-actions-to",
      "remark-format",
      "remark-policy",
      "remarks-filter",
      "remarks-filter-analyse",
      "remarks-filter-failed",
      "remarks-filter-missed",
      "remarks-filter-passed",
      "remarks-output-file",
      "run-reproducer",
      "show-dialects",
      "split-input-file",
      "verify-diagnostics",
      "verify-each",
      "verify-roundtrip"};
  return llvm::is_contained(flags, name) ||
         llvm::cl::getRegisteredOptions().contains(name);
}
