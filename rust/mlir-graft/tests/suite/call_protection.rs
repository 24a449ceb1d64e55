// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Stock passes stay correct on calls with consumed and produced values.

use crate::{
    interfaces::call::{PROGRAM, direct, guarded},
    support::*,
};
use melior::{
    ir::{OperationRef, r#type::TypeId},
    pass::{ExternalPass, PassManager, create_external, transform},
};
use std::{
    ffi::c_void,
    sync::{Arc, Mutex},
};

/// The status is still the call's, and the forwarded result is the constant.
#[track_caller]
fn assert_propagated(module: &Module) {
    let (call, exit) = (find(module, "t.call"), find_all(module, "func.return")[1]);
    assert_eq!(exit.operand(0), call.result(0));
    assert_eq!(exit.operand(1).constant_int(), Some(7));
    assert!(call.has_attribute("mark"));
    assert_eq!(call.location().to_string(), "loc(\"site\")");
    assert_lacks(&text(module), "graft");
}

/// Does what a C++ host does when it installs an action handler of its own.
#[allow(unsafe_code)]
fn displace_action_handler(context: &Context) {
    unsafe extern "C" {
        /// `MLIRContext::registerActionHandler`, which MLIR's C API lacks. All
        /// zeros are an empty `std::function`.
        #[link_name = "_ZN4mlir11MLIRContext21registerActionHandlerESt8functionIFvN4llvm12function_refIFvvEEERKNS_7tracing6ActionEEE"]
        fn register_action_handler(context: *mut c_void, handler: &mut [usize; 4]);
    }
    unsafe { register_action_handler(context.to_raw().ptr, &mut [0; 4]) }
}

#[test]
fn meliors_own_pass_manager_needs_no_set_up() {
    let host = Host::with([direct(guarded())]);
    let mut module = host.parse(PROGRAM);
    let manager = PassManager::new(&host.context);
    manager.add_pass(transform::create_sccp());
    manager.run(&mut module).unwrap();
    assert_propagated(&module);
}

#[test]
fn an_attached_model_is_protected_too() {
    let host = Host::with([Op::new("call")
        .variadic_operand("inputs", ANY)
        .attribute("callee", attributes::FLAT_SYMBOL_REF)
        .variadic_result("outputs", ANY)]);
    Extension::new()
        .op(Op::new("t.call").call(guarded()))
        .apply(&host.context)
        .unwrap();
    let mut module = host.parse(PROGRAM);
    host.expect(module.run_pipeline("sccp"));
    assert_propagated(&module);
}

#[test]
fn a_dead_argument_goes_and_the_token_stays() {
    let output = Host::with([direct(guarded())]).optimize(PROGRAM, "remove-dead-values");
    assert_has(
        &output,
        r#""t.call"(%arg0, %c7_i32) <{callee = @id}> {mark} : (i32, i32) -> (i32, i32)"#,
    );
}

#[test]
fn a_range_reaches_only_the_forwarded_result() {
    let host = Host::with([direct(guarded())]);
    let mut module = host.parse(PROGRAM);
    host.expect(module.run_pipeline("int-range-optimizations"));
    assert_propagated(&module);
}

#[test]
fn the_callee_stays_alive() {
    assert_has(
        &Host::with([direct(guarded())]).optimize(PROGRAM, "symbol-dce"),
        "func.func private @id",
    );
}

#[test]
fn a_named_pass_sees_plain_calls_and_leaves_none_behind_when_it_fails() {
    static ID: u64 = 0;
    let host = Host::with([direct(guarded())]);
    let mut module = host.parse(PROGRAM);
    let before = text(&module);
    let seen = Arc::new(Mutex::new(Vec::new()));
    let sink = seen.clone();
    let look = move |root: OperationRef, pass: ExternalPass| {
        let calls = OperationView::from(root)
            .walk()
            .filter(|op| op.has_interface(Interface::CALL));
        sink.lock()
            .unwrap()
            .extend(calls.map(|call| (call.operands().len(), call.results().len())));
        pass.signal_failure();
    };
    let manager = PassManager::new(&host.context);
    let id = TypeId::create(&ID);
    manager.add_pass(create_external(
        look,
        id,
        "Look",
        "look-through-calls",
        "",
        "",
        &[],
    ));

    refusal(manager.run_checked(&mut module), ErrorKind::InvalidIr);
    protect_calls_in_pass("look-through-calls").unwrap();
    refusal(manager.run_checked(&mut module), ErrorKind::InvalidIr);
    assert_eq!(*seen.lock().unwrap(), [(3, 2), (2, 1)]);
    assert_eq!(text(&module), before);
}

#[test]
fn a_host_that_displaces_the_handler_is_told_so() {
    let host = Host::with([direct(guarded())]);
    let module = host.parse(PROGRAM);
    displace_action_handler(&host.context);
    refusal(module.verify(), ErrorKind::InvalidIr);
    assert_has(&host.diagnostics(), "graft-protect-calls");
}

#[test]
fn the_wrapper_pass_is_the_way_out() {
    let host = Host::with([direct(guarded())]);
    displace_action_handler(&host.context);
    host.context.protect_calls_manually().unwrap();
    let mut module = host.parse(PROGRAM);
    host.expect(module.run_pipeline("graft-protect-calls{pipeline=sccp}"));
    assert_propagated(&module);
}
