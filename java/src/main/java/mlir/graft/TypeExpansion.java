// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import java.util.List;
import java.util.Optional;

/** Gives the types that stand for one type in a {@link Conversion}: none, one or several. */
@FunctionalInterface
public interface TypeExpansion {
  /**
   * Gives the types that stand for one type.
   *
   * @param type a type before the conversion
   * @param types converts the types that {@code type} is made of
   * @return the types, where an empty list drops the type; or an empty {@code Optional} to decline
   */
  Optional<List<Type>> expandType(Type type, TypeConverter types);
}
