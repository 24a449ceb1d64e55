// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.AttributeConstraint.ANY_ATTR;
import static mlir.graft.Fixtures.assertUnsupported;
import static mlir.graft.Fixtures.oneOp;
import static mlir.graft.Fixtures.only;
import static mlir.graft.TypeConstraint.ANY_TENSOR;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class InferShapedTypeTest {
  private static final String PROGRAM =
      """
      func.func @f(%t: tensor<?xf32>) {
        %r:2 = "t.op"(%t) <{encoding = "e"}> ({}) : (tensor<?xf32>) -> (tensor<*xf32>, tensor<*xf32>)
        return
      }
      """;

  private static Context contextWith(OpModel model) {
    return Context.with(
        oneOp(
            op ->
                op.operand("x", ANY_TENSOR)
                    .attribute("encoding", ANY_ATTR)
                    .region("body")
                    .variadicResult("y", ANY_TENSOR)
                    .implement(model)));
  }

  @Test
  void componentsComeFromTheAdaptor() {
    OpModel model =
        InferShapedType.model()
            .components(
                (op, verdict) -> {
                  assertEquals(op.operands(), op.operands("x"));
                  assertTrue(op.regions().get(0).isEmpty());
                  ShapedType input = op.operand("x").type().asShaped();
                  return List.of(
                      ShapeComponents.ranked(input.sizes()).withEncoding(op.attribute("encoding")),
                      ShapeComponents.unranked().withElementType(input.elementType()));
                });
    try (Context context = contextWith(model);
        Module module = context.parseModule(PROGRAM)) {
      Operation op = only(module, "t.op");
      assertEquals(
          List.of(
              ShapeComponents.ranked(List.of(ShapedType.DYNAMIC))
                  .withEncoding(context.parseAttribute("\"e\"")),
              ShapeComponents.unranked().withElementType(context.parseType("f32"))),
          InferShapedType.components(op));
      assertEquals(List.of(), InferShapedType.shapeTensors(op, module.rewriter().before(op)));
    }
  }

  @Test
  void inferenceMayRejectTheOperands() {
    OpModel model =
        InferShapedType.model()
            .components(
                (op, verdict) -> {
                  verdict.rejectAt(op.location(), "no such shape");
                  return List.of();
                });
    try (Context context = contextWith(model)) {
      List<String> errors = new ArrayList<>();
      context.onDiagnostic(error -> errors.add(error.message()));
      assertEquals(
          List.of(), InferShapedType.components(only(context.parseModule(PROGRAM), "t.op")));
      assertEquals(List.of("no such shape"), errors);
    }
  }

  @Test
  void shapeTensorsAreBuilt() {
    OpModel model =
        InferShapedType.model()
            .shapeTensors(
                (op, builder, operands) -> {
                  Value size = builder.dim(operands.get(0), 0);
                  return Collections.nCopies(
                      2,
                      builder
                          .op("tensor.from_elements")
                          .operands(size)
                          .results(ShapedType.tensor(size.type(), 1))
                          .build()
                          .result());
                });
    try (Context context = contextWith(model);
        Module module = context.parseModule(PROGRAM)) {
      Operation op = only(module, "t.op");
      List<Value> shapes = InferShapedType.shapeTensors(op, module.rewriter().before(op));
      assertEquals(Collections.nCopies(2, only(module, "tensor.from_elements").result()), shapes);
      assertUnsupported(() -> InferShapedType.components(module.operation()));
      module.verify();
    }
  }
}
