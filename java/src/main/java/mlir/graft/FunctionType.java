// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.util.List;
import mlir.graft.internal.*;

/** The builtin function type. */
public final class FunctionType extends Type {
  FunctionType(Scope scope, long raw) {
    super(scope, raw);
  }

  public static FunctionType of(Context context, List<Type> inputs, List<Type> results) {
    long[] in = handlesFor(context.raw, inputs);
    long[] out = handlesFor(context.raw, results);
    return new FunctionType(
        context.scope, mlirFunctionTypeGet(context.handle(), in.length, in, out.length, out));
  }

  public List<Type> inputs() {
    return Lists.of(
        mlirFunctionTypeGetNumInputs(handle()),
        i -> new Type(scope, mlirFunctionTypeGetInput(raw, i)));
  }

  public List<Type> results() {
    return Lists.of(
        mlirFunctionTypeGetNumResults(handle()),
        i -> new Type(scope, mlirFunctionTypeGetResult(raw, i)));
  }

  public Signature signature() {
    return new Signature(inputs(), results());
  }
}
