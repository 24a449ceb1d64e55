// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.reflect;

import static mlir.graft.internal.Native.*;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import mlir.graft.internal.*;

/**
 * A value in a native description. A member that is missing, or of another sort, reads as nothing.
 */
record Entry(long raw) {
  Entry get(String key) {
    return new Entry(graftEntryGet(raw, key));
  }

  Optional<Entry> find(String key) {
    return Optional.of(get(key)).filter(member -> member.raw != 0);
  }

  String string(String key) {
    return graftEntryGetString(get(key).raw);
  }

  /** The empty string is none. */
  Optional<String> findString(String key) {
    return Optional.of(string(key)).filter(text -> !text.isEmpty());
  }

  long number(String key) {
    return graftEntryGetInt(get(key).raw);
  }

  OptionalLong findNumber(String key) {
    return find(key).isPresent() ? OptionalLong.of(number(key)) : OptionalLong.empty();
  }

  boolean flag(String key) {
    return graftEntryGetBool(get(key).raw);
  }

  <T> List<T> list(String key, Function<Entry, T> read) {
    long array = get(key).raw;
    return Lists.of(
        graftEntryGetSize(array), i -> read.apply(new Entry(graftEntryGetAt(array, i))));
  }

  List<String> strings(String key) {
    return list(key, element -> graftEntryGetString(element.raw));
  }

  List<Long> numbers(String key) {
    return list(key, element -> graftEntryGetInt(element.raw));
  }
}
