// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/Interfaces/DataLayout.h"

#include "Interfaces/Cautious.h"
#include "Registration/DefinedKind.h"
#include "Registration/Interface.h"

#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/Interfaces/DataLayoutInterfaces.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace graft;

namespace {
/// What a `GraftDataLayout` points to.
struct Rules {
  const DataLayout &layout;
  MLIRContext *context;
  /// Null in a callback.
  std::unique_ptr<DataLayout> owned;
};

struct Layout {
  intptr_t sizeInBits = -1;
  intptr_t alignment = 1;
  intptr_t preferredAlignment = 0;
};
} // namespace

GRAFT_DEFINE_WRAPPERS(GraftDataLayout, Rules)

static bool isAlignment(intptr_t bytes) {
  return bytes > 0 && llvm::isPowerOf2_64(bytes);
}

static Error noLayout(Type type) {
  return makeError(GraftErrorUnsupported, "'{0}' has no fixed data layout",
                   type);
}

/// How many layouts this thread is working out, one for another.
static thread_local unsigned depth = 0;

namespace {
constexpr Interface dataLayout = {"DataLayoutTypeInterface",
                                  DataLayoutTypeInterface::getInterfaceID,
                                  nullptr, GraftSubjectType};

struct LayoutModel : DataLayoutTypeInterface::ExternalModel<LayoutModel, Type> {
  /// An error that is not `GraftErrorUnsupported` has been reported.
  Error ask(Type type, const DataLayout &layout, Layout &answer) const {
    Rules rules = {layout, type.getContext()};
    Error error =
        model
            ? adopt(model->getLayout(model->userData, wrap(type), wrap(&rules),
                                     &answer.sizeInBits, &answer.alignment,
                                     &answer.preferredAlignment))
            : nullptr;
    if (error ? error->code == GraftErrorUnsupported : answer.sizeInBits == -1)
      return noLayout(type);
    if (answer.preferredAlignment == 0)
      answer.preferredAlignment = answer.alignment;
    if (!error && (answer.sizeInBits < 0 || !isAlignment(answer.alignment) ||
                   !isAlignment(answer.preferredAlignment) ||
                   answer.preferredAlignment < answer.alignment))
      error = wrongAnswer("no type has {0} bits, an alignment of {1} and a "
                          "preferred one of {2}",
                          answer.sizeInBits, answer.alignment,
                          answer.preferredAlignment);
    if (succeeded(check(getSite(type), "getLayout", std::move(error))))
      return nullptr;
    return wrongAnswer("the layout of '{0}' has failed", type);
  }

  /// MLIR takes no refusal. A size too large for any stack is all that one pass
  /// needs, and any other must fail.
  Layout get(Type type, const DataLayout &layout) const {
    Layout answer;
    Error error = ask(type, layout, answer);
    if (!error)
      return answer;
    if (error->code == GraftErrorUnsupported &&
        !isInPass("promote-buffers-to-stack", type.getContext())) {
      error->message += "; give its kind one";
      (void)reportFailure(getSite(type).getLoc(), std::move(error));
    }
    return {INT32_MAX, 1, 1};
  }

  llvm::TypeSize getTypeSizeInBits(Type type, const DataLayout &layout,
                                   DataLayoutEntryListRef) const {
    return llvm::TypeSize::getFixed(get(type, layout).sizeInBits);
  }

  llvm::TypeSize getTypeSize(Type type, const DataLayout &layout,
                             DataLayoutEntryListRef) const {
    return llvm::TypeSize::getFixed(
        llvm::divideCeil(get(type, layout).sizeInBits, 8));
  }

  uint64_t getABIAlignment(Type type, const DataLayout &layout,
                           DataLayoutEntryListRef) const {
    return get(type, layout).alignment;
  }

  uint64_t getPreferredAlignment(Type type, const DataLayout &layout,
                                 DataLayoutEntryListRef) const {
    return get(type, layout).preferredAlignment;
  }

  /// An entry would be ignored.
  LogicalResult verifyEntries(Type type, DataLayoutEntryListRef,
                              Location location) const {
    return emitError(location)
           << "data layout specified for a type that does not support it: "
           << type;
  }

  /// Null for a kind that says nothing.
  const GraftDataLayoutModel *model = nullptr;
};
} // namespace

static Error query(Type type, const DataLayout &layout, Layout &answer);

/// MLIR aborts on a type, or on a part of one, that has no layout. It also
/// divides by the alignment of `i0`, and reads the last size of any vector.
static Error checkParts(Type type, const DataLayout &layout) {
  SmallVector<Type> parts;
  if (auto vector = dyn_cast<VectorType>(type)) {
    if (vector.isScalable() || vector.getRank() == 0)
      return noLayout(type);
    parts.push_back(vector.getElementType());
  } else if (auto complex = dyn_cast<ComplexType>(type)) {
    parts.push_back(complex.getElementType());
  } else if (auto structure = dyn_cast<LLVM::LLVMStructType>(type)) {
    if (structure.isIdentified() &&
        (structure.isOpaque() || !structure.isInitialized()))
      return noLayout(type);
    parts = llvm::to_vector(structure.getBody());
  } else if (auto array = dyn_cast<LLVM::LLVMArrayType>(type)) {
    parts.push_back(array.getElementType());
  } else if (type.isInteger(0) || (!type.isIntOrIndexOrFloat() &&
                                   !isa<DataLayoutTypeInterface>(type))) {
    return noLayout(type);
  }
  for (Type part : parts)
    if (Layout unused; Error error = query(part, layout, unused))
      return error;
  return nullptr;
}

static Error query(Type type, const DataLayout &layout, Layout &answer) {
  constexpr unsigned maxDepth = 64;
  llvm::SaveAndRestore nested(depth, depth + 1);
  if (depth > maxDepth)
    return invalidArgument("the layout of '{0}' depends on itself, or on types "
                           "more than {1} levels deep",
                           type, maxDepth);
  if (Parameters::of(type))
    return static_cast<const LayoutModel *>(
               type.getAbstractType().getInterface<DataLayoutTypeInterface>())
        ->ask(type, layout, answer);
  if (Error error = checkParts(type, layout))
    return error;
  answer = {
      static_cast<intptr_t>(layout.getTypeSizeInBits(type).getFixedValue()),
      static_cast<intptr_t>(layout.getTypeABIAlignment(type)),
      static_cast<intptr_t>(layout.getTypePreferredAlignment(type))};
  return nullptr;
}

void graft::addCautiousLayout(detail::InterfaceMap &interfaces) {
  if (!interfaces.contains(DataLayoutTypeInterface::getInterfaceID()))
    interfaces.insertModels<LayoutModel>();
}

GraftDataLayout graftDataLayoutCreate(MlirOperation op) {
  if (!op.ptr)
    return {nullptr};
  // MLIR reads the layouts of all the ops around it.
  for (Operation *holder = unwrap(op); holder; holder = holder->getParentOp())
    if (isa<ModuleOp, DataLayoutOpInterface>(holder) &&
        failed(reportDistrust(holder, trustAttributes(holder))))
      return {nullptr};
  auto layout = std::make_unique<DataLayout>(DataLayout::closest(unwrap(op)));
  const DataLayout &borrowed = *layout;
  return wrap(new Rules{borrowed, unwrap(op)->getContext(), std::move(layout)});
}

void graftDataLayoutDestroy(GraftDataLayout layout) {
  if (layout.ptr && unwrap(layout)->owned)
    delete unwrap(layout);
}

GraftError graftDataLayoutQuery(GraftDataLayout layout, MlirType type,
                                intptr_t *sizeInBits, intptr_t *alignment,
                                intptr_t *preferredAlignment) {
  GRAFT_REQUIRE(layout.ptr);
  GRAFT_REQUIRE(type.ptr);
  GRAFT_REQUIRE(sizeInBits);
  GRAFT_REQUIRE(alignment);
  GRAFT_REQUIRE(preferredAlignment);
  const Rules &rules = *unwrap(layout);
  if (unwrap(type).getContext() != rules.context)
    return release(invalidArgument("the type belongs to another context"));
  FailureScope scope(rules.context);
  Layout answer;
  Error error = query(unwrap(type), rules.layout, answer);
  if (scope.hasFailed())
    return scope.take();
  if (!error) {
    *sizeInBits = answer.sizeInBits;
    *alignment = answer.alignment;
    *preferredAlignment = answer.preferredAlignment;
  }
  return release(std::move(error));
}

void graftKindDefinitionAddDataLayout(GraftKindDefinition kind,
                                      const GraftDataLayoutModel *model) {
  addKindModel<LayoutModel>(
      kind, dataLayout, model,
      [](const KindDefinition &self, const auto &given) {
        return self.isType ? requireCallback(given.getLayout, "'getLayout'")
                           : invalidDefinition("only a type has a layout");
      });
}

void graftKindDefinitionSetDataLayout(GraftKindDefinition kind,
                                      intptr_t sizeInBits, intptr_t alignment) {
  if (sizeInBits < 0 || !isAlignment(alignment))
    return declare(kind, [&](KindDefinition &) {
      return invalidDefinition("no type has {0} bits and an alignment of {1}",
                               sizeInBits, alignment);
    });
  GraftDataLayoutModel fixed = {
      sizeof fixed, new Layout{sizeInBits, alignment},
      [](void *data) { delete static_cast<Layout *>(data); },
      [](void *data, MlirType, GraftDataLayout, intptr_t *bits, intptr_t *bytes,
         intptr_t *) {
        *bits = static_cast<Layout *>(data)->sizeInBits;
        *bytes = static_cast<Layout *>(data)->alignment;
        return graftSuccess();
      }};
  graftKindDefinitionAddDataLayout(kind, &fixed);
}
