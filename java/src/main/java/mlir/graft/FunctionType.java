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

  /**
   * {@return the type of a function}
   *
   * @param context owns it
   * @param inputs the types of the arguments
   * @param results the types of the results
   * @throws IllegalArgumentException if a type belongs to another context
   * @throws IllegalStateException if the context is closed, or a view has ended
   */
  public static FunctionType of(Context context, List<Type> inputs, List<Type> results) {
    long[] in = handlesFor(context.raw, inputs);
    long[] out = handlesFor(context.raw, results);
    return new FunctionType(
        context.scope, mlirFunctionTypeGet(context.handle(), in.length, in, out.length, out));
  }

  /**
   * {@return the types of the arguments}
   *
   * @throws IllegalStateException if the view has ended
   */
  public List<Type> inputs() {
    return Lists.of(
        mlirFunctionTypeGetNumInputs(handle()),
        i -> new Type(scope, mlirFunctionTypeGetInput(raw, i)));
  }

  /**
   * {@return the types of the results}
   *
   * @throws IllegalStateException if the view has ended
   */
  public List<Type> results() {
    return Lists.of(
        mlirFunctionTypeGetNumResults(handle()),
        i -> new Type(scope, mlirFunctionTypeGetResult(raw, i)));
  }

  /**
   * {@return the inputs and the results at once}
   *
   * @throws IllegalStateException if the view has ended
   */
  public Signature signature() {
    return new Signature(inputs(), results());
  }
}
