// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.Optional;
import java.util.function.BiFunction;
import mlir.graft.internal.*;

/**
 * FunctionOpInterface. A function is a callable symbol with one region, so {@link Callables} and
 * {@link Symbols} answer for it too. Its type is in the attribute {@code function_type}. The
 * queries throw for an op that is no function.
 */
public final class Functions {
  /** FunctionOpInterface, for {@link Operation#hasInterface}. */
  public static final OpInterface INTERFACE = new OpInterface(graftInterfaceGetFunction());

  private Functions() {}

  /**
   * Makes an op a function of the builtin function type, and declares its attributes unless the op
   * does. The op declares its one region itself.
   *
   * @return the model
   */
  public static OpModel model() {
    return OpModel.of(op -> graftOpDefinitionAddFunction(op, 0));
  }

  /**
   * Makes an op a function of another type than the builtin one, and declares its attributes unless
   * the op does. The op declares its one region itself.
   *
   * @param signature takes the op's function type apart
   * @param makeType makes a type like the op's with another signature
   * @return the model
   */
  public static OpModel model(
      BiFunction<Operation, Type, Signature> signature,
      BiFunction<Operation, Signature, Type> makeType) {
    requireNonNull(signature);
    requireNonNull(makeType);
    return OpModel.of(
        Native::graftOpDefinitionAddFunction,
        new GraftFunctionModel()
            .getSignature(
                (scope, op, type, inputs, results) -> {
                  Signature answer =
                      signature.apply(new Operation(scope, op), new Type(scope, type));
                  Answers.given(answer).write(mlirOperationGetContext(op), inputs, results);
                })
            .makeType(
                (scope, op, inputs, results, type) -> {
                  Type answer =
                      makeType.apply(
                          new Operation(scope, op), Signature.read(scope, inputs, results));
                  writeWord(type, Answers.given(answer).handleFor(mlirOperationGetContext(op)));
                }));
  }

  /**
   * {@return an attribute of one of a function's arguments, if it has one of that name}
   *
   * @param op the function
   * @param index the argument's position, from 0
   * @param name that of the attribute
   * @throws MlirException {@code UNSUPPORTED} if the op is no function, {@code INVALID_IR} if it is
   *     malformed, or {@code INVALID_ARGUMENT} if the index is out of range or the name is empty
   * @throws IllegalStateException if the view of {@code op} has ended
   */
  public static Optional<Attribute> argumentAttribute(Operation op, int index, String name) {
    return Attribute.optional(
        op.scope,
        op.ask((raw, value) -> graftOperationGetArgumentAttribute(raw, index, name, value)));
  }

  /**
   * {@return an attribute of one of a function's results, if it has one of that name}
   *
   * @param op the function
   * @param index the result's position, from 0
   * @param name that of the attribute
   * @throws MlirException {@code UNSUPPORTED} if the op is no function, {@code INVALID_IR} if it is
   *     malformed, or {@code INVALID_ARGUMENT} if the index is out of range or the name is empty
   * @throws IllegalStateException if the view of {@code op} has ended
   */
  public static Optional<Attribute> resultAttribute(Operation op, int index, String name) {
    return Attribute.optional(
        op.scope,
        op.ask((raw, value) -> graftOperationGetResultAttribute(raw, index, name, value)));
  }

  /**
   * Sets an attribute of one of a function's arguments.
   *
   * @param op the function
   * @param rewriter one that may change {@code op}
   * @param index the argument's position, from 0
   * @param name that of the attribute
   * @param value the attribute
   * @throws MlirException {@code UNSUPPORTED} if the op is no function, {@code INVALID_IR} if it is
   *     malformed, or {@code INVALID_ARGUMENT} if the index is out of range or the name is empty
   * @throws IllegalArgumentException if {@code rewriter} may not change {@code op}, or if {@code
   *     value} belongs to another context
   * @throws IllegalStateException if {@code op}, {@code rewriter} or {@code value} has ended
   */
  public static void setArgumentAttribute(
      Operation op, Rewriter rewriter, int index, String name, Attribute value) {
    long attribute = value.handleFor(op.contextHandle());
    rewriter.modifyThrough(
        op, raw -> graftOperationSetArgumentAttribute(raw, index, name, attribute));
  }

  /**
   * Sets an attribute of one of a function's results.
   *
   * @param op the function
   * @param rewriter one that may change {@code op}
   * @param index the result's position, from 0
   * @param name that of the attribute
   * @param value the attribute
   * @throws MlirException {@code UNSUPPORTED} if the op is no function, {@code INVALID_IR} if it is
   *     malformed, or {@code INVALID_ARGUMENT} if the index is out of range or the name is empty
   * @throws IllegalArgumentException if {@code rewriter} may not change {@code op}, or if {@code
   *     value} belongs to another context
   * @throws IllegalStateException if {@code op}, {@code rewriter} or {@code value} has ended
   */
  public static void setResultAttribute(
      Operation op, Rewriter rewriter, int index, String name, Attribute value) {
    long attribute = value.handleFor(op.contextHandle());
    rewriter.modifyThrough(
        op, raw -> graftOperationSetResultAttribute(raw, index, name, attribute));
  }

  /**
   * Removes an attribute of one of a function's arguments, if it is there.
   *
   * @param op the function
   * @param rewriter one that may change {@code op}
   * @param index the argument's position, from 0
   * @param name that of the attribute
   * @throws MlirException {@code UNSUPPORTED} if the op is no function, {@code INVALID_IR} if it is
   *     malformed, or {@code INVALID_ARGUMENT} if the index is out of range or the name is empty
   * @throws IllegalArgumentException if {@code rewriter} may not change {@code op}
   * @throws IllegalStateException if {@code op} or {@code rewriter} has ended
   */
  public static void removeArgumentAttribute(
      Operation op, Rewriter rewriter, int index, String name) {
    rewriter.modifyThrough(op, raw -> graftOperationSetArgumentAttribute(raw, index, name, 0));
  }

  /**
   * Removes an attribute of one of a function's results, if it is there.
   *
   * @param op the function
   * @param rewriter one that may change {@code op}
   * @param index the result's position, from 0
   * @param name that of the attribute
   * @throws MlirException {@code UNSUPPORTED} if the op is no function, {@code INVALID_IR} if it is
   *     malformed, or {@code INVALID_ARGUMENT} if the index is out of range or the name is empty
   * @throws IllegalArgumentException if {@code rewriter} may not change {@code op}
   * @throws IllegalStateException if {@code op} or {@code rewriter} has ended
   */
  public static void removeResultAttribute(
      Operation op, Rewriter rewriter, int index, String name) {
    rewriter.modifyThrough(op, raw -> graftOperationSetResultAttribute(raw, index, name, 0));
  }
}
