// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/Interfaces/MemRefLayout.h"
#include "Definition/KindDefinition.h"
#include "Registration/Interface.h"
#include "Runtime/LastAnswers.h"
#include "Runtime/Verdict.h"
#include "Support/Lists.h"

using namespace graft;

namespace {
constexpr Interface memRefLayout = {"MemRefLayoutAttrInterface",
                                    MemRefLayoutAttrInterface::getInterfaceID,
                                    nullptr, GraftSubjectAttribute};

struct LayoutModel : MemRefLayoutAttrInterface::FallbackModel<LayoutModel> {
  /// Null after a failure.
  AffineMap ask(Attribute layout) const {
    MlirAttribute given = {nullptr};
    Error error =
        adopt(model->getAffineMap(model->userData, wrap(layout), &given));
    if (!error)
      error = checkAnswer(unwrap(given), layout.getContext());
    if (!error && !isa<AffineMapAttr>(unwrap(given)))
      error = wrongAnswer("'{0}' is no affine map", unwrap(given));
    if (failed(check(getSite(layout), "getAffineMap", std::move(error))))
      return {};
    LastAnswers::settle<MemRefLayoutAttrInterface>(layout, {{}, unwrap(given)});
    return cast<AffineMapAttr>(unwrap(given)).getValue();
  }

  /// MLIR takes no refusal.
  AffineMap getAffineMap(Attribute layout) const {
    if (AffineMap map = ask(layout))
      return map;
    auto last = cast_if_present<AffineMapAttr>(
        LastAnswers::settle<MemRefLayoutAttrInterface>(layout, {}).attribute);
    return last ? last.getValue() : AffineMap::get(layout.getContext());
  }

  bool isIdentity(Attribute layout) const {
    AffineMap map = ask(layout);
    return map && map.isIdentity();
  }

  LogicalResult verifyLayout(Attribute layout, ArrayRef<int64_t> shape,
                             function_ref<InFlightDiagnostic()> emit) const {
    AffineMap map = ask(layout);
    if (!map || failed(detail::verifyAffineMapAsLayout(map, shape, emit)))
      return failure();
    IndexList sizes(shape);
    return !model->verify
               ? success()
               : judgeQuietly(
                     getSite(layout), "verify",
                     [&](const Twine &why) { emit() << why; },
                     [&](GraftVerdict verdict) {
                       return model->verify(model->userData, wrap(layout),
                                            wrap(&sizes), verdict);
                     });
  }

  LogicalResult getStridesAndOffset(Attribute layout, ArrayRef<int64_t> shape,
                                    SmallVectorImpl<int64_t> &strides,
                                    int64_t &offset) const {
    AffineMap map = ask(layout);
    return map && map.getNumDims() == shape.size()
               ? detail::getAffineMapStridesAndOffset(map, shape, strides,
                                                      offset)
               : failure();
  }

  const GraftMemRefLayoutModel *model = nullptr;
};
} // namespace

GraftInterface graftInterfaceGetMemRefLayout() {
  return memRefLayout.toHandle();
}

void graftKindDefinitionAddMemRefLayout(GraftKindDefinition kind,
                                        const GraftMemRefLayoutModel *model) {
  addKindModel<LayoutModel>(
      kind, memRefLayout, model, [](const KindDefinition &, const auto &given) {
        return requireCallback(given.getAffineMap, "'getAffineMap'");
      });
}

GraftError graftAttributeGetLayoutMap(MlirAttribute layout,
                                      MlirAttribute *map) {
  GRAFT_REQUIRE(layout.ptr);
  GRAFT_REQUIRE(map);
  *map = {nullptr};
  return queryKind<MemRefLayoutAttrInterface>(
      unwrap(layout), memRefLayout, [&](auto iface) -> Error {
        *map = wrap(Attribute(AffineMapAttr::get(iface.getAffineMap())));
        return nullptr;
      });
}
