// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Syntax/ParsedOp.h"
#include "Compat/OpStateAccess.h"
#include "Registration/OpView.h"
#include "Runtime/Failure.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"

using namespace graft;

namespace graft {
/// An `OperationState` allocates properties only by a C++ type.
template <size_t Words>
struct RawProperties {
  std::array<uint64_t, Words> words;
};
} // namespace graft

static OpaqueProperties getProperties(OperationState &state,
                                      const PropertiesLayout &layout) {
  if (layout.getByteSize() == 0)
    return nullptr;
  if (layout.getByteSize() <= sizeof(RawProperties<8>))
    return &state.getOrAddProperties<RawProperties<8>>();
  return &state.getOrAddProperties<RawProperties<255>>();
}

DenseI32ArrayAttr ParsedPart::getGroupSizes(MLIRContext *context) const {
  SmallVector<int32_t> sizes;
  size_t end = names.size();
  for (unsigned start : llvm::reverse(groupStarts))
    sizes.push_back(std::exchange(end, start) - start);
  // What came before any group was begun is one too.
  if (end != 0)
    sizes.push_back(end);
  std::reverse(sizes.begin(), sizes.end());
  return DenseI32ArrayAttr::get(context, sizes);
}

ParsedOp::ParsedOp(const DefinedOp &defined, OpAsmParser &parser,
                   OperationState &state)
    : defined(defined), parser(parser), state(state),
      attributes(defined.definition.attributes.size()) {
  unsigned total = 0;
  for (auto [offset, declared] : llvm::zip(offsets, defined.definition.parts)) {
    offset = total;
    total += declared.size();
  }
  parts.resize(total);
}

OptionalParseResult
ParsedOp::parseRegion(ParsedPart &part, bool isOptional,
                      ArrayRef<OpAsmParser::Argument> arguments) {
  const OpDefinition &op = defined.definition;
  bool mayShadow =
      op.hasTrait(GraftTraitIsolatedFromAbove) && !arguments.empty();
  auto region = std::make_unique<Region>();
  OptionalParseResult result =
      isOptional ? parser.parseOptionalRegion(*region, arguments, mayShadow)
                 : parser.parseRegion(*region, arguments, mayShadow);
  if (!result.has_value() || failed(*result))
    return result;
  if (!op.implicitTerminator.empty())
    impl::ensureRegionTerminator(*region, parser.getBuilder(), state.location,
                                 [&](OpBuilder &, Location location) {
                                   return Operation::create(OperationState(
                                       location, op.implicitTerminator));
                                 });
  else if (op.hasTrait(GraftTraitSingleBlock) && region->empty())
    region->emplaceBlock();
  part.regions.push_back(std::move(region));
  return success();
}

void graft::printRegion(OpAsmPrinter &printer, const OpDefinition &op,
                        Region &region, bool withArguments) {
  bool withTerminator = true;
  if (!op.implicitTerminator.empty() && region.hasOneBlock() &&
      !region.front().empty()) {
    Operation &last = region.front().back();
    withTerminator = last.getNumOperands() != 0 || last.getNumResults() != 0 ||
                     !last.getAttrDictionary().empty();
  }
  printer.printRegion(region, withArguments, withTerminator);
}

ParseResult ParsedOp::parseProperties() {
  Attribute parsed;
  if (OpStateAccess::genericParseProperties(parser, parsed))
    return failure();
  if (!parsed)
    return success();
  auto dictionary = dyn_cast<DictionaryAttr>(parsed);
  if (!dictionary)
    return emit() << "expected DictionaryAttr to set properties";
  for (NamedAttribute entry : dictionary) {
    if (!llvm::is_contained(defined.getAttributeNames(), entry.getName()))
      return emit() << "unknown key '" << entry.getName().strref()
                    << "' when parsing properties dictionary";
    state.attributes.append(entry);
  }
  return success();
}

ParseResult ParsedOp::takeInherentAttributes() {
  if (state.attributes.empty())
    return success();
  if (std::optional<NamedAttribute> repeated = state.attributes.findDuplicate())
    return emit() << "attribute '" << repeated->getName().strref()
                  << "' occurs more than once in the attribute list";
  for (auto [name, value] : llvm::zip(defined.getAttributeNames(), attributes))
    if (Attribute listed = state.attributes.erase(name);
        listed && std::exchange(value, listed))
      return emit() << "attribute '" << name.strref() << "' is given twice";
  return success();
}

/// Shares out what was parsed for all the operands or results among the parts.
ParseResult ParsedOp::distribute(GraftPartKind kind, const Given &given) {
  const OpDefinition &op = defined.definition;
  bool hasNames = kind == GraftPartOperand && given.allOperands;
  if (!hasNames && !given.allTypes[kind])
    return success();
  ParsedPart &whole = get(kind, std::nullopt);
  size_t total = hasNames ? whole.names.size() : whole.types.size();
  auto stored = dyn_cast_if_present<DenseI32ArrayAttr>(
      state.attributes.get(getSegmentsName(kind)));
  size_t next = 0;
  for (unsigned index : llvm::seq<unsigned>(op.parts[kind].size())) {
    ParsedPart &part = get(kind, index);
    std::optional<Span> span =
        kind == GraftPartOperand && !hasNames
            ? Span{next, part.names.size()}
            : locatePart(op, kind, index, total,
                         stored ? stored.asArrayRef() : ArrayRef<int32_t>());
    if (!span)
      return emit() << "cannot have " << total << " " << getNoun(kind) << "s";
    next = span->end();
    if (hasNames)
      llvm::append_range(part.names, span->of(ArrayRef(whole.names)));
    if (given.allTypes[kind] && next <= whole.types.size())
      llvm::append_range(part.types, span->of(ArrayRef(whole.types)));
  }
  if (next != total && (hasNames || kind == GraftPartResult))
    return emit() << "cannot have " << total << " " << getNoun(kind) << "s";
  if (given.allTypes[kind] && next != whole.types.size())
    return emit() << "number of operands and types do not match: got " << next
                  << " operands and " << whole.types.size() << " types";
  return success();
}

void ParsedOp::fillGroupSizes() {
  const OpDefinition &op = defined.definition;
  for (auto [operand, part] : llvm::zip(op.operands(), parts))
    if (auto index = operand.hasGroups() ? op.findAttribute(operand.groupSizes)
                                         : std::nullopt;
        index && !attributes[*index])
      attributes[*index] = part.getGroupSizes(parser.getContext());
}

ParseResult ParsedOp::inferResults() {
  return state.name.getInterface<InferTypeOpInterface>()->inferReturnTypes(
      parser.getContext(), state.location, state.operands,
      state.attributes.getDictionary(parser.getContext()),
      state.getRawProperties(), state.regions, state.types);
}

ParseResult ParsedOp::inferTypes(const TypePlan &plan) {
  TypedParts typed(defined.definition);
  // Most formats leave out only types that are fixed or that repeat another,
  // which need no solver.
  auto findSimply = [&](const TypePlan::Step &step) -> Type {
    if (!step.sameAs)
      return step.rule ? nullptr
                       : defined.getFixedType(typed.getKind(step.target),
                                              typed.getIndex(step.target));
    return !typed.isAttribute(*step.sameAs) &&
                   parts[*step.sameAs].types.size() == 1 &&
                   typed.isSingle(step.target)
               ? parts[*step.sameAs].types.front()
               : nullptr;
  };
  auto fillSimply = [&](const TypePlan::Step &step) {
    Type type = findSimply(step);
    if (!type)
      return false;
    ParsedPart &part = parts[step.target];
    part.types.assign(typed.isOperand(step.target) ? part.names.size() : 1,
                      type);
    return true;
  };
  if (llvm::all_of(plan.steps, fillSimply))
    return success();

  TypeSolver solver(defined, state.location);
  for (unsigned part : llvm::seq(typed.getNumValues()))
    solver.types[part].assign(parts[part].types);
  for (const TypePlan::Step &step : plan.steps) {
    for (unsigned part :
         step.rule ? ArrayRef(step.rule->indices) : ArrayRef<unsigned>()) {
      if (!typed.isAttribute(part))
        continue;
      unsigned index = part - typed.getNumValues();
      Attribute value =
          attributes[index] ? attributes[index] : defined.getDefault(index);
      if (failed(defined.checkAttribute(index, value, state.location,
                                        [&] { return emit(); })))
        return failure();
      solver.setAttribute(index, value);
    }
  }
  if (failed(solver.solve(
          plan, [&](unsigned part) { return parts[part].names.size(); },
          [&] { return emit(); })))
    return failure();
  for (const TypePlan::Step &step : plan.steps)
    parts[step.target].types.assign(solver.types[step.target]);
  return success();
}

ParseResult ParsedOp::finish(const Given &given, const TypePlan &plan) {
  const OpDefinition &op = defined.definition;
  if (takeInherentAttributes() || distribute(GraftPartOperand, given) ||
      distribute(GraftPartResult, given))
    return failure();
  fillGroupSizes();
  if (inferTypes(plan))
    return failure();

  TypedParts typed(op);
  OpaqueProperties properties = getProperties(state, defined.layout);
  llvm::copy(attributes, defined.layout.getAttributes(properties).begin());
  for (unsigned index : llvm::seq(typed.getNumValues())) {
    const ParsedPart &part = parts[index];
    bool isOperand = typed.isOperand(index);
    size_t count = isOperand ? part.names.size() : part.types.size();
    if (!isOperand && given.infersResults)
      break;
    if (typed.isSingle(index)
            ? count != 1
            : typed[index].arity == Arity::Optional && count > 1)
      return emit() << "cannot have " << count
                    << (isOperand ? " values" : " types") << " for '"
                    << typed.getName(index) << "'";
    if (op.hasSegments(typed.getKind(index)))
      defined.layout.getSegments(properties,
                                 typed.getKind(index))[typed.getIndex(index)] =
          static_cast<int32_t>(count);
    if (!isOperand)
      state.addTypes(part.types);
    else if (parser.resolveOperands(part.names, part.types,
                                    count ? part.names.front().location
                                          : parser.getNameLoc(),
                                    state.operands))
      return failure();
  }

  auto append = [&](ParsedPart &part) {
    state.addRegions(part.regions);
    state.addSuccessors(part.successors);
  };
  bool hasAllRegions = wholes && !(*wholes)[GraftPartRegion].regions.empty();
  for (auto [index, region] : llvm::enumerate(op.regions()))
    if (ParsedPart &part = get(GraftPartRegion, index);
        region.isSingle() && part.regions.empty() && !hasAllRegions)
      part.regions.push_back(std::make_unique<Region>());
  llvm::for_each(llvm::drop_begin(parts, typed.getNumValues()), append);
  if (wholes)
    llvm::for_each(*wholes, append);
  return given.infersResults ? inferResults() : success();
}

ParseResult ParsedOp::finish() {
  const OpDefinition &op = defined.definition;
  TypedParts typed(op);
  llvm::SmallBitVector known(typed.getNumValues());
  Given given;
  given.infersResults = op.hasInferenceModel;
  for (unsigned index : llvm::seq(typed.getNumValues())) {
    known[index] = !parts[index].types.empty() ||
                   (typed.isOperand(index) && parts[index].names.empty());
    given.infersResults &= typed.isOperand(index) || !known[index];
  }
  TypePlan plan(op, known);
  for (unsigned index : llvm::seq(typed.getNumValues()))
    if (!plan.known[index] && (typed.isOperand(index) ||
                               (typed.isSingle(index) && !given.infersResults)))
      return reportFailure(
          {state.location, op.name}, "parse",
          wrongAnswer("it gave no type for '{0}', and none can be inferred",
                      typed.getName(index)));
  return finish(given, plan);
}
