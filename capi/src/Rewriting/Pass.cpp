// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Rewriting/Pass.h"
#include "Runtime/CallbackRewriter.h"
#include "Runtime/Compatibility.h"
#include "Runtime/ContextState.h"
#include "Runtime/PassRegistry.h"
#include "Runtime/Trust.h"
#include "Runtime/Verdict.h"
#include "Support/Names.h"
#include <set>

#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassRegistry.h"

using namespace graft;

namespace {
struct OptionDefinition {
  std::string name;
  std::string description;
  std::string defaultValue;
};

/// A pass as the caller declares it.
struct PassDefinition {
  std::string describe() const { return "pass '" + argument + "'"; }

  std::string argument;
  std::string description;
  std::string anchor;
  std::vector<std::string> dependencies;
  std::vector<OptionDefinition> options;
  Model<GraftPassModel> model;
};

using SealedPass = std::shared_ptr<const PassDefinition>;

/// What a `GraftPass` points to.
struct PassDraft : Draft {
  PassDefinition definition;
};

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
    for (const OptionDefinition &option : definition->options)
      options.push_back(std::make_unique<Option<std::string>>(
          *this, StringRef(option.name), llvm::cl::desc(option.description),
          llvm::cl::init(option.defaultValue)));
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

  std::optional<StringRef> findOption(StringRef name) const {
    for (const auto &option : options)
      if (option->ArgStr == name)
        return option->getValue();
    return std::nullopt;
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

GRAFT_DEFINE_WRAPPERS(GraftPass, PassDraft)
GRAFT_DEFINE_WRAPPERS(GraftPassOptions, PassOptions)

void CallbackPass::runOnOperation() {
  Operation *op = getOperation();
  // The host may have replaced the action handler, which opens such a scope.
  FailureScope scope(op->getContext(), this);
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
}

MlirStringRef graftPassOptionsGet(GraftPassOptions options,
                                  MlirStringRef name) {
  PassOptions *self = unwrap(options);
  std::optional<StringRef> value =
      self ? self->pass.findOption(toStringRef(name)) : std::nullopt;
  if (self && !value)
    self->mistake.record(
        wrongAnswer("the pass declares no option '{0}'", toStringRef(name)));
  return wrap(value.value_or(""));
}

/// A name that a pipeline and a command line both read as one word.
static Error checkFlag(StringRef noun, StringRef name) {
  std::string plain = name.str();
  llvm::replace(plain, '-', '_');
  if (name.starts_with("-") || checkDottedName(noun, plain))
    return invalidDefinition("'{0}' is no valid {1} name; start with a letter, "
                             "and go on with letters, digits and '-'",
                             name.take_front(maxNameLength), noun);
  return nullptr;
}

static void declare(GraftPass pass,
                    function_ref<Error(PassDefinition &)> declaration) {
  if (PassDraft *draft = unwrap(pass)) {
    Error error = declaration(draft->definition);
    draft->change(draft->definition.describe(), std::move(error));
  }
}

GraftPass graftPassCreate(MlirStringRef argument, MlirStringRef description,
                          const GraftPassModel *model) {
  GraftPass pass = wrap(new PassDraft());
  declare(pass, [&](PassDefinition &self) {
    self.argument = toStringRef(argument);
    self.description = toStringRef(description);
    Error error = adoptModel(model, self.model);
    if (!error && !self.model->run)
      error = invalidDefinition("it needs the callback 'run'");
    if (!error)
      error = checkFlag("pass", self.argument);
    if (error)
      self.model.reset();
    return error;
  });
  return pass;
}

void graftPassDestroy(GraftPass pass) { delete unwrap(pass); }

void graftPassSetAnchor(GraftPass pass, MlirStringRef opName) {
  declare(pass, [&](PassDefinition &self) {
    self.anchor = toStringRef(opName);
    return checkFullName("op", self.anchor);
  });
}

void graftPassAddDependency(GraftPass pass, MlirStringRef dialect) {
  declare(pass, [&](PassDefinition &self) {
    return checkIdentifier(
        "dialect", self.dependencies.emplace_back(toStringRef(dialect)));
  });
}

void graftPassAddOption(GraftPass pass, MlirStringRef name,
                        MlirStringRef description, MlirStringRef defaultValue) {
  declare(pass, [&](PassDefinition &self) {
    if (llvm::any_of(self.options, [&](const OptionDefinition &option) {
          return option.name == toStringRef(name);
        }))
      return makeError(GraftErrorAlreadyExists,
                       "it declares option '{0}' twice", toStringRef(name));
    self.options.push_back({toStringRef(name).str(),
                            toStringRef(description).str(),
                            toStringRef(defaultValue).str()});
    return checkFlag("option", toStringRef(name));
  });
}

static Error registerSealed(const SealedPass &sealed) {
  static std::mutex mutex;
  // Never freed: `destroy` would run at exit, when a host's runtime may be
  // gone.
  static auto &kept = *new std::set<SealedPass>();
  auto isKept = [&] {
    std::scoped_lock lock(mutex);
    return kept.count(sealed) != 0;
  };
  // Each context registers its passes again, and need not wait for pipelines.
  if (isKept())
    return nullptr;
  Error error;
  writePassRegistry([&] {
    if (isKept())
      return;
    // The registry aborts on a clash.
    if (PassInfo::lookup(sealed->argument) ||
        PassPipelineInfo::lookup(sealed->argument) ||
        isToolFlag(sealed->argument)) {
      error = makeError(GraftErrorAlreadyExists,
                        "{0}: another pass, or an option of LLVM or of "
                        "mlir-opt, has that name",
                        sealed->describe());
      return;
    }
    std::scoped_lock lock(mutex);
    registerPass([&definition = *kept.insert(sealed).first] {
      return std::make_unique<CallbackPass>(definition);
    });
  });
  return error;
}

Error graft::seal(GraftPass pass, Registration &registration) {
  SealedPass sealed;
  Error error = unwrap(pass)->seal(sealed, [&](PassDefinition &copy) -> Error {
    copy = unwrap(pass)->definition;
    return nullptr;
  });
  registration = [sealed](DialectRegistry &) { return registerSealed(sealed); };
  return error;
}

GraftError graftPassRegister(GraftPass pass) {
  GRAFT_REQUIRE(pass.ptr);
  Registration registration;
  DialectRegistry unused;
  Error error = seal(pass, registration);
  return release(error ? std::move(error) : registration(unused));
}
