// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Registration/Bytecode.h"
#include "Registration/DefinedDialect.h"
#include "Registration/DefinedOp.h"
#include "Runtime/CallbackRewriter.h"
#include "Runtime/Verdict.h"
#include "Support/Lists.h"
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
    const DefinedOp &op = *DefinedOp::lookup(state.name);
    if (op.hooks.upgradeAttributes &&
        failed(op.hooks.upgradeAttributes(reader, state.location, stored)))
      return failure();
    // The op's creation sorts these into inherent and discardable ones, so what
    // this definition does not declare is not lost.
    for (NamedAttribute entry : stored) {
      if (auto kind = op.findSegments(entry.getName())) {
        auto sizes = dyn_cast<DenseI32ArrayAttr>(entry.getValue());
        if (!sizes ||
            sizes.asArrayRef().size() != op.definition.parts[*kind].size())
          return reader.emitError("malformed ")
                 << entry.getName() << " of '" << state.name << "'";
      }
      state.attributes.set(entry.getName(), entry.getValue());
    }
    return success();
  }

  void writeProperties(Operation *op, DialectBytecodeWriter &writer) const {
    Attribute properties = op->getPropertiesAsAttribute();
    writer.writeAttribute(properties ? properties
                                     : DictionaryAttr::get(op->getContext()));
  }
};

struct StoredVersion : DialectVersion {
  explicit StoredVersion(intptr_t number) : number(number) {}
  intptr_t number;
};

/// A version is one varint. Version 0 is stored as none.
struct VersionInterface final : BytecodeDialectInterface {
  VersionInterface(Dialect *dialect, const DialectDefinition &definition)
      : BytecodeDialectInterface(dialect), definition(definition) {}

  void writeVersion(DialectBytecodeWriter &writer) const override {
    if (definition.version != 0)
      writer.writeVarInt(definition.version);
  }

  std::unique_ptr<DialectVersion>
  readVersion(DialectBytecodeReader &reader) const override {
    uint64_t number = 0;
    if (failed(reader.readVarInt(number)))
      return nullptr;
    if (number <= static_cast<uint64_t>(definition.version))
      return std::make_unique<StoredVersion>(number);
    reader.emitError("the file has version ")
        << number << " of " << definition.describe()
        << ", but this program knows only versions up to " << definition.version
        << "; use a newer one";
    return nullptr;
  }

  LogicalResult
  upgradeFromVersion(Operation *root,
                     const DialectVersion &version) const override {
    intptr_t from = static_cast<const StoredVersion &>(version).number;
    if (from == definition.version || !definition.upgrade ||
        !definition.upgrade->upgrade)
      return success();
    CallbackRewriter rewriter(OpBuilder(root->getContext()), root);
    rewriter.leavesDoubts = true;
    CallbackSite site(root->getLoc(), definition.name, "dialect");
    // Nothing that has been read is verified yet.
    suspect(root, DoubtContents);
    LogicalResult outcome = GRAFT_JUDGE(site, definition.upgrade, upgrade, from,
                                        wrap(root), rewriter.handle());
    acquit(root, DoubtContents);
    return outcome;
  }

  const DialectDefinition &definition;
};
} // namespace

void graft::addBytecodeModel(detail::InterfaceMap &interfaces) {
  interfaces.insertModels<BytecodeModel>();
}

static LogicalResult upgradeAttributes(const DialectDefinition &dialect,
                                       StringRef opName,
                                       DialectBytecodeReader &reader,
                                       Location location,
                                       DictionaryAttr &stored) {
  FailureOr<const DialectVersion *> version =
      reader.getDialectVersion(dialect.name);
  intptr_t from = succeeded(version)
                      ? static_cast<const StoredVersion *>(*version)->number
                      : 0;
  if (from == dialect.version)
    return success();
  CallbackSite site(location, opName);
  MlirStringRef name = wrap(opName);
  MlirAttribute attributes = wrap(stored);
  if (failed(GRAFT_JUDGE(site, dialect.upgrade, upgradeAttributes, from, &name,
                         &attributes)))
    return failure();
  stored = dyn_cast_if_present<DictionaryAttr>(unwrap(attributes));
  return check(site, "upgradeAttributes",
               stored ? checkAnswer(stored, location.getContext())
                      : wrongAnswer("it gave no dictionary"));
}

void graft::addVersioning(DefinedDialect &dialect, ArrayRef<DefinedOp *> ops) {
  const DialectDefinition &definition = *dialect.definition;
  dialect.addInterface(
      std::make_unique<VersionInterface>(&dialect, definition));
  if (!definition.upgrade || !definition.upgrade->upgradeAttributes)
    return;
  for (DefinedOp *op : ops)
    op->hooks.upgradeAttributes =
        [&definition, op](DialectBytecodeReader &reader, Location location,
                          DictionaryAttr &stored) {
          return upgradeAttributes(definition, op->definition.name, reader,
                                   location, stored);
        };
}

void graftDialectSetVersion(GraftDialect dialect, intptr_t version,
                            const GraftUpgradeModel *model) {
  Model<GraftUpgradeModel> adopted;
  Error refusal = adoptModel(model, adopted);
  declare(dialect, [&](DialectDefinition &definition) -> Error {
    if (refusal)
      return std::move(refusal);
    if (version < 1)
      return invalidDefinition("a version is 1 or more, not {0}", version);
    if (definition.version != 0)
      return makeError(GraftErrorAlreadyExists,
                       "it has been given a version already");
    definition.version = version;
    definition.upgrade = adopted;
    return nullptr;
  });
}
