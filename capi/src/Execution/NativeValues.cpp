// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Execution/NativeValues.h"
#include "Support/Names.h"
#include "mlir/IR/BuiltinTypeInterfaces.h"
#include "llvm/Support/MathExtras.h"

using namespace graft;

namespace {
struct ScalarFacts {
  StringLiteral name;
  size_t size;
};
} // namespace

static constexpr std::array<ScalarFacts, GraftScalarPointer + 1> scalars = {
    {{"i1", 1},
     {"i8", 1},
     {"i16", 2},
     {"i32", 4},
     {"i64", 8},
     {"f16", 2},
     {"bf16", 2},
     {"f32", 4},
     {"f64", 8},
     {"!llvm.ptr", sizeof(void *)}}};

StringRef graft::getScalarName(GraftScalar kind) { return scalars[kind].name; }

size_t graft::getScalarSize(GraftScalar kind) { return scalars[kind].size; }

SmallVector<int64_t, 4> graft::getDenseStrides(ArrayRef<int64_t> sizes) {
  SmallVector<int64_t, 4> strides(sizes.size(), 1);
  // One that overflows belongs to a view that is empty, or that is refused.
  for (size_t index = sizes.size(); index > 1; --index)
    if (llvm::MulOverflow(strides[index - 1], sizes[index - 1],
                          strides[index - 2]))
      strides[index - 2] = INT64_MAX;
  return strides;
}

bool NativeValue::fitsStrides(ArrayRef<int64_t> wanted) const {
  for (auto [size, stride, other] : llvm::zip(sizes, strides, wanted))
    if (size > 1 && stride != other && ShapedType::isStatic(other))
      return llvm::is_contained(sizes, 0);
  return true;
}

std::string NativeValue::describe() const {
  std::string text = isBuffer ? "a buffer of " : "";
  for (int64_t size : sizes)
    text += std::to_string(size) + "x";
  text += getScalarName(kind);
  if (!fitsStrides(getDenseStrides(sizes)))
    text +=
        llvm::formatv(" with the strides [{0}]", llvm::iterator_range(strides));
  return text;
}

void NativeValues::clear() {
  for (void *memory : owned)
    free(memory);
  owned.clear();
  values.clear();
  mistake.error.reset();
}

GraftNativeValues graftNativeValuesCreate() { return wrap(new NativeValues()); }

void graftNativeValuesDestroy(GraftNativeValues list) { delete unwrap(list); }

void graftNativeValuesClear(GraftNativeValues list) {
  if (list.ptr)
    unwrap(list)->clear();
}

static Error checkKind(GraftScalar kind) {
  return isIndexInto(kind, scalars.size())
             ? nullptr
             : invalidArgument("unknown kind of scalar {0}", kind);
}

static void add(GraftNativeValues list, Error refusal, NativeValue value) {
  NativeValues *self = unwrap(list);
  if (self && refusal)
    self->mistake.record(invalidArgument("value #{0}: {1}", self->values.size(),
                                         refusal->message));
  else if (self)
    self->values.push_back(std::move(value));
}

void graftNativeValuesAddScalar(GraftNativeValues list, GraftScalar kind,
                                int64_t bits) {
  add(list, checkKind(kind),
      {kind, kind == GraftScalarBool ? int64_t{bits != 0} : bits});
}

static Error checkExtent(const NativeValue &view, intptr_t capacity) {
  auto isNegative = [](int64_t number) { return number < 0; };
  if (capacity < 0 || llvm::any_of(view.sizes, isNegative) ||
      llvm::any_of(view.strides, isNegative))
    return invalidArgument("a buffer's capacity, sizes and strides cannot be "
                           "negative");
  if (llvm::is_contained(view.sizes, 0))
    return nullptr;
  if (view.word == 0 || view.word % getScalarSize(view.kind) != 0)
    return invalidArgument("the address of {0} is null, or is not aligned",
                           view.describe());
  uint64_t last = 0;
  for (auto [size, stride] : llvm::zip(view.sizes, view.strides))
    last = llvm::SaturatingMultiplyAdd<uint64_t>(size - 1, stride, last);
  return last < static_cast<uint64_t>(capacity)
             ? nullptr
             : invalidArgument("{0} does not fit in {1} elements",
                               view.describe(), capacity);
}

void graftNativeValuesAddBuffer(GraftNativeValues list, GraftScalar element,
                                void *data, intptr_t capacity, intptr_t rank,
                                const int64_t *sizes, const int64_t *strides) {
  NativeValue view = {element, reinterpret_cast<intptr_t>(data), true};
  Error error = checkKind(element);
  if (!error && (rank < 0 || rank > maxListLength || (rank != 0 && !sizes)))
    error = invalidArgument("a buffer cannot have the rank {0}, or lacks its "
                            "sizes",
                            rank);
  if (!error) {
    view.sizes.assign(sizes, sizes + rank);
    if (strides)
      view.strides.assign(strides, strides + rank);
    else
      view.strides = getDenseStrides(view.sizes);
    error = checkExtent(view, capacity);
  }
  add(list, std::move(error), std::move(view));
}

intptr_t graftNativeValuesGetSize(GraftNativeValues list) {
  return list.ptr ? static_cast<intptr_t>(unwrap(list)->values.size()) : 0;
}

/// `read` gives false if the value is not `wanted`.
static GraftError ask(GraftNativeValues list, intptr_t index,
                      const Twine &wanted,
                      function_ref<bool(const NativeValue &)> read) {
  const NativeValues &self = *unwrap(list);
  if (self.mistake.error)
    return release(copyError(self.mistake.error));
  if (!isIndexInto(index, self.values.size()))
    return release(invalidArgument("there is no value #{0} among {1}", index,
                                   self.values.size()));
  if (!read(self.values[index]))
    return release(invalidArgument("value #{0} is {1}, not {2}", index,
                                   self.values[index].describe(),
                                   wanted.str()));
  return graftSuccess();
}

GraftError graftNativeValuesDescribe(GraftNativeValues list, intptr_t index,
                                     GraftScalar *kind, intptr_t *rank) {
  GRAFT_REQUIRE(list.ptr);
  GRAFT_REQUIRE(kind);
  GRAFT_REQUIRE(rank);
  return ask(list, index, "", [&](const NativeValue &value) {
    *kind = value.kind;
    *rank = value.getRank();
    return true;
  });
}

GraftError graftNativeValuesGetScalar(GraftNativeValues list, intptr_t index,
                                      GraftScalar kind, int64_t *bits) {
  GRAFT_REQUIRE(list.ptr);
  GRAFT_REQUIRE(bits);
  if (Error error = checkKind(kind))
    return release(std::move(error));
  return ask(list, index, getScalarName(kind), [&](const NativeValue &value) {
    *bits = value.word;
    return !value.isBuffer && value.kind == kind;
  });
}

GraftError graftNativeValuesGetData(GraftNativeValues list, intptr_t index,
                                    GraftScalar element, intptr_t *address) {
  GRAFT_REQUIRE(list.ptr);
  GRAFT_REQUIRE(address);
  if (Error error = checkKind(element))
    return release(std::move(error));
  return ask(list, index, "a buffer of " + getScalarName(element),
             [&](const NativeValue &value) {
               bool fits = value.isBuffer && value.kind == element;
               *address = fits ? value.word : 0;
               return fits;
             });
}

GraftError graftNativeValuesGetDimension(GraftNativeValues list, intptr_t index,
                                         intptr_t dimension, int64_t *size,
                                         int64_t *stride) {
  GRAFT_REQUIRE(list.ptr);
  GRAFT_REQUIRE(size);
  GRAFT_REQUIRE(stride);
  return ask(list, index, "a buffer with dimension #" + Twine(dimension),
             [&](const NativeValue &value) {
               if (!isIndexInto(dimension, value.sizes.size()))
                 return false;
               *size = value.sizes[dimension];
               *stride = value.strides[dimension];
               return true;
             });
}

static void copyElements(const NativeValue &view, MutableArrayRef<char> bytes) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  const char *first = reinterpret_cast<const char *>(view.word);
  auto size = static_cast<int64_t>(getScalarSize(view.kind));
  if (view.fitsStrides(getDenseStrides(view.sizes))) {
    std::copy_n(first, bytes.size(), bytes.begin());
    return;
  }
  SmallVector<int64_t, 4> position(view.sizes.size());
  int64_t offset = 0;
  for (; !bytes.empty(); bytes = bytes.drop_front(size)) {
    std::copy_n(first + (offset * size), size, bytes.begin());
    for (size_t dimension : llvm::reverse(llvm::seq(position.size()))) {
      offset += view.strides[dimension];
      if (++position[dimension] < view.sizes[dimension])
        break;
      offset -= std::exchange(position[dimension], 0) * view.strides[dimension];
    }
  }
}

GraftError graftNativeValuesCopyTo(GraftNativeValues list, intptr_t index,
                                   intptr_t capacity, void *bytes) {
  GRAFT_REQUIRE(list.ptr);
  GRAFT_REQUIRE(bytes || capacity == 0);
  return ask(list, index, "a buffer of " + Twine(capacity) + " bytes",
             [&](const NativeValue &view) {
               uint64_t size = getScalarSize(view.kind);
               for (uint64_t each : view.sizes)
                 size = llvm::SaturatingMultiply(size, each);
               if (!view.isBuffer || capacity < 0 ||
                   size != static_cast<uint64_t>(capacity))
                 return false;
               copyElements(view, {static_cast<char *>(bytes), size});
               return true;
             });
}
