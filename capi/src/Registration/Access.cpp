// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The C functions that read an op, or an adaptor, by declared names or
// indices.

#include "Compat/Backports.h"
#include "Registration/OpView.h"
#include "Registration/Stock.h"

using namespace graft;

static std::optional<Span> findStockSpan(Operation *op, GraftPartKind kind,
                                         StringRef name) {
  const OpDefinition *declared = findDeclaration(op->getName());
  auto index = declared ? declared->findPart(kind, name) : std::nullopt;
  return index ? locatePart(*declared, op, kind, *index) : std::nullopt;
}

/// Callbacks read their parts through this, so each caller gets a copy for its
/// kind.
LLVM_ATTRIBUTE_ALWAYS_INLINE static std::optional<Span>
findSpan(Operation *op, GraftPartKind kind, MlirStringRef name) {
  if (!op)
    return std::nullopt;
  const DefinedOp *defined = DefinedOp::lookup(op->getName());
  if (!defined)
    return findStockSpan(op, kind, toStringRef(name));
  auto index = defined->definition.findPart(kind, toStringRef(name));
  return index ? locatePart(*defined, op, kind, *index) : std::nullopt;
}

static std::optional<Span> findSpan(const Adaptor *adaptor,
                                    MlirStringRef name) {
  const OpDefinition *declared =
      adaptor ? findDeclaration(adaptor->name) : nullptr;
  auto index = declared
                   ? declared->findPart(GraftPartOperand, toStringRef(name))
                   : std::nullopt;
  return index ? adaptor->locateOperand(*index) : std::nullopt;
}

static Attribute readDeclared(const DefinedOp &defined, Operation *op,
                              unsigned index) {
  Attribute value =
      defined.layout.getAttributes(op->getPropertiesStorage())[index];
  return value ? value : defined.getDefault(index);
}

/// Writes `span` out, or says why there is none.
static GraftError answer(std::optional<Span> span, OperationName op,
                         GraftPartKind kind, StringRef name, intptr_t *start,
                         intptr_t *count) {
  if (span) {
    *start = static_cast<intptr_t>(span->start);
    *count = static_cast<intptr_t>(span->count);
    return graftSuccess();
  }
  const OpDefinition *declared = findDeclaration(op);
  if (!declared)
    return release(makeError(
        GraftErrorUnsupported,
        "'{0}' is neither stock nor defined through mlir-graft, so its "
        "{1}s have no names; read them by position",
        op, getNoun(kind)));
  if (declared->findPart(kind, name))
    return release(makeError(GraftErrorInvalidIR,
                             "the {1}s of this '{0}' do not fit its definition",
                             op, getNoun(kind)));
  return release(declared->explainMissing(kind, name));
}

GraftError graftOperationGetRange(MlirOperation op, GraftPartKind kind,
                                  MlirStringRef name, intptr_t *start,
                                  intptr_t *count) {
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(start);
  GRAFT_REQUIRE(count);
  if (kind < GraftPartOperand || kind > GraftPartSuccessor)
    return release(invalidArgument("unknown kind of part {0}", kind));
  return answer(findSpan(unwrap(op), kind, name), unwrap(op)->getName(), kind,
                toStringRef(name), start, count);
}

static MlirStringRef getSignature(OperationName op) {
  const DefinedOp *defined = DefinedOp::lookup(op);
  const OpDefinition *declared =
      defined ? &defined->definition : findDeclaration(op);
  return wrap(declared ? StringRef(declared->signature) : StringRef(""));
}

MlirStringRef graftOperationGetPartSignature(MlirOperation op) {
  return op.ptr ? getSignature(unwrap(op)->getName()) : wrap(StringRef(""));
}

MlirStringRef graftAdaptorGetPartSignature(GraftAdaptor adaptor) {
  return adaptor.ptr ? getSignature(unwrap(adaptor)->name)
                     : wrap(StringRef(""));
}

/// Fails unless `op` declares `index` among its parts of a kind, or
/// among its attributes.
static Error checkDeclared(OperationName op, std::optional<GraftPartKind> kind,
                           intptr_t index) {
  const OpDefinition *declared = findDeclaration(op);
  StringRef noun = kind ? getNoun(*kind) : "attribute";
  if (!declared)
    return makeError(
        GraftErrorUnsupported,
        "'{0}' is neither stock nor defined through mlir-graft, so it declares "
        "no {1}s",
        op, noun);
  size_t count =
      kind ? declared->parts[*kind].size() : declared->attributes.size();
  return isIndexInto(index, count)
             ? nullptr
             : invalidArgument("invalid {1} index {2}: '{0}' declares {3}", op,
                               noun, index, count);
}

GraftError graftOperationGetDeclaredRange(MlirOperation op, GraftPartKind kind,
                                          intptr_t index, intptr_t *start,
                                          intptr_t *count) {
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(start);
  GRAFT_REQUIRE(count);
  if (kind < GraftPartOperand || kind > GraftPartSuccessor)
    return release(invalidArgument("unknown kind of part {0}", kind));
  OperationName name = unwrap(op)->getName();
  if (Error error = checkDeclared(name, kind, index))
    return release(std::move(error));
  const OpDefinition &declared = *findDeclaration(name);
  return answer(locatePart(declared, unwrap(op), kind, index), name, kind,
                declared.parts[kind][index].name, start, count);
}

/// Writes out a stock op's attribute, or else its default.
static GraftError answerStock(Attribute value,
                              const AttributeDefinition &declared,
                              MLIRContext *context, MlirAttribute *attribute) {
  Error error = value || declared.defaultText.empty()
                    ? nullptr
                    : parseStock(context, declared.defaultText, value);
  *attribute = wrap(value);
  return release(std::move(error));
}

GraftError graftOperationGetDeclaredAttribute(MlirOperation op, intptr_t index,
                                              MlirAttribute *attribute) {
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(attribute);
  *attribute = {nullptr};
  if (Error error = checkDeclared(unwrap(op)->getName(), std::nullopt, index))
    return release(std::move(error));
  OperationName name = unwrap(op)->getName();
  const DefinedOp *defined = DefinedOp::lookup(name);
  if (defined) {
    *attribute = wrap(readDeclared(*defined, unwrap(op), index));
    return graftSuccess();
  }
  const AttributeDefinition &declared =
      findDeclaration(name)->attributes[index];
  return answerStock(readStored(unwrap(op), declared.name), declared,
                     name.getContext(), attribute);
}

/// `start` is where the first group starts.
static Error findGroups(Operation *op, MlirStringRef name, intptr_t &start,
                        ArrayRef<int32_t> &sizes) {
  intptr_t count = 0;
  if (Error error = adopt(graftOperationGetRange(wrap(op), GraftPartOperand,
                                                 name, &start, &count)))
    return error;
  const OpDefinition &declared = *findDeclaration(op->getName());
  const Part &part =
      declared.operands()[declared.findPart(GraftPartOperand, unwrap(name))
                              .value_or(0)];
  if (!part.hasGroups())
    return invalidArgument("operand '{1}' of '{0}' has no groups",
                           op->getName(), part.name);
  auto stored = op->getAttrOfType<DenseI32ArrayAttr>(part.groupSizes);
  sizes = stored ? stored.asArrayRef() : ArrayRef<int32_t>();
  if (!stored || llvm::any_of(sizes, [](int32_t size) { return size < 0; }) ||
      llvm::sum_of(sizes, intptr_t{0}) != count)
    return makeError(GraftErrorInvalidIR,
                     "the sizes '{1}' of this '{0}' do not fit its operands",
                     op->getName(), part.groupSizes);
  return nullptr;
}

GraftError graftOperationGetGroupRange(MlirOperation op, MlirStringRef name,
                                       intptr_t group, intptr_t *start,
                                       intptr_t *count) {
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(start);
  GRAFT_REQUIRE(count);
  ArrayRef<int32_t> sizes;
  if (Error error = findGroups(unwrap(op), name, *start, sizes))
    return release(std::move(error));
  if (!isIndexInto(group, sizes.size()))
    return release(invalidArgument("invalid group index {0}: '{1}' has {2}",
                                   group, unwrap(name), sizes.size()));
  *start += llvm::sum_of(sizes.take_front(group), intptr_t{0});
  *count = sizes[group];
  return graftSuccess();
}

GraftError graftOperationGetNumGroups(MlirOperation op, MlirStringRef name,
                                      intptr_t *count) {
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(count);
  intptr_t start = 0;
  ArrayRef<int32_t> sizes;
  Error error = findGroups(unwrap(op), name, start, sizes);
  *count = error ? 0 : static_cast<intptr_t>(sizes.size());
  return release(std::move(error));
}

MlirValue graftOperationGetOperand(MlirOperation op, MlirStringRef name) {
  auto span = findSpan(unwrap(op), GraftPartOperand, name);
  return wrap(span && span->count ? unwrap(op)->getOperand(span->start)
                                  : Value());
}

MlirValue graftOperationGetResult(MlirOperation op, MlirStringRef name) {
  auto span = findSpan(unwrap(op), GraftPartResult, name);
  return wrap(span && span->count ? unwrap(op)->getResult(span->start)
                                  : Value());
}

MlirRegion graftOperationGetRegion(MlirOperation op, MlirStringRef name) {
  auto span = findSpan(unwrap(op), GraftPartRegion, name);
  return wrap(span && span->count ? &unwrap(op)->getRegion(span->start)
                                  : nullptr);
}

MlirAttribute graftOperationGetAttribute(MlirOperation handle,
                                         MlirStringRef name) {
  Operation *op = unwrap(handle);
  if (!op)
    return {nullptr};
  if (const DefinedOp *defined = DefinedOp::lookup(op->getName()))
    if (auto index = defined->definition.findAttribute(toStringRef(name)))
      return wrap(readDeclared(*defined, op, *index));
  return wrap(readStored(op, toStringRef(name)));
}

MlirContext graftAdaptorGetContext(GraftAdaptor adaptor) {
  return wrap(adaptor.ptr ? unwrap(adaptor)->location.getContext() : nullptr);
}

MlirLocation graftAdaptorGetLocation(GraftAdaptor adaptor) {
  return adaptor.ptr ? wrap(unwrap(adaptor)->location) : MlirLocation{nullptr};
}

intptr_t graftAdaptorGetNumOperands(GraftAdaptor adaptor) {
  return adaptor.ptr ? static_cast<intptr_t>(unwrap(adaptor)->operands.size())
                     : 0;
}

MlirValue graftAdaptorGetOperandAt(GraftAdaptor adaptor, intptr_t index) {
  return wrap(isIndexInto(index, graftAdaptorGetNumOperands(adaptor))
                  ? unwrap(adaptor)->operands[index]
                  : Value());
}

GraftError graftAdaptorGetOperandRange(GraftAdaptor adaptor, MlirStringRef name,
                                       intptr_t *start, intptr_t *count) {
  GRAFT_REQUIRE(adaptor.ptr);
  GRAFT_REQUIRE(start);
  GRAFT_REQUIRE(count);
  return answer(findSpan(unwrap(adaptor), name), unwrap(adaptor)->name,
                GraftPartOperand, toStringRef(name), start, count);
}

MlirValue graftAdaptorGetOperand(GraftAdaptor adaptor, MlirStringRef name) {
  auto span = findSpan(unwrap(adaptor), name);
  return wrap(span && span->count ? unwrap(adaptor)->operands[span->start]
                                  : Value());
}

MlirAttribute graftAdaptorGetAttribute(GraftAdaptor adaptor,
                                       MlirStringRef name) {
  return wrap(adaptor.ptr ? unwrap(adaptor)->getAttribute(toStringRef(name))
                          : Attribute());
}

GraftError graftAdaptorGetDeclaredOperandRange(GraftAdaptor adaptor,
                                               intptr_t index, intptr_t *start,
                                               intptr_t *count) {
  GRAFT_REQUIRE(adaptor.ptr);
  GRAFT_REQUIRE(start);
  GRAFT_REQUIRE(count);
  const Adaptor &self = *unwrap(adaptor);
  if (Error error = checkDeclared(self.name, GraftPartOperand, index))
    return release(std::move(error));
  return answer(self.locateOperand(index), self.name, GraftPartOperand,
                findDeclaration(self.name)->operands()[index].name, start,
                count);
}

GraftError graftAdaptorGetDeclaredAttribute(GraftAdaptor adaptor,
                                            intptr_t index,
                                            MlirAttribute *attribute) {
  GRAFT_REQUIRE(adaptor.ptr);
  GRAFT_REQUIRE(attribute);
  *attribute = {nullptr};
  const Adaptor &self = *unwrap(adaptor);
  if (Error error = checkDeclared(self.name, std::nullopt, index))
    return release(std::move(error));
  if (!self.defined) {
    const AttributeDefinition &declared =
        findDeclaration(self.name)->attributes[index];
    return answerStock(self.getAttribute(declared.name), declared,
                       self.location.getContext(), attribute);
  }
  Attribute value = self.getDeclaredAttribute(index);
  *attribute = wrap(value ? value : self.defined->getDefault(index));
  return graftSuccess();
}

intptr_t graftAdaptorGetNumRegions(GraftAdaptor adaptor) {
  return adaptor.ptr ? static_cast<intptr_t>(unwrap(adaptor)->regions.size())
                     : 0;
}

MlirRegion graftAdaptorGetRegionAt(GraftAdaptor adaptor, intptr_t index) {
  return wrap(isIndexInto(index, graftAdaptorGetNumRegions(adaptor))
                  ? unwrap(adaptor)->regions[index]
                  : nullptr);
}

MlirOperation graftRegionGetParentOperation(MlirRegion region) {
  return wrap(region.ptr ? unwrap(region)->getParentOp() : nullptr);
}
