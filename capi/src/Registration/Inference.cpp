// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Registration/Inference.h"
#include "Registration/TypeSolver.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"

using namespace graft;

namespace {
struct InferTypeModel : InferTypeOpInterface::FallbackModel<InferTypeModel> {
  /// Thunks take the place of these two.
  template <typename... Args>
  static LogicalResult inferReturnTypes(Args &&...) {
    return failure();
  }
  template <typename... Args>
  static LogicalResult refineReturnTypes(Args &&...) {
    return failure();
  }

  static bool isCompatibleReturnTypes(TypeRange inferred, TypeRange actual) {
    return inferred == actual;
  }
};

struct DerivedInferenceAspect : Clonable<DerivedInferenceAspect, OpAspect> {
  Error complete(const OpDefinition &op) override;

  SmallVector<const Interface *> getImpliedInterfaces() const override {
    static constexpr Interface inferType = {
        "InferTypeOpInterface", InferTypeOpInterface::getInterfaceID};
    return {&inferType};
  }

  void install(Installer &installer) const override;

  Inference inference;
  std::shared_ptr<const TypePlan> plan;
};
} // namespace

static InFlightDiagnostic emitFor(const Adaptor &adaptor) {
  return adaptor.hasLocation
             ? emitError(adaptor.location) << "'" << adaptor.name << "' op "
             : InFlightDiagnostic();
}

Error Inference::bind(const OpDefinition &op, const Infer &infer, Infer refine,
                      const Compare &compare) {
  if (!refine) {
    refine = [infer, compare](Adaptor &adaptor, TypeList &actual) {
      TypeList inferred;
      if (failed(infer(adaptor, inferred)))
        return failure();
      if (inferred == actual || (compare && compare(inferred, actual)))
        return success();
      emitFor(adaptor) << "inferred type(s) " << inferred
                       << " are incompatible with return type(s) of operation "
                       << actual;
      return failure();
    };
  }
  auto adapt = [&op](const Infer &method, bool readsTypes) {
    return [&op, method,
            readsTypes](MLIRContext *context, std::optional<Location> location,
                        ValueRange operands, DictionaryAttr attributes,
                        OpaqueProperties properties, RegionRange regions,
                        SmallVectorImpl<Type> &types) {
      Adaptor adaptor(getNameIn(context, op), location, operands, attributes,
                      properties, regions);
      TypeList answer(readsTypes ? ArrayRef(types) : ArrayRef<Type>());
      if (failed(adaptor.verifyConstraints()) ||
          failed(method(adaptor, answer)))
        return failure();
      types.assign(answer);
      return success();
    };
  };
  if (Error error = inferThunk.bind("inferReturnTypes",
                                    adapt(infer, /*readsTypes=*/false)))
    return error;
  if (Error error = refineThunk.bind("inferReturnTypes",
                                     adapt(refine, /*readsTypes=*/true)))
    return error;
  if (!compare)
    return nullptr;
  return compareThunk.bind("isCompatibleReturnTypes",
                           [compare](TypeRange inferred, TypeRange actual) {
                             return inferred == actual ||
                                    compare(inferred, actual);
                           });
}

void Inference::install(Installer &installer, bool verifies) const {
  InferTypeOpInterface::Concept &model = installer.attach<InferTypeModel>();
  model.inferReturnTypes = inferThunk.get();
  model.refineReturnTypes = refineThunk.get();
  if (compareThunk)
    model.isCompatibleReturnTypes = compareThunk.get();
  if (verifies)
    installer.checks.afterRegions.emplace_back(
        [this](Operation *op) { return verify(op); });
}

/// As MLIR's verifier does, which would take the slow way through the thunk.
LogicalResult Inference::verify(Operation *op) const {
  TypeList types(op->getResultTypes());
  if (succeeded(refineThunk(op->getContext(), op->getLoc(), op->getOperands(),
                            op->getRawDictionaryAttrs(),
                            op->getPropertiesStorage(), op->getRegions(),
                            types)))
    return success();
  return op->emitOpError("failed to infer returned types");
}

static TypePlan planResults(const OpDefinition &op) {
  return {op, llvm::SmallBitVector(op.operands().size(), true)};
}

/// Most results have a fixed type or an operand's, and need no solver. This
/// gives a null type for any other.
template <typename Operands>
static Type deriveSimply(const DefinedOp &defined, const TypePlan::Step &step,
                         Operands operands) {
  if (step.rule && step.rule->model)
    return nullptr;
  if (!step.sameAs)
    return defined.getFixedType(GraftPartResult, step.target - operands.size());
  return *step.sameAs < operands.size() ? operands[*step.sameAs].getType()
                                        : nullptr;
}

static bool hasOnlySingleValues(const DefinedOp &defined) {
  return defined.hasOnlySingle(GraftPartOperand) &&
         defined.hasOnlySingle(GraftPartResult);
}

static LogicalResult derive(const TypePlan &plan, const Adaptor &adaptor,
                            TypeList &results) {
  if (hasOnlySingleValues(*adaptor.defined)) {
    results.resize(plan.steps.size());
    for (const TypePlan::Step &step : plan.steps)
      results[step.target - adaptor.operands.size()] =
          deriveSimply(*adaptor.defined, step, adaptor.operands);
    if (!llvm::is_contained(results, Type()))
      return success();
    results.clear();
  }
  const OpDefinition &op = adaptor.defined->definition;
  TypeSolver solver(*adaptor.defined, adaptor.location);
  for (unsigned index : llvm::seq<unsigned>(op.operands().size()))
    llvm::append_range(solver.types[index], adaptor.locateOperand(index)
                                                .value_or(Span())
                                                .of(adaptor.operands)
                                                .getTypes());
  for (unsigned index :
       llvm::seq<unsigned>(op.typeRules.empty() ? 0 : op.attributes.size()))
    solver.setAttribute(index, adaptor.getDeclaredAttribute(index));
  if (failed(solver.solve(plan, nullptr, [&] { return emitFor(adaptor); })))
    return failure();
  for (unsigned index : llvm::seq<unsigned>(op.results().size()))
    llvm::append_range(
        results, solver.types[solver.parts.ofValue(GraftPartResult, index)]);
  return success();
}

Error DerivedInferenceAspect::complete(const OpDefinition &op) {
  plan = std::make_shared<TypePlan>(planResults(op));
  return inference.bind(
      op,
      [plan = plan](Adaptor &adaptor, TypeList &results) {
        return derive(*plan, adaptor, results);
      },
      nullptr, nullptr);
}

void DerivedInferenceAspect::install(Installer &installer) const {
  DefinedOp &defined = *installer.defined;
  inference.install(installer, /*verifies=*/false);
  defined.hooks.deriveResults = [this](const Adaptor &adaptor,
                                       TypeList &results) {
    return success(succeeded(adaptor.verifyConstraints()) &&
                   succeeded(derive(*plan, adaptor, results)));
  };
  // The rules verify the op themselves. Only this trait allows more than
  // inference does, namely compatible shapes.
  if (!defined.definition.hasTrait(GraftTraitSameOperandsAndResultType))
    return;
  installer.checks.afterRegions.emplace_back([this, &defined](Operation *op) {
    auto isAsDerived = [&](const TypePlan::Step &step) {
      return op->getResult(step.target - op->getNumOperands()).getType() ==
             deriveSimply(defined, step, op->getOperands());
    };
    return defined.areFamiliar(GraftPartOperand, op->getOperands()) &&
                   defined.areFamiliar(GraftPartResult, op->getResults()) &&
                   llvm::all_of(plan->steps, isAsDerived)
               ? success()
               : inference.verify(op);
  });
}

void graft::implyInference(OpDefinition &op) {
  if (!op.hasInferenceModel && !op.results().empty() &&
      !op.hasSegments(GraftPartResult) && planResults(op).known.all())
    op.aspects.getOrAdd<DerivedInferenceAspect>();
}
