// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Import/IrdlConstraints.h"
#include "Definition/Combinators.h"
#include "Registration/DefinedKind.h"
#include "mlir/Dialect/IRDL/IRDLSymbols.h"

using namespace graft;

namespace {
/// IRDL's own parametric constraints know only its dynamic types and
/// attributes.
class ParametricConstraint final : public irdl::Constraint {
public:
  ParametricConstraint(StringRef name, bool isType,
                       ArrayRef<unsigned> arguments)
      : name(name), isType(isType), arguments(arguments) {}

  LogicalResult verify(function_ref<InFlightDiagnostic()> emit,
                       Attribute attribute,
                       irdl::ConstraintVerifier &verifier) const override {
    auto stored = dyn_cast<TypeAttr>(attribute);
    const Parameters *parameters =
        stored ? Parameters::of(stored.getValue()) : Parameters::of(attribute);
    if (!parameters || parameters->kind->definition.isType != isType ||
        parameters->kind->definition.name != name ||
        parameters->values.size() != arguments.size())
      return emit ? emit() << "expected base "
                           << (isType ? "type" : "attribute") << " '" << name
                           << "' with " << arguments.size()
                           << " parameters but got '" << attribute << "'"
                  : failure();
    for (auto [value, variable] : llvm::zip(parameters->values, arguments))
      if (failed(verifier.verify(
              emit, value ? value : UnitAttr::get(attribute.getContext()),
              variable)))
        return failure();
    return success();
  }

private:
  std::string name;
  bool isType;
  SmallVector<unsigned> arguments;
};
} // namespace

Error ConstraintGraph::read(Region &body, llvm::StringSet<> &dialects) {
  // MLIR recurses through the variables that a variable refers to.
  constexpr size_t maxDepth = 256;
  DenseMap<Operation *, size_t> depths;
  for (Operation &op : body.getOps()) {
    size_t depth = 1;
    for (Value argument : op.getOperands()) {
      Operation *source = argument.getDefiningOp();
      if (!depths.contains(source) ||
          !isa_and_present<irdl::IRDLDialect>(source->getDialect()))
        return invalidDefinition("'{0}' uses a value that is no constraint of "
                                 "its definition",
                                 op.getName());
      depth = std::max(depth, depths[source] + 1);
    }
    depths[&op] = depth;
    if (depth > maxDepth)
      return invalidDefinition("its constraints are nested more than {0} deep",
                               maxDepth);
    if (op.getNumResults() != 1 || isa<irdl::RegionOp>(op))
      continue;
    if (isa<irdl::CPredOp>(op))
      return invalidDefinition("'irdl.c_pred' is C++, which cannot run here; "
                               "add a verifier instead");
    indices[op.getResult(0)] = nodes.size();
    Node &node = nodes.emplace_back();
    for (Value argument : op.getOperands())
      node.arguments.push_back(indexOf(argument));

    SymbolRefAttr reference;
    if (auto is = dyn_cast<irdl::IsOp>(op)) {
      node.kind = Node::Kind::Is;
      node.isType = isa<TypeAttr>(is.getExpected());
      llvm::raw_string_ostream(node.text) << is.getExpected();
      // The dialects that the reader lacks show as opaque.
      is.getExpected().walk(
          [&](OpaqueType type) { dialects.insert(type.getDialectNamespace()); },
          [&](OpaqueAttr attribute) {
            dialects.insert(attribute.getDialectNamespace());
          });
    } else if (auto base = dyn_cast<irdl::BaseOp>(op)) {
      node.kind = Node::Kind::Base;
      reference = base.getBaseRefAttr();
      StringRef name = base.getBaseName().value_or("!");
      node.isType = name.starts_with("!");
      node.text = name.drop_front();
    } else if (auto parametric = dyn_cast<irdl::ParametricOp>(op)) {
      node.kind = Node::Kind::Parametric;
      reference = parametric.getBaseType();
    } else if (isa<irdl::AnyOfOp, irdl::AllOfOp>(op)) {
      node.kind =
          isa<irdl::AnyOfOp>(op) ? Node::Kind::AnyOf : Node::Kind::AllOf;
    }
    if (Operation *target = reference
                                ? irdl::lookupSymbolNearDialect(&op, reference)
                                : nullptr) {
      node.isType = isa<irdl::TypeOp>(target);
      node.text = (SymbolTable::getSymbolName(target->getParentOp()).strref() +
                   "." + SymbolTable::getSymbolName(target).strref())
                      .str();
    }
    if (node.kind == Node::Kind::Base || node.kind == Node::Kind::Parametric)
      dialects.insert(StringRef(node.text).split('.').first);
  }
  return nullptr;
}

TypeConstraint ConstraintGraph::toTypeConstraint(unsigned variable) const {
  const Node &node = nodes[variable];
  if (!node.isType)
    return getTypeConstraint(GraftTypeAny);
  if (node.kind == Node::Kind::Is)
    return consume(graftTypeConstraintCreateExact(wrap(StringRef(node.text))));
  return combinators::ofKindNamed<TypeConstraint>(node.text);
}

AttributeConstraint
ConstraintGraph::toAttributeConstraint(unsigned variable) const {
  const Node &node = nodes[variable];
  if (node.isType)
    return getAttributeConstraint(GraftAttributeType);
  // These let a format leave out what they fix, and a model take a callee.
  if (node.kind == Node::Kind::Base && node.text == "builtin.string")
    return getAttributeConstraint(GraftAttributeString);
  if (node.kind == Node::Kind::Base && node.text == "builtin.symbol_ref")
    return getAttributeConstraint(GraftAttributeSymbolRef);
  if (node.kind == Node::Kind::Base && node.text == "builtin.integer")
    return getAttributeConstraint(GraftAttributeInteger);
  return getAttributeConstraint(GraftAttributeAny);
}

ConstraintGraph::Bound ConstraintGraph::bind(Binder &binder) const {
  auto bindNode = [&](const Node &node) -> std::unique_ptr<irdl::Constraint> {
    switch (node.kind) {
    case Node::Kind::Is:
      return std::make_unique<irdl::IsConstraint>(
          binder.parseAttribute(node.text));
    case Node::Kind::Base:
      if (std::optional<TypeID> id = binder.findKind(node.isType, node.text);
          id && node.isType)
        return std::make_unique<irdl::BaseTypeConstraint>(*id, node.text);
      else if (id)
        return std::make_unique<irdl::BaseAttrConstraint>(*id, node.text);
      break;
    case Node::Kind::Parametric:
      binder.findKind(node.isType, node.text);
      return std::make_unique<ParametricConstraint>(node.text, node.isType,
                                                    node.arguments);
    case Node::Kind::AnyOf:
      return std::make_unique<irdl::AnyOfConstraint>(node.arguments);
    case Node::Kind::AllOf:
      return std::make_unique<irdl::AllOfConstraint>(node.arguments);
    case Node::Kind::Any:
      break;
    }
    return std::make_unique<irdl::AnyAttributeConstraint>();
  };
  Bound bound;
  llvm::transform(nodes, std::back_inserter(bound), bindNode);
  return bound;
}
