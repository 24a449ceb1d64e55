// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! What is built must be what `mlir-opt` reads from the custom syntax.

use super::*;
use mlir_graft::dialects::{
    arith, builtin, cf, func, index, llvm, math, memref, scf, tensor, ub, vector,
};

fn host() -> Host {
    let host = Host::new();
    host.context.load_all_available_dialects();
    host
}

/// Checks that `build` makes `body`, and gives the module that the text parses to.
#[track_caller]
fn assert_builds<'h>(
    host: &'h Host,
    arguments: &str,
    body: &str,
    build: impl for<'a> FnOnce(Builder<'a>, &[ValueView<'a>]) -> Result<()>,
) -> Module<'h> {
    let generic = |source: &str| {
        let output = run_stock_tool("mlir-opt", &["--mlir-print-op-generic"], source.as_bytes());
        String::from_utf8(output).unwrap()
    };
    let expected = format!("func.func @f({arguments}) {{\n{body}\nreturn }}");
    let built = build_in(host, arguments, build).view().to_string();
    assert_eq!(generic(&built), generic(&expected));
    host.parse(&expected)
}

#[test]
fn enums_and_flags_are_those_of_mlir() {
    let host = host();
    let body = "%0 = arith.cmpi slt, %a, %b : i32
                %1 = arith.addi %a, %b overflow<nsw> : i32
                %2 = arith.muli %1, %b : i32
                %3 = math.sqrt %x fastmath<nnan, ninf> : f32
                %4 = arith.truncf %3 toward_zero : f32 to f16
                %5 = index.cmp uge(%i, %i)
                %6 = vector.reduction <maxsi>, %v : vector<4xi32> into i32";
    let fast = arith::FastMathFlags::NNAN | arith::FastMathFlags::NINF;
    let arguments = "%a: i32, %b: i32, %x: f32, %i: index, %v: vector<4xi32>";
    let module = assert_builds(&host, arguments, body, |b, x| {
        arith::cmpi(b, arith::CmpIPredicate::Slt, x[0], x[1])?;
        let sum =
            arith::Addi::builder(b, x[0], x[1]).overflow_flags(arith::IntegerOverflowFlags::NSW);
        arith::muli(b, sum.build()?, x[1])?;
        let root = math::Sqrt::builder(b, x[2]).fastmath(fast).build()?;
        let half = arith::Truncf::builder(b, Type::float16(b.context()), root);
        half.roundingmode(arith::RoundingMode::TowardZero).build()?;
        index::cmp(b, index::IndexCmpPredicate::Uge, x[3], x[3])?;
        vector::reduction(b, x[0].r#type(), vector::CombiningKind::Maxsi, x[4]).map(drop)
    });
    assert_eq!(
        first::<arith::Cmpi>(&module).predicate(),
        arith::CmpIPredicate::Slt
    );
    assert_eq!(
        first::<arith::Addi>(&module).overflow_flags(),
        arith::IntegerOverflowFlags::NSW
    );
    assert!(first::<arith::Muli>(&module).overflow_flags().is_empty());
    assert_eq!(first::<math::Sqrt>(&module).fastmath(), fast);
    assert_eq!(
        first::<index::Cmp>(&module).pred(),
        index::IndexCmpPredicate::Uge
    );
    assert_eq!(
        first::<vector::Reduction>(&module).kind(),
        vector::CombiningKind::Maxsi
    );
}

#[test]
fn a_call_of_llvm_gets_its_segment_sizes() {
    let host = host();
    let body = r#"%0 = llvm.call %p(%a) : !llvm.ptr, (i32) -> i32
                  llvm.call %p() ["x"(%a, %0 : i32, i32), "y"()] : !llvm.ptr, () -> ()"#;
    let module = assert_builds(&host, "%p: !llvm.ptr, %a: i32", body, |b, x| {
        let call = llvm::Call::builder(b, [x[0], x[1]])
            .result(x[1].r#type())
            .build()?;
        let tags = [
            b.context().parse_attribute("\"x\"")?,
            b.context().parse_attribute("\"y\"")?,
        ];
        let bundles = [vec![x[1], call.result().unwrap()], vec![]];
        let call = llvm::Call::builder(b, [x[0]]).op_bundle_operands(bundles);
        call.op_bundle_tags(&tags).build().map(drop)
    });
    let call = find_all(&module, "llvm.call")[1]
        .cast::<llvm::Call>()
        .unwrap();
    assert_eq!(
        (call.callee(), call.result(), call.callee_operands().len()),
        (None, None, 1)
    );
    assert!(call.op_bundle_operands().iter().map(Parts::len).eq([2, 0]));
}

#[test]
fn properties_that_are_no_attributes_are_built_and_read() {
    let host = host();
    let body = "%0 = llvm.add %a, %a overflow<nuw> : i32
                %1 = llvm.sub %a, %a : i32
                %2 = llvm.getelementptr inbounds %p[%a] : (!llvm.ptr, i32) -> !llvm.ptr, i32";
    let module = assert_builds(&host, "%p: !llvm.ptr, %a: i32", body, |b, x| {
        llvm::Add::builder(b, x[1], x[1])
            .overflow_flags(llvm::IntegerOverflowFlags::NUW)
            .build()?;
        llvm::sub(b, x[1], x[1])?;
        let address = llvm::Getelementptr::builder(
            b,
            x[0].r#type(),
            x[0],
            [x[1]],
            &[i32::MIN],
            x[1].r#type(),
        );
        address
            .no_wrap_flags(llvm::GepNoWrapFlags::INBOUNDS)
            .build()
            .map(drop)
    });
    assert_eq!(
        first::<llvm::Add>(&module).overflow_flags(),
        llvm::IntegerOverflowFlags::NUW
    );
    assert!(first::<llvm::Sub>(&module).overflow_flags().is_empty());
    assert_eq!(
        first::<llvm::Getelementptr>(&module).no_wrap_flags(),
        llvm::GepNoWrapFlags::INBOUNDS
    );
}

#[test]
fn a_loop_is_built_with_its_body() {
    let host = host();
    let body = "%0 = scf.for %i = %n to %m step %n iter_args(%sum = %a) -> i32 {
                  %1 = memref.load %buffer[%i] : memref<?xi32>
                  %2 = arith.addi %sum, %1 : i32
                  scf.yield %2 : i32
                }";
    let module = assert_builds(
        &host,
        "%n: index, %m: index, %a: i32, %buffer: memref<?xi32>",
        body,
        |b, x| {
            let (index, word) = (x[0].r#type(), x[2].r#type());
            scf::r#for(
                b,
                [word],
                x[0],
                x[1],
                x[0],
                [x[2]],
                [index, word],
                |b, block| {
                    let carried: Vec<_> = block.arguments().collect();
                    let element = memref::load(b, x[3], [carried[0]])?;
                    scf::r#yield(b, arith::addi(b, carried[1], element)?).map(drop)
                },
            )
            .map(drop)
        },
    );
    let r#loop = first::<scf::For>(&module);
    assert_eq!(r#loop.upper_bound(), r#loop.operand(1));
    assert!(r#loop.init_args().eq([r#loop.operand(3)]));
    assert_eq!(first::<func::Func>(&module).sym_name(), "f");
}

#[test]
fn the_other_dialects_are_built() {
    let host = host();
    let body = r#"%0 = ub.poison : i1
                  cf.assert %0, "never"
                  %1 = tensor.empty(%n) : tensor<?xi1>
                  %2 = builtin.unrealized_conversion_cast %1 : tensor<?xi1> to index
                  func.call @f(%2) : (index) -> ()"#;
    let module = assert_builds(&host, "%n: index", body, |b, x| {
        let poison = ub::poison(b, b.context().parse_type("i1")?)?;
        cf::assert(b, poison, "never")?;
        let empty = tensor::empty(b, b.context().parse_type("tensor<?xi1>")?, [x[0]])?;
        let cast = builtin::unrealized_conversion_cast(b, [x[0].r#type()], empty)?;
        func::call(b, [], "f", cast).map(drop)
    });
    assert_eq!(first::<cf::Assert>(&module).msg(), "never");
    assert_eq!(first::<func::Call>(&module).callee(), "f");
    assert_eq!(first::<builtin::Module>(&module).sym_name(), None);
}

#[test]
fn successors_are_built() {
    let host = host();
    let module =
        host.parse("func.func @f(%c: i1, %n: index) { cf.br ^b ^a(%m: index): return ^b: return }");
    let (old, exits) = (find(&module, "cf.br"), find_all(&module, "func.return"));
    let x: Vec<_> = old.block().unwrap().arguments().collect();
    let [a, b] = [0, 1].map(|index| exits[index].block().unwrap());
    let point = module.before(old).unwrap();
    let branch = cf::cond_br(point.builder(), x[0], [x[1]], [], a, b).unwrap();
    assert_eq!((branch.true_dest(), branch.false_dest()), (a, b));
    assert!(branch.true_dest_operands().eq([x[1]]));
    assert_has(
        &branch.to_string(),
        "operandSegmentSizes = array<i32: 1, 1, 0>",
    );
}

#[test]
fn an_op_of_a_dialect_that_is_not_loaded_is_an_error() {
    let host = Host::new();
    build_in(&host, "%x: f32", |b, x| {
        assert_has(
            &refusal(math::sqrt(b, x[0]), ErrorKind::NotFound),
            "dialect 'math' is not loaded",
        );
        Ok(())
    });
}

#[test]
fn each_stock_dialect_is_a_feature() {
    let lines = include_str!("../../../Cargo.toml").lines();
    let features: Vec<_> = lines
        .filter_map(|line| line.strip_suffix(" = []"))
        .collect();
    assert_eq!(features, Vec::from_iter(reflection::stock_dialects()));
}
