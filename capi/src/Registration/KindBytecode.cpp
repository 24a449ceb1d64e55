// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Registration/KindBytecode.h"
#include "Registration/Cycles.h"
#include "Registration/Versions.h"
#include "Runtime/DiagnosticCapture.h"
#include "Support/Stack.h"

using namespace graft;

constexpr uint64_t encoding = 2;

namespace {
/// What follows the kind's name.
enum Form : uint8_t { ByParameters = 0, ByName = 1, ByNameAndCycle = 2 };
} // namespace

/// Text can pass through a tool that lacks the dialect, so it is kept where it
/// costs nothing.
template <typename T>
static bool isFitForText(T instance) {
  constexpr uint64_t maxBytes = 512;
  const Extent &extent = Parameters::of(instance)->extent;
  if (extent.bytes > maxBytes || extent.fidelity != Extent::Fidelity::Unsure)
    return extent.bytes <= maxBytes &&
           extent.fidelity == Extent::Fidelity::Exact;
  // A syntax that fails is only a reason to do without it.
  FailureScope ignored(instance.getContext());
  DiagnosticCapture silence(instance.getContext());
  std::string text;
  llvm::raw_string_ostream(text) << instance;
  Binder binder(instance.getContext());
  if constexpr (std::is_same_v<T, Type>)
    return binder.parseType(text) == instance;
  else
    return binder.parseAttribute(text) == instance;
}

static void writeHeader(const DefinedKind &kind, Form form,
                        DialectBytecodeWriter &writer) {
  writer.writeVarInt(encoding);
  writer.writeOwnedString(kind.definition.getMnemonic());
  writer.writeVarInt(form);
}

static DictionaryAttr getStored(const DefinedKind &kind,
                                ArrayRef<Attribute> values,
                                DialectBytecodeWriter &writer) {
  return downgradeParameters(kind, writer, kind.toDictionary(values));
}

template <typename T>
static LogicalResult writeByParameters(T instance,
                                       DialectBytecodeWriter &writer) {
  if (isFitForText(instance))
    return failure();
  const Parameters &parameters = *Parameters::of(instance);
  writeHeader(*parameters.kind, ByParameters, writer);
  recurse([&] {
    writer.writeAttribute(
        getStored(*parameters.kind, parameters.values, writer));
  });
  return success();
}

LogicalResult graft::writeInstance(Attribute attribute,
                                   DialectBytecodeWriter &writer) {
  return writeByParameters(attribute, writer);
}

LogicalResult graft::writeInstance(Type type, DialectBytecodeWriter &writer) {
  const Parameters &parameters = *Parameters::of(type);
  if (!parameters.kind->definition.isRecursive)
    return writeByParameters(type, writer);
  writeHeader(*parameters.kind, parameters.hasBody ? ByNameAndCycle : ByName,
              writer);
  writer.writeAttribute(parameters.values.front());
  if (!parameters.hasBody)
    return success();
  // All the types of a cycle make the same array, which MLIR stores once.
  recurse([&] {
    SmallVector<Attribute> cycle;
    for (const CycleMember &member : openCycle(type)) {
      cycle.push_back(TypeAttr::get(member.standIn));
      cycle.push_back(getStored(*Parameters::of(member.standIn)->kind,
                                member.values, writer));
    }
    writer.writeAttribute(ArrayAttr::get(type.getContext(), cycle));
  });
  return success();
}

/// Null after an error.
static const DefinedKind *readHeader(const DefinedDialect &dialect, bool isType,
                                     DialectBytecodeReader &reader,
                                     uint64_t &form) {
  uint64_t stored = 0;
  StringRef mnemonic;
  if (failed(reader.readVarInt(stored)))
    return nullptr;
  if (stored != encoding) {
    reader.emitError("the file has encoding ")
        << stored << " of mlir-graft's types and attributes, but this program "
        << "knows only encodings up to " << encoding << "; use a newer one";
    return nullptr;
  }
  if (failed(reader.readString(mnemonic)) || failed(reader.readVarInt(form)))
    return nullptr;
  std::string name = (dialect.getNamespace() + "." + mnemonic).str();
  const DefinedKind *kind =
      DefinedKind::lookup(dialect.getContext(), isType, name);
  if (!kind)
    reader.emitError("unknown ")
        << (isType ? "type" : "attribute") << " '" << name << "'";
  else if (form == ByParameters ||
           (form <= ByNameAndCycle && kind->definition.isRecursive))
    return kind;
  else
    reader.emitError("malformed ") << kind->definition.describe();
  return nullptr;
}

template <typename T>
static T make(const DefinedKind &kind, DictionaryAttr stored,
              DialectBytecodeReader &reader) {
  auto reject = [&](const Twine &why) { reader.emitError(why); };
  SmallVector<Attribute> values;
  if (failed(upgradeParameters(kind, reader, stored)) ||
      failed(kind.fromDictionary(stored.getValue(), values, reject)))
    return nullptr;
  return kind.make<T>(values, UnknownLoc::get(kind.context), reject);
}

template <typename T>
static T readByParameters(const DefinedKind &kind,
                          DialectBytecodeReader &reader) {
  DictionaryAttr stored;
  return succeeded(reader.readAttribute(stored)) ? make<T>(kind, stored, reader)
                                                 : nullptr;
}

/// A stand-in is read as the type that it stands for.
static LogicalResult readCycle(DialectBytecodeReader &reader) {
  ArrayAttr cycle;
  if (failed(reader.readAttribute(cycle)))
    return failure();
  for (ArrayRef<Attribute> rest = cycle.getValue(); !rest.empty();) {
    auto member = dyn_cast<TypeAttr>(rest.consume_front());
    const Parameters *named =
        member ? Parameters::of(member.getValue()) : nullptr;
    auto stored =
        rest.empty() ? nullptr : dyn_cast<DictionaryAttr>(rest.consume_front());
    if (!named || !stored)
      return reader.emitError("malformed cycle of recursive types");
    Type type = make<Type>(*named->kind, stored, reader);
    if (!type)
      return failure();
    if (type != member.getValue())
      return reader.emitError("the name of a recursive type cannot change");
  }
  return success();
}

Type graft::readType(const DefinedDialect &dialect,
                     DialectBytecodeReader &reader) {
  uint64_t form = 0;
  const DefinedKind *kind = readHeader(dialect, /*isType=*/true, reader, form);
  if (!kind)
    return nullptr;
  if (form == ByParameters)
    return readByParameters<Type>(*kind, reader);
  StringAttr name;
  if (failed(reader.readAttribute(name)) ||
      (form == ByNameAndCycle && failed(readCycle(reader))))
    return nullptr;
  return kind->getNamed(name);
}

Attribute graft::readAttribute(const DefinedDialect &dialect,
                               DialectBytecodeReader &reader) {
  uint64_t form = 0;
  const DefinedKind *kind = readHeader(dialect, /*isType=*/false, reader, form);
  return kind ? readByParameters<Attribute>(*kind, reader) : nullptr;
}
