// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A conversion's callbacks, in the forms that MLIR's driver calls.

#include "Rewriting/ConversionCallbacks.h"
#include "Registration/OpView.h"
#include "Rewriting/Structural.h"
#include "Runtime/Failure.h"
#include "Runtime/Interruption.h"
#include "Runtime/Reach.h"
#include "Runtime/TentativeBuilder.h"
#include "Runtime/Watch.h"
#include "Support/Lists.h"

using namespace graft;

/// They are shared by all the patterns of one run of a driver.
static Replacements &getReplacements(Replacements &fallback) {
  RewriteScope *scope = RewriteScope::getInnermost();
  if (!scope)
    return fallback;
  // A stock pass does not say so itself.
  scope->isConversion = true;
  if (!scope->scratch)
    scope->scratch = std::make_shared<Replacements>();
  return *static_cast<Replacements *>(scope->scratch.get());
}

namespace {
class CallbackPattern final : public ConversionPattern {
public:
  template <typename... RootArgs>
  CallbackPattern(
      const TypeConverter &types,
      const PatternDefinition<GraftConversionPatternModel> &definition,
      MLIRContext *context, Operation *root, RootArgs... matched)
      : ConversionPattern(types, matched..., definition.benefit, context),
        model(definition.model.get()), givenRoot(root) {}

  using ConversionPattern::matchAndRewrite;
  LogicalResult
  matchAndRewrite(Operation *op, ArrayRef<ValueRange> operands,
                  ConversionPatternRewriter &real) const override {
    if (failed(checkUninterrupted(op)))
      return failure();
    Operation *root = givenRoot ? givenRoot : findRoot(op);
    PatternScope inPattern(root);
    Replacements unshared;
    ConvertingRewriter rewriter(real, op, root, getReplacements(unshared));
    SmallVector<Value, 4> originals(op->getOperands());
    SmallVector<Value, 4> single = originals;
    for (auto [value, group] : llvm::zip(single, operands))
      if (group.size() == 1)
        value = group.front();
    rewriter.given = single;
    Adaptor adaptor(op->getName(), op->getLoc(), single,
                    op->getRawDictionaryAttrs(), op->getPropertiesStorage(),
                    op->getRegions());
    Converter converter = {*getTypeConverter(), getContext(), &rewriter,
                           originals, operands};
    if (succeeded(GRAFT_CALL(op, model, rewrite, wrap(op), wrap(&adaptor),
                             rewriter.handle(), wrap(&converter))) &&
        succeeded(check(op, "rewrite", std::move(rewriter.mistake.error))) &&
        rewriter.hasApplied)
      return success();
    rewriter.forgetReplacements();
    return failure();
  }

private:
  Operation *findRoot(Operation *op) const {
    Operation *root = FailureScope::getPassRoot(getContext());
    return root && root->isAncestor(op) ? root : getOutermost(op);
  }

  const GraftConversionPatternModel *model;
  Operation *givenRoot;
};

/// The callbacks on types of one converter.
struct TypeCallbacks {
  using Answer = std::optional<LogicalResult>;

  CallbackSite getSiteOf(Type type) const {
    return root ? root : getSite(type);
  }
  CallbackSite getSiteAt(Location location) const {
    return {location, root ? root->getName().getStringRef() : "convert-to-llvm",
            root ? "op" : "pass"};
  }

  Answer convert(const GraftTypeConversionModel *model, Type type,
                 SmallVectorImpl<Type> &results) const;
  Answer expand(const GraftTypeExpansionModel *model, Type type,
                SmallVectorImpl<Type> &results) const;
  LogicalResult finish(StringRef callback, Type type, ArrayRef<Type> answer,
                       SmallVectorImpl<Type> &results) const;

  /// `ask` appends the values, or nothing.
  SmallVector<Value> materialize(
      OpBuilder &builder, TypeRange wanted, Location location,
      function_ref<GraftError(MlirRewriterBase, ValueList &)> ask) const;

  const TypeConverter &types;
  Operation *root;
};
} // namespace

/// Runs `convert`, which may ask for the conversion of other types.
static Error descendInto(Type type, function_ref<Error()> convert) {
  constexpr size_t maxDepth = 100;
  static thread_local SmallVector<Type> open;
  if (open.size() == maxDepth || llvm::is_contained(open, type))
    return wrongAnswer("the conversion of '{0}' needs its own outcome, or more "
                       "than {1} others in a row",
                       type, maxDepth);
  open.push_back(type);
  Error error = convert();
  open.pop_back();
  return error;
}

LogicalResult TypeCallbacks::finish(StringRef callback, Type type,
                                    ArrayRef<Type> answer,
                                    SmallVectorImpl<Type> &results) const {
  Error error = checkAnswers(answer, type.getContext());
  if (!error && !root && answer.size() != 1)
    error = wrongAnswer(
        "'convert-to-llvm' needs one type for it, and not {0}; give an "
        "'!llvm.struct', or apply a conversion of your own first",
        answer.size());
  if (error || root || answer.front() == type) {
    if (!error)
      llvm::append_range(results, answer);
    return check(getSiteOf(type), callback, std::move(error));
  }
  return check(getSiteOf(type), callback, descendInto(type, [&] {
                 return succeeded(types.convertType(answer.front(), results))
                            ? nullptr
                            : wrongAnswer("'{0}' has no LLVM type",
                                          answer.front());
               }));
}

TypeCallbacks::Answer
TypeCallbacks::convert(const GraftTypeConversionModel *model, Type type,
                       SmallVectorImpl<Type> &results) const {
  MlirType converted = {nullptr};
  if (failed(GRAFT_CALL(getSiteOf(type), model, convertType, wrap(type),
                        &converted)))
    return failure();
  if (!converted.ptr)
    return std::nullopt;
  return finish("convertType", type, unwrap(converted), results);
}

TypeCallbacks::Answer
TypeCallbacks::expand(const GraftTypeExpansionModel *model, Type type,
                      SmallVectorImpl<Type> &results) const {
  Converter converter = {types, type.getContext()};
  TypeList expanded;
  bool applies = false;
  Error error = descendInto(type, [&] {
    return adopt(model->expandType(model->userData, wrap(type),
                                   wrap(&converter), wrap(&expanded),
                                   &applies));
  });
  if (!error && !applies && !expanded.empty())
    error = wrongAnswer("it gave types, and did not say that it applies");
  if (failed(check(getSiteOf(type), "expandType", std::move(error))))
    return failure();
  if (!applies)
    return std::nullopt;
  return finish("expandType", type, expanded, results);
}

SmallVector<Value> TypeCallbacks::materialize(
    OpBuilder &builder, TypeRange wanted, Location location,
    function_ref<GraftError(MlirRewriterBase, ValueList &)> ask) const {
  CallbackSite site = getSiteAt(location);
  TentativeBuilder tentative(builder);
  ValueList results;
  if (failed(check(site, "materialize",
                   adopt(ask(tentative.handle(), results)))) ||
      results.empty() || failed(tentative.checkBuilt(site, "materialize")) ||
      failed(check(site, "materialize",
                   checkValues(results, wanted, builder.getContext()))))
    return {};
  tentative.commit();
  return {results.begin(), results.end()};
}

bool graft::convertsToNone(const TypeConverter &types, Type type) {
  SmallVector<Type> converted;
  return succeeded(types.convertType(type, converted)) && converted.empty();
}

void graft::addMaterialization(TypeConverter &types,
                               const Materialization &materialize) {
  types.addSourceMaterialization(
      [=](OpBuilder &builder, Type type, ValueRange inputs, Location location) {
        SmallVector<Value> built = materialize(builder, type, inputs, location);
        return built.empty() ? Value() : built.front();
      });
  types.addTargetMaterialization([=](OpBuilder &builder, TypeRange wanted,
                                     ValueRange inputs, Location location) {
    return materialize(builder, wanted, inputs, location);
  });
}

static void add(const GraftTypeConversionModel *model, TypeConverter &types,
                TypeCallbacks callbacks) {
  if (model->convertType)
    types.addConversion([=](Type type, SmallVectorImpl<Type> &results) {
      return callbacks.convert(model, type, results);
    });
  if (!model->materialize)
    return;
  addMaterialization(types, [=](OpBuilder &builder, TypeRange wanted,
                                ValueRange inputs, Location location) {
    if (inputs.size() != 1 || wanted.size() != 1)
      return SmallVector<Value>();
    return callbacks.materialize(
        builder, wanted, location,
        [&](MlirRewriterBase handle, ValueList &results) {
          MlirValue result = {nullptr};
          GraftError error = model->materialize(
              model->userData, handle, wrap(location), wrap(inputs.front()),
              wrap(wanted[0]), &result);
          if (result.ptr)
            results.push_back(unwrap(result));
          return error;
        });
  });
}

static void add(const GraftTypeExpansionModel *model, TypeConverter &types,
                TypeCallbacks callbacks) {
  if (model->expandType)
    types.addConversion([=](Type type, SmallVectorImpl<Type> &results) {
      return callbacks.expand(model, type, results);
    });
  if (!model->materialize)
    return;
  addMaterialization(types, [=](OpBuilder &builder, TypeRange wanted,
                                ValueRange inputs, Location location) {
    // Nothing can stand for the result of an op that was erased.
    if (wanted.empty() ||
        (inputs.empty() && !convertsToNone(callbacks.types, wanted[0])))
      return SmallVector<Value>();
    return callbacks.materialize(
        builder, wanted, location,
        [&](MlirRewriterBase handle, ValueList &results) {
          ValueList given(inputs);
          TypeList asked(wanted);
          return model->materialize(model->userData, handle, wrap(location),
                                    wrap(&given), wrap(&asked), wrap(&results));
        });
  });
}

void graft::addTypeConversions(const Conversion &conversion,
                               TypeConverter &types, Operation *root) {
  for (const auto &[toOne, toMany] : conversion.typeConversions) {
    if (toOne)
      add(toOne.get(), types, {types, root});
    else
      add(toMany.get(), types, {types, root});
  }
}

Error graft::addConversionPatterns(const Conversion &conversion,
                                   const TypeConverter &types,
                                   RewritePatternSet &patterns,
                                   Operation *root) {
  MLIRContext *context = patterns.getContext();
  for (const auto &pattern : conversion.patterns) {
    Root matched;
    if (Error error = matched.resolve(context, pattern.root))
      return error;
    matched.match([&](auto... args) {
      patterns.add<CallbackPattern>(types, pattern, context, root, args...);
    });
  }
  return nullptr;
}

bool graft::isLegalBy(const LegalityRule &rule, const TypeConverter &types,
                      Operation *op) {
  bool legal = false;
  if (rule.model)
    return succeeded(GRAFT_CALL(op, rule.model, isLegal, wrap(op), &legal)) &&
           legal;
  return rule.fixed == GraftLegalIfTypesAre ? hasLegalTypes(types, op)
                                            : rule.fixed == GraftLegal;
}
