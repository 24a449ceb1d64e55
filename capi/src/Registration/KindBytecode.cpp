// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Registration/KindBytecode.h"
#include "Registration/Cycles.h"
#include "Registration/Versions.h"
#include "Runtime/DiagnosticCapture.h"

using namespace graft;

constexpr uint64_t encoding = 2;

namespace {
/// What follows the kind's name.
enum Form : uint8_t {
  ByParameters = 0,
  ByName = 1,
  ByNameAndCycle = 2,
  ByNameAndLeader = 3,
};
} // namespace

template <typename T>
static bool readsBack(T instance) {
  // A syntax that fails is only a reason to do without it.
  FailureScope failures(instance.getContext());
  DiagnosticCapture silence(instance.getContext());
  std::string text;
  llvm::raw_string_ostream(text) << instance;
  // A NUL ends the text in a file.
  if (failures.hasFailed() || StringRef(text).contains('\0'))
    return false;
  Binder binder(instance.getContext());
  if constexpr (std::is_same_v<T, Type>)
    return binder.parseType(text) == instance;
  else
    return binder.parseAttribute(text) == instance;
}

/// Text can pass through a tool that lacks the dialect, so it is kept where it
/// costs nothing.
template <typename T>
static bool isFitForText(T instance) {
  constexpr uint64_t maxBytes = 512;
  const Parameters &parameters = *Parameters::of(instance);
  const Extent &extent = parameters.extent;
  if (extent.bytes > maxBytes || extent.fidelity == Extent::Fidelity::Lossy)
    return false;
  // MLIR asks twice, and crashes if the answers differ.
  return extent.fidelity == Extent::Fidelity::Exact ||
         parameters.survivesText.get([&] { return readsBack(instance); });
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
  parameters.extent.descend([&] {
    writer.writeAttribute(
        getStored(*parameters.kind, parameters.values, writer));
  });
  return success();
}

LogicalResult graft::writeInstance(Attribute attribute,
                                   DialectBytecodeWriter &writer) {
  return writeByParameters(attribute, writer);
}

static void writeCycle(const Cycle &cycle, DialectBytecodeWriter &writer) {
  SmallVector<Attribute> entries;
  Extent deepest;
  for (const auto &[standIn, values] : cycle.members) {
    entries.push_back(TypeAttr::get(standIn));
    entries.push_back(
        getStored(*Parameters::of(standIn)->kind, values, writer));
    deepest.foreignDepth =
        std::max(deepest.foreignDepth, Extent::of(values).foreignDepth);
  }
  deepest.descend([&] {
    writer.writeAttribute(
        ArrayAttr::get(cycle.types.front().getContext(), entries));
  });
}

LogicalResult graft::writeInstance(Type type, DialectBytecodeWriter &writer) {
  const Parameters &parameters = *Parameters::of(type);
  if (!parameters.kind->definition.isRecursive)
    return writeByParameters(type, writer);
  auto writeName = [&](Form form) {
    writeHeader(*parameters.kind, form, writer);
    writer.writeAttribute(parameters.values.front());
  };
  auto cycle = parameters.hasBody ? openCycle(type) : nullptr;
  // Text can hold any cycle. MLIR's reader would go round this one for ever.
  if (cycle && cycle->members.empty())
    return failure();
  if (!cycle) {
    writeName(ByName);
  } else if (cycle->types.front() == type) {
    writeName(ByNameAndCycle);
    writeCycle(*cycle, writer);
  } else {
    // MLIR reads the leader once, however many of the others a file has.
    writeName(ByNameAndLeader);
    writer.writeType(cycle->types.front());
  }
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
           (form <= ByNameAndLeader && kind->definition.isRecursive))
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
  Type leader;
  if (failed(reader.readAttribute(name)) ||
      (form == ByNameAndCycle && failed(readCycle(reader))) ||
      (form == ByNameAndLeader && failed(reader.readType(leader))))
    return nullptr;
  Type type = kind->getNamed(name);
  if (form == ByName || Parameters::of(type)->hasBody)
    return type;
  reader.emitError("the file lacks the body of ") << type;
  return nullptr;
}

Attribute graft::readAttribute(const DefinedDialect &dialect,
                               DialectBytecodeReader &reader) {
  uint64_t form = 0;
  const DefinedKind *kind = readHeader(dialect, /*isType=*/false, reader, form);
  return kind ? readByParameters<Attribute>(*kind, reader) : nullptr;
}
