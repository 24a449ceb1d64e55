// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Rewriting/Structural.h"
#include "Compat/Drivers.h"

#include "Registration/Caution.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/Transforms/Patterns.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace graft;

static bool isReturn(Operation *op) {
  return op->hasTrait<OpTrait::ReturnLike>() &&
         isa_and_present<FunctionOpInterface>(op->getParentOp());
}

static bool hasLegalSuccessors(const TypeConverter &types, Operation *op) {
  return llvm::all_of(op->getSuccessors(), [&](Block *successor) {
    return types.isLegal(successor->getArgumentTypes());
  });
}

/// The operands that a return or a branch passes on. If a branch does not say,
/// that may be any.
static SmallVector<OpOperand *> getPassedOn(Operation *op) {
  DeclaredAnswers declared;
  auto branch = castDeclared<BranchOpInterface>(op);
  SmallVector<OpOperand *> passed;
  for (auto [index, successor] : llvm::enumerate(op->getSuccessors())) {
    if (!branch && successor->getNumArguments() == 0)
      continue;
    MutableOperandRange range =
        branch
            ? branch.getSuccessorOperands(index).getMutableForwardedOperands()
            : MutableOperandRange(op);
    llvm::append_range(passed, llvm::make_pointer_range(range));
  }
  if (isReturn(op))
    llvm::append_range(passed, llvm::make_pointer_range(op->getOpOperands()));
  return passed;
}

bool graft::hasLegalTypes(const TypeConverter &types, Operation *op) {
  // The blocks after a function's first are converted with the branches to
  // them.
  if (auto function = dyn_cast<FunctionOpInterface>(op))
    return types.isLegal(TypeRange(function.getArgumentTypes())) &&
           types.isLegal(TypeRange(function.getResultTypes()));
  return types.isLegal(op) && hasLegalSuccessors(types, op) &&
         llvm::all_of(op->getRegions(),
                      [&](Region &region) { return types.isLegal(&region); });
}

Block *graft::convertBlock(const TypeConverter &types,
                           ConversionPatternRewriter &rewriter, Block *block) {
  std::optional<TypeConverter::SignatureConversion> signature =
      types.convertBlockSignature(block);
  return signature && block->getParent()
             ? rewriter.applySignatureConversion(block, *signature, &types)
             : nullptr;
}

namespace {
/// Converts the types of the arguments or of the results. Only one that stays
/// a single value keeps its attributes.
struct Side {
  LogicalResult convert(const TypeConverter &converter, ArrayRef<Type> old,
                        ArrayAttr oldAttributes) {
    for (auto [index, type] : llvm::enumerate(old)) {
      SmallVector<Type, 1> &group = groups.emplace_back();
      if (failed(converter.convertType(type, group)))
        return failure();
      types.append(group);
      attributes.append(group.size(),
                        oldAttributes && index < oldAttributes.size() &&
                                group.size() == 1
                            ? oldAttributes[index]
                            : DictionaryAttr::get(type.getContext()));
      isReshaped |= oldAttributes && group.size() != 1;
    }
    return success();
  }

  SmallVector<SmallVector<Type, 1>> groups;
  SmallVector<Type> types;
  SmallVector<Attribute> attributes;
  bool isReshaped = false;
};

/// Unlike MLIR's pattern, it keeps the call's attributes.
struct CallPattern final : OpConversionPattern<func::CallOp> {
  using OpConversionPattern::OpConversionPattern;

  LogicalResult
  matchAndRewrite(func::CallOp call, OneToNOpAdaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    FunctionType type = call.getCalleeType();
    Side inputs;
    Side results;
    if (failed(inputs.convert(*getTypeConverter(), type.getInputs(),
                              call.getArgAttrsAttr())) ||
        failed(results.convert(*getTypeConverter(), type.getResults(),
                               call.getResAttrsAttr())))
      return failure();
    SmallVector<Value> operands;
    for (ValueRange group : adaptor.getOperands())
      llvm::append_range(operands, group);
    auto converted = func::CallOp::create(
        rewriter, call.getLoc(), results.types, operands, call->getAttrs());
    if (inputs.isReshaped)
      converted.setArgAttrsAttr(rewriter.getArrayAttr(inputs.attributes));
    if (results.isReshaped)
      converted.setResAttrsAttr(rewriter.getArrayAttr(results.attributes));
    SmallVector<ValueRange> groups;
    ValueRange rest = converted.getResults();
    for (ArrayRef<Type> group : results.groups) {
      groups.push_back(rest.take_front(group.size()));
      rest = rest.drop_front(group.size());
    }
    rewriter.replaceOpWithMultiple(call, groups);
    return success();
  }
};

/// Unlike MLIR's pattern, it keeps the entry arguments beyond the function's
/// type, such as a kernel's buffers. It matches any op, as MLIR would try a
/// pattern for an interface before the caller's own, whatever its benefit.
struct FunctionPattern final : ConversionPattern {
  FunctionPattern(const TypeConverter &types, MLIRContext *context)
      : ConversionPattern(types, MatchAnyOpTypeTag(), /*benefit=*/0, context) {}

  using ConversionPattern::matchAndRewrite;
  LogicalResult
  matchAndRewrite(Operation *op, ArrayRef<ValueRange>,
                  ConversionPatternRewriter &rewriter) const override {
    auto function = dyn_cast<FunctionOpInterface>(op);
    if (!function)
      return failure();
    const TypeConverter &types = *getTypeConverter();
    Side inputs;
    Side results;
    if (failed(inputs.convert(types, function.getArgumentTypes(),
                              function.getAllArgAttrs())) ||
        failed(results.convert(types, function.getResultTypes(),
                               function.getAllResultAttrs())))
      return failure();
    Type converted = function.cloneTypeWith(inputs.types, results.types);
    if (!converted)
      return failure();

    if (!function.isExternal()) {
      Block &entry = function.front();
      TypeConverter::SignatureConversion signature(entry.getNumArguments());
      for (auto [index, type] : llvm::enumerate(entry.getArgumentTypes())) {
        if (index >= inputs.groups.size())
          signature.addInputs(index, type);
        else if (!inputs.groups[index].empty())
          signature.addInputs(index, inputs.groups[index]);
      }
      rewriter.applySignatureConversion(&entry, signature, &types);
    }
    rewriter.modifyOpInPlace(function, [&] {
      function.setType(converted);
      if (inputs.isReshaped)
        function.setAllArgAttrs(inputs.attributes);
      if (results.isReshaped)
        function.setAllResultAttrs(results.attributes);
    });
    return success();
  }
};

/// For returns and branches.
struct TerminatorPattern final : ConversionPattern {
  TerminatorPattern(const TypeConverter &types, MLIRContext *context,
                    DenseSet<Operation *> &converted)
      : ConversionPattern(types, MatchAnyOpTypeTag(), /*benefit=*/0, context),
        converted(converted) {}

  /// Only the op's own pattern can change what it produces.
  bool producesLegalTypes(BranchOpInterface branch) const {
    DeclaredAnswers declared;
    for (auto [index, successor] : llvm::enumerate(branch->getSuccessors())) {
      ValueRange produced = successor->getArguments().take_front(
          branch.getSuccessorOperands(index).getProducedOperandCount());
      if (!getTypeConverter()->isLegal(produced.getTypes()))
        return false;
    }
    return true;
  }

  /// Passes on all the values that stand for each operand.
  static void expand(Operation *op, ArrayRef<ValueRange> operands) {
    DeclaredAnswers declared;
    auto branch = castDeclared<BranchOpInterface>(op);
    auto locate = [&](size_t index) {
      return branch ? branch.getSuccessorOperands(index)
                          .getMutableForwardedOperands()
                    : MutableOperandRange(op);
    };
    // Each range moves those after it.
    SmallVector<SmallVector<Value>> passed(branch ? op->getNumSuccessors() : 1);
    for (auto [index, values] : llvm::enumerate(passed))
      for (OpOperand &operand : locate(index))
        llvm::append_range(values, operands[operand.getOperandNumber()]);
    for (auto [index, values] : llvm::enumerate(passed))
      if (MutableOperandRange range = locate(index);
          !llvm::equal(range.getAsOperandRange(), values))
        range.assign(values);
  }

  using ConversionPattern::matchAndRewrite;
  LogicalResult
  matchAndRewrite(Operation *op, ArrayRef<ValueRange> operands,
                  ConversionPatternRewriter &rewriter) const override {
    auto branch = castDeclared<BranchOpInterface>(op);
    if (branch ? !producesLegalTypes(branch) : !isReturn(op))
      return failure();
    SmallVector<OpOperand *> passed = getPassedOn(op);
    bool isOneToOne = llvm::all_of(passed, [&](OpOperand *operand) {
      return operands[operand->getOperandNumber()].size() == 1;
    });
    for (unsigned index : llvm::seq(op->getNumSuccessors()))
      if (!convertBlock(*getTypeConverter(), rewriter, op->getSuccessor(index)))
        return failure();
    rewriter.modifyOpInPlace(op, [&] {
      if (!isOneToOne)
        return expand(op, operands);
      for (OpOperand *operand : passed)
        operand->set(operands[operand->getOperandNumber()].front());
    });
    converted.insert(op);
    return success();
  }

  DenseSet<Operation *> &converted;
};
} // namespace

StructuralOps::StructuralOps(const TypeConverter &types,
                             RewritePatternSet &patterns)
    : types(types), stock(*patterns.getContext()) {
  MLIRContext *context = patterns.getContext();
  patterns.add<FunctionPattern>(types, context);
  patterns.add<TerminatorPattern>(types, context, converted);
  if (context->getLoadedDialect("func")) {
    patterns.add<CallPattern>(types, context, /*benefit=*/0);
    stock.addDynamicallyLegalOp(
        OperationName("func.call", context),
        [&types](Operation *op) { return types.isLegal(op); });
  }
  if (context->getLoadedDialect("scf"))
    addScfPatternsAsLastResort(types, patterns, stock);
}

std::optional<bool> StructuralOps::isLegal(Operation *op) const {
  if (isa<FunctionOpInterface>(op))
    return hasLegalTypes(types, op);
  if (stock.getOpAction(op->getName()))
    return stock.isLegal(op).has_value();
  if (op->getNumSuccessors() == 0 && !isReturn(op))
    return std::nullopt;
  if (!hasLegalSuccessors(types, op) ||
      !llvm::all_of(getPassedOn(op), [&](OpOperand *operand) {
        return types.isLegal(operand->get().getType());
      }))
    return false;
  // Any other keeps the legality, and the patterns, that the caller gave it.
  StringRef dialect = op->getName().getDialectNamespace();
  return dialect == "func" || dialect == "cf" ? std::optional(true)
                                              : std::nullopt;
}
