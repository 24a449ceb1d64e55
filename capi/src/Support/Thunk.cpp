// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Support/Thunk.h"

#include <ffi.h>
#include <forward_list>

using namespace graft;

namespace {
struct FfiTrampoline final : Trampoline {
  ffi_type *describe(size_t size) {
    if (size <= sizeof(uint32_t))
      return size == 1 ? &ffi_type_uint8 : &ffi_type_uint32;
    if (size == sizeof(uint64_t))
      return &ffi_type_uint64;
    auto &[type, fields] = structs.emplace_front();
    fields.assign(size / sizeof(uint64_t), &ffi_type_uint64);
    fields.push_back(nullptr);
    type = {0, 0, FFI_TYPE_STRUCT, fields.data()};
    return &type;
  }

  static void enter(ffi_cif *signature, void *result, void **arguments,
                    void *self) {
    static_cast<FfiTrampoline *>(self)->handler(result, arguments);
    // libffi wants a small integer widened.
    if (signature->rtype == &ffi_type_uint8)
      *static_cast<ffi_arg *>(result) = *static_cast<uint8_t *>(result);
    else if (signature->rtype == &ffi_type_uint32)
      *static_cast<ffi_arg *>(result) = *static_cast<uint32_t *>(result);
  }

  Handler handler;
  std::forward_list<std::pair<ffi_type, std::vector<ffi_type *>>> structs;
  std::vector<ffi_type *> parameters;
  ffi_cif signature = {FFI_DEFAULT_ABI};
  std::unique_ptr<void, void (*)(void *)> closure = {nullptr, ffi_closure_free};
};
} // namespace

std::shared_ptr<const Trampoline>
Trampoline::create(size_t result, ArrayRef<size_t> arguments, Handler handler) {
  auto self = std::make_shared<FfiTrampoline>();
  self->handler = std::move(handler);
  for (size_t size : arguments)
    self->parameters.push_back(self->describe(size));
  self->closure.reset(ffi_closure_alloc(sizeof(ffi_closure), &self->code));
  if (!self->closure ||
      ffi_prep_cif(&self->signature, FFI_DEFAULT_ABI, arguments.size(),
                   self->describe(result), self->parameters.data()) != FFI_OK ||
      ffi_prep_closure_loc(static_cast<ffi_closure *>(self->closure.get()),
                           &self->signature, FfiTrampoline::enter, self.get(),
                           self->code) != FFI_OK)
    return nullptr;
  return self;
}
