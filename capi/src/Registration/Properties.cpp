// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Registration/Properties.h"

#include "Registration/Versions.h"
#include "Runtime/Failure.h"

#include <cstring>

using namespace graft;

static constexpr GraftPartKind valueKinds[] = {GraftPartOperand,
                                               GraftPartResult};

PropertiesLayout::PropertiesLayout(const OpDefinition &op)
    : numAttributes(op.attributes.size()) {
  for (GraftPartKind kind : valueKinds)
    numSegments[kind] = op.hasSegments(kind) ? op.parts[kind].size() : 0;
  byteSize =
      llvm::alignTo<8>(numAttributes * sizeof(Attribute) +
                       (numSegments[0] + numSegments[1]) * sizeof(int32_t));
}

Error graft::checkPropertiesFit(const OpDefinition &op) {
  // An operation counts its properties' 8-byte words in 8 bits.
  constexpr size_t maxWords = 255;
  if (PropertiesLayout(op).getByteSize() > maxWords * 8)
    return invalidDefinition("it has too many attributes: MLIR has room for "
                             "{0}, less one for every two segment sizes",
                             maxWords);
  return nullptr;
}

std::optional<GraftPartKind> DefinedOp::findSegments(StringRef name) const {
  for (GraftPartKind kind : valueKinds)
    if (definition.hasSegments(kind) && name == getSegmentsName(kind))
      return kind;
  return std::nullopt;
}

std::optional<Attribute> DefinedOp::getInherentAttr(Operation *op,
                                                    StringRef name) {
  OpaqueProperties storage = op->getPropertiesStorage();
  if (auto index = definition.findAttribute(name))
    return layout.getAttributes(storage)[*index];
  std::optional<GraftPartKind> kind = findSegments(name);
  if (!kind)
    return std::nullopt;
  ArrayRef<int32_t> sizes = layout.getSegments(storage, *kind);
  if (Attribute stored = llvm::is_contained(sizes.take_front(), -1)
                             ? getStoredSegments(op, *kind)
                             : nullptr)
    return stored;
  return DenseI32ArrayAttr::get(getContext(), sizes);
}

void DefinedOp::populateDefaultAttrs(const OperationName &,
                                     NamedAttrList &attrs) {
  if (isVersioned)
    adoptOldAttributes(*this, attrs);
}

bool DefinedOp::setProperty(OpaqueProperties storage, StringRef name,
                            Attribute value) const {
  if (auto index = definition.findAttribute(name)) {
    layout.getAttributes(storage)[*index] = value;
  } else if (auto kind = findSegments(name)) {
    MutableArrayRef<int32_t> segments = layout.getSegments(storage, *kind);
    auto sizes = dyn_cast_if_present<DenseI32ArrayAttr>(value);
    if (!sizes || sizes.asArrayRef().size() != segments.size())
      return false;
    llvm::copy(sizes.asArrayRef(), segments.begin());
  }
  return true;
}

OpaqueProperties
DefinedOp::takeProperties(NamedAttrList &attributes,
                          SmallVectorImpl<uint64_t> &storage) const {
  if (isVersioned || layout.getByteSize() == 0)
    return nullptr;
  storage.assign(layout.getByteSize() / sizeof(uint64_t), 0);
  for (StringAttr name : getAttributeNames()) {
    Attribute value = attributes.get(name);
    if (value && setProperty(storage.data(), name, value))
      attributes.erase(name);
  }
  return storage.data();
}

void DefinedOp::setInherentAttr(Operation *op, StringAttr name,
                                Attribute value) {
  // As on a C++ op, malformed sizes are dropped, and the verifier then objects.
  setProperty(op->getPropertiesStorage(), name, value);
}

void DefinedOp::populateInherentAttrs(Operation *op, NamedAttrList &attrs) {
  OpaqueProperties storage = op->getPropertiesStorage();
  for (auto [name, value] :
       llvm::zip(getAttributeNames(), layout.getAttributes(storage)))
    if (value)
      attrs.append(name, value);
  for (GraftPartKind kind : valueKinds)
    if (definition.hasSegments(kind))
      attrs.append(getSegmentsName(kind),
                   DenseI32ArrayAttr::get(getContext(),
                                          layout.getSegments(storage, kind)));
}

LogicalResult
DefinedOp::verifyInherentAttrs(OperationName, NamedAttrList &,
                               function_ref<InFlightDiagnostic()>) {
  // A C++ op must refuse here what its typed storage would drop. Ours holds any
  // attribute, so the verifier checks each once, with the same words.
  return success();
}

int DefinedOp::getOpPropertyByteSize() {
  return static_cast<int>(layout.getByteSize());
}

void DefinedOp::initProperties(OperationName name, OpaqueProperties storage,
                               OpaqueProperties init) {
  if (layout.getByteSize() == 0)
    return;
  if (init)
    copyProperties(storage, init);
  else
    std::memset(storage.as<void *>(), 0, layout.getByteSize());
  populateDefaultProperties(name, storage);
}

void DefinedOp::populateDefaultProperties(OperationName,
                                          OpaqueProperties storage) {
  MutableArrayRef<Attribute> values = layout.getAttributes(storage);
  for (auto [index, value] : filledDefaults)
    if (!values[index])
      values[index] = value;
}

LogicalResult
DefinedOp::setPropertiesFromAttr(OperationName, OpaqueProperties storage,
                                 Attribute attribute,
                                 function_ref<InFlightDiagnostic()> emitError) {
  // `Operation::create` passes no way to emit.
  auto fail = [&](const Twine &message) {
    if (emitError)
      emitError() << message;
    return failure();
  };
  auto dictionary = dyn_cast_if_present<DictionaryAttr>(attribute);
  if (layout.getByteSize() == 0)
    return fail("this operation does not support properties");
  if (!dictionary)
    return fail("expected DictionaryAttr to set properties");
  for (NamedAttribute entry : dictionary)
    if (!setProperty(storage, entry.getName(), entry.getValue()))
      return fail("expected '" + entry.getName().strref() +
                  "' to be an array<i32> with one size for each declared part");
  return success();
}

Attribute DefinedOp::getPropertiesAsAttr(Operation *op) {
  NamedAttrList attrs;
  populateInherentAttrs(op, attrs);
  return attrs.empty() ? Attribute() : attrs.getDictionary(getContext());
}

StringRef DefinedOp::getBytes(OpaqueProperties storage) const {
  return {storage.as<const char *>(), layout.getByteSize()};
}

void DefinedOp::copyProperties(OpaqueProperties to, OpaqueProperties from) {
  llvm::copy(getBytes(from), to.as<char *>());
}

bool DefinedOp::compareProperties(OpaqueProperties lhs, OpaqueProperties rhs) {
  return getBytes(lhs) == getBytes(rhs);
}

llvm::hash_code DefinedOp::hashProperties(OpaqueProperties storage) {
  return llvm::hash_value(getBytes(storage));
}
