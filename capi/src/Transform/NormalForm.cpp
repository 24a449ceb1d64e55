// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Transform/NormalForm.h"
#include "Registration/DefinedDialect.h"
#include "Registration/Interface.h"
#include "Runtime/DiagnosticCapture.h"
#include "Runtime/Verdict.h"

using namespace graft;

namespace {
/// An interface that MLIR 22 lacks, and that only this library implements. So
/// the interface and its model are one struct.
template <typename CModel>
struct OwnInterface {
  using Interface = OwnInterface;
  using Concept = OwnInterface;

  static TypeID getInterfaceID() {
    static SelfOwningTypeID id;
    return id;
  }

  const CModel *model = nullptr;
};

using FormModel = OwnInterface<GraftNormalFormModel>;
using GuaranteeModel = OwnInterface<GraftFormGuaranteeModel>;

constexpr Interface guarantee = {"NormalFormCheckedOpInterface",
                                 GuaranteeModel::getInterfaceID};

struct GuaranteeAspect
    : ModelAspect<GuaranteeAspect, GraftFormGuaranteeModel, guarantee> {
  void install(Installer &installer) const override;
};

struct FormsAspect : Clonable<FormsAspect, DialectAspect> {
  void prepare(DialectRegistry &registry) const override {
    addTransformExtension(registry);
  }
  void install(DefinedDialect &) const override {}
};
} // namespace

static const FormModel *getFormModel(Attribute attribute) {
  return attribute ? attribute.getAbstractAttribute().getInterface<FormModel>()
                   : nullptr;
}

bool graft::isNormalForm(Attribute attribute) {
  return getFormModel(attribute);
}

LogicalResult graft::verifyDistinct(ArrayRef<Attribute> forms,
                                    function_ref<InFlightDiagnostic()> emit) {
  llvm::SmallDenseMap<TypeID, Attribute> seen;
  for (Attribute form : forms) {
    auto [earlier, isNew] = seen.try_emplace(form.getTypeID(), form);
    if (isNew)
      continue;
    InFlightDiagnostic diagnostic = emit();
    diagnostic << "duplicate normal form: " << form;
    diagnostic.attachNote() << "previous instance: " << earlier->second;
    return diagnostic;
  }
  return success();
}

/// Leaves `forms` empty for an op without the interface.
static LogicalResult getGuaranteed(Operation *op, AttributeList &forms) {
  const GuaranteeModel *attached = op->getName().getInterface<GuaranteeModel>();
  if (!attached)
    return success();
  if (failed(GRAFT_CALL(op, attached->model, getNormalForms, wrap(op),
                        wrap(&forms))))
    return failure();
  Error error = checkAnswers(forms, op->getContext());
  if (const auto *other = llvm::find_if_not(forms, isNormalForm);
      !error && other != forms.end())
    error = wrongAnswer("{0} is no normal form", *other);
  return check(op, "getNormalForms", std::move(error));
}

FormCheck::FormCheck(ArrayRef<Attribute> forms, ArrayRef<Operation *> ops,
                     bool trustsGuarantees) {
  auto fail = [&](SmallVector<Diagnostic> reasons) {
    outcome = Outcome::Definite;
    diagnostics = std::move(reasons);
  };
  for (Operation *op : ops) {
    AttributeList guaranteed;
    if (trustsGuarantees && failed(getGuaranteed(op, guaranteed))) {
      fail({});
      return;
    }
    if (llvm::all_of(forms, [&](Attribute form) {
          return llvm::is_contained(guaranteed, form);
        }))
      continue;
    for (Attribute form : forms) {
      const GraftNormalFormModel *model = getFormModel(form)->model;
      Verdict verdict(op);
      if (failed(verdict.checkCallback(
              "check", model->check(model->userData, wrap(form), wrap(op),
                                    wrap(&verdict))))) {
        fail({});
        return;
      }
      if (verdict.isRejected() && !verdict.isSilenceable) {
        fail(verdict.getDiagnostics());
        return;
      }
      if (verdict.isRejected() &&
          std::exchange(outcome, Outcome::Silenceable) == Outcome::Holds)
        diagnostics = verdict.getDiagnostics();
    }
  }
}

LogicalResult FormCheck::report(MLIRContext *context) {
  for (Diagnostic &diagnostic : diagnostics)
    context->getDiagEngine().emit(std::move(diagnostic));
  diagnostics.clear();
  return success(outcome == Outcome::Holds);
}

void GuaranteeAspect::install(Installer &installer) const {
  installer.attach<GuaranteeModel>().model = model.get();
  installer.checks.afterRegions.emplace_back([](Operation *op) {
    AttributeList forms;
    if (failed(getGuaranteed(op, forms)) ||
        failed(verifyDistinct(forms, [&] { return op->emitOpError(); })))
      return failure();
    return FormCheck(forms, op, /*trustsGuarantees=*/false)
        .report(op->getContext());
  });
}

void graftKindDefinitionAddNormalForm(GraftKindDefinition kind,
                                      const GraftNormalFormModel *model) {
  static constexpr Interface normalForm = {"NormalFormAttrInterface",
                                           FormModel::Interface::getInterfaceID,
                                           nullptr, GraftSubjectAttribute};
  addKindModel<FormModel>(
      kind, normalForm, model, [](KindDefinition &self, const auto &given) {
        static_cast<DialectDraft *>(self.draft)
            ->definition.aspects.getOrAdd<FormsAspect>();
        return self.isType
                   ? invalidDefinition("only an attribute can be a normal form")
                   : requireCallback(given.check, "'check'");
      });
}

bool graftAttributeIsNormalForm(MlirAttribute attribute) {
  return isNormalForm(unwrap(attribute));
}

GraftInterface graftInterfaceGetFormGuarantee() { return guarantee.toHandle(); }

void graftOpDefinitionAddFormGuarantee(GraftOpDefinition op,
                                       const GraftFormGuaranteeModel *model) {
  GuaranteeAspect::add(op, model, [](const auto &given) {
    return requireCallback(given.getNormalForms, "'getNormalForms'");
  });
}

GraftError graftOperationGetGuaranteedForms(MlirOperation op,
                                            GraftAttributeList forms) {
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(forms.ptr);
  unwrap(forms)->clear();
  if (!guarantee.isOn(unwrap(op)->getName()))
    return guarantee.missingOn(unwrap(op));
  if (Error error = trust(unwrap(op), Reliance::Parts))
    return release(std::move(error));
  FailureScope scope(unwrap(op)->getContext());
  if (failed(getGuaranteed(unwrap(op), *unwrap(forms))))
    unwrap(forms)->clear();
  return scope.take();
}

GraftError graftCheckNormalForms(GraftAttributeList forms,
                                 GraftOperationList ops) {
  GRAFT_REQUIRE(forms.ptr);
  GRAFT_REQUIRE(ops.ptr);
  const AttributeList &list = *unwrap(forms);
  if (!llvm::all_of(list, isNormalForm))
    return release(invalidArgument("one of the attributes is no normal form"));
  if (list.empty())
    return graftSuccess();
  MLIRContext *context = list.front().getContext();
  if (checkAnswers(list, context) ||
      llvm::any_of(*unwrap(ops), [&](Operation *op) {
        return !op || op->getContext() != context;
      }))
    return release(invalidArgument(
        "an op is null, or the forms and ops belong to several contexts"));
  if (DiagnosticCapture capture(context); failed(verifyDistinct(
          list, [&] { return emitError(UnknownLoc::get(context)); })))
    return release(invalidArgument("{0}", capture.getMessage()));

  for (Operation *op : *unwrap(ops))
    if (Error error = trust(op, Reliance::Nested))
      return release(std::move(error));
  FailureScope scope(context);
  FormCheck check(list, *unwrap(ops), /*trustsGuarantees=*/false);
  if (check.outcome == FormCheck::Outcome::Holds || scope.hasFailed())
    return scope.take();
  const Diagnostic &reason = check.diagnostics.front();
  return release(makeError(
      check.outcome == FormCheck::Outcome::Definite ? GraftErrorInvalidIR
                                                    : GraftErrorSilenceable,
      "{0}", describeAt(reason.getLocation(), reason.str())));
}

GraftError graftRegisterNormalForms(MlirDialectRegistry registry) {
  GRAFT_REQUIRE(registry.ptr);
  Error error = prepareRegistry(*unwrap(registry));
  if (!error)
    addTransformExtension(*unwrap(registry));
  return release(std::move(error));
}
