// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Rewriting/CppAttributes.h"
#include "Registration/Stock.h"
#include "Runtime/DiagnosticCapture.h"
#include "Runtime/OwnOps.h"

using namespace graft;

static bool hasTypedFields(OperationName name) {
  return name.getOpPropertyByteSize() != 0 && isCppOp(name);
}

/// An op that has nothing but properties: a copy of these, or the defaults.
static OwningOpRef<Operation *> createHolder(OperationName name,
                                             OpaqueProperties properties) {
  return Operation::create(UnknownLoc::get(name.getContext()), name, {}, {},
                           NamedAttrList(), properties, {}, /*numRegions=*/0);
}

static DictionaryAttr getProperties(Operation *op) {
  return dyn_cast_if_present<DictionaryAttr>(op->getPropertiesAsAttribute());
}

using Emit = function_ref<InFlightDiagnostic()>;

/// Runs one of MLIR's checks, and makes an error of its complaint.
static Error runQuietly(MLIRContext *context, function_ref<void(Emit)> check) {
  std::optional<DiagnosticCapture> capture;
  check([&] {
    if (!capture)
      capture.emplace(context);
    return emitError(UnknownLoc::get(context));
  });
  return capture ? makeError(GraftErrorInvalidIR, "{0}", capture->getMessage())
                 : nullptr;
}

static Error cannotHold(StringAttr name, Attribute value) {
  return value ? makeError(GraftErrorInvalidIR, "attribute '{0}' cannot be {1}",
                           name.strref(), value)
               : makeError(GraftErrorInvalidIR,
                           "attribute '{0}' cannot be removed", name.strref());
}

/// `name` is that of an inherent attribute or a native property.
static Error setField(Operation *holder, StringAttr name, Attribute value) {
  MLIRContext *context = name.getContext();
  if (!holder->getInherentAttr(name)) {
    NamedAttrList properties(getProperties(holder));
    properties.set(name, value);
    bool isSet = false;
    Error error = runQuietly(context, [&](Emit emit) {
      isSet = succeeded(holder->setPropertiesFromAttribute(
          properties.getDictionary(context), emit));
    });
    return isSet && !error ? nullptr : cannotHold(name, value);
  }
  if (value) {
    NamedAttrList given;
    given.append(name, value);
    if (Error error = runQuietly(context, [&](Emit emit) {
          (void)holder->getName().verifyInherentAttrs(given, emit);
        }))
      return error;
  }
  holder->setInherentAttr(name, value);
  return holder->getInherentAttr(name) == value ? nullptr
                                                : cannotHold(name, value);
}

Error graft::prepareAttributes(OperationState &state) {
  if (state.attributes.empty() || !hasTypedFields(state.name))
    return nullptr;
  OwningOpRef<Operation *> holder = createHolder(state.name, nullptr);
  SmallVector<StringAttr> natives;
  for (NamedAttribute attribute : state.attributes) {
    if (findNativeProperty(holder.get(), attribute.getName()))
      natives.push_back(attribute.getName());
    else if (!holder.get()->getInherentAttr(attribute.getName()))
      continue;
    if (Error error =
            setField(holder.get(), attribute.getName(), attribute.getValue()))
      return error;
  }
  for (StringAttr name : natives)
    state.attributes.erase(name);
  if (!natives.empty())
    state.propertiesAttr = getProperties(holder.get());
  return nullptr;
}

/// Null if it has none.
static Attribute getDefault(OperationName op, StringAttr name) {
  OwningOpRef<Operation *> blank = createHolder(op, nullptr);
  std::optional<Attribute> inherent = blank.get()->getInherentAttr(name);
  if (!inherent)
    return getProperties(blank.get()).get(name);
  // The sizes of segments have no default, and only start as zeros.
  return name.strref().ends_with("SegmentSizes") ? Attribute() : *inherent;
}

Error graft::setAttribute(Operation *op, StringAttr name, Attribute value,
                          function_ref<void(function_ref<void()>)> modifying) {
  if (!hasTypedFields(op->getName()) ||
      !(op->getInherentAttr(name) || findNativeProperty(op, name))) {
    modifying([&] {
      if (value)
        op->setAttr(name, value);
      else
        op->removeAttr(name);
    });
    return nullptr;
  }
  OwningOpRef<Operation *> holder =
      createHolder(op->getName(), op->getPropertiesStorage());
  Error error = setField(holder.get(), name,
                         value ? value : getDefault(op->getName(), name));
  if (!error)
    modifying(
        [&] { op->copyProperties(holder.get()->getPropertiesStorage()); });
  return error;
}
