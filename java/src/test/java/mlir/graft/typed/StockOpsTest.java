// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.typed;

import static mlir.graft.Fixtures.assertFails;
import static mlir.graft.Fixtures.stockOpt;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import mlir.graft.Block;
import mlir.graft.Builder;
import mlir.graft.Context;
import mlir.graft.Module;
import mlir.graft.Operation;
import mlir.graft.PrintOption;
import mlir.graft.Rewriter;
import mlir.graft.Type;
import mlir.graft.Value;
import mlir.graft.dialects.Arith;
import mlir.graft.dialects.Arith.CmpIPredicate;
import mlir.graft.dialects.Arith.FastMathFlags;
import mlir.graft.dialects.Builtin;
import mlir.graft.dialects.Cf;
import mlir.graft.dialects.Func;
import mlir.graft.dialects.IndexOps;
import mlir.graft.dialects.Llvm;
import mlir.graft.dialects.MathOps;
import mlir.graft.dialects.Memref;
import mlir.graft.dialects.Scf;
import mlir.graft.dialects.Tensor;
import mlir.graft.dialects.Ub;
import mlir.graft.dialects.VectorOps;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The jar's classes build what stock {@code mlir-opt} parses, and read what MLIR has parsed. */
class StockOpsTest {
  private final Context context = Context.with();
  private final Module module = context.newModule();
  private final Rewriter rewriter = module.rewriter();
  private final Builder top = rewriter.atEnd(module.body());
  private final Type i32 = Type.integer(context, 32);

  @TempDir Path folder;

  @AfterEach
  void close() {
    context.close();
  }

  private void function(String type, BiConsumer<Builder, Block> fill) {
    Type signature = context.parseType(type);
    Func.func(top, "f", signature, func -> func.body(signature.asFunction().inputs(), fill));
  }

  /** The generic form shows each number and segment size. */
  private void assertBuilt(String expected) throws Exception {
    module.verify();
    assertEquals(
        stockOpt(folder, expected, "--mlir-print-op-generic"),
        module.print(PrintOption.GENERIC).strip());
  }

  private static <T extends TypedOp> T only(Module module, Class<T> type) {
    List<T> found = module.findAll(type);
    assertEquals(1, found.size());
    return found.get(0);
  }

  @Test
  void eachPredicateIsTheOneOfItsKeyword() throws Exception {
    StringBuilder lines = new StringBuilder();
    function(
        "(i32) -> ()",
        (b, entry) -> {
          for (CmpIPredicate each : CmpIPredicate.values()) {
            assertEquals(
                each, Arith.cmpi(b, each, entry.argument(0), entry.argument(0)).predicate());
            lines.append("arith.cmpi ").append(each.keyword()).append(", %x, %x : i32\n");
          }
          Func.return_(b);
        });
    assertEquals("slt", CmpIPredicate.SLT.keyword());
    assertBuilt("func.func @f(%x: i32) {\n" + lines + "return }");
  }

  @Test
  void anOnlyVariadicResultIsAlsoCalledResults() {
    function(
        "() -> (i32, i32)",
        (b, entry) -> Func.return_(b, Func.call(b, List.of(i32, i32), "f").results()));
    module.verify();
    Func.Call call = only(module, Func.Call.class);
    assertEquals(call.operation().results(), call.results());
  }

  @Test
  void flagsAndEnumAttributesAreBuilt() throws Exception {
    function(
        "(f32, index) -> ()",
        (b, entry) -> {
          Value x = entry.argument(0);
          Value i = entry.argument(1);
          Arith.addf(b, x, x);
          Arith.addf(
              b, x, x, add -> add.fastmath(EnumSet.of(FastMathFlags.NNAN, FastMathFlags.AFN)));
          MathOps.sqrt(b, x, root -> root.fastmath(FastMathFlags.FAST));
          Arith.truncf(
              b, context.parseType("f16"), x, cut -> cut.roundingmode(Arith.RoundingMode.UPWARD));
          IndexOps.cmp(b, IndexOps.IndexCmpPredicate.UGE, i, IndexOps.constant(b, -3).result());
          Value vector = Ub.poison(b, context.parseType("vector<4xf32>")).result();
          VectorOps.reduction(b, x.type(), VectorOps.CombiningKind.MUL, vector, op -> op.acc(x));
          Func.return_(b);
        });
    assertBuilt(
        """
        func.func @f(%x: f32, %i: index) {
          arith.addf %x, %x : f32
          arith.addf %x, %x fastmath<nnan,afn> : f32
          math.sqrt %x fastmath<fast> : f32
          arith.truncf %x upward : f32 to f16
          %c = index.constant -3
          index.cmp uge(%i, %c)
          %v = ub.poison : vector<4xf32>
          vector.reduction <mul>, %v, %x : vector<4xf32> into f32
          return
        }
        """);
  }

  @Test
  void anLlvmCallNeedsNoSegmentSizes() throws Exception {
    context.loadDialect(Llvm.NAME);
    Llvm.func(
        top,
        "f",
        context.parseType("!llvm.func<i32 (i32, i32)>"),
        func ->
            func.linkage(Llvm.Linkage.INTERNAL)
                .unnamedAddr(Llvm.UnnamedAddr.LOCAL_UNNAMED_ADDR)
                .body(
                    List.of(i32, i32),
                    (b, entry) -> {
                      Value sum =
                          Llvm.add(
                                  b,
                                  entry.argument(0),
                                  entry.argument(1),
                                  add ->
                                      add.overflowFlags(EnumSet.of(Llvm.IntegerOverflowFlags.NUW)))
                              .result();
                      Llvm.icmp(b, Llvm.ICmpPredicate.SLT, sum, sum);
                      Llvm.Call call =
                          Llvm.call(
                              b,
                              List.of(sum, sum),
                              op -> op.callee("f").resultType(i32).noUnwind(true));
                      Llvm.return_(b, op -> op.arg(call.result().orElseThrow()));
                    }));
    assertBuilt(
        """
        llvm.func internal local_unnamed_addr @f(%x: i32, %y: i32) -> i32 {
          %sum = llvm.add %x, %y overflow<nuw> : i32
          llvm.icmp "slt" %sum, %sum : i32
          %r = llvm.call @f(%sum, %sum) {no_unwind} : (i32, i32) -> i32
          llvm.return %r : i32
        }
        """);
  }

  @Test
  void regionsSuccessorsAndGroupsAreBuilt() throws Exception {
    function(
        "(i1, i32, index) -> ()",
        (b, entry) -> {
          Value flag = entry.argument(0);
          Value x = entry.argument(1);
          Value size = entry.argument(2);
          Memref.alloc(
              b,
              context.parseType("memref<?xi8>"),
              List.of(size),
              List.of(),
              op -> op.alignment(64));
          Tensor.empty(b, context.parseType("tensor<?xi8>"), size);
          Scf.if_(
              b,
              List.of(),
              flag,
              op -> op.thenRegion(List.of(), (inner, block) -> Scf.yield(inner)));
          Block next = rewriter.appendBlock(entry.region(), List.of(i32));
          Block last = rewriter.appendBlock(entry.region(), List.of());
          Cf.condBr(b, flag, List.of(x), List.of(), next, last);
          Cf.switch_(
              rewriter.atEnd(next),
              x,
              List.of(),
              last,
              List.of(last, next),
              op ->
                  op.caseValues(context.parseAttribute("dense<[1, 2]> : vector<2xi32>"))
                      .caseOperands(List.of(List.of(), List.of(x))));
          Func.return_(rewriter.atEnd(last));
        });
    assertBuilt(
        """
        func.func @f(%flag: i1, %x: i32, %size: index) {
          memref.alloc(%size) {alignment = 64} : memref<?xi8>
          tensor.empty(%size) : tensor<?xi8>
          scf.if %flag {
          }
          cf.cond_br %flag, ^next(%x : i32), ^last
        ^next(%y: i32):
          cf.switch %x : i32, [default: ^last, 1: ^last, 2: ^next(%x : i32)]
        ^last:
          return
        }
        """);
    Cf.Switch jump = only(module, Cf.Switch.class);
    assertEquals(List.of(List.of(), List.of(jump.flag())), jump.caseOperands());
    assertEquals(jump.operation().successors().get(0), jump.defaultDestination());
    assertEquals(jump.operation().successors().subList(1, 3), jump.caseDestinations());
  }

  @Test
  void parsedOpsAreReadWithTheirDefaults() {
    Module parsed =
        context.parseModule(
            """
            llvm.func @g(i32)
            func.func private @f(%x: i32, %y: i32, %z: f32, %p: !llvm.ptr) {
              %less = arith.cmpi slt, %x, %y : i32
              arith.addf %z, %z : f32
              arith.mulf %z, %z fastmath<fast> : f32
              llvm.add %x, %y overflow<nsw> : i32
              llvm.load volatile %p : !llvm.ptr -> i32
              llvm.call @g(%y) : (i32) -> ()
              return
            }
            """);
    Func.FuncOp function = only(parsed, Func.FuncOp.class);
    assertEquals("f", function.symName());
    assertEquals(Optional.of("private"), function.symVisibility());
    List<Value> arguments = function.body().entryBlock().arguments();

    Arith.Cmpi less = only(parsed, Arith.Cmpi.class);
    assertEquals(CmpIPredicate.SLT, less.predicate());
    assertEquals(arguments.subList(0, 2), List.of(less.lhs(), less.rhs()));
    assertEquals(FastMathFlags.NONE, only(parsed, Arith.Addf.class).fastmath());
    assertEquals(FastMathFlags.FAST, only(parsed, Arith.Mulf.class).fastmath());

    assertEquals(Optional.of(Llvm.Linkage.EXTERNAL), only(parsed, Llvm.Func.class).linkage());
    assertEquals(Llvm.Visibility.NONE, only(parsed, Llvm.Func.class).visibility());
    assertEquals(
        EnumSet.of(Llvm.IntegerOverflowFlags.NSW), only(parsed, Llvm.Add.class).overflowFlags());
    Llvm.Load load = only(parsed, Llvm.Load.class);
    assertTrue(load.volatile_());
    assertFalse(load.nontemporal());
    assertEquals(Llvm.AtomicOrdering.NOT_ATOMIC, load.ordering());
    assertEquals(Optional.empty(), load.alignment());

    Llvm.Call call = only(parsed, Llvm.Call.class);
    assertEquals(Optional.of("g"), call.callee());
    assertEquals(List.of(less.rhs()), call.calleeOperands());
    assertEquals(List.of(), call.opBundleOperands());
    assertEquals(Optional.empty(), call.result());
  }

  @Test
  void aCastKnowsItsOp() {
    Arith.Constant one = Arith.constant(top, context.parseAttribute("1 : i32"));
    Operation op = one.operation();
    assertTrue(op.is(Arith.Constant.class));
    assertFalse(op.is(Arith.Addi.class));
    assertEquals(one, op.as(Arith.Constant.class));
    assertEquals(Optional.empty(), op.tryAs(Arith.Addi.class));
    assertEquals(Optional.of(one), one.result().definingOp(Arith.Constant.class));
    assertEquals(Optional.empty(), one.result().definingOp(Arith.Addi.class));
    assertEquals(Optional.empty(), module.operation().as(Builtin.ModuleOp.class).symName());
    assertFails(
        IllegalStateException.class,
        "'arith.constant' is not 'arith.addi'",
        () -> op.as(Arith.Addi.class));
    assertFails(
        IllegalArgumentException.class, "is not a generated class", () -> op.as(TypedOp.class));
  }
}
