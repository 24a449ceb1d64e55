// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_RUNTIME_CONTEXTSTATE_H
#define GRAFT_RUNTIME_CONTEXTSTATE_H

#include "Support/Error.h"
#include <thread>

#include "mlir/IR/Dialect.h"

#include <atomic>
#include <mutex>

namespace mlir {
class Pass;
} // namespace mlir

namespace graft {

/// What the library keeps for one context. It is a dialect because a context
/// owns and destroys its dialects, and offers no other place for state. (Its
/// address is no key: a new context often has that of a destroyed one.)
class ContextState final : public Dialect {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ContextState)

  explicit ContextState(MLIRContext *context);
  static constexpr StringLiteral getDialectNamespace() { return "graft"; }

  /// Creates the state if need be, which no other thread may overlap.
  static ContextState &get(MLIRContext *context) {
    return *context->getOrLoadDialect<ContextState>();
  }
  /// Null if the context has none, or one from another copy of the library.
  static ContextState *lookup(MLIRContext *context);

  /// Keeps `object` alive with the context. MLIR frees interface models without
  /// running their destructors, so those hold raw pointers to what is kept.
  void keep(std::shared_ptr<const void> object) {
    kept.push_back(std::move(object));
  }

  /// The one `T` of this context, for state that a higher layer owns. Like
  /// `get`, it creates only while a single thread uses the context.
  template <typename T>
  T &getPart() {
    if (T *part = findPart<T>())
      return *part;
    auto part = std::make_shared<T>();
    parts.try_emplace(&partKey<T>, part);
    return *part;
  }
  template <typename T>
  T *findPart() const {
    auto found = parts.find(&partKey<T>);
    return found == parts.end() ? nullptr
                                : static_cast<T *>(found->second.get());
  }

  /// Keeps the failure, unless an earlier one is still there.
  void recordFailure(Error error);
  Error takeFailure();
  /// Leaves one that another thread has met.
  Error takeOwnFailure();
  bool keepsOwnFailure();

  /// Fails the running pass that holds `op`, if any. This is for failures on
  /// threads that work for a pass without running one, such as the verifier's.
  void failPassAround(Operation *op);

  /// Stands between the action handler and a pass, which `run` runs.
  using PassWrapper = void (*)(Pass &pass, Operation *root,
                               function_ref<void()> run);
  void setPassWrapper(PassWrapper wrapper) { passWrapper = wrapper; }

  /// Stands between that and the pass named `argument`, which `run` runs with
  /// the op and the analyses of `pass`. It fails if it has refused to run it.
  using PassGuard = LogicalResult (*)(StringRef argument, Pass &pass,
                                      function_ref<void()> run);
  void setPassGuard(PassGuard guard) { passGuard = guard; }
  LogicalResult runGuarded(StringRef argument, Pass &pass,
                           function_ref<void()> run) const;

  /// Whether this thread is in MLIR's greedy driver, which keeps what it folds.
  static bool isRewritingGreedily();

  /// Runs `action` before the next pass starts. Like `get`, it is for times
  /// when a single thread uses the context.
  void deferUntilPass(std::function<void()> action) {
    deferred.push_back(std::move(action));
  }

  /// A memo, for any thread, of slow checks that have passed. The key is all
  /// that the check depends on.
  using CheckKey = SmallVector<const void *, 8>;
  bool hasPassed(const CheckKey &check);
  void notePassed(CheckKey check);

  /// A memo, for any thread, of the attributes that texts of the library's own
  /// spell. Null if there is none for `text`.
  Attribute findParsed(StringRef text);
  void noteParsed(StringRef text, Attribute attribute);

  /// False if a host has put its own action handler in place of ours.
  bool ownsActionHandler();

private:
  void guardRegistry(Pass &pass, function_ref<void()> run);
  void runPass(Pass &pass, Operation *root, function_ref<void()> run);

  template <typename T>
  static inline char partKey = 0;

  std::vector<std::shared_ptr<const void>> kept;
  llvm::SmallDenseMap<const void *, std::shared_ptr<void>> parts;
  PassWrapper passWrapper = nullptr;
  PassGuard passGuard = nullptr;
  std::vector<std::function<void()>> deferred;

  std::atomic<size_t> numReadingPasses = 0;
  std::mutex mutex;
  Error firstFailure;
  std::thread::id failedThread;
  DenseSet<CheckKey> passedChecks;
  llvm::StringMap<Attribute> parsed;
  /// Passes that no other pass on their thread encloses, in starting order,
  /// with the ops that they run on.
  SmallVector<std::pair<Pass *, Operation *>> topPasses;
};

} // namespace graft

#endif // GRAFT_RUNTIME_CONTEXTSTATE_H
