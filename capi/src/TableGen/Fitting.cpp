// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Fitting what has been filled into the copy of a dialect that is being sealed.

#include "Registration/Sealing.h"
#include "Syntax/KindSyntax.h"
#include "Syntax/Verbatim.h"
#include "TableGen/FormatText.h"
#include "TableGen/Holes.h"
#include "TableGen/Predicates.h"
#include "mlir-graft/Interfaces/MemoryEffects.h"
#include "mlir-graft/Syntax.h"
#include "mlir/InitAllDialects.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace graft;
using namespace graft::tablegen;

static Error findFillings(StringRef format, Holes &holes,
                          Directives &directives) {
  for (StringRef name : findDirectives(format)) {
    const Hole *hole = holes.find(("directive:" + name).str());
    if (!hole || !hole->directive)
      return invalidDefinition("its format needs 'directive:{0}'", name);
    directives[name] = hole->directive;
  }
  return nullptr;
}

/// Runs declarations of the C API on an op, without leaving a mistake with its
/// dialect.
static Error attempt(OpDefinition &op,
                     function_ref<void(GraftOpDefinition)> declarations) {
  Draft scratch;
  llvm::SaveAndRestore draft(op.draft, &scratch);
  declarations(wrap(&op));
  return scratch.copyMistake();
}

Error tablegen::tryFormat(OpDefinition &op, StringRef format, Holes &holes) {
  Directives directives;
  if (Error error = findFillings(format, holes, directives))
    return error;
  auto declare = [&](GraftOpDefinition handle) {
    graftOpDefinitionSetFormat(handle, wrap(format));
    for (const auto &[name, model] : directives) {
      // Its hole owns it, and lives as long as the op.
      GraftSyntaxModel borrowed = *model;
      borrowed.structSize = sizeof(borrowed);
      borrowed.destroy = nullptr;
      graftOpDefinitionAddDirective(handle, wrap(name), &borrowed);
    }
  };
  OpDefinition trial(op);
  Error error = attempt(trial, declare);
  if (!error)
    error = seal(trial);
  if (!error)
    return attempt(op, declare);
  StringRef reason = error->message;
  reason.consume_front(op.describe() + ": ");
  return invalidDefinition("{0}", reason);
}

Error tablegen::tryFormat(KindDefinition &kind, StringRef format,
                          Holes &holes) {
  KindDefinition trial(kind);
  trial.formatText = format;
  std::shared_ptr<const KindFormat> compiled;
  Error error = findFillings(format, holes, trial.directives);
  if (!error)
    error = KindFormat::compile(trial, compiled);
  if (!error)
    kind = trial;
  return error;
}

static bool hasSyntax(const OpDefinition &op) {
  llvm::json::Object entry;
  for (const OpAspect &aspect : op.aspects.all())
    if (aspect.getInterfaces().empty())
      aspect.describe(entry);
  return entry.get("syntax");
}

static void fitDefault(MutableArrayRef<AttributeDefinition> attributes,
                       const Hole &hole) {
  for (AttributeDefinition &each : attributes)
    if (hole.lack == "default:" + each.name) {
      each.defaultText = hole.defaultText;
      each.isOptional = hole.staysOptional;
    }
}

static void fitPredicates(DialectDefinition &dialect,
                          const std::shared_ptr<const Fills> &fills) {
  for (OpDefinition &op : dialect.ops) {
    for (Part &part : llvm::concat<Part>(op.parts[GraftPartOperand],
                                         op.parts[GraftPartResult]))
      useFills(part.type, fills);
    for (AttributeDefinition &each : op.attributes)
      useFills(each.constraint, fills);
  }
  for (KindDefinition &kind : dialect.kinds)
    for (AttributeDefinition &each : kind.parameters)
      useFills(each.constraint, fills);
}

/// Keeps the reason why its owner's format is still of no use.
static void explain(Holes &holes, const std::string &owner,
                    const Error &error) {
  if (Hole *hole = error ? holes.find(owner + ":syntax") : nullptr)
    hole->reason = error->message;
}

static Error fit(OpDefinition &op, const PendingOp &pending, Holes &holes) {
  if (pending.isConstant && op.hasFolder)
    op.traits.set(GraftTraitConstantLike);
  const Interface *effects = unwrap(graftInterfaceGetMemoryEffects());
  if (pending.hasRecursiveEffects &&
      llvm::is_contained(op.getStockInterfaces(), effects))
    if (Error error = attempt(op, graftOpDefinitionAddRecursiveMemoryEffects))
      return error;
  if (!pending.format.empty() && !hasSyntax(op))
    explain(holes, op.name, tryFormat(op, pending.format, holes));
  return nullptr;
}

static Error fit(KindDefinition &kind, const PendingKind &pending,
                 Holes &holes) {
  if (!kind.syntax && !kind.formatText && !pending.format.empty())
    explain(holes, getOwnerName(kind), tryFormat(kind, pending.format, holes));
  if (kind.syntax || kind.formatText)
    return nullptr;
  if (holes.isStock) {
    kind.syntax = std::make_shared<GraftSyntaxModel>();
    return nullptr;
  }
  if (!kind.verifiers.empty() || !kind.interfaces.empty())
    return invalidDefinition(
        "{0} has no parameters for its models to read while its text is "
        "kept verbatim; fill '{1}:syntax' too",
        kind.describe(), getOwnerName(kind));
  makeVerbatim(kind, pending.isTyped);
  return nullptr;
}

/// Gives the dialect the kind for mnemonics that only its C++ knows.
static void addCatchAll(DialectDefinition &dialect, bool isType) {
  KindDefinition &kind = dialect.kinds.emplace_back(
      dialect.name + "." + catchAllMnemonic.str(), isType, /*draft=*/nullptr);
  kind.documentation.summary = "any other, whose text is kept verbatim";
  makeVerbatim(kind, /*isTyped=*/!isType);
}

Error Holes::adjust(DialectDefinition &dialect) {
  if (!fills.types.empty() || !fills.attributes.empty())
    fitPredicates(dialect, std::make_shared<Fills>(fills));
  for (const Hole &hole : all) {
    if (hole.rule.model)
      dialect.ops[hole.index].typeRules.push_back(hole.rule);
    if (!hole.defaultText.empty())
      fitDefault(StringRef("!#").contains(hole.name.front())
                     ? dialect.kinds[hole.index].parameters
                     : dialect.ops[hole.index].attributes,
                 hole);
    if (hole.sort == Hole::Sort::Dialect && !hole.isClosed && !isStock &&
        llvm::is_contained({"types", "attributes"}, StringRef(hole.lack)))
      addCatchAll(dialect, hole.lack == "types");
  }
  for (const PendingKind &pending : kinds)
    if (Error error = fit(dialect.kinds[pending.index], pending, *this))
      return error;
  for (const PendingOp &pending : ops)
    if (Error error = fit(dialect.ops[pending.index], pending, *this))
      return error;
  return nullptr;
}

/// As in C++, where a dialect loads those that it depends on by their classes.
void Holes::provide(MLIRContext *context) const {
  for (StringRef name : stockDependencies) {
    if (context->getOrLoadDialect(name))
      continue;
    DialectRegistry stock;
    registerAllDialects(stock);
    if (DialectAllocatorFunctionRef load = stock.getDialectAllocator(name))
      load(context);
  }
}
