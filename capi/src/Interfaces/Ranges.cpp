// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Interfaces/Ranges.h"
#include "mlir/Interfaces/Utils/InferIntRangeCommon.h"

using namespace graft;

static const ConstantIntRanges *unwrap(GraftIntRange range) {
  return static_cast<const ConstantIntRanges *>(range.ptr);
}

static GraftIntRange wrap(const ConstantIntRanges *range) {
  return {const_cast<ConstantIntRanges *>(range)};
}

const ConstantIntRanges *Ranges::find(Value value) const {
  if (!value || getRangeWidth(value) == 0)
    return nullptr;
  for (auto [index, range] : llvm::enumerate(operands))
    if (op->getOperand(index) == value)
      return range.isUninitialized() ? nullptr : &range.getValue();
  return byValue.lookup(value);
}

void Ranges::set(Value value, const ConstantIntRanges *range) {
  auto argument = dyn_cast_if_present<BlockArgument>(value);
  if (!value || (op && (argument ? argument.getOwner()->getParentOp()
                                 : value.getDefiningOp()) != op))
    mistake.record(
        wrongAnswer("it gave a range to a value that the op does not define"));
  else if (range && range->umin().getBitWidth() != getRangeWidth(value))
    mistake.record(
        wrongAnswer("it gave a range of {0} bits to a value of type '{1}'",
                    range->umin().getBitWidth(), value.getType()));
  else if (range)
    byValue[value] = range;
}

GraftRanges graftRangesCreate() { return wrap(new Ranges()); }

void graftRangesDestroy(GraftRanges ranges) { delete unwrap(ranges); }

GraftIntRange graftRangesGet(GraftRanges ranges, MlirValue value) {
  return wrap(ranges.ptr ? unwrap(ranges)->find(unwrap(value)) : nullptr);
}

void graftRangesSet(GraftRanges ranges, MlirValue value, GraftIntRange range) {
  if (ranges.ptr)
    unwrap(ranges)->set(unwrap(value), unwrap(range));
}

intptr_t graftIntRangeGetWidth(GraftIntRange range) {
  return range.ptr ? static_cast<intptr_t>(unwrap(range)->umin().getBitWidth())
                   : -1;
}

static bool isWidth(intptr_t width) {
  return width > 0 && width <= IntegerType::kMaxWidth;
}

static bool isWordCount(intptr_t numWords) {
  return numWords > 0 && numWords <= (IntegerType::kMaxWidth / 64) + 2;
}

/// Empty if the number does not fit.
static std::optional<APInt> resize(const APInt &number, unsigned width,
                                   bool isSigned) {
  if (isSigned ? !number.isSignedIntN(width) : !number.isIntN(width))
    return std::nullopt;
  return isSigned ? number.sextOrTrunc(width) : number.zextOrTrunc(width);
}

bool graftIntRangeGetBound(GraftIntRange range, GraftRangeBound bound,
                           intptr_t numWords, uint64_t *words) {
  if (!range.ptr || !words || !isWordCount(numWords) ||
      bound < GraftUnsignedMinimum || bound > GraftSignedMaximum)
    return false;
  const ConstantIntRanges &self = *unwrap(range);
  const APInt *bounds[] = {&self.umin(), &self.umax(), &self.smin(),
                           &self.smax()};
  std::optional<APInt> wide =
      resize(*bounds[bound], numWords * 64, bound >= GraftSignedMinimum);
  if (wide)
    std::copy_n(wide->getRawData(), numWords, words);
  return wide.has_value();
}

static Error readInterval(intptr_t width, bool isSigned, intptr_t numWords,
                          const uint64_t *minimum, const uint64_t *maximum,
                          std::pair<APInt, APInt> &interval) {
  if (!isWidth(width) || !isWordCount(numWords) || !minimum || !maximum)
    return wrongAnswer(
        "it made a range of {0} bits from {1} words, or from none", width,
        numWords);
  auto read = [&](const uint64_t *words) {
    return resize(APInt(numWords * 64, ArrayRef(words, numWords)), width,
                  isSigned);
  };
  std::optional<APInt> low = read(minimum);
  std::optional<APInt> high = read(maximum);
  if (!low || !high || (isSigned ? low->sgt(*high) : low->ugt(*high)))
    return wrongAnswer("it made a range whose bounds are in the wrong order, "
                       "or do not fit {0} bits",
                       width);
  interval = {*low, *high};
  return nullptr;
}

/// Gives a null range after a mistake.
static GraftIntRange make(GraftRanges ranges, Error mistake,
                          function_ref<ConstantIntRanges()> compute) {
  if (ranges.ptr && !mistake)
    return wrap(unwrap(ranges)->keep(compute()));
  if (ranges.ptr)
    unwrap(ranges)->mistake.record(std::move(mistake));
  return {nullptr};
}

GraftIntRange graftRangesMake(GraftRanges ranges, intptr_t width, bool isSigned,
                              intptr_t numWords, const uint64_t *minimum,
                              const uint64_t *maximum) {
  std::pair<APInt, APInt> interval;
  return make(
      ranges,
      readInterval(width, isSigned, numWords, minimum, maximum, interval), [&] {
        return ConstantIntRanges::range(interval.first, interval.second,
                                        isSigned);
      });
}

GraftIntRange graftRangesMakeExact(GraftRanges ranges, intptr_t width,
                                   intptr_t numWords, const uint64_t *bounds) {
  auto at = [&](GraftRangeBound bound) {
    return bounds && isWordCount(numWords) ? bounds + (bound * numWords)
                                           : nullptr;
  };
  std::pair<APInt, APInt> asUnsigned;
  std::pair<APInt, APInt> asSigned;
  Error error = readInterval(width, /*isSigned=*/false, numWords,
                             at(GraftUnsignedMinimum), at(GraftUnsignedMaximum),
                             asUnsigned);
  if (!error)
    error =
        readInterval(width, /*isSigned=*/true, numWords, at(GraftSignedMinimum),
                     at(GraftSignedMaximum), asSigned);
  return make(ranges, std::move(error), [&] {
    return ConstantIntRanges(asUnsigned.first, asUnsigned.second,
                             asSigned.first, asSigned.second);
  });
}

static ConstantIntRanges combine(GraftRangeOperation operation,
                                 ArrayRef<ConstantIntRanges> both,
                                 GraftOverflowFlags given) {
  using namespace intrange;
  OverflowFlags flags =
      (given & GraftNoSignedWrap ? OverflowFlags::Nsw : OverflowFlags::None) |
      (given & GraftNoUnsignedWrap ? OverflowFlags::Nuw : OverflowFlags::None);
  switch (operation) {
  case GraftRangeUnion:
    return both[0].rangeUnion(both[1]);
  case GraftRangeIntersection:
    return both[0].intersection(both[1]);
  case GraftRangeAdd:
    return inferAdd(both, flags);
  case GraftRangeSub:
    return inferSub(both, flags);
  case GraftRangeMul:
    return inferMul(both, flags);
  case GraftRangeDivS:
    return inferDivS(both);
  case GraftRangeDivU:
    return inferDivU(both);
  case GraftRangeRemS:
    return inferRemS(both);
  case GraftRangeRemU:
    return inferRemU(both);
  case GraftRangeAnd:
    return inferAnd(both);
  case GraftRangeOr:
    return inferOr(both);
  case GraftRangeXor:
    return inferXor(both);
  case GraftRangeShl:
    return inferShl(both, flags);
  case GraftRangeShrS:
    return inferShrS(both);
  case GraftRangeShrU:
    return inferShrU(both);
  case GraftRangeMinS:
    return inferMinS(both);
  case GraftRangeMinU:
    return inferMinU(both);
  case GraftRangeMaxS:
    return inferMaxS(both);
  default:
    return inferMaxU(both);
  }
}

GraftIntRange graftRangesCombine(GraftRanges ranges,
                                 GraftRangeOperation operation,
                                 GraftIntRange lhs, GraftIntRange rhs,
                                 GraftOverflowFlags flags) {
  Error error;
  if (operation < GraftRangeUnion || operation > GraftRangeMaxU ||
      (flags & ~(GraftNoSignedWrap | GraftNoUnsignedWrap)) != 0)
    error = wrongAnswer("unknown operation {0} or flags {1} on ranges",
                        operation, flags);
  else if (!lhs.ptr || !rhs.ptr)
    return operation == GraftRangeUnion ? (lhs.ptr ? lhs : rhs)
                                        : GraftIntRange{nullptr};
  else if (graftIntRangeGetWidth(lhs) != graftIntRangeGetWidth(rhs))
    error = wrongAnswer("it combined ranges of {0} and {1} bits",
                        graftIntRangeGetWidth(lhs), graftIntRangeGetWidth(rhs));
  return make(ranges, std::move(error), [&] {
    return combine(operation, {*unwrap(lhs), *unwrap(rhs)}, flags);
  });
}

GraftIntRange graftRangesResize(GraftRanges ranges, GraftIntRange range,
                                intptr_t width, bool isSigned) {
  if (!range.ptr || width == graftIntRangeGetWidth(range))
    return range;
  return make(ranges,
              isWidth(width)
                  ? nullptr
                  : wrongAnswer("a range cannot have {0} bits", width),
              [&] {
                if (width < graftIntRangeGetWidth(range))
                  return intrange::truncRange(*unwrap(range), width);
                return (isSigned ? intrange::extSIRange
                                 : intrange::extUIRange)(*unwrap(range), width);
              });
}
