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
    /**
     * Checks that the encoding suits one tensor type.
     *
     * @param encoding the attribute that has this model
     * @param sizes the tensor's shape; a size may be {@link ShapedType#DYNAMIC}
     * @param element the type of its elements
     * @param verdict takes the rejection, if there is one
     */
    void verify(Attribute encoding, List<Long> sizes, Type element, Verdict verdict);
  }

  private TensorEncoding() {}

  /**
   * {@return a model that runs {@code check} for each tensor type with the encoding}
   *
   * @param check rejects the types that the encoding does not suit
   */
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
   * @param encoding an attribute with the interface
   * @param tensor a ranked tensor type
   * @throws MlirException {@code INVALID_IR} if it does not, {@code UNSUPPORTED} if the attribute
   *     lacks the interface, and {@code INVALID_ARGUMENT} if the type is no ranked tensor
   * @throws IllegalArgumentException if the two belong to different contexts
   * @throws IllegalStateException if {@code encoding} or {@code tensor} has ended
   */
  public static void verify(Attribute encoding, Type tensor) {
    long type = tensor.handleFor(encoding.contextHandle());
    encoding.scope.call(() -> graftAttributeVerifyEncoding(encoding.raw, type));
  }
}
