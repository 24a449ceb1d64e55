// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.util.List;
import java.util.NoSuchElementException;
import mlir.graft.internal.*;

/** The parameters of a type or an attribute that was defined through this library. */
public final class Parameters extends View {
  Parameters(Scope scope, long raw) {
    super(scope, raw, false);
  }

  public Context context() {
    return Context.of(scope, graftParametersGetContext(handle()));
  }

  public Attribute get(String name) {
    return Attribute.optional(scope, graftParametersGet(handle(), name))
        .orElseThrow(() -> new NoSuchElementException("there is no parameter '" + name + "'"));
  }

  /** In the order of their declaration. */
  public List<Attribute> all() {
    return Lists.of(
        graftParametersGetSize(handle()), i -> new Attribute(scope, graftParametersGetAt(raw, i)));
  }
}
