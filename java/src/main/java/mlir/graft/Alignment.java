// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.util.OptionalLong;
import mlir.graft.internal.*;

/**
 * AlignmentAttrOpInterface: the op's optional i64 attribute {@code alignment}, a power of two, is
 * the alignment in bytes of the memory that it uses.
 */
public final class Alignment {
  /** AlignmentAttrOpInterface, for {@link Operation#hasInterface}. */
  public static final OpInterface INTERFACE = new OpInterface(graftInterfaceGetAlignment());

  private Alignment() {}

  /** {@return a model that declares the attribute too, unless the op does} */
  public static OpModel model() {
    return OpModel.of(Native::graftOpDefinitionAddAlignment);
  }

  /**
   * {@return the alignment in bytes, if the op states one}
   *
   * @param op the op to ask
   * @throws MlirException {@code UNSUPPORTED} if the op lacks the interface, or {@code INVALID_IR}
   *     if it is malformed
   * @throws IllegalStateException if the view of {@code op} has ended
   */
  public static OptionalLong of(Operation op) {
    long bytes = op.ask(Native::graftOperationGetAlignment);
    return bytes == 0 ? OptionalLong.empty() : OptionalLong.of(bytes);
  }
}
