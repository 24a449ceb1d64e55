// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Registration/Interface.h"
#include "Rewriting/Patterns.h"
#include "mlir-graft/Transform/TransformOp.h"
#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"

using namespace graft;
using transform::PatternDescriptorOpInterface;

namespace {
constexpr Interface descriptor = {"PatternDescriptorOpInterface",
                                  PatternDescriptorOpInterface::getInterfaceID};

struct DescriptorModel : PatternDescriptorOpInterface::ExternalModel<
                             DescriptorModel, PatternDescriptorOpInterface> {
  void populatePatterns(Operation *op, RewritePatternSet &target) const {
    PatternSet patterns;
    if (succeeded(
            GRAFT_CALL(op, model, populatePatterns, wrap(op), wrap(&patterns))))
      (void)check(op, "populatePatterns", patterns.addTo(target));
  }

  const GraftPatternDescriptorModel *model = nullptr;
};

using DescriptorAspect =
    PlainAspect<DescriptorModel, GraftPatternDescriptorModel, descriptor>;
} // namespace

GraftInterface graftInterfaceGetPatternDescriptor() {
  return descriptor.toHandle();
}

void graftOpDefinitionAddPatternDescriptor(
    GraftOpDefinition op, const GraftPatternDescriptorModel *model) {
  DescriptorAspect::add(op, model, [](const auto &given) {
    return requireCallback(given.populatePatterns, "'populatePatterns'");
  });
}
