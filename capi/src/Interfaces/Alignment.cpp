// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/Interfaces/Alignment.h"
#include "Compat/LaterInterfaces.h"
#include "Registration/Interface.h"

using namespace graft;

constexpr StringLiteral alignmentName = "alignment";

namespace {
constexpr Interface alignment = {"AlignmentAttrOpInterface",
                                 AlignmentAttrOpInterface::getInterfaceID};

struct AlignmentModel
    : AlignmentAttrOpInterface::FallbackModel<AlignmentModel> {
  llvm::MaybeAlign getMaybeAlign(Operation *op) const {
    auto stored = op->getAttrOfType<IntegerAttr>(alignmentName);
    int64_t bytes = stored ? stored.getValue().trySExtValue().value_or(0) : 0;
    return llvm::MaybeAlign(bytes > 0 && llvm::isPowerOf2_64(bytes) ? bytes
                                                                    : 0);
  }
};

struct AlignmentAspect : MarkerAspect<AlignmentAspect, alignment> {
  Error imply(OpDefinition &op) override {
    GraftAttributeConstraint bytes =
        graftAttributeConstraintCreateSignlessInteger(64);
    for (GraftConfinement each :
         {GraftConfineIntPositive, GraftConfineIntPowerOf2})
      bytes = graftAttributeConstraintCreateConfined(bytes, each, 0);
    op.implyAttribute(alignmentName, consume(bytes), /*isOptional=*/true);
    return nullptr;
  }

  void install(Installer &installer) const override {
    installer.attach<AlignmentModel>();
  }
};
} // namespace

GraftInterface graftInterfaceGetAlignment() { return alignment.toHandle(); }

void graftOpDefinitionAddAlignment(GraftOpDefinition op) {
  AlignmentAspect::add(op);
}

GraftError graftOperationGetAlignment(MlirOperation op, int64_t *bytes) {
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(bytes);
  *bytes = 0;
  return query<AlignmentAttrOpInterface>(op, alignment, [&](auto iface) {
    if (llvm::MaybeAlign known = iface.getMaybeAlign())
      *bytes = static_cast<int64_t>(known->value());
  });
}
