// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/Numbers.h"
#include "Support/Numbers.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/Error.h"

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

static Error checkRounding(APFloat::opStatus status, FloatType type) {
  return status & APFloat::opOverflow
             ? invalidArgument("the number is too large for '{0}'", type)
             : nullptr;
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
  bool isRounded = false;
  rounded = number;
  return checkRounding(
      rounded.convert(semantics, APFloat::rmNearestTiesToEven, &isRounded),
      type);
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

static Error readDecimal(StringRef text, FloatType type, Attribute &scalar) {
  StringRef digits =
      text.take_until([](char c) { return c == 'e' || c == 'E'; });
  if (Error error = checkSignAndZero(
          text.starts_with("-"),
          digits.find_first_of("123456789") == StringRef::npos, type))
    return error;
  APFloat number = APFloat::getLargest(type.getFloatSemantics());
  // APFloat also reads hexadecimals and names, whether or not the type has
  // them.
  bool isDecimal = text.find_first_not_of("0123456789+-.eE") == StringRef::npos;
  std::optional<APFloat::opStatus> status =
      llvm::expectedToOptional(number.convertFromString(
          isDecimal ? text : "", APFloat::rmNearestTiesToEven));
  if (!status)
    return invalidArgument("'{0}' is no decimal number", text);
  scalar = FloatAttr::get(type, number);
  return checkRounding(*status, type);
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
