"""What must come of a wrong argument: a refusal, unless a line here gives the reason why not.

The key of a case is as in "OpStateAddOperand.value null". Runner.h says what each outcome means.
"""

import api
from declarations import Table

# What these are given is sound only in a process of its own, which they may end.
PROCESS_LEVEL = {"graftOptMain", "graftLanguageServerMain", "graftPluginEnter"}

# It is there to spoil what it is given.
ALWAYS_SPOILING = {"graftDialectAddMistake"}

NO_TEXT = "(empty|dataless)"
ODD_TEXT = "(not UTF-8|huge)"
# These take the name of an attribute that need not be declared.
ANY_ATTRIBUTE = (
    r"((OpState|Fold|Rewriter)Set|Operation[GS]et(Argument|Result)|PrinterElide)Attribute"
)

# The header gives these a meaning, so they must succeed.
MEANINGFUL = Table(
    {
        r"OpDefinitionAdd(Branch|BufferViewFlow|Call|Function|LoopLike).model null": "the defaults",
        r"OpDefinitionAdd(PromotableUser|RegionTerminator|Symbol).model null": "the defaults",
        r"OpDefinitionAdd(Cast|SelectLike|VectorUnroll|OffsetSizeAndStride|ShapedDim).model null": "the defaults",
        r"OpDefinitionAdd(Subset\w+|BufferDeallocation|MemorySpaceCast).model null": "the defaults",
        r"\w+Implement.model null|InterfaceDefinitionSetDefaults.defaults null": "no methods",
        r"\w+Implement.model of size long|InterfaceDefinitionSetDefaults.defaults of size long": "the declarer lays it out",
        r"\w+SetDocumentation.summary .*": "any text",
        r"TypeGetWithMemorySpace.memorySpace null": "the default space",
        r"Dialect(SetVersion|SetDowngrade|SetMaterializer|AddInliner).model null": "the defaults",
        r"OpDefinitionAddEffect.resource null": "the default resource",
        r"(Verdict\w+|ParserReject).location null": "the location at hand",
        r"(OpStateBuild|Operation(Reify|Build|Generate)\w+).builder null": "nowhere, or before the op",
        r"(OpStateBuild.op|RewriterAppendBlock.block|\w+Greedily.converged) null": "not wanted",
        r"((Fold|Rewriter)SetAttribute.attribute|OperationSet\w+Attribute.value) null": "removal",
        r"ShapeComponentsAppend\w+.(elementType|encoding) null": "not known",
        r"ParserParseAttribute.type null": "the text has the type",
        r"Rewriter\w+.mapping null": "nothing is mapped",
        r"(JitCreate|PipelineRun).options null|TargetEmit.lowering null": "the defaults",
        r"TransferSetOutput.fact .*": "any word is a fact",
        r"(DataFlowSolve.maxChanges|NativeValuesAddBuffer.capacity) (2\^32|max)": "a high limit",
        r"OperationEvaluate.constants holding null": "not known",
        r"NativeValuesAddBuffer.strides null": "dense",
        rf"JitOptionsAddHostFunction.name {ODD_TEXT}": "MLIR quotes any name",
        rf"SymbolTable(Lookup.name .*|(GetUniqueName.wanted|Rename.name) {ODD_TEXT})": "any name",
        rf"PipelineAdd(Text.text|Pass.options) {NO_TEXT}": "no passes, or no options",
        rf"TargetCreate.(triple|cpu|features) {NO_TEXT}": "this machine's, or the generic one",
        r"RunOptionsSetReproducer.path not UTF-8": "a path is bytes",
        r"RunOptionsAddDump.pass .*": "each pass, or one that never runs",
        r"(\w+Print(Briefly)?|TargetEmit).userData null": "the caller's own",
        r"SymbolTablesLookup.tables null": "no cache",
        r"RangesSet.range null": "not known yet",
        r"RangesCombine.[lr]hs null": "adds nothing to a union",
        r"RangesCombine.flags next": "both flags",
        r"ErrorCreateWithPayload.\w+ null": "no payload, or nothing to destroy",
        rf"(ConversionSet\w+.name|\w+Add\w*.root|\w+Handle.operand) {NO_TEXT}": "all",
        rf"OpDefinitionAddEffect.target {NO_TEXT}": "no value in particular",
        rf"PassManagerAddPipeline.pipeline {NO_TEXT}": "no passes",
        rf"KindDefinitionSetFormat.format {NO_TEXT}": "nothing follows the kind's name",
        rf"ModuleParse.module {NO_TEXT}": "an empty module",
        r"(Loop\w+|EdgesAdd|SelectionSetRange).count -1": "to the end",
        r"(EdgesAdd.target|OperationGetRegionSuccessors.source) -1": "GRAFT_PARENT",
        r"(ValueComputeBound|Bounds\w+).dimension -1": "GRAFT_NO_DIMENSION",
        r"\w+(BlockCount|CreateRanked).maximum (2\^32|max)": "a high maximum, or none",
        r"DialectSetVersion.version (2\^32|max)": "any positive number is a version",
        r"KindDefinitionSetDataLayout.(sizeInBits (2\^32|max)|alignment 2\^32)": "a large type",
        r"AttributeGet(WideInt|FloatBits).(capacity .*|bytes null)": "it only gives the size",
        r"(AttributeGetFloatDecimal|OperationWriteBytecodeFor|DescriptionWrite\w+).userData null": "the caller's own",
        r"ParameterListAppendString.value .*": "any text",
        r"EnumAddCase.keyword .*": "MLIR quotes any keyword",
        rf"DenseResourceAttrGet.name {ODD_TEXT}": "MLIR quotes any name",
        r"OperationListAppend.op null": "what takes the list refuses it",
        rf"({ANY_ATTRIBUTE}).name {ODD_TEXT}": "MLIR quotes any name",
        rf"PrinterPrintSymbolName.name {ODD_TEXT}": "MLIR quotes any name",
        rf"PrinterElideAttribute.name {NO_TEXT}": "like any name that the op lacks",
        r"\w+CreateEnum.keywords holding .*": "MLIR quotes any keyword",
        rf"ResourceGet.name {ODD_TEXT}": "any text tells resources apart",
        r"ProtectCallsInPass.passArgument not UTF-8": "like any pass that never runs",
        r"(NamesSet\w+.name|NameSet.text) .*": "MLIR makes it valid, or numbers it",
        rf"\w+.summary {ODD_TEXT}": "any text",
        r"\w+.(message|description|defaultValue) (?!null).*": "any text",
        r"DescriptionWrite\w+.callback null": "nobody to write to",
        r"(PrinterPrint.text|PrinterPrintString.string|ModuleParse.name) .*": "any text",
    }
)

# These give an answer, but their header says that a wrong argument does more than withhold it.
SPOILING = Table(
    {r"(Parser|Printer)GetPart|PassOptionsGet|BoundsGetExpression|Dialect(Get|Fill)\w+": True}
)

# When a function has given nothing, if that is not null, false or zero.
NOTHING = Table(
    {
        r"\w+GetRank|IntRangeGetWidth|EffectGetKind|\w+GetBlockingUse|ShapesGetConstant|\w+GetStaticSize": "answer == -1",
        r"ShapeComponentsGetDimension": "answer == mlirShapedTypeGetDynamicSize()",
        r"ValueMayEqual|ParserHasFailed": "answer",
    }
)


def sound_expectation(function: api.Function) -> str:
    return "MustSpoil" if function.name in ALWAYS_SPOILING else "MustSucceed"


def expectation(function: api.Function, parameter: api.Parameter, label: str) -> str:
    key = f"{function.name}.{parameter.name} {label}"
    if MEANINGFUL.get(key):
        return sound_expectation(function)
    if returns_failure(function):
        return "MustReturnError"
    # Without its first handle, a function has nobody to tell.
    is_orphan = label == "null" and parameter is function.parameters[0]
    if function.result == "void":
        return "MustSurvive" if is_orphan else "MustSpoil"
    return "MustSpoil" if SPOILING.get(function.name) and not is_orphan else "MustGiveNothing"


def returns_failure(function: api.Function) -> bool:
    return function.result == "GraftError" and not function.name.startswith("graftErrorCreate")
