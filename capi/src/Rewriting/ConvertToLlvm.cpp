// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/Interfaces/ConvertToLlvm.h"
#include "Registration/DefinedDialect.h"
#include "Rewriting/ConversionCallbacks.h"
#include "Runtime/Failure.h"
#include "mlir/Conversion/ConvertToLLVM/ToLLVMInterface.h"
#include "mlir/Conversion/LLVMCommon/TypeConverter.h"
#include "mlir/Conversion/SCFToControlFlow/SCFToControlFlow.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace graft;

namespace {
class ToLlvmModel final : public ConvertToLLVMPatternInterface {
public:
  ToLlvmModel(DefinedDialect &dialect, const Conversion &conversion)
      : ConvertToLLVMPatternInterface(&dialect), conversion(conversion),
        usesScf(llvm::is_contained(dialect.definition->dependencies, "scf")) {}

  void loadDependentDialects(MLIRContext *context) const override {
    context->loadDialect<LLVM::LLVMDialect>();
    if (usesScf)
      context->loadDialect<arith::ArithDialect, cf::ControlFlowDialect>();
  }

  void populateConvertToLLVMConversionPatterns(
      ConversionTarget &target, LLVMTypeConverter &types,
      RewritePatternSet &patterns) const override {
    StringRef name = getDialect()->getNamespace();
    addTypeConversions(conversion, types, /*root=*/nullptr);
    target.addIllegalDialect(name);
    for (const auto &[key, rule] : conversion.rules)
      if (auto op = RegisteredOperationName::lookup(key, getContext()))
        target.addDynamicallyLegalOp(*op, [&own = rule, &types](Operation *op) {
          return isLegalBy(own, types, op);
        });
    if (Error error = addConversionPatterns(conversion, types, patterns,
                                            /*root=*/nullptr))
      (void)reportFailure(
          UnknownLoc::get(getContext()),
          Draft::inContext("dialect '" + name + "'", std::move(error)));
    if (usesScf)
      populateSCFToControlFlowConversionPatterns(patterns);
  }

private:
  const Conversion &conversion;
  bool usesScf;
};

struct ToLlvmAspect : Clonable<ToLlvmAspect, DialectAspect> {
  void install(DefinedDialect &dialect) const override {
    dialect.addInterface(std::make_unique<ToLlvmModel>(dialect, *conversion));
  }

  /// The pass could not fail for a misspelt name when it gathers patterns.
  Error bind(DefinedDialect &dialect) const override {
    SmallVector<StringRef> names;
    for (const auto &pattern : conversion->patterns)
      names.push_back(pattern.root);
    for (StringRef name : conversion->rules.keys())
      if (name.contains('.'))
        names.push_back(name);
    for (StringRef name : names)
      if (Error error = Root().resolve(dialect.getContext(), name))
        return Draft::inContext("conversion to LLVM", std::move(error));
    return nullptr;
  }

  std::shared_ptr<const Conversion> conversion;
};
} // namespace

void graftDialectAddConversionToLlvm(GraftDialect dialect,
                                     GraftConversion conversion) {
  declare(dialect, [&](DialectDefinition &definition) -> Error {
    const Conversion *given = unwrap(conversion);
    if (!given)
      return invalidArgument("the conversion to LLVM is null");
    if (given->mistake.error)
      return copyError(given->mistake.error);
    auto copy = std::make_shared<Conversion>();
    copy->rules = given->rules;
    copy->typeConversions = given->typeConversions;
    copy->patterns = given->patterns;
    if (std::exchange(definition.aspects.getOrAdd<ToLlvmAspect>().conversion,
                      copy))
      return makeError(GraftErrorAlreadyExists,
                       "it has been given a conversion to LLVM already");
    return nullptr;
  });
}
