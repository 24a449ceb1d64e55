// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Compiling modules and calling them.

mod buffers;
mod host_functions;

use crate::support::*;
use mlir_graft::native::{Bf16, F16, NativeType, NativeValues, Results, Scalar, ScalarKind};
use std::{fmt::Debug, thread};

#[expect(unsafe_code, reason = "the tests' programs keep the rules")]
pub fn compile(module: &Module, options: &JitOptions) -> Result<Jit> {
    unsafe { Jit::with_options(module, options) }
}

/// The result has outlived its module and its context.
fn compile_text(source: &str, options: &JitOptions) -> Jit {
    let host = Host::new();
    host.expect(compile(&host.parse(source), options))
}

/// The function `f`, which has outlived all that it came from.
fn function(source: &str) -> JitFunction {
    let jit = compile_text(source, &JitOptions::new());
    jit.function("f").unwrap()
}

const DIVIDE: &str = r#"
    func.func @f(%a: i32, %b: i32) -> (i32, i32) {
      %c0 = arith.constant 0 : i32
      %ok = arith.cmpi ne, %b, %c0 : i32
      cf.assert %ok, "division by zero"
      %q = arith.divui %a, %b : i32
      %r = arith.remui %a, %b : i32
      return %q, %r : i32, i32
    }"#;

#[test]
fn each_scalar_crosses_both_ways() {
    fn check<T: Scalar + Results + PartialEq + Debug>(jit: &Jit, name: &str, value: T) {
        let same = jit.function(name).unwrap();
        assert_eq!(same.call::<T>(value).unwrap(), value);
        let mut arguments = NativeValues::new();
        arguments.push(value);
        assert_eq!(
            same.call_with(&mut arguments).unwrap().get::<T>(0).unwrap(),
            value
        );
    }
    let source = "i1 i8 i16 i32 i64 index f16 bf16 f32 f64 !llvm.ptr"
        .split(' ')
        .map(|it| format!(r#"func.func @"{it}"(%x: {it}) -> {it} {{ return %x : {it} }}"#));
    let jit = &compile_text(&source.collect::<String>(), &JitOptions::new());
    check(jit, "i1", true);
    check(jit, "i1", false);
    check(jit, "i8", i8::MIN);
    check(jit, "i8", u8::MAX);
    check(jit, "i16", u16::MAX);
    check(jit, "i32", -7);
    check(jit, "i32", u32::MAX);
    check(jit, "i64", u64::MAX);
    check(jit, "index", usize::MAX);
    check(jit, "f16", F16(0xbc00));
    check(jit, "bf16", Bf16(0xbf80));
    check(jit, "f32", -0.1_f32);
    check(jit, "f64", f64::MIN_POSITIVE);
    check(jit, "!llvm.ptr", &raw const *jit);
}

#[test]
fn threads_share_a_function_and_each_has_its_own_traps() {
    let divide = function(DIVIDE);
    thread::scope(|scope| {
        for b in 0..4_u32 {
            let divide = &divide;
            scope.spawn(move || {
                for a in (0..500).map(|n| u32::MAX - n) {
                    let outcome = divide.call::<(u32, u32)>((a, b));
                    match a.checked_div(b) {
                        Some(quotient) => assert_eq!(outcome.unwrap(), (quotient, a % b)),
                        None => assert_has(&refusal(outcome, ErrorKind::Trap), "division by zero"),
                    }
                }
            });
        }
    });
}

#[test]
fn a_call_that_does_not_fit_is_refused_before_it_runs() {
    let divide = function(DIVIDE);
    assert_eq!(divide.signature(), "(i32, i32) -> (i32, i32)");
    assert_eq!(divide.results(), [NativeType::Scalar(ScalarKind::I32); 2]);
    assert!(!divide.may_call_host());
    for outcome in [
        divide.call::<(i32, i32)>(()).map(drop),
        divide.call::<(i32, i32)>((1, 0, 0)).map(drop),
        divide.call::<(i32, i32)>((1_i64, 0)).map(drop),
        divide.call::<(i32, i32)>((1.0_f32, 0)).map(drop),
        divide.call::<(i32, i32)>((&[1], 0)).map(drop),
        divide.call::<(i32, f32)>((1, 0)).map(drop),
        divide.call::<(i32, Vec<i32>)>((1, 0)).map(drop),
        divide.call::<i32>((1, 0)).map(drop),
        divide.call::<()>((1, 0)),
    ] {
        assert_has(&refusal(outcome, ErrorKind::InvalidArgument), "i32");
    }
}

#[test]
fn what_is_missing_is_named() {
    let host = Host::new();
    let module = host.parse(
        "func.func private @_mlir_ciface_nanoTime() -> i64
         func.func @f() -> i64 { %t = call @_mlir_ciface_nanoTime() : () -> i64  return %t : i64 }
         func.func @wide(%x: vector<4xi32>) { return }",
    );
    let missing = compile(&module, &JitOptions::new());
    assert_has(&refusal(missing, ErrorKind::NotFound), "nanoTime");
    let missing = compile(&module, &JitOptions::new().library("libabsent.so"));
    assert_has(&missing.unwrap_err().to_string(), "libabsent.so");
    refusal(
        compile(&module, &JitOptions::new().level(4)),
        ErrorKind::InvalidArgument,
    );

    let library = stock_file("lib/libmlir_runner_utils.so");
    let jit = host.expect(compile(
        &module,
        &JitOptions::new().level(0).library(library),
    ));
    assert!(jit.function("f").unwrap().call::<i64>(()).unwrap() > 0);
    assert_has(
        &refusal(jit.function("absent"), ErrorKind::NotFound),
        "absent",
    );
    refusal(jit.function("wide"), ErrorKind::Unsupported);
}

#[test]
fn a_lowering_of_ones_own_takes_the_place_of_the_stock_one() -> Result<()> {
    let lowering = Pipeline::new()
        .text("one-shot-bufferize")?
        .lowering_to_llvm();
    let jit = compile_text(
        "func.func @f(%i: index) -> i32 {
           %t = arith.constant dense<[3, 5]> : tensor<2xi32>
           %x = tensor.extract %t[%i] : tensor<2xi32>
           return %x : i32
         }",
        &JitOptions::new().lowering(&lowering),
    );
    assert_eq!(jit.function("f")?.call::<i32>(1_usize)?, 5);
    Ok(())
}
