// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Registration/Cycles.h"
#include "Registration/Versions.h"
#include "Runtime/Nesting.h"
#include "Runtime/Trust.h"
#include "Support/Names.h"
#include "mlir/Bytecode/BytecodeWriter.h"

using namespace graft;

/// Null if the dialect is written as it is.
static const FileVersion *findTarget(const DialectDefinition &dialect,
                                     DialectBytecodeWriter &writer) {
  if (!dialect.downgrade)
    return nullptr;
  FailureOr<const DialectVersion *> version =
      writer.getDialectVersion(dialect.name);
  return succeeded(version) ? static_cast<const FileVersion *>(*version)
                            : nullptr;
}

intptr_t graft::getTargetVersion(const DefinedDialect &dialect,
                                 DialectBytecodeWriter &writer) {
  const FileVersion *target = findTarget(*dialect.definition, writer);
  return target ? target->number : dialect.definition->version;
}

static DictionaryAttr downgrade(const DialectDefinition &dialect,
                                DialectBytecodeWriter &writer,
                                DictionaryStep GraftDowngradeModel::*step,
                                StringRef callback, const CallbackSite &site,
                                DictionaryAttr dictionary) {
  const FileVersion *target = findTarget(dialect, writer);
  if (!target)
    return dictionary;
  // MLIR first numbers what it then writes, and crashes if the two differ.
  auto [answer, isNew] =
      target->answers.try_emplace({site.name.data(), dictionary}, dictionary);
  if (isNew && !target->hasFailed)
    target->hasFailed = failed(runStep(*dialect.downgrade.*step, callback,
                                       dialect.downgrade->userData,
                                       target->number, site, answer->second));
  return answer->second;
}

DictionaryAttr graft::downgradeProperties(Operation *op,
                                          DialectBytecodeWriter &writer,
                                          DictionaryAttr properties) {
  return downgrade(DefinedOp::lookup(op->getName())->dialectDefinition, writer,
                   &GraftDowngradeModel::downgradeAttributes,
                   "downgradeAttributes",
                   {op->getLoc(), op->getName().getStringRef()}, properties);
}

DictionaryAttr graft::downgradeParameters(const DefinedKind &kind,
                                          DialectBytecodeWriter &writer,
                                          DictionaryAttr parameters) {
  DictionaryAttr answer = downgrade(
      *kind.dialect->definition, writer,
      &GraftDowngradeModel::downgradeParameters, "downgradeParameters",
      kind.getSite(UnknownLoc::get(kind.context)), parameters);
  // MLIR's reader would never leave a cycle that the answer has closed.
  return answer == parameters ? answer : restoreStandIns(parameters, answer);
}

namespace {
struct Target {
  const DialectDefinition *dialect;
  const FileVersion *version;
};
} // namespace

static Error addTarget(MLIRContext *context, StringRef name, intptr_t number,
                       BytecodeWriterConfig &config,
                       SmallVectorImpl<Target> &targets) {
  if (context->getDialectRegistry().getDialectAllocator(name))
    context->getOrLoadDialect(name);
  const DefinedDialect *defined = DefinedDialect::lookup(context, name);
  if (!defined)
    return makeError(GraftErrorNotFound,
                     "the context has no dialect '{0}' that was defined "
                     "through mlir-graft",
                     name);
  const DialectDefinition &dialect = *defined->definition;
  intptr_t oldest = dialect.downgrade ? dialect.oldestVersion : dialect.version;
  if (number < oldest || number > dialect.version)
    return makeError(GraftErrorUnsupported,
                     "{0} can write its versions {1} to {2}, but not {3}",
                     dialect.describe(), oldest, dialect.version, number);
  if (number == dialect.version)
    return nullptr;
  auto version = std::make_unique<FileVersion>(number);
  targets.push_back({&dialect, version.get()});
  config.setDialectVersion(name, std::move(version));
  return nullptr;
}

static LogicalResult write(Operation *op, ArrayRef<Target> targets,
                           const BytecodeWriterConfig &config,
                           raw_ostream &stream) {
  OwningOpRef<Operation *> copy;
  LogicalResult outcome = success();
  for (auto [dialect, version] : targets) {
    if (!dialect->downgrade->downgrade || failed(outcome))
      continue;
    if (!copy)
      copy = op->clone();
    outcome = runStep(dialect->downgrade->downgrade, "downgrade",
                      dialect->downgrade->userData, version->number,
                      dialect->name, *copy);
  }
  if (succeeded(outcome))
    outcome = writeBytecodeToFile(copy ? *copy : op, stream, config);
  if (copy)
    destroyFlatly(copy.release());
  return success(succeeded(outcome) &&
                 llvm::none_of(targets, [](const Target &target) {
                   return target.version->hasFailed;
                 }));
}

/// MLIR's writer does not expect a value that is defined elsewhere.
static bool isClosed(Operation *root) {
  bool closed = root->getNumOperands() == 0 && root->getNumSuccessors() == 0;
  if (closed && !root->hasTrait<OpTrait::IsIsolatedFromAbove>())
    forEachOp(root, [&](Operation *op) {
      for (Value operand : op->getOperands())
        closed &= isDefinedIn(operand, root);
    });
  return closed;
}

GraftError graftOperationWriteBytecodeFor(MlirOperation op, intptr_t count,
                                          const MlirStringRef *dialects,
                                          const intptr_t *versions,
                                          MlirStringCallback callback,
                                          void *userData) {
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(callback);
  if (count < 0 || count > maxListLength ||
      (count != 0 && (!dialects || !versions)))
    return release(invalidArgument("there cannot be {0} versions", count));
  Operation *root = unwrap(op);
  BytecodeWriterConfig config;
  SmallVector<Target> targets;
  llvm::StringSet<> seen;
  for (intptr_t index : llvm::seq(count)) {
    StringRef name = toStringRef(dialects[index]);
    if (!seen.insert(name).second)
      return release(invalidArgument("dialect '{0}' is named twice", name));
    if (Error error = addTarget(root->getContext(), name, versions[index],
                                config, targets))
      return release(std::move(error));
  }
  if (Error error = checkNestingToRewrite(root))
    return release(std::move(error));
  if (Error error = verifyChangesIn(root))
    return release(std::move(error));
  if (!isClosed(root))
    return release(invalidArgument(
        "'{0}' uses values or blocks from outside itself", root->getName()));

  std::string bytes;
  llvm::raw_string_ostream stream(bytes);
  FailureScope scope(root->getContext());
  bool isWritten = succeeded(write(root, targets, config, stream));
  if (scope.hasFailed())
    return scope.take();
  if (!isWritten)
    return release(makeError(GraftErrorInvalidIR,
                             "the IR cannot be written for those "
                             "versions; its diagnostic says why"));
  callback(wrap(StringRef(bytes)), userData);
  return graftSuccess();
}

void graftDialectSetDowngrade(GraftDialect dialect, intptr_t oldestVersion,
                              const GraftDowngradeModel *model) {
  Model<GraftDowngradeModel> adopted;
  Error refusal = adoptModel(model, adopted);
  declare(dialect, [&](DialectDefinition &definition) -> Error {
    if (refusal)
      return std::move(refusal);
    if (oldestVersion < 1)
      return invalidDefinition("a version is 1 or more, not {0}",
                               oldestVersion);
    definition.oldestVersion = oldestVersion;
    return std::exchange(definition.downgrade, adopted)
               ? makeError(GraftErrorAlreadyExists,
                           "it has been given a downgrade already")
               : nullptr;
  });
}
