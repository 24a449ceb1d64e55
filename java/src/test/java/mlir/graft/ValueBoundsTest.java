// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.oneOp;
import static mlir.graft.Fixtures.only;
import static mlir.graft.TypeConstraint.ANY_RANKED_TENSOR;
import static mlir.graft.TypeConstraint.INDEX;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.OptionalLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ValueBoundsTest {
  private final Context context =
      Context.with(
          oneOp(
              op ->
                  op.operand("n", INDEX)
                      .operand("t", ANY_RANKED_TENSOR)
                      .result("i", INDEX)
                      .result("longer", ANY_RANKED_TENSOR)
                      .implement(
                          ValueBounds.model()
                              .index(
                                  (each, value, bounds) ->
                                      bounds
                                          .add(ValueBounds.Relation.GREATER, bounds.of(0))
                                          .add(
                                              ValueBounds.Relation.LESS,
                                              bounds
                                                  .of(each.operand("n"))
                                                  .times(3)
                                                  .floorDiv(2)
                                                  .plus(1)))
                              .size(
                                  (each, value, dimension, bounds) -> {
                                    assertTrue(
                                        bounds.prove(
                                            each.operand("t"),
                                            ValueBounds.Relation.EQUAL,
                                            each.operand("t"),
                                            dimension));
                                    bounds.add(
                                        ValueBounds.Relation.EQUAL,
                                        bounds
                                            .of(each.operand("n"))
                                            .minus(bounds.of(each.operand("t"), dimension)));
                                  }))));
  private final Operation op =
      only(
          context.parseModule(
              """
      func.func @f(%t: tensor<4xf32>) {
        %n = arith.constant 7 : index
        %i, %longer = "t.op"(%n, %t) : (index, tensor<4xf32>) -> (index, tensor<?xf32>)
        return
      }
      """),
          "t.op");

  @AfterEach
  void close() {
    context.close();
  }

  @Test
  void anIndexIsBounded() {
    assertEquals(
        OptionalLong.of(1),
        ValueBounds.compute(op.result("i"), ValueBounds.Relation.GREATER_OR_EQUAL));
    assertEquals(
        OptionalLong.of(10),
        ValueBounds.compute(op.result("i"), ValueBounds.Relation.LESS_OR_EQUAL));
    assertEquals(
        OptionalLong.empty(), ValueBounds.compute(op.result("i"), ValueBounds.Relation.EQUAL));
  }

  @Test
  void aSizeIsBounded() {
    assertEquals(
        OptionalLong.of(3),
        ValueBounds.compute(op.result("longer"), 0, ValueBounds.Relation.EQUAL));
    assertThrows(
        IndexOutOfBoundsException.class,
        () -> ValueBounds.compute(op.result("longer"), -1, ValueBounds.Relation.EQUAL));
    assertThrows(
        MlirException.class,
        () -> ValueBounds.compute(op.result("longer"), ValueBounds.Relation.EQUAL));
  }
}
