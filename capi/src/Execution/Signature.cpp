// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Execution/Signature.h"
#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "llvm/ADT/StringExtras.h"

using namespace graft;

static std::optional<GraftScalar> getScalar(Type type) {
  if (auto pointer = dyn_cast<LLVM::LLVMPointerType>(type);
      pointer && pointer.getAddressSpace() == 0)
    return GraftScalarPointer;
  std::array<bool, GraftScalarPointer> matches = {type.isInteger(1),
                                                  type.isInteger(8),
                                                  type.isInteger(16),
                                                  type.isInteger(32),
                                                  type.isInteger(64) ||
                                                      type.isIndex(),
                                                  type.isF16(),
                                                  type.isBF16(),
                                                  type.isF32(),
                                                  type.isF64()};
  const bool *found = llvm::find(matches, true);
  return found == matches.end()
             ? std::nullopt
             : std::optional(static_cast<GraftScalar>(found - matches.begin()));
}

std::optional<NativeType> NativeType::of(Type type) {
  auto buffer = dyn_cast<BaseMemRefType>(type);
  std::optional<GraftScalar> kind =
      getScalar(buffer ? buffer.getElementType() : type);
  if (!kind || (buffer && buffer.getMemorySpace()))
    return std::nullopt;
  NativeType native = {*kind, buffer ? GRAFT_ANY_RANK : GRAFT_SCALAR_RANK,
                       llvm::formatv("{0}", type)};
  auto ranked = dyn_cast<MemRefType>(type);
  if (!ranked)
    return native;
  native.rank = ranked.getRank();
  native.sizes = llvm::to_vector<2>(ranked.getShape());
  if (!ranked.getLayout().isIdentity() &&
      failed(
          ranked.getStridesAndOffset(native.strides.emplace(), native.offset)))
    return std::nullopt;
  return native;
}

void NativeType::appendWordKinds(SmallVectorImpl<GraftScalar> &kinds) const {
  if (rank == GRAFT_SCALAR_RANK) {
    kinds.push_back(kind);
  } else if (rank == GRAFT_ANY_RANK) {
    kinds.append({GraftScalarI64, GraftScalarPointer});
  } else {
    kinds.append(2, GraftScalarPointer);
    kinds.append(1 + (2 * rank), GraftScalarI64);
  }
}

SmallVector<GraftScalar> graft::getWordKinds(ArrayRef<NativeType> types) {
  SmallVector<GraftScalar> kinds;
  for (const NativeType &type : types)
    type.appendWordKinds(kinds);
  return kinds;
}

bool NativeType::accepts(const NativeValue &value) const {
  if (value.kind != kind ||
      (rank == GRAFT_ANY_RANK ? !value.isBuffer : value.getRank() != rank))
    return false;
  for (auto [size, given] : llvm::zip(sizes, value.sizes))
    if (ShapedType::isStatic(size) && size != given)
      return false;
  // Code casts a memref without a rank to a dense one without a check.
  return strides ? value.fitsStrides(*strides)
                 : value.fitsStrides(getDenseStrides(value.sizes));
}

void Words::append(const NativeType &type, const NativeValue &value) {
  if (!value.isBuffer)
    return words.push_back(value.word);
  SmallVectorImpl<int64_t> *into = &words;
  if (type.rank == GRAFT_ANY_RANK)
    into = &descriptors.emplace_front();
  int64_t offset = ShapedType::isStatic(type.offset) ? type.offset : 0;
  // The allocated pointer is null, as the buffer is not the code's to free.
  into->append(
      {0,
       static_cast<int64_t>(value.word - (offset * getScalarSize(type.kind))),
       offset});
  into->append(value.sizes);
  if (type.strides)
    into->append(value.strides);
  else
    into->append(getDenseStrides(value.sizes));
  if (into != &words)
    words.append({value.getRank(), reinterpret_cast<intptr_t>(into->data())});
}

template <typename T>
static T *toPointer(int64_t word) {
  return reinterpret_cast<T *>(word); // NOLINT(performance-no-int-to-ptr)
}

static void takeOver(int64_t allocated, NativeValues &list) {
  // What MLIR gives a global as its allocated pointer.
  constexpr int64_t ofGlobal = 0xdeadbeef;
  if (allocated != 0 && allocated != ofGlobal &&
      !llvm::is_contained(list.owned, toPointer<void>(allocated)))
    list.owned.push_back(toPointer<void>(allocated));
}

void graft::readWords(ArrayRef<NativeType> types, const int64_t *words,
                      bool takesOver, NativeValues &list) {
  for (const NativeType &type : types) {
    if (type.rank == GRAFT_SCALAR_RANK) {
      list.values.push_back({type.kind, *words++});
      continue;
    }
    bool isRanked = type.rank != GRAFT_ANY_RANK;
    size_t rank = isRanked ? type.rank : words[0];
    const int64_t *descriptor = isRanked ? words : toPointer<int64_t>(words[1]);
    ArrayRef<int64_t> shape(descriptor + 3, 2 * rank);
    list.values.push_back(
        {type.kind,
         static_cast<int64_t>(descriptor[1] +
                              (descriptor[2] * getScalarSize(type.kind))),
         true, SmallVector<int64_t, 2>(shape.take_front(rank)),
         SmallVector<int64_t, 2>(shape.take_back(rank))});
    if (takesOver)
      takeOver(descriptor[0], list);
    if (takesOver && !isRanked)
      takeOver(words[1], list);
    words += isRanked ? 3 + (2 * rank) : 2;
  }
}

static std::string join(ArrayRef<NativeType> types) {
  return llvm::join(llvm::map_range(types, std::mem_fn(&NativeType::text)),
                    ", ");
}

Signature Signature::of(ArrayRef<NativeType> arguments,
                        ArrayRef<NativeType> results) {
  auto isScalar = [](const NativeType &type) {
    return type.rank == GRAFT_SCALAR_RANK;
  };
  return {SmallVector<NativeType>(arguments), SmallVector<NativeType>(results),
          llvm::formatv(results.size() == 1 ? "({0}) -> {1}" : "({0}) -> ({1})",
                        join(arguments), join(results)),
          llvm::all_of(arguments, isScalar) && llvm::all_of(results, isScalar)};
}

std::optional<Signature> Signature::of(FunctionOpInterface function) {
  SmallVector<NativeType> all;
  for (Type type : llvm::concat<const Type>(function.getArgumentTypes(),
                                            function.getResultTypes())) {
    std::optional<NativeType> native = NativeType::of(type);
    if (!native)
      return std::nullopt;
    all.push_back(std::move(*native));
  }
  size_t count = function.getNumArguments();
  return of(ArrayRef(all).take_front(count), ArrayRef(all).drop_front(count));
}

Error graft::checkNativeValues(const NativeValues &list,
                               ArrayRef<NativeType> types, StringRef noun) {
  if (list.mistake.error)
    return copyError(list.mistake.error);
  if (list.values.size() != types.size())
    return invalidArgument("it needs {0} {1}{2}, not {3}", types.size(), noun,
                           types.size() == 1 ? "" : "s", list.values.size());
  for (auto [index, type, value] : llvm::enumerate(types, list.values))
    if (!type.accepts(value))
      return invalidArgument("{0} #{1} must be {2}, not {3}", noun, index,
                             type.text, value.describe());
  return nullptr;
}
