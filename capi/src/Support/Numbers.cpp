// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/Numbers.h"
#include "Support/Numbers.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Error.h"

#include <cmath>

using namespace graft;
using llvm::APSInt;

static APInt load(const void *bytes, size_t size) {
  APInt bits(size * CHAR_BIT, 0);
  for (auto [index, byte] :
       llvm::enumerate(ArrayRef(static_cast<const uint8_t *>(bytes), size)))
    bits.insertBits(byte, index * CHAR_BIT, CHAR_BIT);
  return bits;
}

/// `bits` has whole bytes. Returns their number.
static intptr_t store(const APInt &bits, intptr_t capacity, void *bytes) {
  intptr_t size = bits.getBitWidth() / CHAR_BIT;
  if (bytes && capacity >= size)
    for (intptr_t index : llvm::seq(size))
      static_cast<uint8_t *>(bytes)[index] =
          bits.extractBitsAsZExtValue(CHAR_BIT, index * CHAR_BIT);
  return size;
}

static unsigned getWidth(Type type) {
  return type.isIndex() ? IndexType::kInternalStorageBitWidth
                        : type.getIntOrFloatBitWidth();
}

Error graft::readWideInt(intptr_t size, const void *bytes, APSInt &number) {
  // Room for the product of two of the widest integers.
  constexpr intptr_t maxSize = IntegerType::kMaxWidth / 2;
  if (size < 1 || size > maxSize || !bytes)
    return invalidArgument("an integer needs 1 to {0} bytes", maxSize);
  number = APSInt(load(bytes, size), /*isUnsigned=*/false);
  return nullptr;
}

std::optional<APInt> graft::fitInteger(const APSInt &number, Type type) {
  unsigned width = getWidth(type);
  bool fits =
      number.isNegative()
          ? !type.isUnsignedInteger() && number.getSignificantBits() <= width
          : number.isZero() ||
                number.getActiveBits() + type.isSignedInteger() <= width;
  return fits ? std::optional<APInt>(number.extOrTrunc(width)) : std::nullopt;
}

std::optional<APFloat>
graft::convertExactly(APFloat number, const llvm::fltSemantics &semantics) {
  bool isRounded = false;
  number.convert(semantics, APFloat::rmNearestTiesToEven, &isRounded);
  return isRounded ? std::nullopt : std::optional(number);
}

/// APFloat does not expect to be asked for what a small type lacks.
static Error checkSignAndZero(bool isNegative, bool isZero, FloatType type) {
  const llvm::fltSemantics &semantics = type.getFloatSemantics();
  if (isNegative && !APFloat::semanticsHasSignedRepr(semantics))
    return invalidArgument("'{0}' has no negative numbers", type);
  if (isZero && !APFloat::semanticsHasZero(semantics))
    return invalidArgument("'{0}' has no zero", type);
  return nullptr;
}

static Error tooLarge(FloatType type) {
  return invalidArgument("the number is too large for '{0}'", type);
}

/// `round` gives its first argument the number, in that argument's semantics.
static Error
roundTo(FloatType type, APFloat &rounded,
        function_ref<APFloat::opStatus(APFloat &, llvm::RoundingMode)> round) {
  const llvm::fltSemantics &semantics = type.getFloatSemantics();
  // A type with only finite numbers takes its largest, and reports no overflow.
  if (!APFloat::semanticsHasInf(semantics) &&
      !APFloat::semanticsHasNaN(semantics)) {
    APFloat largest = APFloat::getLargest(semantics);
    APFloat wide(0.0);
    round(wide, APFloat::rmTowardZero);
    double halfStep = std::ldexp(
        1.0, ilogb(largest) -
                 static_cast<int>(APFloat::semanticsPrecision(semantics)));
    if (std::abs(wide.convertToDouble()) >=
        largest.convertToDouble() + halfStep)
      return tooLarge(type);
  }
  // A decimal that underflows keeps the exponent that was there before it.
  rounded = APFloat(semantics);
  return round(rounded, APFloat::rmNearestTiesToEven) & APFloat::opOverflow
             ? tooLarge(type)
             : nullptr;
}

Error graft::roundInteger(const APSInt &number, FloatType type,
                          APFloat &rounded) {
  if (Error error =
          checkSignAndZero(number.isNegative(), number.isZero(), type))
    return error;
  return roundTo(type, rounded, [&](APFloat &result, llvm::RoundingMode mode) {
    return result.convertFromAPInt(number, number.isSigned(), mode);
  });
}

Error graft::roundFloat(const APFloat &number, FloatType type,
                        APFloat &rounded) {
  const llvm::fltSemantics &semantics = type.getFloatSemantics();
  if (Error error =
          checkSignAndZero(number.isNegative(), number.isZero(), type))
    return error;
  if (number.isNaN()
          ? !APFloat::semanticsHasNaN(semantics)
          : number.isInfinity() && !APFloat::semanticsHasInf(semantics))
    return invalidArgument("'{0}' has no {1}", type,
                           number.isNaN() ? "NaN" : "infinity");
  return roundTo(type, rounded,
                 [exact = number](APFloat &result, llvm::RoundingMode mode) {
                   const llvm::fltSemantics &target = result.getSemantics();
                   bool isRounded = false;
                   result = exact;
                   return result.convert(target, mode, &isRounded);
                 });
}

DenseArrayAttr graft::getDenseArray(Type element, ArrayRef<Attribute> numbers) {
  size_t size = llvm::divideCeil(getWidth(element), CHAR_BIT);
  SmallVector<char> bytes(size * numbers.size());
  for (auto [index, number] : llvm::enumerate(numbers)) {
    auto integer = dyn_cast<IntegerAttr>(number);
    APInt bits = integer ? integer.getValue()
                         : cast<FloatAttr>(number).getValue().bitcastToAPInt();
    store(bits.zext(size * CHAR_BIT), size, &bytes[index * size]);
  }
  return DenseArrayAttr::get(element, numbers.size(), bytes);
}

Attribute graft::getElement(DenseArrayAttr array, size_t index) {
  Type element = array.getElementType();
  size_t size = llvm::divideCeil(getWidth(element), CHAR_BIT);
  APInt bits = load(array.getRawData().data() + (index * size), size);
  if (auto type = dyn_cast<FloatType>(element))
    return FloatAttr::get(
        type,
        APFloat(type.getFloatSemantics(),
                bits.trunc(APFloat::getSizeInBits(type.getFloatSemantics()))));
  return IntegerAttr::get(element, bits.trunc(getWidth(element)));
}

/// `make` gives the attribute for the element type, which is an `Element`.
template <typename... Element>
static GraftError
getScalarOrSplat(Type type, StringRef noun, MlirAttribute *attribute,
                 function_ref<Error(Type, Attribute &)> make) {
  *attribute = {nullptr};
  auto shaped = dyn_cast<ShapedType>(type);
  if (!isa<Element...>(getElementTypeOrSelf(type)) ||
      (shaped &&
       !(isa<RankedTensorType, VectorType>(type) && shaped.hasStaticShape())))
    return release(invalidArgument(
        "'{0}' is neither {1} type nor a static tensor or vector of one", type,
        noun));
  Attribute scalar;
  if (Error error = make(getElementTypeOrSelf(type), scalar))
    return release(std::move(error));
  *attribute = wrap(shaped ? DenseElementsAttr::get(shaped, scalar) : scalar);
  return graftSuccess();
}

template <typename Scalar>
static Scalar getScalar(MlirAttribute handle) {
  Attribute attribute = unwrap(handle);
  if (auto splat = dyn_cast_if_present<SplatElementsAttr>(attribute))
    attribute = splat.getSplatValue<Attribute>();
  // MLIR does not see a splat in elements that have no bits.
  if (auto dense = dyn_cast_if_present<DenseElementsAttr>(attribute);
      dense && dense.getElementType().isInteger(0))
    attribute = IntegerAttr::get(dense.getElementType(), APInt::getZeroWidth());
  return dyn_cast_if_present<Scalar>(attribute);
}

static GraftError getInteger(Type type, intptr_t size, const void *bytes,
                             bool wraps, MlirAttribute *attribute) {
  return getScalarOrSplat<IntegerType, IndexType>(
      type, "an integer", attribute,
      [&](Type element, Attribute &scalar) -> Error {
        APSInt number;
        if (Error error = readWideInt(size, bytes, number))
          return error;
        std::optional<APInt> bits = wraps ? number.extOrTrunc(getWidth(element))
                                          : fitInteger(number, element);
        if (!bits)
          return invalidArgument("the number does not fit '{0}'", element);
        scalar = IntegerAttr::get(element, *bits);
        return nullptr;
      });
}

GraftError graftIntegerAttrGet(MlirType type, intptr_t size, const void *bytes,
                               MlirAttribute *attribute) {
  GRAFT_REQUIRE(type.ptr);
  GRAFT_REQUIRE(attribute);
  return getInteger(unwrap(type), size, bytes, /*wraps=*/false, attribute);
}

GraftError graftIntegerAttrGetWrapping(MlirType type, intptr_t size,
                                       const void *bytes,
                                       MlirAttribute *attribute) {
  GRAFT_REQUIRE(type.ptr);
  GRAFT_REQUIRE(attribute);
  return getInteger(unwrap(type), size, bytes, /*wraps=*/true, attribute);
}

intptr_t graftAttributeGetWideInt(MlirAttribute attribute,
                                  GraftSignless signless, intptr_t capacity,
                                  void *bytes) {
  auto integer = getScalar<IntegerAttr>(attribute);
  if (!integer || !isIndexInto(signless, 2))
    return 0;
  APInt bits = integer.getValue();
  if (bits.getBitWidth() == 0 || integer.getType().isUnsignedInteger() ||
      (!integer.getType().isSignedInteger() &&
       signless == GraftSignlessAsUnsigned))
    bits = bits.zext(bits.getBitWidth() + 1);
  return store(
      bits.sextOrTrunc(llvm::alignTo<CHAR_BIT>(bits.getSignificantBits())),
      capacity, bytes);
}

GraftError graftFloatAttrGetFromBits(MlirType type, intptr_t size,
                                     const void *bytes,
                                     MlirAttribute *attribute) {
  GRAFT_REQUIRE(type.ptr);
  GRAFT_REQUIRE(bytes);
  GRAFT_REQUIRE(attribute);
  return getScalarOrSplat<FloatType>(
      unwrap(type), "a float", attribute,
      [&](Type element, Attribute &scalar) -> Error {
        const llvm::fltSemantics &semantics =
            cast<FloatType>(element).getFloatSemantics();
        unsigned width = APFloat::getSizeInBits(semantics);
        if (size != llvm::divideCeil(width, CHAR_BIT) ||
            !load(bytes, size).isIntN(width))
          return invalidArgument("'{0}' takes {1} bits, in {2} bytes", element,
                                 width, llvm::divideCeil(width, CHAR_BIT));
        scalar = FloatAttr::get(
            element, APFloat(semantics, load(bytes, size).trunc(width)));
        return nullptr;
      });
}

intptr_t graftAttributeGetFloatBits(MlirAttribute attribute, intptr_t capacity,
                                    void *bytes) {
  auto number = getScalar<FloatAttr>(attribute);
  if (!number)
    return 0;
  APInt bits = number.getValue().bitcastToAPInt();
  return store(bits.zext(llvm::alignTo<CHAR_BIT>(bits.getBitWidth())), capacity,
               bytes);
}

/// This number, or one that every type rounds alike, with few enough digits
/// for APFloat's fixed buffers. Empty if the text is no decimal.
static std::string shortenDecimal(StringRef text) {
  // These bound the powers of ten in `f128`, and in the points halfway between
  // its numbers.
  constexpr int64_t maxMagnitude = 5000;
  constexpr int64_t lastPlace = -16495;
  auto takeSign = [&] {
    return !text.consume_front("+") && text.consume_front("-");
  };
  auto takeDigits = [&] {
    StringRef digits = text.take_while(llvm::isDigit);
    text = text.drop_front(digits.size());
    return digits;
  };
  StringRef sign = takeSign() ? "-" : "";
  StringRef whole = takeDigits();
  StringRef fraction = text.consume_front(".") ? takeDigits() : "";
  int64_t exponent = 0;
  if (text.consume_front_insensitive("e")) {
    bool isNegative = takeSign();
    StringRef power = takeDigits();
    if (power.empty())
      return "";
    for (char digit : power)
      exponent = std::min((exponent * 10) + (digit - '0'), int64_t{1} << 56);
    exponent *= isNegative ? -1 : 1;
  }
  std::string all = (whole + fraction).str();
  if (all.empty() || !text.empty())
    return "";
  StringRef digits = StringRef(all).ltrim('0');
  if (digits.empty())
    return (sign + "0").str();
  int64_t magnitude =
      std::clamp(exponent + static_cast<int64_t>(digits.size()) -
                     static_cast<int64_t>(fraction.size()),
                 -maxMagnitude, maxMagnitude);
  digits = digits.rtrim('0');
  StringRef kept = digits.take_front(magnitude - lastPlace);
  return (sign + "0." + kept + (kept.size() == digits.size() ? "e" : "1e") +
          Twine(magnitude))
      .str();
}

static Error readDecimal(StringRef text, FloatType type, Attribute &scalar) {
  std::string decimal = shortenDecimal(text);
  if (decimal.empty())
    return invalidArgument("'{0}' is no decimal number", text);
  if (Error error = checkSignAndZero(
          decimal.front() == '-', StringRef(decimal).ltrim('-') == "0", type))
    return error;
  APFloat number(0.0);
  if (Error error =
          roundTo(type, number, [&](APFloat &result, llvm::RoundingMode mode) {
            return llvm::cantFail(result.convertFromString(decimal, mode));
          }))
    return error;
  scalar = FloatAttr::get(type, number);
  return nullptr;
}

GraftError graftFloatAttrGetFromDecimal(MlirType type, MlirStringRef decimal,
                                        MlirAttribute *attribute) {
  GRAFT_REQUIRE(type.ptr);
  GRAFT_REQUIRE(attribute);
  return getScalarOrSplat<FloatType>(
      unwrap(type), "a float", attribute, [&](Type element, Attribute &scalar) {
        return readDecimal(toStringRef(decimal), cast<FloatType>(element),
                           scalar);
      });
}

bool graftAttributeGetFloatDecimal(MlirAttribute attribute,
                                   MlirStringCallback callback,
                                   void *userData) {
  // More than the smallest `f128` has.
  constexpr unsigned allDigits = 1U << 14;
  auto number = getScalar<FloatAttr>(attribute);
  if (!number || !callback || !number.getValue().isFinite())
    return false;
  SmallString<64> text;
  number.getValue().toString(text, allDigits, /*FormatMaxPadding=*/0);
  callback(wrap(text.str()), userData);
  return true;
}

bool graftAttributeGetFloat(MlirAttribute attribute, double *number) {
  auto stored = getScalar<FloatAttr>(attribute);
  std::optional<APFloat> exact =
      stored && number
          ? convertExactly(stored.getValue(), APFloat::IEEEdouble())
          : std::nullopt;
  if (exact)
    *number = exact->convertToDouble();
  return exact.has_value();
}
