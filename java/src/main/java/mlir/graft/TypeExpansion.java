// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import java.util.List;
import java.util.Optional;

/** Gives the types that stand for one type in a {@link Conversion}: none, one or several. */
@FunctionalInterface
public interface TypeExpansion {
  /**
   * An empty {@code Optional} declines, and an empty list drops the type.
   *
   * @param types converts the types that {@code type} is made of
   */
  Optional<List<Type>> expandType(Type type, TypeConverter types);
}
