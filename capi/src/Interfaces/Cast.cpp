// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/Interfaces/Cast.h"
#include "Registration/Interface.h"
#include "Runtime/OwnOps.h"
#include "Support/Lists.h"
#include "Support/Thunk.h"
#include "mlir/Interfaces/CastInterfaces.h"

using namespace graft;

/// False only if no vector can meet the constraint.
static bool admitsVectors(const TypeConstraint &constraint) {
  return std::visit(
      llvm::makeVisitor(
          [](const form::AnyOf<TypeConstraint> &node) {
            return admitsVectors(*node.first) || admitsVectors(*node.second);
          },
          [](const form::AllOf<TypeConstraint> &node) {
            return admitsVectors(*node.first) && admitsVectors(*node.second);
          },
          [](const form::Ranked &node) { return admitsVectors(*node.base); },
          [](const form::KindNamed &node) {
            return node.name == "builtin.vector";
          },
          [](const form::Integer &) { return false; },
          [](const form::BuiltinType &node) {
            return node.kind == GraftTypeAny || node.kind >= GraftTypeBoolLike;
          },
          [](const form::Container &node) {
            return node.kind == GraftContainerVector ||
                   node.kind == GraftContainerShaped;
          },
          [](const auto &) { return true; }),
      constraint.form);
}

/// Stock patterns move any cast of a vector past a broadcast, as if it worked
/// on each element alone.
static bool isSafeToShow(const Installer &installer) {
  OperationName name = installer.name;
  return (name.hasTrait<OpTrait::Elementwise>() &&
          name.hasTrait<OpTrait::Scalarizable>() &&
          name.hasTrait<OpTrait::Vectorizable>()) ||
         (installer.defined &&
          llvm::none_of(
              installer.defined->definition.operands(),
              [](const Part &part) { return admitsVectors(part.type); }));
}

static FailureOr<bool> areCompatible(const GraftCastModel &model,
                                     const CallbackSite &site, TypeRange inputs,
                                     TypeRange outputs) {
  TypeList from(inputs);
  TypeList to(outputs);
  bool compatible = true;
  if (model.areCompatible &&
      failed(GRAFT_CALL(site, &model, areCompatible, wrap(&from), wrap(&to),
                        &compatible)))
    return failure();
  return compatible;
}

static LogicalResult verifyCast(const GraftCastModel &model, Operation *op) {
  if (op->getNumResults() == 0)
    return op->emitOpError("expected at least one result for cast operation");
  FailureOr<bool> compatible =
      areCompatible(model, op, op->getOperandTypes(), op->getResultTypes());
  if (failed(compatible) || *compatible)
    return compatible;
  auto plural = [](size_t count) { return count == 1 ? " " : "s "; };
  InFlightDiagnostic diagnostic = op->emitOpError("operand type");
  if (op->getNumOperands() == 0)
    diagnostic << "s []";
  else
    diagnostic << plural(op->getNumOperands()) << op->getOperandTypes();
  return diagnostic << " and result type" << plural(op->getNumResults())
                    << op->getResultTypes() << " are cast incompatible";
}

namespace {
constexpr Interface castOp = {"CastOpInterface",
                              CastOpInterface::getInterfaceID,
                              isWithheld<CastOpInterface>};

struct CastModel : CastOpInterface::FallbackModel<CastModel> {
  static bool areCastCompatible(TypeRange, TypeRange outputs) {
    return !outputs.empty();
  }
};

struct CastAspect : ModelAspect<CastAspect, GraftCastModel, castOp> {
  Error imply(OpDefinition &op) override {
    op.isCast = true;
    if (!op.isAttachment && op.results().empty())
      return invalidDefinition("a cast needs a result");
    if (!model->areCompatible)
      return nullptr;
    return compare.bind("areCompatible", [given = model,
                                          name = op.name](TypeRange inputs,
                                                          TypeRange outputs) {
      return !outputs.empty() &&
             areCompatible(
                 *given, {UnknownLoc::get(outputs.front().getContext()), name},
                 inputs, outputs)
                 .value_or(false);
    });
  }

  void install(Installer &installer) const override {
    CastOpInterface::Concept &attached = isSafeToShow(installer)
                                             ? installer.attach<CastModel>()
                                             : installer.withhold<CastModel>();
    if (compare)
      attached.areCastCompatible = compare.get();
    installer.checks.beforeRegions.emplace_back(
        [this](Operation *op) { return verifyCast(*model, op); });
  }

  Thunk<bool(TypeRange, TypeRange)> compare;
};
} // namespace

GraftInterface graftInterfaceGetCast() { return castOp.toHandle(); }

void graftOpDefinitionAddCast(GraftOpDefinition op,
                              const GraftCastModel *model) {
  CastAspect::add(op, model);
}

GraftError graftOperationAreCastCompatible(MlirOperation op,
                                           GraftTypeList inputs,
                                           GraftTypeList outputs,
                                           bool *compatible) {
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(inputs.ptr);
  GRAFT_REQUIRE(outputs.ptr);
  GRAFT_REQUIRE(compatible);
  *compatible = false;
  const TypeList &from = *unwrap(inputs);
  const TypeList &to = *unwrap(outputs);
  if (checkAnswers(llvm::concat<const Type>(from, to),
                   unwrap(op)->getContext()))
    return release(invalidArgument(
        "one of the types is null, or belongs to another context"));
  return query<CastOpInterface>(op, castOp, [&](auto iface) {
    // Some C++ ops read their types without counting them.
    *compatible = (!isCppOp(iface->getName()) ||
                   (from.size() == iface->getNumOperands() &&
                    to.size() == iface->getNumResults())) &&
                  iface.areCastCompatible(from, to);
  });
}
