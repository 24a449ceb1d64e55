// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_DEFINITION_ASPECT_H
#define GRAFT_DEFINITION_ASPECT_H

#include "Support/Error.h"

#include <vector>

namespace graft {

/// The aspects of one definition, at most one of each class. Copying the set
/// copies them.
///
/// An aspect is how a higher layer (an interface, a format, a folder) hangs its
/// part on a definition that knows nothing of it. `Base` has a virtual `clone`.
template <typename Base>
class AspectSet {
public:
  AspectSet() = default;
  AspectSet(AspectSet &&) = default;
  AspectSet(const AspectSet &other) {
    for (const auto &[key, aspect] : other.entries)
      entries.emplace_back(key, aspect->clone());
  }
  AspectSet &operator=(const AspectSet &) = delete;
  AspectSet &operator=(AspectSet &&) = default;
  ~AspectSet() = default;

  template <typename T>
  T *find() const {
    for (const auto &[key, aspect] : entries)
      if (key == &keyOf<T>)
        return static_cast<T *>(aspect.get());
    return nullptr;
  }

  template <typename T>
  T &getOrAdd() {
    if (T *found = find<T>())
      return *found;
    entries.emplace_back(&keyOf<T>, std::make_unique<T>());
    return static_cast<T &>(*entries.back().second);
  }

  /// In the order of addition. One aspect may add another while it is visited.
  size_t size() const { return entries.size(); }
  Base &operator[](size_t index) const { return *entries[index].second; }
  auto all() const {
    return llvm::make_pointee_range(llvm::make_second_range(entries));
  }

private:
  template <typename T>
  static inline char keyOf = 0;

  std::vector<std::pair<const void *, std::unique_ptr<Base>>> entries;
};

/// Gives `Derived` the `clone` that `Base` asks for.
template <typename Derived, typename Base>
class Clonable : public Base {
public:
  std::unique_ptr<Base> clone() const final {
    return std::make_unique<Derived>(static_cast<const Derived &>(*this));
  }

private:
  Clonable() = default;
  friend Derived;
};

} // namespace graft

#endif // GRAFT_DEFINITION_ASPECT_H
