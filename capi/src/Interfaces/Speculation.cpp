// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/Interfaces/Speculation.h"
#include "Registration/Interface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "llvm/Support/JSON.h"

using namespace graft;

static_assert(GraftNotSpeculatable == int(Speculation::NotSpeculatable) &&
              GraftSpeculatable == int(Speculation::Speculatable) &&
              GraftRecursivelySpeculatable ==
                  int(Speculation::RecursivelySpeculatable));

static bool isKnown(GraftSpeculatability answer) {
  return answer >= GraftNotSpeculatable &&
         answer <= GraftRecursivelySpeculatable;
}

namespace {
constexpr Interface speculation = {"ConditionallySpeculatable",
                                   ConditionallySpeculatable::getInterfaceID};

struct SpeculationModel
    : ConditionallySpeculatable::FallbackModel<SpeculationModel> {
  Speculation::Speculatability getSpeculatability(Operation *op) const {
    GraftSpeculatability answer = fixed;
    if (model &&
        failed(GRAFT_CALL(op, model, getSpeculatability, wrap(op), &answer)))
      return Speculation::NotSpeculatable;
    if (isKnown(answer))
      return static_cast<Speculation::Speculatability>(answer);
    (void)reportFailure(op, "getSpeculatability",
                        wrongAnswer("unknown answer {0}", answer));
    return Speculation::NotSpeculatable;
  }

  /// Null if the answer is `fixed`.
  const GraftSpeculationModel *model = nullptr;
  GraftSpeculatability fixed = GraftNotSpeculatable;
};

struct SpeculationAspect
    : ModelAspect<SpeculationAspect, GraftSpeculationModel, speculation> {
  Error complete(const OpDefinition &) override {
    return model && fixed ? invalidDefinition(
                                "it has both a speculation model and a fixed "
                                "speculatability, such as Pure's")
                          : nullptr;
  }

  void install(Installer &installer) const override {
    auto &attached = installer.attach<SpeculationModel>();
    attached.model = model.get();
    attached.fixed = fixed.value_or(GraftNotSpeculatable);
  }

  void describe(llvm::json::Object &op) const override {
    if (fixed.value_or(GraftNotSpeculatable) != GraftNotSpeculatable)
      op.getArray("traits")->push_back(fixed == GraftSpeculatable
                                           ? "AlwaysSpeculatable"
                                           : "RecursivelySpeculatable");
  }

  std::optional<GraftSpeculatability> fixed;
};
} // namespace

GraftInterface graftInterfaceGetSpeculation() { return speculation.toHandle(); }

void graftOpDefinitionAddSpeculation(GraftOpDefinition op,
                                     const GraftSpeculationModel *model) {
  SpeculationAspect::add(op, model, [](const auto &given) {
    return requireCallback(given.getSpeculatability, "'getSpeculatability'");
  });
}

void graftOpDefinitionSetSpeculatability(GraftOpDefinition op,
                                         GraftSpeculatability answer) {
  declareModel(op, [&](OpDefinition &definition) -> Error {
    if (!isKnown(answer))
      return invalidDefinition("unknown speculatability {0}", answer);
    auto &fixed = definition.aspects.getOrAdd<SpeculationAspect>().fixed;
    if (std::exchange(fixed, answer).value_or(answer) != answer)
      return invalidDefinition("it has been given two speculatabilities");
    return nullptr;
  });
}

GraftError graftOperationGetSpeculatability(MlirOperation op,
                                            GraftSpeculatability *answer) {
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(answer);
  *answer = GraftNotSpeculatable;
  return query<ConditionallySpeculatable>(op, speculation, [&](auto iface) {
    *answer = static_cast<GraftSpeculatability>(iface.getSpeculatability());
  });
}

GraftError graftOperationIsSpeculatable(MlirOperation op, bool *speculatable) {
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(speculatable);
  return queryFlag(op, speculatable, isSpeculatable);
}
