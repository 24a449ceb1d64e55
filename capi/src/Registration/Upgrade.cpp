// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Registration/Versions.h"
#include "Runtime/CallbackRewriter.h"
#include "Runtime/Verdict.h"
#include "Support/Lists.h"
#include "mlir/Bytecode/Encoding.h"

using namespace graft;

/// MLIR's formats 1 to 4 have no properties, and so no hook for reading an op.
/// But its creation passes `populateDefaultAttrs`, where this says that it
/// comes from such a file.
struct graft::OldFile {
  const Dialect *dialect;
  intptr_t version;
  bool isBeingRead = true;
  bool hasFailed = false;
};

static thread_local std::vector<std::weak_ptr<OldFile>> oldFiles;

static StringRef getStashName(GraftPartKind kind) {
  return kind == GraftPartOperand ? "graft.storedOperandSegmentSizes"
                                  : "graft.storedResultSegmentSizes";
}

static intptr_t getVersion(const DialectDefinition &dialect,
                           DialectBytecodeReader &reader) {
  FailureOr<const DialectVersion *> version =
      reader.getDialectVersion(dialect.name);
  return succeeded(version) ? static_cast<const FileVersion *>(*version)->number
                            : 0;
}

LogicalResult graft::runStep(DictionaryStep step, StringRef callback,
                             void *userData, intptr_t version,
                             const CallbackSite &site,
                             DictionaryAttr &dictionary) {
  if (!step)
    return success();
  StringRef sigil = llvm::StringSwitch<StringRef>(site.noun)
                        .Case("type", "!")
                        .Case("attribute", "#")
                        .Default("");
  std::string spelled = (sigil + site.name).str();
  MlirStringRef name = wrap(StringRef(spelled));
  MlirAttribute answer = wrap(dictionary);
  Verdict verdict(site);
  if (failed(verdict.conclude(
          callback, step(userData, version, &name, &answer, wrap(&verdict)))))
    return failure();
  auto replacement = dyn_cast_if_present<DictionaryAttr>(unwrap(answer));
  if (failed(check(site, callback,
                   replacement
                       ? checkAnswer(replacement, dictionary.getContext())
                       : wrongAnswer("it gave no dictionary"))))
    return failure();
  dictionary = replacement;
  return success();
}

LogicalResult graft::runStep(TreeStep step, StringRef callback, void *userData,
                             intptr_t version, StringRef dialect,
                             Operation *root) {
  if (!step)
    return success();
  CallbackRewriter rewriter(OpBuilder(root->getContext()), root);
  rewriter.leavesDoubts = true;
  suspect(root, DoubtContents);
  Verdict verdict({root->getLoc(), dialect, "dialect"});
  LogicalResult outcome =
      verdict.conclude(callback, step(userData, version, wrap(root),
                                      rewriter.handle(), wrap(&verdict)));
  acquit(root, DoubtContents);
  return outcome;
}

std::unique_ptr<DialectVersion>
graft::readVersion(const DefinedDialect &dialect,
                   DialectBytecodeReader &reader) {
  const DialectDefinition &definition = *dialect.definition;
  uint64_t number = 0;
  if (failed(reader.readVarInt(number)))
    return nullptr;
  if (number > static_cast<uint64_t>(definition.version)) {
    reader.emitError("the file has version ")
        << number << " of " << definition.describe()
        << ", but this program knows only versions up to " << definition.version
        << "; use a newer one";
    return nullptr;
  }
  auto version = std::make_unique<FileVersion>(number);
  if (version->number != definition.version &&
      reader.getBytecodeVersion() < bytecode::kNativePropertiesEncoding) {
    version->old =
        std::make_shared<OldFile>(OldFile{&dialect, version->number});
    llvm::erase_if(oldFiles, [](const auto &file) { return file.expired(); });
    oldFiles.push_back(version->old);
  }
  return version;
}

/// The op's creation sorts `attributes` into inherent and discardable ones, so
/// what this definition does not declare is not lost.
static LogicalResult adoptStored(const DefinedOp &op, intptr_t version,
                                 Location location, DictionaryAttr stored,
                                 NamedAttrList &attributes) {
  const DialectDefinition &dialect = op.dialectDefinition;
  const GraftUpgradeModel *model =
      version == dialect.version ? nullptr : dialect.upgrade.get();
  CallbackSite site(location, op.definition.name);
  if (model && failed(runStep(model->upgradeAttributes, "upgradeAttributes",
                              model->userData, version, site, stored)))
    return failure();
  for (NamedAttribute entry : stored) {
    attributes.set(entry.getName(), entry.getValue());
    std::optional<GraftPartKind> kind = op.findSegments(entry.getName());
    auto sizes = dyn_cast<DenseI32ArrayAttr>(entry.getValue());
    size_t count = kind ? op.definition.parts[*kind].size() : 0;
    if (!kind || (sizes && sizes.asArrayRef().size() == count))
      continue;
    // `upgrade` does not run for a file without a version.
    if (!sizes || !model || !model->upgrade || version == 0)
      return emitError(location, "malformed ")
             << entry.getName() << " of '" << op.definition.name << "'";
    attributes.set(getStashName(*kind), sizes);
    attributes.set(entry.getName(),
                   DenseI32ArrayAttr::get(op.getContext(),
                                          SmallVector<int32_t>(count, -1)));
  }
  return success();
}

LogicalResult graft::adoptProperties(const DefinedOp &op,
                                     DialectBytecodeReader &reader,
                                     DictionaryAttr stored,
                                     OperationState &state) {
  const DialectDefinition &dialect = op.dialectDefinition;
  return adoptStored(
      op, dialect.upgrade ? getVersion(dialect, reader) : dialect.version,
      state.location, stored, state.attributes);
}

void graft::adoptOldAttributes(const DefinedOp &op, NamedAttrList &attributes) {
  std::shared_ptr<OldFile> file;
  for (const auto &each : oldFiles)
    if (auto live = each.lock();
        live && live->dialect == op.getDialect() && live->isBeingRead)
      file = live;
  if (!file || file->hasFailed)
    return;
  // Such a file does not say which are inherent. The others have a prefix.
  NamedAttrList inherent;
  NamedAttrList rest;
  for (NamedAttribute entry : attributes)
    (entry.getName().strref().contains('.') &&
             !op.definition.findAttribute(entry.getName())
         ? rest
         : inherent)
        .push_back(entry);
  if (inherent.empty() && op.layout.getByteSize() == 0)
    return;
  file->hasFailed =
      failed(adoptStored(op, file->version, UnknownLoc::get(op.getContext()),
                         inherent.getDictionary(op.getContext()), rest));
  attributes = std::move(rest);
}

Attribute graft::getStoredSegments(Operation *op, GraftPartKind kind) {
  return op->getDiscardableAttr(getStashName(kind));
}

LogicalResult graft::upgradeParameters(const DefinedKind &kind,
                                       DialectBytecodeReader &reader,
                                       DictionaryAttr &stored) {
  const DialectDefinition &dialect = *kind.dialect->definition;
  intptr_t version =
      dialect.upgrade ? getVersion(dialect, reader) : dialect.version;
  if (version == dialect.version)
    return success();
  return runStep(dialect.upgrade->upgradeParameters, "upgradeParameters",
                 dialect.upgrade->userData, version,
                 kind.getSite(UnknownLoc::get(kind.context)), stored);
}

/// Guessing new sizes could shift operands from one part to another.
static LogicalResult checkSegmentsWereSet(const Dialect &dialect,
                                          Operation *root) {
  bool areSet = true;
  forEachOp(root, [&](Operation *op) {
    const DefinedOp *defined = op->getDialect() == &dialect
                                   ? DefinedOp::lookup(op->getName())
                                   : nullptr;
    for (GraftPartKind kind : {GraftPartOperand, GraftPartResult}) {
      if (!defined || !op->removeDiscardableAttr(getStashName(kind)))
        continue;
      if (areSet && llvm::is_contained(defined->layout.getSegments(
                                           op->getPropertiesStorage(), kind),
                                       -1))
        areSet = succeeded(
            op->emitOpError("still has the '")
            << getSegmentsName(kind)
            << "' of an earlier version; its upgrade must give it one size for "
               "each "
            << getNoun(kind) << " that it declares now");
    }
  });
  return success(areSet);
}

LogicalResult graft::upgrade(const DefinedDialect &dialect, Operation *root,
                             const FileVersion &version) {
  // The ops that are created from now on are not the file's.
  for (const auto &each : oldFiles)
    if (auto live = each.lock();
        live && live->dialect->getContext() == root->getContext())
      live->isBeingRead = false;
  if (version.old && version.old->hasFailed)
    return failure();
  const DialectDefinition &definition = *dialect.definition;
  if (version.number == definition.version)
    return success();
  if (failed(runStep(definition.upgrade->upgrade, "upgrade",
                     definition.upgrade->userData, version.number,
                     definition.name, root)))
    return failure();
  return checkSegmentsWereSet(dialect, root);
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
