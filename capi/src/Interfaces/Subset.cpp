// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/Interfaces/Subset.h"
#include "Interfaces/Selection.h"
#include "Registration/Interface.h"
#include "Runtime/TentativeBuilder.h"
#include "Support/Lists.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Interfaces/SubsetOpInterface.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

using namespace graft;

using Equivalence = function_ref<bool(Value, Value)>;

namespace {
constexpr Interface subset = {"SubsetOpInterface",
                              SubsetOpInterface::getInterfaceID};
constexpr Interface extraction = {"SubsetExtractionOpInterface",
                                  SubsetExtractionOpInterface::getInterfaceID};
constexpr Interface insertion = {"SubsetInsertionOpInterface",
                                 SubsetInsertionOpInterface::getInterfaceID};

/// The operands of one op. The second is null for an extraction.
struct Operands {
  OpOperand *source = nullptr;
  OpOperand *destination = nullptr;

  Value getContainer() const {
    return (destination ? destination : source)->get();
  }
};

/// What the three models ask the caller's.
struct Answers {
  LogicalResult locate(Operation *op, Operands &operands) const;
  bool isShown(Operation *op, Operands &operands) const;
  FailureOr<HyperrectangularSlice> getSlice(Operation *op) const;
  bool isRelated(Operation *op, SubsetOpInterface other,
                 Equivalence areEquivalent, GraftSubsetRelation wanted) const;

  /// MLIR takes no refusal, but then hears of no part either.
  OpOperand &get(Operation *op, OpOperand *Operands::*which) const {
    Operands operands;
    return succeeded(locate(op, operands)) ? *(operands.*which)
                                           : op->getOpOperand(0);
  }

  const GraftSubsetModel *model = nullptr;
  bool isInsertion = false;
};

struct SubsetModel : SubsetOpInterface::FallbackModel<SubsetModel> {
  bool operatesOnEquivalentSubset(Operation *op, SubsetOpInterface other,
                                  Equivalence areEquivalent) const {
    return answers.isRelated(op, other, areEquivalent, GraftSubsetsEquivalent);
  }

  bool operatesOnDisjointSubset(Operation *op, SubsetOpInterface other,
                                Equivalence areEquivalent) const {
    return answers.isRelated(op, other, areEquivalent, GraftSubsetsDisjoint);
  }

  FailureOr<HyperrectangularSlice>
  getAccessedHyperrectangularSlice(Operation *op) const {
    return answers.getSlice(op);
  }

  Answers answers;
};

struct ExtractionModel
    : SubsetExtractionOpInterface::FallbackModel<ExtractionModel> {
  OpOperand &getSourceOperand(Operation *op) const {
    return answers.get(op, &Operands::source);
  }

  Answers answers;
};

struct InsertionModel
    : SubsetInsertionOpInterface::FallbackModel<InsertionModel> {
  OpOperand &getSourceOperand(Operation *op) const {
    return answers.get(op, &Operands::source);
  }

  OpOperand &getDestinationOperand(Operation *op) const {
    return answers.get(op, &Operands::destination);
  }

  OpResult getUpdatedDestination(Operation *op) const {
    OpOperand &destination = getDestinationOperand(op);
    auto tied = dyn_cast<DestinationStyleOpInterface>(op);
    size_t index = tied && tied.isDpsInit(&destination)
                       ? destination.getOperandNumber() -
                             tied.getDpsInits().getBeginOperandIndex()
                       : 0;
    return index < op->getNumResults() ? op->getOpResult(index) : OpResult();
  }

  bool isEquivalentSubset(Operation *op, Value candidate,
                          Equivalence areEquivalent) const {
    return detail::defaultIsEquivalentSubset(op, candidate, areEquivalent);
  }

  Value buildSubsetExtraction(Operation *op, OpBuilder &builder,
                              Location) const;

  SmallVector<Value>
  getValuesNeededToBuildSubsetExtraction(Operation *op) const {
    SmallVector<Value> needed(op->getOperands());
    needed.erase(needed.begin() + getSourceOperand(op).getOperandNumber());
    return needed;
  }

  Answers answers;
};

template <const Interface &Kind>
struct SubsetAspect : ModelAspect<SubsetAspect<Kind>, GraftSubsetModel, Kind> {
  SmallVector<const Interface *> getInterfaces() const override {
    return {&subset, &Kind};
  }

  Error complete(const OpDefinition &op) override {
    return op.isAttachment ||
                   llvm::any_of(op.operands(), std::mem_fn(&Part::isSingle))
               ? nullptr
               : invalidDefinition(
                     "a subset op needs an operand that it always has");
  }

  Error checkAttachable(RegisteredOperationName op) const override {
    return op.hasTrait<OpTrait::ZeroOperands>() ||
                   op.hasTrait<OpTrait::VariadicOperands>()
               ? invalidDefinition(
                     "a subset op needs an operand that it always has")
               : nullptr;
  }

  void install(Installer &installer) const override;
};
} // namespace

LogicalResult Answers::locate(Operation *op, Operands &operands) const {
  intptr_t source = 0;
  intptr_t destination = 1;
  if (auto tied = dyn_cast<DestinationStyleOpInterface>(op);
      tied && tied.getNumDpsInits() == 1)
    destination = tied.getDpsInitOperand(0)->getOperandNumber();
  if ((model->locateOperands &&
       failed(GRAFT_CALL(op, model, locateOperands, wrap(op), &source,
                         &destination))) ||
      failed(checkPositions(op, "locateOperands", model->locateOperands,
                            {source, isInsertion ? destination : source})))
    return failure();
  operands = {&op->getOpOperand(source),
              isInsertion ? &op->getOpOperand(destination) : nullptr};
  return success();
}

/// Subset hoisting moves an op out of its loop without asking about its
/// effects, and takes it to read nothing of any tensor but that part.
static bool isPlain(Operation *op) {
  auto inserts = dyn_cast<SubsetInsertionOpInterface>(op);
  bool hasTensorSource =
      inserts && isa<TensorType>(inserts.getSourceOperand().get().getType());
  return isPure(op) &&
         llvm::count_if(op->getOperandTypes(), llvm::IsaPred<TensorType>) ==
             (hasTensorSource ? 2 : 1);
}

bool Answers::isShown(Operation *op, Operands &operands) const {
  return succeeded(locate(op, operands)) &&
         isa<RankedTensorType>(operands.getContainer().getType()) &&
         (DeclaredAnswers::areWanted() || isPlain(op));
}

FailureOr<HyperrectangularSlice> Answers::getSlice(Operation *op) const {
  Operands operands;
  if (!isShown(op, operands))
    return failure();
  size_t rank = cast<ShapedType>(operands.getContainer().getType()).getRank();
  std::array<IndexList, 3> given;
  auto &[offsets, sizes, strides] = given;
  if (model->getSlice) {
    if (failed(GRAFT_CALL(op, model, getSlice, wrap(op), wrap(&offsets),
                          wrap(&sizes), wrap(&strides))))
      return failure();
  } else if (auto own = dyn_cast<OffsetSizeAndStrideOpInterface>(op)) {
    given = {IndexList(own.getMixedOffsets()), IndexList(own.getMixedSizes()),
             IndexList(own.getMixedStrides())};
  }
  if (llvm::any_of(
          given, [&](const IndexList &list) { return list.size() != rank; })) {
    if (model->getSlice && offsets.size() + sizes.size() + strides.size() != 0)
      (void)reportFailure(op, "getSlice",
                          wrongAnswer("each list needs {0} entries", rank));
    return failure();
  }
  std::array<SmallVector<OpFoldResult>, 3> lists;
  for (auto [from, into] : llvm::zip(given, lists))
    for (size_t index : llvm::seq(rank))
      if (failed(check(
              op, "getSlice",
              from.convert(index, IndexType::get(op->getContext()), into))))
        return failure();
  return HyperrectangularSlice(lists[0], lists[1], lists[2]);
}

bool Answers::isRelated(Operation *op, SubsetOpInterface other,
                        Equivalence areEquivalent,
                        GraftSubsetRelation wanted) const {
  Operands operands;
  if (!isShown(op, operands) ||
      !areEquivalent(operands.getContainer(), other.getTensorContainer()))
    return false;
  GraftSubsetRelation relation = GraftSubsetsUnknown;
  // The callback would speak for an op that passes are to hear nothing of.
  bool mayAsk =
      model->compare && (DeclaredAnswers::areWanted() || isPlain(other));
  if (mayAsk &&
      (failed(GRAFT_CALL(op, model, compare, wrap(op),
                         wrap(other.getOperation()), &relation)) ||
       failed(check(op, "compare",
                    isIndexInto(relation, GraftSubsetsDisjoint + 1)
                        ? nullptr
                        : wrongAnswer("unknown relation {0}", relation)))))
    return false;
  if (relation != GraftSubsetsUnknown)
    return relation == wanted;
  if (failed(getSlice(op)))
    return false;
  return wanted == GraftSubsetsEquivalent
             ? detail::defaultOperatesOnEquivalentSubset(op, other,
                                                         areEquivalent)
             : detail::defaultOperatesOnDisjointSubset(op, other,
                                                       areEquivalent);
}

Value InsertionModel::buildSubsetExtraction(Operation *op, OpBuilder &builder,
                                            Location) const {
  const GraftSubsetModel *model = answers.model;
  TentativeBuilder tentative(builder);
  tentative.pin(op);
  MlirValue extracted = {nullptr};
  if (!model->buildExtraction ||
      failed(GRAFT_CALL(op, model, buildExtraction, wrap(op),
                        tentative.handle(), &extracted)) ||
      !extracted.ptr ||
      failed(check(op, "buildExtraction",
                   checkValues(unwrap(extracted),
                               getSourceOperand(op).get().getType(),
                               op->getContext()))) ||
      failed(tentative.checkBuilt(op, "buildExtraction")))
    return nullptr;
  tentative.commit();
  return unwrap(extracted);
}

static LogicalResult verifySubset(Operation *op, const Answers &answers) {
  Operands operands;
  if (failed(answers.locate(op, operands)))
    return failure();
  if (!answers.isInsertion)
    return detail::verifySubsetExtractionOpInterface(
        cast<SubsetExtractionOpInterface>(op));
  Type type = operands.getContainer().getType();
  if (operands.source == operands.destination)
    return op->emitOpError("requires a source besides its destination");
  Value updated = cast<SubsetInsertionOpInterface>(op).getUpdatedDestination();
  if (isa<TensorType>(type) && (!updated || updated.getType() != type))
    return op->emitOpError("requires a result of its destination's type");
  return success();
}

template <const Interface &Kind>
void SubsetAspect<Kind>::install(Installer &installer) const {
  Answers answers = {this->model.get(), &Kind == &insertion};
  installer.attach<SubsetModel>().answers = answers;
  if (answers.isInsertion)
    installer.attach<InsertionModel>().answers = answers;
  else
    installer.attach<ExtractionModel>().answers = answers;
  installer.checks.afterRegions.emplace_back(
      [answers](Operation *op) { return verifySubset(op, answers); });
}

GraftInterface graftInterfaceGetSubset() { return subset.toHandle(); }

GraftInterface graftInterfaceGetSubsetExtraction() {
  return extraction.toHandle();
}

GraftInterface graftInterfaceGetSubsetInsertion() {
  return insertion.toHandle();
}

void graftOpDefinitionAddSubsetExtraction(GraftOpDefinition op,
                                          const GraftSubsetModel *model) {
  SubsetAspect<extraction>::add(op, model, [](const auto &given) {
    return given.buildExtraction
               ? invalidDefinition("only an insertion has 'buildExtraction'")
               : nullptr;
  });
}

void graftOpDefinitionAddSubsetInsertion(GraftOpDefinition op,
                                         const GraftSubsetModel *model) {
  SubsetAspect<insertion>::add(op, model);
}
