// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Rewriting/Patterns.h"
#include "Rewriting/Driver.h"
#include "Runtime/Failure.h"
#include "Runtime/Interruption.h"
#include "Runtime/Reach.h"
#include "Runtime/TentativeBuilder.h"
#include "Runtime/Watch.h"
#include "Support/Names.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

using namespace graft;

namespace {
class CallbackPattern final : public RewritePattern {
public:
  template <typename... RootArgs>
  CallbackPattern(const PatternDefinition<GraftPatternModel> &definition,
                  MLIRContext *context, Operation *scope, RootArgs... root)
      : RewritePattern(root..., definition.benefit, context),
        model(definition.model), scope(scope) {
    setDebugName(definition.name);
  }

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    // A pattern that is undone has put ops back on the driver's list, where it
    // would fail on them again without end.
    if (FailureScope::hasSeenFailure(getContext()) ||
        failed(checkUninterrupted(op)))
      return failure();
    // The op may be gone by the time that a failure is reported.
    CallbackSite site(op->getLoc(), op->getName().getStringRef());
    Operation *root = scope ? scope : FailureScope::getPassRoot(getContext());
    if (!root || !root->isProperAncestor(op))
      root = op->getParentWithTrait<OpTrait::IsIsolatedFromAbove>();
    PatternScope inPattern(root);
    TentativeBuilder tentative(rewriter, root);
    tentative.isInUnfinishedIR = false;
    // The driver would go on to fold what the pattern has spoilt.
    if (succeeded(
            GRAFT_CALL(site, model, rewrite, wrap(op), tentative.handle())) &&
        (!tentative.hasChangedOlderIR() ||
         succeeded(check(site, "rewrite", tentative.verifyChanges()))))
      return success(tentative.hasChangedOlderIR());
    return success(failed(tentative.undo()));
  }

private:
  Model<GraftPatternModel> model;
  /// The op whose regions are being rewritten, if that is known.
  Operation *scope;
};
} // namespace

Error graft::checkPattern(StringRef root, intptr_t benefit, bool hasCallback) {
  constexpr intptr_t maxBenefit = 65534;
  if (!hasCallback)
    return invalidDefinition("a pattern needs the callback 'rewrite'");
  if (benefit < 0 || benefit > maxBenefit)
    return invalidDefinition("a pattern's benefit is 0 to {0}, not {1}",
                             maxBenefit, benefit);
  return root.empty() ? nullptr : checkFullName("op", root);
}

Error Root::resolve(MLIRContext *context, StringRef given) {
  name = given;
  if (name.empty() || RegisteredOperationName::lookup(name, context))
    return nullptr;
  if (const auto *declared = InterfaceDefinition::lookup(context, name)) {
    iface = declared->iface;
    return InterfaceDefinition::checkSubject(*iface, declared, GraftSubjectOp);
  }
  StringRef prefix = name.split('.').first;
  Dialect *dialect = context->getLoadedDialect(prefix);
  if (!dialect && context->getDialectRegistry().getDialectAllocator(prefix)) {
    mayOccur = false;
    return nullptr;
  }
  if (dialect ? dialect->allowsUnknownOperations()
              : context->allowsUnregisteredDialects())
    return nullptr;
  return makeError(GraftErrorNotFound, "'{0}' is no op that the context knows",
                   name);
}

Error graft::addPatterns(const PatternList &patterns, RewritePatternSet &target,
                         ArrayRef<StringRef> labels, Operation *scope) {
  MLIRContext *context = target.getContext();
  for (const auto &pattern : patterns) {
    Root root;
    if (Error error = root.resolve(context, pattern.root))
      return Draft::inContext("pattern", std::move(error));
    root.match([&](auto... args) {
      target.addWithLabel<CallbackPattern>(labels, pattern, context, scope,
                                           args...);
    });
  }
  return nullptr;
}

Error PatternSet::addTo(RewritePatternSet &target, Operation *root) const {
  return mistake.error ? copyError(mistake.error)
                       : addPatterns(patterns, target, {}, root);
}

GraftPatternSet graftPatternSetCreate() { return wrap(new PatternSet()); }

void graftPatternSetDestroy(GraftPatternSet set) { delete unwrap(set); }

void graftPatternSetAdd(GraftPatternSet set, MlirStringRef root,
                        intptr_t benefit, const GraftPatternModel *model) {
  PatternDefinition<GraftPatternModel> pattern;
  Error refusal = pattern.init(toStringRef(root), benefit, model);
  if (set.ptr && refusal)
    unwrap(set)->mistake.record(std::move(refusal));
  else if (set.ptr)
    unwrap(set)->patterns.push_back(pattern);
}

GraftError graftPatternSetVerify(GraftPatternSet set) {
  GRAFT_REQUIRE(set.ptr);
  return release(copyError(unwrap(set)->mistake.error));
}

GraftError graftPatternSetApplyGreedily(GraftPatternSet set, MlirOperation op,
                                        bool *converged) {
  GRAFT_REQUIRE(set.ptr);
  GRAFT_REQUIRE(op.ptr);
  Operation *root = unwrap(op);
  if (!root->hasTrait<OpTrait::IsIsolatedFromAbove>())
    return release(invalidArgument("patterns can only be applied in an op that "
                                   "is IsolatedFromAbove, unlike '{0}'",
                                   root->getName()));
  RewritePatternSet patterns(root->getContext());
  if (Error error = unwrap(set)->addTo(patterns, root))
    return release(std::move(error));
  if (Error error = prepareDriver(root))
    return release(std::move(error));
  FailureScope scope(root->getContext());
  RewriteScope rewriting(root);
  bool hasConverged =
      succeeded(applyPatternsGreedily(root, std::move(patterns)));
  if (converged)
    *converged = hasConverged;
  return scope.take();
}
