// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Registration/Bytecode.h"
#include "Registration/KindBytecode.h"
#include "Registration/Versions.h"
#include "mlir/Bytecode/BytecodeOpInterface.h"

using namespace graft;

namespace {
/// In bytecode an op's properties are exactly one dictionary. That is also how
/// MLIR stores those of an unregistered op, so a tool without the dialect reads
/// and writes the same file.
struct BytecodeModel : BytecodeOpInterface::FallbackModel<BytecodeModel> {
  static LogicalResult readProperties(DialectBytecodeReader &reader,
                                      OperationState &state) {
    DictionaryAttr stored;
    if (failed(reader.readAttribute(stored)))
      return failure();
    return adoptProperties(*DefinedOp::lookup(state.name), reader, stored,
                           state);
  }

  void writeProperties(Operation *op, DialectBytecodeWriter &writer) const {
    auto properties =
        cast_if_present<DictionaryAttr>(op->getPropertiesAsAttribute());
    writer.writeAttribute(downgradeProperties(
        op, writer,
        properties ? properties : DictionaryAttr::get(op->getContext())));
  }
};

struct DialectModel final : BytecodeDialectInterface {
  explicit DialectModel(DefinedDialect &dialect)
      : BytecodeDialectInterface(&dialect), dialect(dialect) {}

  Attribute readAttribute(DialectBytecodeReader &reader) const override {
    return graft::readAttribute(dialect, reader);
  }
  Type readType(DialectBytecodeReader &reader) const override {
    return graft::readType(dialect, reader);
  }
  LogicalResult writeAttribute(Attribute attribute,
                               DialectBytecodeWriter &writer) const override {
    return Parameters::of(attribute) ? writeInstance(attribute, writer)
                                     : failure();
  }
  LogicalResult writeType(Type type,
                          DialectBytecodeWriter &writer) const override {
    return Parameters::of(type) ? writeInstance(type, writer) : failure();
  }

  /// A version is one varint. Version 0 is stored as none.
  void writeVersion(DialectBytecodeWriter &writer) const override {
    if (intptr_t version = getTargetVersion(dialect, writer))
      writer.writeVarInt(version);
  }
  std::unique_ptr<DialectVersion>
  readVersion(DialectBytecodeReader &reader) const override {
    return graft::readVersion(dialect, reader);
  }
  LogicalResult
  upgradeFromVersion(Operation *root,
                     const DialectVersion &version) const override {
    return upgrade(dialect, root, static_cast<const FileVersion &>(version));
  }

  const DefinedDialect &dialect;
};
} // namespace

void graft::addBytecodeModel(detail::InterfaceMap &interfaces) {
  interfaces.insertModels<BytecodeModel>();
}

void graft::addBytecodeModel(DefinedDialect &dialect) {
  dialect.addInterface(std::make_unique<DialectModel>(dialect));
}
