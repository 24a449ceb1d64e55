// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Running a pass of a user's. Pass.cpp declares it.

#include "Rewriting/CallbackPass.h"
#include "Registration/DefinedDialect.h"
#include "Runtime/CallbackRewriter.h"
#include "Runtime/Compatibility.h"
#include "Runtime/ContextState.h"
#include "Runtime/Interruption.h"
#include "Runtime/PassCache.h"
#include "Runtime/PassRegistry.h"
#include "Runtime/Trust.h"
#include "Runtime/Verdict.h"
#include "Support/Names.h"

using namespace graft;

namespace {
/// A pass names its dialects to a registry, which cannot look them up by name.
/// An extension of the builtin dialect gets the context, which can.
struct LoadDependencies : DialectExtensionBase {
  explicit LoadDependencies(SealedPass pass)
      : DialectExtensionBase(StringRef("builtin")), pass(std::move(pass)) {}

  void apply(MLIRContext *context, MutableArrayRef<Dialect *>) const override {
    // The pass reports a mistake in either step when it is initialized.
    if (checkCompatible(context))
      return;
    ContextState::get(context);
    loadDependencies(context, pass->dependencies);
  }

  std::unique_ptr<DialectExtensionBase> clone() const override {
    return std::make_unique<LoadDependencies>(*this);
  }

  SealedPass pass;
};

class CallbackPass final : public Pass {
public:
  explicit CallbackPass(const SealedPass &definition)
      : Pass(getIdentity(*definition),
             definition->anchor.empty()
                 ? std::nullopt
                 : std::optional<StringRef>(definition->anchor)),
        definition(definition) {
    getPolitePasses().add(this);
    for (const OptionDefinition &option : definition->options) {
      options.push_back(std::make_unique<Option<std::string>>(
          *this, StringRef(option.name), llvm::cl::desc(option.description),
          llvm::cl::init(option.defaultValue)));
      // A boolean needs no value, and `read` explains any other that lacks one.
      if (!std::holds_alternative<OptionDefinition::Text>(option.type))
        options.back()->setValueExpectedFlag(llvm::cl::ValueOptional);
    }
  }

  StringRef getName() const override { return definition->argument; }
  StringRef getArgument() const override { return definition->argument; }
  StringRef getDescription() const override { return definition->description; }

  void getDependentDialects(DialectRegistry &registry) const override {
    // MLIR adds the extension to the context's registry, which other threads'
    // pipelines read. Under our own runner we can see that there is no need.
    if (MLIRContext *context = FailureScope::getInnermostContext();
        context && ContextState::lookup(context) &&
        llvm::all_of(definition->dependencies, [&](StringRef name) {
          return context->getLoadedDialect(name) != nullptr;
        }))
      return;
    registry.addExtension(getTypeID(),
                          std::make_unique<LoadDependencies>(definition));
  }

  LogicalResult initializeOptions(
      StringRef text,
      function_ref<LogicalResult(const Twine &)> refuse) override {
    if (failed(Pass::initializeOptions(text, refuse)))
      return failure();
    OptionDefinition::Value value;
    for (auto [declared, option] : llvm::zip(definition->options, options))
      if (Error error = declared.read(option->getValue(), value))
        return refuse(error->message + "\n");
    return success();
  }

  Error readOption(StringRef name, StringRef &text,
                   OptionDefinition::Value &value) const {
    SmallVector<StringRef> names;
    for (auto [declared, option] : llvm::zip(definition->options, options)) {
      if (names.emplace_back(declared.name) != name)
        continue;
      text = option->getValue();
      return declared.read(text, value);
    }
    return wrongAnswer("the pass declares no option '{0}'{1}", name,
                       suggestNearest(name, names));
  }

private:
  std::unique_ptr<Pass> clonePass() const override {
    return std::make_unique<CallbackPass>(definition);
  }

  bool canScheduleOn(RegisteredOperationName name) const override {
    return definition->anchor.empty() ||
           name.getStringRef() == definition->anchor;
  }
  using Pass::canScheduleOn;

  LogicalResult initialize(MLIRContext *context) override {
    Error error = checkCompatible(context);
    if (!error)
      error = loadDependencies(context, definition->dependencies);
    return error ? reportFailure(UnknownLoc::get(context),
                                 Draft::inContext(definition->describe(),
                                                  std::move(error)))
                 : success();
  }

  void runOnOperation() override;

  SealedPass definition;
  std::vector<std::unique_ptr<Option<std::string>>> options;
};

/// What a `GraftPassOptions` points to.
struct PassOptions {
  const CallbackPass &pass;
  FirstError mistake;
};
} // namespace

GRAFT_DEFINE_WRAPPERS(GraftPassOptions, PassOptions)

void CallbackPass::runOnOperation() {
  Operation *op = getOperation();
  // The host may have replaced the action handler, which opens such a scope.
  FailureScope scope(op->getContext(), this);
  if (Interruption::check())
    return signalPassFailure();
  PassCache::Scope cache(op, getAnalysisManager());
  CallbackRewriter rewriter(OpBuilder(op->getContext()), op);
  rewriter.leavesDoubts = true;
  PassOptions given = {*this};
  Verdict verdict(op);
  const GraftPassModel &model = *definition->model;
  Error error = adopt(model.run(model.userData, wrap(op), rewriter.handle(),
                                wrap(&given), wrap(&verdict)));
  if (failed(
          verdict.conclude(definition->argument,
                           release(error ? std::move(error)
                                         : std::move(given.mistake.error)))) ||
      failed(verifyForPass(op)))
    signalPassFailure();
  for (TypeID analysis : cache.getPreserved())
    markAnalysesPreserved(analysis);
}

std::unique_ptr<Pass> graft::createPass(const SealedPass &definition) {
  return std::make_unique<CallbackPass>(definition);
}

Error graft::setOptions(Pass &pass, const std::string &options) {
  std::string why;
  if (succeeded(pass.initializeOptions(options, [&](const Twine &message) {
        why += message.str();
        return failure();
      })))
    return nullptr;
  return invalidArgument("pass '{0}' cannot take the options '{1}': {2}",
                         pass.getArgument(), options, StringRef(why).trim());
}

MlirStringRef graftPassOptionsGet(GraftPassOptions options,
                                  MlirStringRef name) {
  StringRef text = "";
  OptionDefinition::Value value;
  if (PassOptions *self = unwrap(options))
    self->mistake.record(self->pass.readOption(toStringRef(name), text, value));
  return wrap(text);
}

template <typename T>
static T getOption(GraftPassOptions options, MlirStringRef name,
                   StringRef noun) {
  PassOptions *self = unwrap(options);
  if (!self)
    return {};
  StringRef text;
  OptionDefinition::Value value;
  self->mistake.record(self->pass.readOption(toStringRef(name), text, value));
  if (const T *typed = std::get_if<T>(&value))
    return *typed;
  self->mistake.record(
      wrongAnswer("option '{0}' is not {1}", toStringRef(name), noun));
  return {};
}

bool graftPassOptionsGetBool(GraftPassOptions options, MlirStringRef name) {
  return getOption<bool>(options, name, "a boolean");
}

int64_t graftPassOptionsGetInt(GraftPassOptions options, MlirStringRef name) {
  return getOption<int64_t>(options, name, "an integer or a choice");
}

double graftPassOptionsGetFloat(GraftPassOptions options, MlirStringRef name) {
  return getOption<double>(options, name, "a floating-point number");
}
