// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/Interfaces/OffsetSizeAndStride.h"
#include "Compat/Backports.h"
#include "Registration/Interface.h"
#include "Support/Lists.h"
#include "Support/Thunk.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

using namespace graft;

namespace {
constexpr Interface offsetSizeAndStride = {
    "OffsetSizeAndStrideOpInterface",
    OffsetSizeAndStrideOpInterface::getInterfaceID};

/// One of an op's three lists.
struct List {
  bool isDynamic(unsigned index) const {
    return ShapedType::isDynamic(constants[index]);
  }

  /// The position among the op's operands of a dynamic entry.
  unsigned locate(unsigned index) const {
    return start + detail::getNumDynamicEntriesUpToIdx(constants, index);
  }

  ArrayRef<int64_t> constants;
  unsigned start;
  OperandRange values;
};

constexpr StringLiteral names[] = {"static_offsets", "static_sizes",
                                   "static_strides"};

#define GRAFT_DEFINE_ACCESSORS(Entry, which)                                   \
  OperandRange get##Entry##s(Operation *op) const {                            \
    return get(op, which).values;                                              \
  }                                                                            \
  ArrayRef<int64_t> getStatic##Entry##s(Operation *op) const {                 \
    return get(op, which).constants;                                           \
  }                                                                            \
  bool isDynamic##Entry(Operation *op, unsigned index) const {                 \
    return get(op, which).isDynamic(index);                                    \
  }                                                                            \
  int64_t getStatic##Entry(Operation *op, unsigned index) const {              \
    return get(op, which).constants[index];                                    \
  }                                                                            \
  unsigned getIndexOfDynamic##Entry(Operation *op, unsigned index) const {     \
    return get(op, which).locate(index);                                       \
  }                                                                            \
  Value getDynamic##Entry(Operation *op, unsigned index) const {               \
    return op->getOperand(get(op, which).locate(index));                       \
  }                                                                            \
  SmallVector<OpFoldResult> getMixed##Entry##s(Operation *op) const {          \
    return getMixed(op, which);                                                \
  }

struct SliceModel : OffsetSizeAndStrideOpInterface::FallbackModel<SliceModel> {
  /// It is empty where the op lacks it, which its verifier then says.
  List get(Operation *op, unsigned which) const {
    auto constants = op->getAttrOfType<DenseI64ArrayAttr>(names[which]);
    auto sizes =
        op->getAttrOfType<DenseI32ArrayAttr>(getSegmentsName(GraftPartOperand));
    size_t segment = start + which;
    if (!constants || !sizes || !isIndexInto(segment, sizes.size()))
      return {{}, 0, op->getOperands().take_front(0)};
    unsigned first = llvm::sum_of(sizes.asArrayRef().take_front(segment));
    return {constants, first, op->getOperands().slice(first, sizes[segment])};
  }

  /// MLIR never verifies an op to which this has been attached.
  SmallVector<OpFoldResult> getMixed(Operation *op, unsigned which) const {
    List list = get(op, which);
    if (llvm::count_if(list.constants, ShapedType::isDynamic) !=
        static_cast<ptrdiff_t>(list.values.size()))
      return {};
    return getMixedValues(list.constants, list.values, op->getContext());
  }

  GRAFT_DEFINE_ACCESSORS(Offset, 0)
  GRAFT_DEFINE_ACCESSORS(Size, 1)
  GRAFT_DEFINE_ACCESSORS(Stride, 2)

  static unsigned getOffsetSizeAndStrideStartOperandIndex() { return 0; }

  std::array<unsigned, 3> getArrayAttrMaxRanks(Operation *op) const {
    auto stated = static_cast<unsigned>(getStaticSizes(op).size());
    intptr_t rank = stated;
    if (model->getRank &&
        (failed(GRAFT_CALL(op, model, getRank, wrap(op), &rank)) ||
         failed(check(op, "getRank",
                      isIndexInto(rank, INT32_MAX)
                          ? nullptr
                          : wrongAnswer("{0} is no rank", rank)))))
      return {stated, stated, stated};
    auto all = static_cast<unsigned>(rank);
    return {all, all, all};
  }

  bool isSameAs(Operation *op, OffsetSizeAndStrideOpInterface other,
                function_ref<bool(OpFoldResult, OpFoldResult)> compare) const {
    return detail::sameOffsetsSizesAndStrides(
        cast<OffsetSizeAndStrideOpInterface>(op), other, compare);
  }

  bool hasUnitStride(Operation *op) const {
    return areAllConstantIntValue(getMixedStrides(op), 1);
  }

  bool hasZeroOffset(Operation *op) const {
    return areAllConstantIntValue(getMixedOffsets(op), 0);
  }

  const GraftOffsetSizeAndStrideModel *model = nullptr;
  size_t start = 0;
};

struct SliceAspect : ModelAspect<SliceAspect, GraftOffsetSizeAndStrideModel,
                                 offsetSizeAndStride> {
  Error imply(OpDefinition &op) override;
  Error checkAttachable(RegisteredOperationName op) const override;
  void install(Installer &installer) const override;

  intptr_t start = 0;
  Thunk<unsigned()> getStart;
};
} // namespace

static Error lacksOperands(intptr_t start) {
  return invalidDefinition(
      "offsets, sizes and strides need AttrSizedOperandSegments, and three "
      "variadic operands after {0} that it always has",
      start);
}

static LogicalResult verifySlice(Operation *op) {
  for (StringRef name : names)
    if (!op->getAttrOfType<DenseI64ArrayAttr>(name))
      return op->emitOpError("requires an i64 dense array '") << name << "'";
  auto iface = cast<OffsetSizeAndStrideOpInterface>(op);
  for (ValueRange values :
       {iface.getOffsets(), iface.getSizes(), iface.getStrides()})
    if (!llvm::all_of(values.getTypes(), llvm::IsaPred<IndexType>))
      return op->emitOpError(
          "requires offsets, sizes and strides of type 'index'");
  return detail::verifyOffsetSizeAndStrideOp(iface);
}

Error SliceAspect::imply(OpDefinition &op) {
  ArrayRef<Part> operands = op.operands();
  if (!isIndexInto(start, INT32_MAX) ||
      (!op.isAttachment && (!op.hasSegments(GraftPartOperand) ||
                            !isIndexInto(start + 2, operands.size()) ||
                            !llvm::all_of(operands.take_front(start),
                                          std::mem_fn(&Part::isSingle)) ||
                            !llvm::all_of(operands.slice(start, 3),
                                          std::mem_fn(&Part::isResizable)))))
    return lacksOperands(start);
  for (StringRef name : names)
    op.implyAttribute(name, getAttributeConstraint(GraftAttributeDenseI64Array),
                      /*isOptional=*/false);
  return getStart.bind("getOffsetSizeAndStrideStartOperandIndex",
                       [first = start] { return first; });
}

Error SliceAspect::checkAttachable(RegisteredOperationName op) const {
  return op.hasTrait<OpTrait::AttrSizedOperandSegments>()
             ? nullptr
             : lacksOperands(start);
}

void SliceAspect::install(Installer &installer) const {
  auto &attached = installer.attach<SliceModel>();
  attached.model = model.get();
  attached.start = start;
  OffsetSizeAndStrideOpInterface::Concept &table = attached;
  table.getOffsetSizeAndStrideStartOperandIndex = getStart.get();
  installer.checks.beforeRegions.emplace_back(withoutFailures(verifySlice));
}

GraftInterface graftInterfaceGetOffsetSizeAndStride() {
  return offsetSizeAndStride.toHandle();
}

void graftOpDefinitionAddOffsetSizeAndStride(
    GraftOpDefinition op, intptr_t start,
    const GraftOffsetSizeAndStrideModel *model) {
  SliceAspect::add(op, model);
  if (auto *aspect = op.ptr ? unwrap(op)->aspects.find<SliceAspect>() : nullptr)
    aspect->start = start;
}

GraftError graftOperationGetOffsetsSizesAndStrides(MlirOperation op,
                                                   GraftIndexList offsets,
                                                   GraftIndexList sizes,
                                                   GraftIndexList strides) {
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(offsets.ptr);
  GRAFT_REQUIRE(sizes.ptr);
  GRAFT_REQUIRE(strides.ptr);
  *unwrap(offsets) = *unwrap(sizes) = *unwrap(strides) = IndexList();
  return query<OffsetSizeAndStrideOpInterface>(
      op, offsetSizeAndStride, [&](auto iface) {
        *unwrap(offsets) = IndexList(iface.getMixedOffsets());
        *unwrap(sizes) = IndexList(iface.getMixedSizes());
        *unwrap(strides) = IndexList(iface.getMixedStrides());
      });
}
