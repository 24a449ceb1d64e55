// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Rewriting/DeferredPass.h"
#include "Rewriting/PassNames.h"
#include "Runtime/Failure.h"
#include "Runtime/PassRegistry.h"
#include "mlir/Pass/PassManager.h"

using namespace graft;

namespace {
/// Text that is printed as it is, where MLIR would put braces around a string.
struct Verbatim : std::string {
  using std::string::operator=;
};

class DeferredPass final : public Pass {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(DeferredPass)

  DeferredPass(StringRef argument, StringRef description, bool isMissing)
      : Pass(TypeID::get<DeferredPass>()), argument(argument),
        description(description), isMissing(isMissing) {
    getPolitePasses().add(this);
  }

  StringRef getName() const override { return argument; }
  StringRef getArgument() const override { return argument; }
  StringRef getDescription() const override { return description; }

  LogicalResult initializeOptions(
      StringRef text,
      function_ref<LogicalResult(const Twine &)> refuse) override {
    if (isMissing)
      return refuse(describeMissing() + "\n");
    keepOptions(text.trim());
    return success();
  }

private:
  std::string describeMissing() const {
    return "this context has no pass '" + argument +
           "'; a pass belongs to the contexts that are given it";
  }

  /// A pipeline prints only declared options, each as `name=value`. So all of
  /// them are declared as one.
  void keepOptions(StringRef text) {
    options = text;
    if (text.empty())
      return;
    auto [name, value] = StringRef(options).split('=');
    shown.emplace(*this, name);
    shown->getValue() = text.contains('=') ? value.str() : "true";
  }

  std::unique_ptr<Pass> clonePass() const override {
    auto clone =
        std::make_unique<DeferredPass>(argument, description, isMissing);
    clone->keepOptions(options);
    return clone;
  }

  bool canScheduleOn(RegisteredOperationName name) const override {
    SealedPass pass = findPass(argument, name.getContext());
    return !pass || pass->anchor.empty() || name.getStringRef() == pass->anchor;
  }
  using Pass::canScheduleOn;

  /// Null after a failure.
  std::unique_ptr<Pass> resolve(MLIRContext *context) const {
    std::string why = describeMissing();
    if (SealedPass definition = findPass(argument, context)) {
      std::unique_ptr<Pass> pass = createPass(definition);
      Error error = setOptions(*pass, options);
      if (!error)
        return pass;
      why = error->message;
    }
    std::ignore =
        reportFailure(UnknownLoc::get(context), invalidArgument("{0}", why));
    return nullptr;
  }

  LogicalResult initialize(MLIRContext *context) override {
    return success(resolve(context) != nullptr);
  }

  void runOnOperation() override {
    std::unique_ptr<Pass> pass = resolve(&getContext());
    if (!pass)
      return signalPassFailure();
    OpPassManager manager;
    manager.addPass(std::move(pass));
    if (failed(runPipeline(manager, getOperation())))
      signalPassFailure();
  }

  std::string argument;
  std::string description;
  bool isMissing;
  std::string options;
  std::optional<Option<Verbatim, llvm::cl::parser<std::string>>> shown;
};
} // namespace

std::unique_ptr<Pass> graft::createDeferredPass(StringRef argument,
                                                StringRef description,
                                                bool isMissing) {
  return std::make_unique<DeferredPass>(argument, description, isMissing);
}
