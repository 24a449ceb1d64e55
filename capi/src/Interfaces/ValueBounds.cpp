// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/Interfaces/ValueBounds.h"
#include "Compat/Bounds.h"
#include "Registration/Interface.h"
#include "Support/Lists.h"
#include "mlir/CAPI/AffineExpr.h"
#include "mlir/Interfaces/ValueBoundsOpInterface.h"

using namespace graft;
using Constraints = ValueBoundsConstraintSet;

namespace {
/// What a `GraftBounds` points to.
struct Bounds {
  void apply(Value value, std::optional<int64_t> dimension);

  Constraints &constraints;
  MLIRContext *context;
  /// The dimensions and symbols that the callback has been given.
  llvm::SmallDenseSet<AffineExpr, 4> leaves;
  SmallVector<std::pair<GraftComparison, AffineExpr>, 2> stated;
  FirstError mistake;
};
} // namespace

GRAFT_DEFINE_WRAPPERS(GraftBounds, Bounds)

static std::optional<int64_t> toDimension(intptr_t dimension) {
  return dimension == GRAFT_NO_DIMENSION ? std::nullopt
                                         : std::optional<int64_t>(dimension);
}

static Error checkSubject(Value value, intptr_t dimension,
                          GraftComparison comparison = GraftEqual) {
  if (comparison < GraftLess || comparison > GraftGreater)
    return invalidArgument("unknown comparison {0}", comparison);
  if (!value)
    return invalidArgument("the value to bound is null");
  auto shaped = dyn_cast<ShapedType>(value.getType());
  if (dimension == GRAFT_NO_DIMENSION
          ? value.getType().isIndex()
          : shaped && dimension >= 0 &&
                (!shaped.hasRank() || dimension < shaped.getRank()))
    return nullptr;
  return invalidArgument(
      "only an 'index' or a size has bounds, unlike dimension {0} of '{1}'",
      dimension, value.getType());
}

void Bounds::apply(Value value, std::optional<int64_t> dimension) {
  for (auto [comparison, expression] : stated) {
    auto subject = constraints.bound(value);
    if (dimension)
      subject[*dimension];
    switch (comparison) {
    case GraftLess:
      subject.operator<(expression);
      break;
    case GraftLessOrEqual:
      subject.operator<=(expression);
      break;
    case GraftEqual:
      subject.operator==(expression);
      break;
    case GraftGreaterOrEqual:
      subject.operator>=(expression);
      break;
    default:
      subject.operator>(expression);
    }
  }
}

namespace {
constexpr Interface valueBounds = {"ValueBoundsOpInterface",
                                   ValueBoundsOpInterface::getInterfaceID};

struct BoundsModel : ValueBoundsOpInterface::FallbackModel<BoundsModel> {
  void populateBoundsForIndexValue(Operation *op, Value value,
                                   Constraints &constraints) const {
    Bounds bounds = {constraints, op->getContext()};
    if (model->boundIndex &&
        succeeded(GRAFT_CALL(op, model, boundIndex, wrap(op), wrap(value),
                             wrap(&bounds))) &&
        succeeded(check(op, "boundIndex", std::move(bounds.mistake.error))))
      bounds.apply(value, std::nullopt);
  }

  void populateBoundsForShapedValueDim(Operation *op, Value value,
                                       int64_t dimension,
                                       Constraints &constraints) const {
    Bounds bounds = {constraints, op->getContext()};
    if (model->boundSize &&
        succeeded(GRAFT_CALL(op, model, boundSize, wrap(op), wrap(value),
                             dimension, wrap(&bounds))) &&
        succeeded(check(op, "boundSize", std::move(bounds.mistake.error))))
      bounds.apply(value, dimension);
  }

  const GraftValueBoundsModel *model = nullptr;
};

using BoundsAspect =
    PlainAspect<BoundsModel, GraftValueBoundsModel, valueBounds>;
} // namespace

MlirAffineExpr graftBoundsGetExpression(GraftBounds bounds, MlirValue value,
                                        intptr_t dimension) {
  Bounds *self = unwrap(bounds);
  if (!self)
    return {nullptr};
  self->mistake.record(checkSubject(unwrap(value), dimension));
  self->mistake.record(checkAnswer(unwrap(value), self->context));
  if (self->mistake.error)
    return wrap(getAffineConstantExpr(0, self->context));
  AffineExpr expression =
      self->constraints.getExpr(unwrap(value), toDimension(dimension));
  self->leaves.insert(expression);
  return wrap(expression);
}

void graftBoundsAdd(GraftBounds bounds, GraftComparison comparison,
                    MlirAffineExpr expression) {
  Bounds *self = unwrap(bounds);
  if (!self)
    return;
  bool isValid = comparison >= GraftLess && comparison <= GraftGreater &&
                 expression.ptr &&
                 unwrap(expression).getContext() == self->context;
  if (isValid)
    unwrap(expression).walk([&](AffineExpr part) {
      isValid &= !isa<AffineDimExpr, AffineSymbolExpr>(part) ||
                 self->leaves.contains(part);
    });
  if (isValid)
    self->stated.emplace_back(comparison, unwrap(expression));
  else
    self->mistake.record(wrongAnswer("a bound has an unknown comparison, or an "
                                     "expression that was not made for it"));
}

bool graftBoundsProve(GraftBounds bounds, MlirValue lhs,
                      GraftComparison comparison, MlirValue rhs,
                      intptr_t dimension) {
  Bounds *self = unwrap(bounds);
  if (!self)
    return false;
  self->mistake.record(checkSubject(unwrap(lhs), dimension, comparison));
  self->mistake.record(checkSubject(unwrap(rhs), dimension));
  for (MlirValue side : {lhs, rhs})
    self->mistake.record(checkAnswer(unwrap(side), self->context));
  constexpr Constraints::ComparisonOperator operators[] = {
      Constraints::LT, Constraints::LE, Constraints::EQ, Constraints::GE,
      Constraints::GT};
  return !self->mistake.error &&
         self->constraints.populateAndCompare(
             {unwrap(lhs), toDimension(dimension)}, operators[comparison],
             {unwrap(rhs), toDimension(dimension)});
}

GraftInterface graftInterfaceGetValueBounds() { return valueBounds.toHandle(); }

void graftOpDefinitionAddValueBounds(GraftOpDefinition op,
                                     const GraftValueBoundsModel *model) {
  BoundsAspect::add(op, model, [](const auto &given) {
    return requireCallback(given.boundIndex || given.boundSize,
                           "'boundIndex' or 'boundSize'");
  });
}

GraftError graftValueComputeBound(MlirValue value, intptr_t dimension,
                                  GraftComparison comparison, int64_t *bound,
                                  bool *found) {
  GRAFT_REQUIRE(bound);
  GRAFT_REQUIRE(found);
  *found = false;
  if (Error error = checkSubject(unwrap(value), dimension, comparison))
    return release(std::move(error));
  using presburger::BoundType;
  constexpr BoundType types[] = {BoundType::UB, BoundType::UB, BoundType::EQ,
                                 BoundType::LB, BoundType::LB};
  if (Error error = trustSourcesOf(unwrap(value)))
    return release(std::move(error));
  FailureScope scope(unwrap(value).getContext());
  FailureOr<int64_t> closed = Constraints::computeConstantBound(
      types[comparison], {unwrap(value), toDimension(dimension)},
      [&](Value next, std::optional<int64_t>, Constraints &known) {
        return crashesItsModel(next) ||
               hasConstantBound(known, types[comparison]);
      },
      /*closedUB=*/true);
  int64_t step = static_cast<int64_t>(comparison == GraftLess) -
                 static_cast<int64_t>(comparison == GraftGreater);
  *found = succeeded(closed) && !llvm::AddOverflow(*closed, step, *bound);
  return scope.take();
}
