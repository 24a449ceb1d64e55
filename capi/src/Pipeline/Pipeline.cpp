// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Putting a pipeline together. Runner.cpp runs it.

#include "Pipeline/Pipeline.h"
#include "Rewriting/Pass.h"
#include "Runtime/Nesting.h"
#include "Support/Names.h"
#include "mlir-graft/PassManager.h"
#include "mlir/CAPI/Pass.h"

using namespace graft;

const Pipeline &Pipeline::getLoweringToLlvm() {
  // Vector transfers and strided views each lower to affine ops.
  static const auto &lowering = *new Pipeline{
      {"convert-linalg-to-loops,convert-vector-to-scf,expand-strided-metadata,"
       "lower-affine,convert-scf-to-cf,convert-to-llvm,"
       "reconcile-unrealized-casts"}};
  return lowering;
}

static Error addStep(OpPassManager &manager, const std::string &text) {
  return adopt(
      graftPassManagerAddPipeline(wrap(&manager), wrap(StringRef(text))));
}

static Error addStep(OpPassManager &manager, const Pipeline::OwnPass &step) {
  std::unique_ptr<Pass> pass = createPass(step.definition);
  if (Error error = setOptions(*pass, step.options))
    return error;
  std::optional<StringRef> anchor = pass->getOpName();
  bool isHere =
      !anchor || !manager.getOpName() || anchor == manager.getOpName();
  (isHere ? manager : manager.nest(*anchor)).addPass(std::move(pass));
  return nullptr;
}

static Error addStep(OpPassManager &manager, const Pipeline::Nested &step) {
  return step.pipeline->addTo(step.opName == OpPassManager::getAnyOpAnchorName()
                                  ? manager.nestAny()
                                  : manager.nest(step.opName));
}

Error Pipeline::addTo(OpPassManager &manager) const {
  for (const auto &step : steps)
    if (Error error = std::visit(
            [&](const auto &each) { return addStep(manager, each); }, step))
      return error;
  return nullptr;
}

/// Appends the step if a trial takes it.
template <typename Step>
static GraftError append(GraftPipeline pipeline, Step step) {
  OpPassManager trial;
  Error error = addStep(trial, step);
  if (!error)
    unwrap(pipeline)->steps.emplace_back(std::move(step));
  return release(std::move(error));
}

GraftPipeline graftPipelineCreate() { return wrap(new Pipeline()); }

void graftPipelineDestroy(GraftPipeline pipeline) { delete unwrap(pipeline); }

GraftError graftPipelineAddText(GraftPipeline pipeline, MlirStringRef text) {
  GRAFT_REQUIRE(pipeline.ptr);
  return append(pipeline, toStringRef(text).str());
}

GraftError graftPipelineAddPass(GraftPipeline pipeline, GraftPass pass,
                                MlirStringRef options) {
  GRAFT_REQUIRE(pipeline.ptr);
  GRAFT_REQUIRE(pass.ptr);
  Pipeline::OwnPass step = {nullptr, toStringRef(options).str()};
  Error error = checkNesting(step.options);
  if (!error)
    error = seal(pass, step.definition);
  if (error)
    return release(std::move(error));
  return append(pipeline, std::move(step));
}

GraftError graftPipelineAddPipeline(GraftPipeline pipeline,
                                    GraftPipeline other) {
  GRAFT_REQUIRE(pipeline.ptr);
  GRAFT_REQUIRE(other.ptr);
  Pipeline copy = *unwrap(other);
  llvm::append_range(unwrap(pipeline)->steps, copy.steps);
  unwrap(pipeline)->depth = std::max(unwrap(pipeline)->depth, copy.depth);
  return graftSuccess();
}

GraftError graftPipelineAddNested(GraftPipeline pipeline, MlirStringRef opName,
                                  GraftPipeline nested) {
  GRAFT_REQUIRE(pipeline.ptr);
  GRAFT_REQUIRE(nested.ptr);
  constexpr size_t maxDepth = 100;
  StringRef name = toStringRef(opName);
  size_t depth = unwrap(nested)->depth + 1;
  if (name != OpPassManager::getAnyOpAnchorName() && checkFullName("op", name))
    return release(
        invalidArgument("'{0}' is neither an op's full name nor 'any'", name));
  if (depth > maxDepth)
    return release(
        invalidArgument("pipelines nest at most {0} deep", maxDepth));
  GraftError error = append(
      pipeline, Pipeline::Nested{name.str(),
                                 std::make_shared<Pipeline>(*unwrap(nested))});
  if (!error.ptr)
    unwrap(pipeline)->depth = std::max(unwrap(pipeline)->depth, depth);
  return error;
}

void graftPipelineAddLoweringToLlvm(GraftPipeline pipeline) {
  if (pipeline.ptr)
    llvm::append_range(unwrap(pipeline)->steps,
                       Pipeline::getLoweringToLlvm().steps);
}

GraftError graftPipelinePrint(GraftPipeline pipeline,
                              MlirStringCallback callback, void *userData) {
  GRAFT_REQUIRE(pipeline.ptr);
  GRAFT_REQUIRE(callback);
  OpPassManager manager;
  if (Error error = unwrap(pipeline)->addTo(manager))
    return release(std::move(error));
  std::string text;
  llvm::raw_string_ostream stream(text);
  llvm::interleave(
      manager.getPasses(), stream,
      [&](Pass &pass) { pass.printAsTextualPipeline(stream); }, ",");
  callback(wrap(StringRef(text)), userData);
  return graftSuccess();
}

GraftError graftPipelineRun(GraftPipeline pipeline, MlirOperation op,
                            GraftRunOptions options) {
  GRAFT_REQUIRE(pipeline.ptr);
  GRAFT_REQUIRE(op.ptr);
  return release(unwrap(pipeline)->run(unwrap(op), options));
}
