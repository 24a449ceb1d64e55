// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Methods as C lays them out.

#![allow(unsafe_code)]

use super::*;
use mlir_graft::table::{GraftError, Methods, Table};
use std::{
    ffi::c_void,
    panic::{self, AssertUnwindSafe},
};

type Method = unsafe extern "C" fn(*mut c_void, *mut i64) -> GraftError;

#[derive(Clone, Copy)]
#[repr(C)]
struct Limits {
    least: Option<Method>,
    most: Option<Method>,
}

const ONLY_MOST: Limits = Limits {
    least: None,
    most: Some(ask_data),
};

type Data = fn() -> Result<i64>;

unsafe extern "C" fn ask_data(data: *mut c_void, out: *mut i64) -> GraftError {
    table::guard(|| unsafe { (*data.cast::<Data>())().map(|number| out.write(number)) })
}

unsafe extern "C" fn one(_: *mut c_void, out: *mut i64) -> GraftError {
    unsafe { out.write(1) };
    table::guard(|| Ok(()))
}

/// `least` has a default, and `most` has none.
fn declaration(subject: Subject, name: &str) -> InterfaceDefinition {
    let defaults = Limits {
        least: Some(one),
        most: None,
    };
    unsafe {
        InterfaceDefinition::new(subject, name)
            .method("least")
            .method("most")
            .defaults(defaults)
    }
}

fn limited(name: &str, most: Data) -> Table {
    unsafe { Table::new(Interface::named(name), most, ONLY_MOST) }
}

fn call(found: Result<Option<Methods<Limits>>>) -> Result<[i64; 2]> {
    let methods = found?.expect("it has the interface");
    let mut answers = [0; 2];
    for (method, answer) in [methods.least, methods.most].into_iter().zip(&mut answers) {
        unsafe { table::check(method.unwrap()(methods.user_data(), answer))? };
    }
    Ok(answers)
}

#[test]
fn every_subject_has_tables_with_defaults() -> Result<()> {
    let host = Host::with_dialect(
        &dialect([bare("op").implement_table(limited("t.O", || Ok(2)))])
            .type_kind(Kind::new("word").implement_table(limited("t.T", || Ok(3))))
            .implement_table(limited("t.D", || Ok(5)))
            .interface(declaration(Subject::Op, "O"))
            .interface(declaration(Subject::Type, "T"))
            .interface(declaration(Subject::Attribute, "A"))
            .interface(declaration(Subject::Dialect, "t.D")),
    );
    Extension::new()
        .implement_table(Subject::Attribute, "builtin.unit", limited("t.A", || Ok(4)))
        .apply(&host.context)?;
    let module = host.parse("t.op");
    let [on_op, on_type, on_attribute, on_dialect] =
        ["t.O", "t.T", "t.A", "t.D"].map(Interface::named);
    unsafe {
        assert_eq!(call(Methods::of_op(find(&module, "t.op"), on_op))?, [1, 2]);
        assert_eq!(
            call(Methods::of_type(host.r#type("!t.word"), on_type))?,
            [1, 3]
        );
        assert_eq!(
            call(Methods::of_attribute(host.attribute("unit"), on_attribute))?,
            [1, 4]
        );
        assert_eq!(
            call(Methods::of_dialect(&host.context, "t", on_dialect))?,
            [1, 5]
        );

        assert!(Methods::<Limits>::of_op(module.view(), on_op)?.is_none());
        refusal(
            Methods::<[Method; 3]>::of_op(find(&module, "t.op"), on_op),
            ErrorKind::Unsupported,
        );
    }
    Ok(())
}

#[test]
fn a_method_hands_back_its_error_or_panic() {
    let host = Host::with_dialect(
        &dialect([
            bare("fails").implement_table(limited("t.O", || Err(Error::new("no limit")))),
            bare("panics").implement_table(limited("t.O", || panic::resume_unwind(Box::new(7_u8)))),
        ])
        .interface(declaration(Subject::Op, "O")),
    );
    let module = host.parse("t.fails  t.panics");
    let ask = |name| call(unsafe { Methods::of_op(find(&module, name), Interface::named("t.O")) });
    assert_has(
        &refusal(ask("t.fails"), ErrorKind::CallbackFailed),
        "no limit",
    );
    let panic = panic::catch_unwind(AssertUnwindSafe(|| ask("t.panics"))).unwrap_err();
    assert_eq!(panic.downcast_ref(), Some(&7_u8));
}

#[test]
fn objects_and_tables_do_not_pass_for_each_other() {
    let with = |op| dialect([op]).interface(declaration(Subject::Op, "Costed"));
    for op in [
        bare("op").implement::<dyn Costed>(Fixed(1)),
        bare("op").implement_named("t.Costed"),
    ] {
        assert_has(
            &refusal(with(op).verify(), ErrorKind::InvalidDefinition),
            "lacks the method 'most'",
        );
    }

    let host = Host::with_dialect(&with(
        bare("op").implement_table(limited("t.Costed", || Ok(2))),
    ));
    let module = host.parse("t.op");
    refusal(
        find(&module, "t.op").interface::<dyn Costed>(),
        ErrorKind::Unsupported,
    );
}

/// An object's mark lies where a 125th method would.
#[test]
fn no_table_reaches_the_mark_of_an_object() {
    let longest = (0..125).fold(
        InterfaceDefinition::of::<dyn Costed>(),
        |interface, index| interface.method(&format!("method{index}")),
    );
    let dialect = dialect([]).interface(longest);
    assert_has(
        &refusal(dialect.verify(), ErrorKind::InvalidDefinition),
        "more than 124 methods",
    );
}
