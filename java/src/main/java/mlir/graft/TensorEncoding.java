// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.List;
import mlir.graft.internal.*;

/**
 * VerifiableTensorEncoding: an attribute that checks the tensor types whose encoding it is, as in
 * {@code tensor<4xf32, #pack.nibbles>}.
 */
public final class TensorEncoding {
  /**
   * VerifiableTensorEncoding, for {@link Attribute#hasInterface} and {@link
   * AttributeConstraint#ofInterface}.
   */
  public static final Interface<Attribute> INTERFACE =
      new Interface<>(Subject.ATTRIBUTE, graftInterfaceGetTensorEncoding());

  /** Checks a tensor type that has the encoding. */
  @FunctionalInterface
  public interface Check {
    /** A size may be {@link ShapedType#DYNAMIC}. */
    void verify(Attribute encoding, List<Long> sizes, Type element, Verdict verdict);
  }

  private TensorEncoding() {}

  /** A model that runs {@code check} for each tensor type with the encoding. */
  public static AttributeModel model(Check check) {
    requireNonNull(check);
    GraftTensorEncodingModel callbacks =
        new GraftTensorEncodingModel()
            .verify(
                (scope, encoding, sizes, element, verdict) ->
                    check.verify(
                        new Attribute(scope, encoding),
                        Lists.readConstants(sizes),
                        new Type(scope, element),
                        new Verdict(scope, verdict, mlirAttributeGetContext(encoding))));
    return new AttributeModel(callbacks.addedBy(Native::graftKindDefinitionAddTensorEncoding));
  }

  /**
   * Checks that {@code encoding} suits a tensor of the shape and the element of {@code tensor}.
   *
   * @throws MlirException {@code INVALID_IR} if it does not, {@code UNSUPPORTED} if the attribute
   *     lacks the interface, and {@code INVALID_ARGUMENT} if the type is no ranked tensor
   */
  public static void verify(Attribute encoding, Type tensor) {
    long type = tensor.handleFor(encoding.contextHandle());
    encoding.scope.call(() -> graftAttributeVerifyEncoding(encoding.raw, type));
  }
}
