// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The patterns that an op or a dialect gives to `canonicalize`.

#include "Registration/DefinedDialect.h"
#include "Registration/Installer.h"
#include "Rewriting/Patterns.h"
#include "Runtime/Failure.h"
#include "Support/Names.h"
#include "llvm/Support/JSON.h"

using namespace graft;

using Definition = PatternDefinition<GraftPatternModel>;

/// `owner` is the name that selects them all.
static auto makeHook(const PatternList &patterns, StringRef owner) {
  return [&patterns, owner](RewritePatternSet &target) {
    if (Error error = addPatterns(patterns, target, owner))
      (void)reportFailure(UnknownLoc::get(target.getContext()),
                          std::move(error));
  };
}

static void describePatterns(const PatternList &patterns,
                             llvm::json::Object &owner) {
  for (const Definition &pattern : patterns)
    owner.getArray("canonicalizations")
        ->push_back(llvm::json::Object{{"name", pattern.name},
                                       {"root", pattern.root},
                                       {"benefit", pattern.benefit}});
}

namespace {
struct OpPatterns : Clonable<OpPatterns, OpAspect> {
  void install(Installer &installer) const override {
    DefinedOp &op = *installer.defined;
    op.hooks.addPatterns = makeHook(patterns, op.definition.name);
  }

  void describe(llvm::json::Object &op) const override {
    describePatterns(patterns, op);
  }

  PatternList patterns;
};

struct DialectPatterns : Clonable<DialectPatterns, DialectAspect> {
  void install(DefinedDialect &) const override {}

  Error bind(DefinedDialect &dialect) const override {
    for (const Definition &pattern : patterns)
      if (Error error = Root().resolve(dialect.getContext(), pattern.root))
        return Draft::inContext("pattern '" + pattern.name + "'",
                                std::move(error));
    dialect.hooks.addPatterns = makeHook(patterns, dialect.definition->name);
    return nullptr;
  }

  void describe(llvm::json::Object &dialect) const override {
    describePatterns(patterns, dialect);
  }

  PatternList patterns;
};
} // namespace

/// The name must come through the parser of a pass's options whole.
static Error setName(Definition &pattern, MlirStringRef name) {
  pattern.name = toStringRef(name);
  auto isAllowed = [](char each) {
    return llvm::isAlnum(each) || StringRef("_-.").contains(each);
  };
  if (!pattern.name.empty() && pattern.name.size() <= maxNameLength &&
      llvm::all_of(pattern.name, isAllowed))
    return nullptr;
  return invalidDefinition(
      "'{0}' is no name for a pattern; use letters, digits, "
      "'_', '-' and '.'",
      pattern.name);
}

static void addToOp(GraftOpDefinition op, Definition pattern, Error refusal) {
  declareFixed(op, "a pattern", [&](OpDefinition &definition) {
    pattern.root = definition.name;
    if (!refusal)
      definition.aspects.getOrAdd<OpPatterns>().patterns.push_back(pattern);
    return std::move(refusal);
  });
}

void graftOpDefinitionAddCanonicalization(GraftOpDefinition op,
                                          intptr_t benefit,
                                          const GraftPatternModel *model) {
  Definition pattern;
  Error refusal = pattern.init("", benefit, model);
  addToOp(op, pattern, std::move(refusal));
}

void graftOpDefinitionAddNamedCanonicalization(GraftOpDefinition op,
                                               MlirStringRef name,
                                               intptr_t benefit,
                                               const GraftPatternModel *model) {
  Definition pattern;
  Error refusal = pattern.init("", benefit, model);
  if (!refusal)
    refusal = setName(pattern, name);
  addToOp(op, pattern, std::move(refusal));
}

void graftDialectAddCanonicalization(GraftDialect dialect, MlirStringRef name,
                                     MlirStringRef root, intptr_t benefit,
                                     const GraftPatternModel *model) {
  Definition pattern;
  Error refusal = pattern.init(toStringRef(root), benefit, model);
  if (!refusal)
    refusal = setName(pattern, name);
  declare(dialect, [&](DialectDefinition &definition) {
    if (!refusal)
      definition.aspects.getOrAdd<DialectPatterns>().patterns.push_back(
          pattern);
    return std::move(refusal);
  });
}
