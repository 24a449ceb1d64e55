"""The arguments, as C expressions, with which each function succeeds.

A new function needs a line in PARTICULAR only if the usual arguments do not suit it. A new handle
type needs one in USUAL, unless it has a `Create` function without parameters.
"""

import re

import api
from declarations import ENUMS, FUNCTIONS, MODELS, OWNED, Table, is_handle, pointee


def inside(scene: str, kind: str) -> str:
    """What the callback of a scene was given. The call is then made in that callback."""
    return f"SINK({scene}, {kind})"


def text(content: str) -> str:
    return f'STR("{content}")'


def stock(name: str) -> str:
    return f'stock(own, "{name}")'


def attribute(spelling: str) -> str:
    return f'attributeOf(own, "{spelling}")'


def type_of(spelling: str) -> str:
    return f'typeOf(own, "{spelling}")'


def interface(name: str) -> str:
    return f"graftInterfaceGet({text(name)})"


def entry(key: str) -> str:
    return f"graftEntryGet({ROOT}, {text(key)})"


def parameters(value: str) -> str:
    return f"graftTypeGetParameters({type_of(f'!t.kind<{value}>')})"


def values(element: str) -> str:
    return f"withValue(NEW(ValueList), {element})"


def state(name: str) -> str:
    return f"keepGraftOpState(graftOpStateCreate({text(name)}, own.location))"


def printed(part: str) -> str:
    return f"graftPrinterGetPart({PRINTER}, {text(part)})"


def parsed(part: str) -> str:
    return f"graftParserGetPart({PARSER}, {text(part)})"


def counts(count: int) -> str:
    return f"countedIn(NEW(IndexList), {count})"


def compiled(name: str) -> str:
    return f'keepGraftJitFunction(compiledFunction("{name}"))'


def block_of(name: str) -> str:
    return f"mlirOperationGetBlock({stock(name)})"


DESCRIPTION = "keepGraftDescription(parseDescription())"
ROOT = f"graftDescriptionGetRoot({DESCRIPTION})"
PARSER = inside("parsing", "GraftParser")
PRINTER = inside("printing", "GraftPrinter")
RANGES = inside("inferringRanges", "GraftRanges")
EFFECTS = inside("listingEffects", "GraftEffectList")
DIALECT = 'keepGraftDialect(graftDialectCreate(STR("u")))'
BARE_OP = f'graftDialectAddOp({DIALECT}, STR("op"))'
OP = f"declareParts({BARE_OP})"
EFFECT = "graftEffectListGet(withEffect(NEW(EffectList)), 0)"
FORM = attribute("#t.form")
ENUM = "withCase(keepGraftEnum(graftEnumCreate(8)))"
KIND = f'graftDialectAddType({DIALECT}, STR("kind"))'
TYPES = "withType(NEW(TypeList), own.type)"

USUAL = {
    "MlirAffineExpr": "own.expression",
    "MlirAttribute": "own.attribute",
    "MlirBlock": "own.block",
    "MlirContext": "own.context",
    "MlirDialectRegistry": "keepMlirDialectRegistry(mlirDialectRegistryCreate())",
    "MlirLocation": "own.location",
    "MlirModule": "mlirModuleFromOperation(own.module)",
    "MlirOperation": "own.op",
    "MlirOpPassManager": "mlirPassManagerGetAsOpPassManager(newPassManager(own))",
    "MlirOpPrintingFlags": "newPrintingFlags()",
    "MlirPassManager": "newPassManager(own)",
    "MlirRegion": "own.region",
    "MlirRewriterBase": "own.rewriter",
    "MlirStringCallback": "ignoreText",
    "MlirStringRef": text("x"),
    "MlirType": "own.type",
    "MlirValue": "own.value",
    "GraftAdaptor": inside("inferringTypes", "GraftAdaptor"),
    "GraftAliases": inside("aliasing", "GraftAliases"),
    "GraftAnalyses": "keepGraftAnalyses(analysesOf(own))",
    "GraftAttributeConstraint": "ATTRIBUTE(Integer)",
    "GraftBounds": inside("bounding", "GraftBounds"),
    "GraftBufferizer": inside("bufferizing", "GraftBufferizer"),
    "GraftBufferUse": inside("usingBuffer", "GraftBufferUse"),
    "GraftCallee": inside("calling", "GraftCallee"),
    "GraftConverter": inside("converting", "GraftConverter"),
    "GraftDataFlow": "keepGraftDataFlow(flowOf(own, GraftFlowDenseForward))",
    "GraftDataLayout": "keepGraftDataLayout(graftDataLayoutCreate(own.op))",
    "GraftDeallocator": inside("deallocating", "GraftDeallocator"),
    "GraftDescription": DESCRIPTION,
    "GraftDestructuring": inside("beforeSplitting", "GraftDestructuring"),
    "GraftDialect": DIALECT,
    "GraftEffect": f"graftEffectListAdd({EFFECTS}, GraftEffectRead)",
    "GraftEntry": entry("x"),
    "GraftEnum": ENUM,
    "GraftError": 'keepGraftError(graftErrorCreateWithPayload(STR("x"), &own, ignorePayload))',
    "GraftFold": inside("folding", "GraftFold"),
    "GraftInterface": "graftInterfaceGetSpeculation()",
    "GraftInterfaceDefinition": f'graftDialectAddInterface({DIALECT}, GraftSubjectOp, STR("I"))',
    "GraftIntRange": f"graftRangesGet({RANGES}, own.value)",
    "GraftJit": "keepGraftJit(compiled())",
    "GraftJitFunction": compiled("f"),
    "GraftKindDefinition": KIND,
    "GraftLoop": inside("looping", "GraftLoop"),
    "GraftMemorySlot": inside("describingSlot", "GraftMemorySlot"),
    "GraftMemorySlots": inside("listingSlots", "GraftMemorySlots"),
    "GraftName": inside("namingKind", "GraftName"),
    "GraftNames": inside("namingResults", "GraftNames"),
    "GraftOpDefinition": OP,
    "GraftOpState": state("builtin.unrealized_conversion_cast"),
    "GraftParameters": parameters("1"),
    "GraftParser": PARSER,
    "GraftPass": (
        'keepGraftPass(graftPassCreate(newPassName(), STR(""), newModel(sizeof(GraftPassModel), 0)))'
    ),
    "GraftPassEvent": inside("observing", "GraftPassEvent"),
    "GraftPassOptions": inside("runningPass", "GraftPassOptions"),
    "GraftPlugin": inside("definingPlugin", "GraftPlugin"),
    "GraftPrinter": PRINTER,
    "GraftPromotion": inside("beforePromotion", "GraftPromotion"),
    "GraftResource": "graftResourceGetDefault()",
    "GraftRuntimeChecks": inside("checkingAtRunTime", "GraftRuntimeChecks"),
    "GraftSelection": inside("selecting", "GraftSelection"),
    "GraftSlot": printed("x"),
    "GraftSymbolTable": "keepGraftSymbolTable(tableOf(own))",
    "GraftSymbolTables": inside("usingSymbols", "GraftSymbolTables"),
    "GraftTarget": "keepGraftTarget(hostTarget())",
    "GraftThreadPool": "keepGraftThreadPool(newThreadPool())",
    "GraftTransfer": inside("transferring", "GraftTransfer"),
    "GraftTransformState": inside("transforming", "GraftTransformState"),
    "GraftTypeConstraint": "CONTAINER(Tensor)",
    "GraftTypeSources": inside("applyingRule", "GraftTypeSources"),
    "GraftValueName": f"parseValueName({PARSER})",
    "GraftVerdict": inside("verifying", "GraftVerdict"),
    "bool": "true",
    "double": "1",
    "int32_t": "1",
    "int64_t": "1",
    "intptr_t": "0",
    "const MlirAttribute *": "(MlirAttribute[]){own.attribute}",
    "const MlirStringRef *": '(MlirStringRef[]){STR("x"), STR("r")}',
    "const intptr_t *": "(intptr_t[]){0}",
    "const void *": "(uint8_t[8]){1}",
    "GraftDescription *": "newDescriptionPlace()",
    "MlirModule *": "newModulePlace()",
    "MlirOperation *": "newOpPlace()",
    "void *": "&own",
    "void (*)(void *)": "ignorePayload",
}

PARTICULAR = Table(
    {
        # Editing
        r"RewriterReplaceSomeUses.to": "own.index",
        r"RewriterReplaceSomeUses.users": "withOp(NEW(OperationList), own.op)",
        r"RewriterReplaceSomeUses.positions": counts(0),
        r"RewriterSetSuccessor.op": stock("cf.br"),
        r"Rewriter((SetSuccessor|EraseBlock).block|MergeBlocks.source)": block_of("arith.addi"),
        r"RewriterMergeBlocks.arguments": "NEW(ValueList)",
        r"RewriterCloneRegion.to": f"mlirOperationGetRegion({stock('scf.for')}, 0)",
        r"RewriterTakeOp.rewriter": "newRewriterElsewhere(own)",
        r"(RewriterTakeOp.op|SymbolTable\w+.symbol|Analyses\w+.callable)": stock("func.func"),
        r"MappingGet\w+.mapping": "withCopy(NEW(Mapping))",
        r"(SymbolTableCreate|PipelineRun).op": "own.module",
        r"OperationEvaluate.constants": "withAttribute(NEW(AttributeList), own.attribute)",
        r"Converter(ReplaceOp|SetBlockSignature).counts": counts(1),
        r"ConverterReplaceOp.values": values("own.index"),
        r"ConverterSetBlockSignature.types": TYPES,
        # Analyses
        r"AnalysesGetCallee.call": stock("func.call"),
        r"AnalysesGetRange.ranges": "NEW(Ranges)",
        r"DataFlowSolve.model": "newFlowModel()",
        r"DataFlowGetFact.flow": "keepGraftDataFlow(flowOf(own, GraftFlowSparseForward))",
        # Pipelines and compiled code
        r"ErrorGetPass.error": "keepGraftError(passFailure())",
        r"PassOptionsGetBool.name": text("Bool"),
        r"PassOptionsGetInt.name": text("Int"),
        r"PassOptionsGetFloat.name": text("Float"),
        r"CancellationIsCancelled.cancellation": "withCancel(NEW(Cancellation))",
        r"PipelineAddText.text": text("cse"),
        r"PipelineAddPass.options|TargetCreate.(triple|cpu|features)": text(""),
        r"(TargetEmit|JitCreate).op": "newEmptyModule(own)",
        r"JitOptionsAddLibrary.path": text("libm.so.6"),
        r"JitGetFunction.name": text("f"),
        r"JitFunctionGetStaticSize.function": compiled("g"),
        r"JitFunctionCall.arguments|NativeValuesGet(Size|Scalar).list": "withScalar(NEW(NativeValues))",
        r"NativeValues(Get\w+|Describe|CopyTo).list": "withBuffer(NEW(NativeValues))",
        r"NativeValuesGetScalar.kind": "GraftScalarI64",
        r"NativeValuesGetData.element": "GraftScalarI8",
        r"NativeValuesAddBuffer.(sizes|strides)|JitFunctionCallScalars.arguments": "(int64_t[]){1}",
        r"JitFunctionCallScalars.num\w+": "1",
        # TableGen
        r"TableGenRename.tablegen": "withShop(NEW(TableGen), false)",
        r"(TableGen(Count|Get|Register)\w*|DialectImportTableGen).tablegen": "withShop(NEW(TableGen), true)",
        r"TableGenRename.name": text("shop"),
        r"TableGenAddInclude.folder": text("."),
        r"TableGenAddFile.path": "STR(SHOP_JSON)",
        r"TableGenAddJson.json": "shopText()",
        r"Dialect(Fill\w+|CloseHole|GetInterface).dialect": f"withImport({DIALECT})",
        r"DialectRefuseOpenHoles.dialect": f"withClosedHoles(withImport({DIALECT}))",
        r"DialectGetInterface.name": text("Priced"),
        r"Dialect(FillOp|CloseHole).hole": text("u.add:folder"),
        r"DialectFillKind.hole": text("!u.crate:verifier"),
        r"DialectFillInterface.hole": text("u.Taxed:verifier"),
        r"DialectFill\w+Predicate.hole": text("predicate:Shop_IsSmall"),
        r"DialectFillDirective.hole": text("directive:Cents"),
        r"DialectFillTypeRule.hole": text("u.widen:rule:input:output"),
        r"DialectFillDefault.hole": text("u.widen:default:fee"),
        r"DialectFillDefault.defaultText": text("1"),
        r"DescribeStockDialect.name": text("ub"),
        # Users' interfaces, and reflection
        r"InterfaceGet.name": text("t.Op"),
        r"(OpDefinition|Extension)Implement.iface|InterfaceDefinitionAddBase.base": interface(
            "declarer.Op"
        ),
        r"KindDefinitionImplement.iface": interface("declarer.Type"),
        r"DialectImplement.iface": interface("declarer.Dialect"),
        r"ExtensionImplement.name": text("func.return"),
        r"InterfaceDefinitionAddVerifier.model": "withCallbacks(sizeof(GraftInterfaceVerifierModel), 2)",
        r"OperationGetImplementation.iface": interface("t.Op"),
        r"Type(GetImplementation|HasInterface).iface": interface("t.Type"),
        r"Attribute(GetImplementation|HasInterface).iface": interface("t.Attribute"),
        r"ContextGetDialectImplementation.iface": interface("t.Dialect"),
        r"Type(GetImplementation|HasInterface).type": type_of("!t.kind<1>"),
        r"Attribute(GetImplementation|HasInterface).attribute": attribute("#t.kind<1>"),
        r"ContextGetDialectImplementation.dialect|ContextDescribeDialect.name": text("t"),
        r"TypeConstraintCreateInterface.iface": "graftInterfaceGetShapedType()",
        r"AttributeConstraintCreateInterface.iface": "graftInterfaceGetMemRefLayout()",
        r"DialectAddCanonicalization.root": text("func.return"),
        r"DescriptionParse.json": "descriptionText()",
        r"EntryGet.entry": ROOT,
        r"EntryGetString.entry": entry("name"),
        r"EntryGetInt.entry": entry("formatVersion"),
        r"EntryGetBool.entry": f"graftEntryGetAt({entry('x')}, 0)",
        # Stock interfaces of kinds
        r"KindDefinitionSetShape.kind": f"withShapeParameters({KIND})",
        r"KindDefinitionSetShape.element": text("element"),
        r"Type(GetShape|GetBufferType).type|AttributeVerifyEncoding.tensor": "mlirValueGetType(own.tensor)",
        r"Type(DescribePointer|GetWithMemorySpace).type|OperationIsValidMemorySpaceCast.\w+(?<!op)": "mlirValueGetType(own.buffer)",
        r"AttributeGetLayoutMap.layout": attribute("strided<[1]>"),
        r"AttributeVerifyEncoding.encoding": attribute(
            "#sparse_tensor.encoding<{map = (i) -> (i : dense)}>"
        ),
        # Definitions
        r"DialectCreate.name": text("u"),
        r"DialectGet\w+.dialect": f"withDefinitions({DIALECT})",
        r"DialectImportIrdl.source": "irdlText()",
        r"DialectImportIrdlFile.path": "irdlFile()",
        r"(DialectLoad|ExtensionApply).context": "newContext()",
        r"DialectSet(Version.version|Downgrade.oldestVersion)": "1",
        r"DialectSetDowngrade.dialect": f"withVersion({DIALECT})",
        r"\w+AddDependency.name|PassAddDependency.dialect": text("arith"),
        r"ExtensionAddOp.opName": text("func.return"),
        r"OpDefinitionAdd\w*Successor.op": f"withTrait({OP}, GraftTraitTerminator)",
        r"OpDefinitionAddOffsetSizeAndStride.op": f"withSlice({BARE_OP})",
        r"OpDefinitionAddSubsetExtraction.model": "withCallbacks(sizeof(GraftSubsetModel), 3)",
        r"OpDefinitionAdd(Weighted)?Branch.op": f"withSuccessor(withTrait({OP}, GraftTraitTerminator))",
        r"OpDefinitionAddRegionTerminator.op": f"withTrait({BARE_OP}, GraftTraitTerminator)",
        r"OpDefinitionAddForwardedResults.op": (
            'graftExtensionAddOp(NEW(Extension), STR("func.call"))'
        ),
        r"OpDefinitionAddForwardedResults.model": "newModel(sizeof(GraftCallModel), 2)",
        r"OpDefinitionAddIntRange.model": "newModel(sizeof(GraftIntRangeModel), 1)",
        r"OpDefinitionAddDirective.op": f'withFormat({BARE_OP}, "custom<fresh>(attr-dict)")',
        r"OpDefinitionSetConstantValue.op": f"withResultAndAttribute({BARE_OP})",
        r"OpDefinitionSetFunctionSyntax.op": f"withFunction({BARE_OP})",
        r"OpDefinitionSetFormat.op": BARE_OP,
        r"OpDefinitionSetFormat.format": text("attr-dict"),
        r"OpDefinition(ConsumeHandle|ModifyPayload).op": f"withTransform({OP})",
        r"OpDefinitionAddAllTypesMatch.count": "2",
        r"OpDefinitionAddEffect.target": text("x"),
        r"OpDefinitionAddTrait.trait": "GraftTraitCommutative",
        r"OpDefinition\w+.name": text("fresh"),
        r"OpDefinition\w+.sizes": text("sizes"),
        r"OpDefinition\w+.(result|target)": text("r"),
        r"OpDefinition\w+.attribute": text("a"),
        r"OpDefinition\w+.region": text("body"),
        r"OpDefinition\w+.(parent|terminator)Name": text("u.op"),
        r"\w+.defaultText": text("1"),
        r"KindDefinitionAdd(SelfType|NormalForm|MemRefLayout|TensorEncoding).kind": (
            f'graftDialectAddAttribute({DIALECT}, STR("kind"))'
        ),
        r"KindDefinitionSetFormat.format": text("`<` `>`"),
        r"KindDefinitionAddDirective.kind": f"withDirectiveInFormat({KIND})",
        r"EnumAddCase.keyword": text("fresh"),
        r"EnumAddCase.value": "2",
        r"EnumCreateBits.separator": text("|"),
        r"EnumPreferGroups.enumeration": (
            'withCase(keepGraftEnum(graftEnumCreateBits(8, STR("|"))))'
        ),
        r"KindDefinitionSetDataLayout.(sizeInBits|alignment)": "8",
        r"TypeConstraintCreate(Exact.text|SameKindAs.example)": text("i32"),
        r"AttributeConstraintCreateSameKindAs.example": text("1"),
        r"\w+ConstraintCreateKind.name": text("builtin.integer"),
        r"TypeConstraintClone.constraint": "keepGraftTypeConstraint(TYPE(Any))",
        r"AttributeConstraintClone.constraint": "keepGraftAttributeConstraint(ATTRIBUTE(Any))",
        r"PassCreate.argument": "newPassName()",
        r"PluginLoad.path": 'STR(LIBRARIES "/libsample-plugin.so")',
        r"OpStateCreate.opName": text("func.return"),
        r"\w+.opName|(ConversionAddPattern|PatternSetAdd).root": text("t.op"),
        # Types and attributes
        r"TypeParse.text": text("i32"),
        r"AttributeParse.text": text("1"),
        r"ModuleParse.module": text("module {}"),
        r"(Type|Attribute)Get(With)?.name": text("t.kind"),
        r"\w+GetWith.parameters|TypeSetBody.body": (
            "withParameter(NEW(ParameterList), own.attribute)"
        ),
        r"ParameterListAppendList.elements": "withParameter(NEW(ParameterList), own.attribute)",
        r"TypeSetBody.type": type_of(r"!t.node<\"open\">"),
        r"TypeHasBody.type": type_of(r"!t.node<\"closed\", 1>"),
        r"ParametersGetBool.parameters": parameters("true"),
        r"ParametersGetFloat.parameters": parameters("1.0"),
        r"ParametersGetString.parameters": parameters("@f"),
        r"ParametersGetType.parameters": parameters("i1"),
        r"EnumGetValue.attribute": attribute("1 : i8"),
        r"EnumAttributeGet.name": text("arith.fastmath"),
        r"EnumAttributeGetValue.attribute": attribute("#arith.fastmath<nnan>"),
        r"FloatAttr\w+.type": type_of("f64"),
        r"FloatAttrGetFromDecimal.decimal": text("1.5"),
        r"AttributeGetFloat\w*.attribute": attribute("1.0"),
        r"Dense\w+AttrGet.type": type_of("tensor<8xi8>"),
        r"ElementsAttr\w+.attribute": attribute("array<i32: 1, 2>"),
        r"\w+.(size|capacity)(?<!ShapesSetValue.size)": "8",
        r"TypeGetParameters.type": 'typeOf(own, "!t.kind<1>")',
        r"AttributeGetParameters.attribute": attribute("#t.kind<1>"),
        r"MemRefTypeGetWithDynamicLayout.memref": "mlirValueGetType(own.buffer)",
        r"ShapedTypeGetWithElementType.shaped": "mlirValueGetType(own.tensor)",
        r"TextGetNesting.text": text("()"),
        r"\w+.symbolRef": attribute("@f"),
        # Building and rewriting
        r"OpStateAdd((Named|Declared)Operand|OperandGroup).state": f'withPartsBut({state("t.op")}, "x")',
        r"OpStateAdd(Named|Declared)Result.state": f'withPartsBut({state("t.op")}, "r")',
        r"OpStateRequirePart.state": f'withPartsBut({state("t.op")}, "")',
        r"OpStateAddNamedResult.name": text("r"),
        r"OpStateSetDeclaredAttribute.state": f'withPartsBut({state("t.op")}, "a")',
        r"OpStateAddSuccessor.state": state("cf.br"),
        r"Build((Dim|Size).shaped|Slice.source)": "own.tensor",
        r"BuildCopy.op": "newDetachedOp(own)",
        r"BuildSlice.tile": "withSize(NEW(Tile), own.index)",
        r"BuildClone.operands|Rewriter\w+.(values|arguments)": values("own.index"),
        r"BuildClone.resultTypes|RewriterAppendBlock.argumentTypes": TYPES,
        r"Rewriter(Erase|Move)Op.op": stock("arith.addi"),
        r"RewriterDestroy.rewriter": "keepMlirRewriterBase(graftRewriterCreate(own.op))",
        r"RewriterReplaceAllUses.to": "own.index",
        r"RewriterMoveRegion.to": f"mlirOperationGetRegion({stock('scf.for')}, 0)",
        r"(PatternSetApplyGreedily|ConversionApply\w+|PassManagerRun).op": "own.module",
        r"PassManagerAddPipeline.pipeline": text("cse"),
        r"ConversionApplyFull.conversion": "withAllLegal(NEW(Conversion))",
        # Queries
        r"OperationWriteBytecodeFor.op": "own.module",
        r"OperationWriteBytecodeFor.dialects": '(MlirStringRef[]){STR("t")}',
        r"(Operation|Adaptor)GetAttribute.name|OperationGetEnum.name": text("a"),
        r"OperationGetResult.name": text("r"),
        r"OperationGetRegion.name": text("body"),
        r"OperationHasTrait.op": stock("func.return"),
        r"Operation(HasInterface|GetSpeculatability|Infer(ResultTypes|IntRanges)).op": (
            stock("arith.addi")
        ),
        r"OperationGet(UnrollShape|OverflowFlags).op": stock("arith.addi"),
        r"Operation(AreCastCompatible|GetFastMathFlags|GetRoundingMode).op": stock("arith.truncf"),
        r"OperationAreCastCompatible.(inputs|outputs)": TYPES,
        r"OperationGetSelectOperands.op": stock("arith.select"),
        r"OperationGetBranchWeights.op": stock("cf.cond_br"),
        r"Operation(\w+Subset\w*|GetOffsetsSizesAndStrides).(op|other)": stock(
            "tensor.insert_slice"
        ),
        r"OperationGetShapedDim.op": stock("tensor.dim"),
        r"Operation\w+MemorySpaceCast.op": stock("memref.memory_space_cast"),
        r"Operation(GetAlignment|GenerateRuntimeChecks).op": stock("memref.load"),
        r"OperationGetSuccessorOperands.op": stock("cf.br"),
        r"Operation(GetCallee|ResolveCallee|GetForwarded\w+|VerifyCall\w*).op": stock("func.call"),
        r"OperationVerifyCallAgainst.(inputs|results)": TYPES,
        r"Operation(GetSignature|GetCallableRegion|[GS]et(Argument|Result)Attribute).op": (
            stock("func.func")
        ),
        r"Operation[GS]et(Argument|Result)Attribute.name": text("t.x"),
        r"Operation(GetSymbolName|[GS]etVisibility|IsDeclaration).op": stock("func.func"),
        r"OperationGetDestinations.op": stock("tensor.insert"),
        r"Operation(InferShapeComponents|ReifyShapeTensors).op": stock("tosa.abs"),
        r"OperationReify\w+.op": stock("tensor.empty"),
        r"Operation(GetLoopBounds|GetRegionSuccessors).op": stock("scf.for"),
        r"OperationGetEffects\w*.op": stock("memref.load"),
        r"OperationGetViewSource.op": stock("memref.cast"),
        r"OperationGetAliasSources.value": "own.result",
        r"(ValueComputeBound|Bounds\w+).dimension": "GRAFT_NO_DIMENSION",
        r"BoundsProve.comparison": "GraftEqual",
        # Lists and answers, which are filled in a callback and read outside one
        r"TypeListAppend.list": inside("listingTypes", "GraftTypeList"),
        r"ValueListAppend.list": inside("listingValues", "GraftValueList"),
        r"ValueListAppend.value": "own.buffer",
        r"AttributeListAppend.list": inside("listingForms", "GraftAttributeList"),
        r"AttributeListAppend.attribute": FORM,
        r"IndexListAppend\w+.list": inside("listingIndices", "GraftIndexList"),
        r"TypeListGet\w*.list": TYPES,
        r"ValueListGet\w*.list": values("own.value"),
        r"AttributeListGet\w*.list": "withAttribute(NEW(AttributeList), own.attribute)",
        r"OperationListGet\w*.list|CheckNormalForms.ops": "withOp(NEW(OperationList), own.op)",
        r"IndexListGetValue.list": "withIndex(NEW(IndexList), own.value)",
        r"IndexListGet\w+.list": "withConstant(NEW(IndexList))",
        r"EdgesAdd.edges": inside("branching", "GraftEdges"),
        r"EdgesGet\w*.edges": "withEdge(NEW(Edges))",
        r"EffectListAdd.list": EFFECTS,
        r"EffectListGet\w*.list": "withEffect(NEW(EffectList))",
        r"EffectGetSymbol.effect": f"withSymbol({EFFECT})",
        r"Effect(Get|Is)\w+.effect": EFFECT,
        r"ShapeComponentsAppend\w+.components": inside("inferringShapes", "GraftShapeComponents"),
        r"ShapeComponentsGet\w+.components": "withShape(NEW(ShapeComponents))",
        r"ShapesSet\w+.shapes": inside("reifying", "GraftShapes"),
        r"ShapesSetValue.size": "own.index",
        r"ShapesGet\w+.shapes": "withSizes(NEW(Shapes))",
        r"ShapesGetValue.dimension": "1",
        r"RangesResize.width": "32",
        r"Ranges(?!Destroy)\w+.ranges": RANGES,
        # Sinks
        r"VerdictAddNote.verdict": f"withRejection({USUAL['GraftVerdict']})",
        r"(FoldSet|CalleeSet|PrinterElide)Attribute.name": text("a"),
        r"(AliasesAdd|BufferUseAddAlias|NamesSetValue|RangesSet).value": "own.result",
        r"(MemorySlotsAdd|DestructuringRequireSafeUse).pointer": "own.result",
        r"(PromotionBlockResult|DeallocatorSetOwnership).result": "own.result",
        r"DeallocatorSetOwnership.ownership": "own.index",
        r"NamesSetBlock.names": inside("namingBlocks", "GraftNames"),
        r"LoopAddInductionVariable.loop": f"withBounds({inside('counting', 'GraftLoop')})",
        r"LoopAddInductionVariable.variable": "own.argument",
        r"(Loop\w+|EdgesAdd).count": "0",
        r"MemorySlotAddElement.key": attribute("2"),
        r"PromotionGetReachingDefinition.promotion": inside("promoting", "GraftPromotion"),
        r"DestructuringGetElementPointer.destructuring": inside("splitting", "GraftDestructuring"),
        # Syntax
        r"ParserGetArgument.parser": inside("parsingDirective", "GraftParser"),
        r"PrinterGetArgument.printer": inside("printingDirective", "GraftPrinter"),
        r"ParserParseRegion.slot": parsed("body"),
        r"ParserParseSuccessor.slot": parsed("next"),
        r"ParserGet(NumResults|ResultName).parser": inside("parsingResults", "GraftParser"),
        r"SlotBeginGroup.slot": 'graftParserGetPart(SINK(parsingGroups, GraftParser), STR("x"))',
        r"SlotGetGroupSizes.slot": (
            'graftPrinterGetPart(SINK(printingGroups, GraftPrinter), STR("x"))'
        ),
        r"SlotAdd\w+.slot": parsed("x"),
        r"SlotSetAttribute.slot": parsed("a"),
        r"SlotGetAttribute.slot": printed("a"),
        r"SlotGetRegion.slot": printed("body"),
        r"SlotGetSuccessor.slot": printed("next"),
        r"PrinterPrintSuccessor.block": "successorOf(own)",
        r"PrinterPrintDimensions.sizes": attribute("array<i64: 4>"),
        r"PrinterShadowEntryArguments.values": values("own.value"),
        # Transform scripts
        r"TransformStateGetValues.handle": "mlirOperationGetOperand(own.op, 1)",
        r"TransformStateGetParams.handle": "mlirOperationGetOperand(own.op, 2)",
        r"TransformStateSetOps.handle": "own.result",
        r"TransformStateSetValues.handle": "mlirOperationGetResult(own.op, 1)",
        r"TransformStateSetParams.handle": "mlirOperationGetResult(own.op, 2)",
        r"TransformStateSetOps.ops": f"withOp(NEW(OperationList), {stock('arith.constant')})",
        r"TransformStateSetValues.values": values('stockResult(own, "arith.constant")'),
        r"TransformStateSetParams.params": "withAttribute(NEW(AttributeList), own.attribute)",
        r"AttributeIsNormalForm.attribute": FORM,
        r"CheckNormalForms.forms": f"withAttribute(NEW(AttributeList), {FORM})",
        # Anywhere
        r"\w+.width": "64",
        r"\w+.(count|rank|numWords)": "1",
    }
)

# The scenes of functions that take no sink and yet need one.
SCENES = Table(
    {
        r"\w+GuaranteedForms": "besideForms",
        r"Rewriter(SetSuccessor|EraseBlock|MergeBlocks)": "besideBlocks",
        r"TypeGetBufferType": "bufferizing",
        r"\w+Implementation|(Type|Attribute)HasInterface": "implementing",
        r"OperationGet(Enum|GroupRange|NumGroups)|OpStateAddOperandGroup": "besideGroups",
    }
)

# What the parser is about to read.
INPUTS = Table(
    {
        r"ParserParse(Token|Keyword)": "x",
        r"ParserParseString": r"\"x\"",
        r"ParserParseSymbolName": "@x",
        r"ParserParse((Wide)?Integer|Number|Attribute)": "1",
        r"ParserParseFloat": "1.0",
        r"ParserParseType": "index",
        r"ParserParseDimensions": "4x",
        r"ParserParseSuccessor": "^next",
        r"ParserParseRegion": "{}",
        r".*": "%x",
    }
)


class NoSource(Exception):
    pass


def usual(kind: str) -> str:
    if kind in USUAL:
        return USUAL[kind]
    if kind in OWNED and any(
        each.name == f"g{kind[1:]}Create" and not each.parameters for each in FUNCTIONS
    ):
        return f"NEW({kind.removeprefix('Graft')})"
    if kind in ENUMS:
        return "0"
    if pointee(kind) in MODELS:
        return f"newModel(sizeof({pointee(kind)}), 0)"
    if kind.endswith(" *") and pointee(kind) in OWNED:
        return f"newPlace(release{pointee(kind)})"
    if kind.endswith(" *"):
        return f"({pointee(kind)}[8]){{0}}"
    what = "handle" if is_handle(kind) else "argument"
    raise NoSource(f"there is no sound {what} of type {kind}: add one to USUAL in {__file__}")


def sound(function: api.Function, parameter: api.Parameter) -> str:
    is_output = parameter.type.endswith("*") and not parameter.type.startswith("const")
    particular = None if is_output else PARTICULAR.get(f"{function.name}.{parameter.name}")
    return particular or usual(parameter.type)


def scene(function: api.Function, arguments: list[str]) -> str:
    named = set(re.findall(r"SINK\((\w+),", " ".join(arguments)))
    if len(named) > 1:
        raise NoSource(f"{function.name} cannot run in all of the scenes {sorted(named)}")
    return named.pop() if named else SCENES.get(function.name) or "plain"
