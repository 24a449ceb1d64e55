// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Map.entry;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Each function of MLIR's C API for IR is used by the wrapper, or its family has a reason. */
class FamiliesTest {
  private static final Path ROOT = Path.of(System.getProperty("graft.root"));
  private static final Path HEADERS =
      Path.of(System.getProperty("graft.llvm.bin"), "..", "include", "mlir-c");

  /** The names of a family, after "mlir", and why Java need not call them. */
  private static final Map<String, String> REASONS =
      Map.ofEntries(
          entry(".*(Equal|IsNull|HashValue|GetNull)", "equals, hashCode and Optional do this"),
          entry(".*Dump|(Type|Attribute|Value|Operation)Print(WithState)?", "toString does this"),
          entry("BlockPrint|AsmStateCreateForValue|.*AssumeVerified", "invalid IR would crash it"),
          entry(".*GetTypeID|.*(Type|Attr)GetName|.*GetDialect", "kindName tells kinds apart"),
          entry("Dialect.*|Identifier.*|NamedAttributeGet", "names are strings"),
          entry("(Context|Module).*|(Operation|Value)GetContext", "Context and Module own these"),
          entry(".*Parse(Get)?|OperationVerify", "the library's versions guard the stack"),
          entry("OperationWriteBytecode", "it cannot say that it has failed"),
          entry("BytecodeWriterConfigDesiredEmitVersion", "older formats are not supported"),
          entry("OperationWalk", "Walk does not recurse, and lets its visitor erase ops"),
          entry("SymbolTable.*", "the library's table sees changes to the IR"),
          entry(
              "OperationState.*|(Operation|Block|Region|Value)(Argument)?"
                  + "(Add|Append|Clone|Create|Destroy|Detach|Erase|Insert|Move|Remove|Replace|Set"
                  + "|Take).*",
              "Builder and Rewriter change IR, and end the views of what they erase"),
          entry("Operation(Get|Has).*AttributeByName", "findAttribute also knows defaults"),
          entry(
              "BlockGet(NumSuccessors|Successor|ParentOperation)|OpOperandGetValue"
                  + "|ValueIsABlockArgument",
              "the terminator, the region, the use or definingOp says it"),
          entry(
              "(Vector|RankedTensor|UnrankedTensor|MemRef|UnrankedMemRef)Type"
                  + "(Get|GetScalable|ContiguousGet)",
              "its Checked twin is used"),
          entry("FloatAttrDoubleGetChecked", "ofFloat checks the type itself"),
          entry("TypeIsA(BF16|F16|TF32|Float\\d.*)", "findFloatKind names them all"),
          entry("TypeIsAUnrankedTensor|ShapedType(Is|GetDynamic).*", "hasRank and DYNAMIC say it"),
          entry(
              "(Unmanaged)?Dense\\w*ElementsAttr.*|DenseF(32|64)ArrayGetElement|ElementsAttr.*"
                  + "|AttributeIsA(Elements|Dense\\w+)",
              "DenseElements copies numbers of any type, and element reads one"),
          entry("IntegerAttrGetValue.*", "findBigInteger reads any width"),
          entry("DictionaryAttrGetElementByName|FlatSymbolRefAttrGetValue", "asMap and asSymbol"),
          entry(
              "AffineMap(EmptyGet|ZeroResultGet|MultiDimIdentityGet|PermutationGet"
                  + "|GetM(aj|in)orSubMap|CompressUnusedSymbols)",
              "of, subMap and replace make the same maps"),
          entry(
              "AffineExprIs(ACeilDiv|MultipleOf)|AffineMapIsEmpty"
                  + "|(AffineMap|IntegerSet)GetNum(Inputs|Equalities|Inequalities)",
              "it follows from the parts, or from largestKnownDivisor"));

  private static void collect(String pattern, Path file, Set<String> names) throws IOException {
    Pattern.compile(pattern)
        .matcher(Files.readString(file))
        .results()
        .forEach(match -> names.add(match.group(1)));
  }

  @Test
  void everyFunctionIsUsedOrHasAReason() throws IOException {
    Set<String> declared = new TreeSet<>();
    for (String header :
        List.of(
            "IR",
            "BuiltinTypes",
            "BuiltinAttributes",
            "AffineExpr",
            "AffineMap",
            "IntegerSet",
            "Diagnostics")) {
      collect("\\bmlir([A-Z]\\w*)\\(", HEADERS.resolve(header + ".h"), declared);
    }
    assertTrue(declared.contains("AffineMapGet"));
    Set<String> used = new TreeSet<>();
    for (String folder : List.of("java/src/main", "bindings/java")) {
      try (Stream<Path> files = Files.walk(ROOT.resolve(folder))) {
        for (Path file :
            files.filter(each -> each.toString().matches(".*\\.(java|h|cpp)")).toList()) {
          collect("\\bmlir([A-Z]\\w*)", file, used);
        }
      }
    }
    declared.removeAll(used);
    REASONS.forEach(
        (family, reason) ->
            assertTrue(
                declared.stream().anyMatch(Pattern.compile(family).asMatchPredicate()),
                () -> "no unused function needs the reason: " + reason));
    REASONS
        .keySet()
        .forEach(family -> declared.removeIf(Pattern.compile(family).asMatchPredicate()));
    assertEquals(Set.of(), declared);
  }
}
