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

  /** A model that declares the attribute too, unless the op does. */
  public static OpModel model() {
    return OpModel.of(Native::graftOpDefinitionAddAlignment);
  }

  /**
   * The alignment in bytes, if the op states one.
   *
   * @throws MlirException {@code UNSUPPORTED} if the op lacks the interface
   */
  public static OptionalLong of(Operation op) {
    long bytes = op.ask(Native::graftOperationGetAlignment);
    return bytes == 0 ? OptionalLong.empty() : OptionalLong.of(bytes);
  }
}
