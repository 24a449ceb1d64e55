// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Operands that are a variadic of variadics.

use crate::support::*;

fn cases(name: &str) -> Op {
    Op::new(name)
        .operand("flag", I32)
        .variadic_of_variadic_operand("cases", I32, "sizes")
}

fn host() -> Host {
    let declared = cases("declared").format("$flag `:` $cases attr-dict");
    let written = cases("written").syntax(
        |parser| {
            parser.part("flag").add_operand(parser.value_name()?);
            let cases = parser.part("cases");
            parser.list("{", "}", || {
                cases.begin_group();
                parser.list("[", "]", || {
                    parser.value_name().map(|name| cases.add_operand(name))
                })
            })?;
            Ok(())
        },
        |printer| {
            assert_eq!(printer.part("flag").group_sizes(), None);
            printer
                .text(" ")
                .value(printer.operation().operand("flag"))
                .text(" {");
            printer.list(printer.part("cases").groups(), |printer, group| {
                printer.text("[").list(group, Printer::value).text("]")
            });
            printer.text("}");
        },
    );
    Host::with([declared, written])
}

const BOTH: &str = "%0 = ub.poison : i32
                    %1 = ub.poison : i32
                    t.declared %0 : (%1, %0), (), (%1)
                    t.written %0 {[%1, %0], [], [%1]}";

#[test]
fn groups_are_parsed_printed_and_read() -> Result<()> {
    let host = host();
    host.assert_round_trip(BOTH);
    let module = host.parse(BOTH);
    let [a, b] = [0, 1].map(|index| find_all(&module, "ub.poison")[index].result(0));
    for op in ["t.declared", "t.written"].map(|name| find(&module, name)) {
        let groups: Vec<Vec<_>> = op
            .groups("cases")?
            .into_iter()
            .map(Iterator::collect)
            .collect();
        assert_eq!(groups, [vec![b, a], vec![], vec![b]]);
    }
    Ok(())
}

#[test]
fn groups_are_built() -> Result<()> {
    let host = host();
    let module = host.parse(BOTH);
    let (old, place) = (
        find(&module, "t.declared"),
        module.before(find(&module, "t.written"))?,
    );
    let start = || {
        place
            .builder()
            .op("t.declared")
            .named_operand("flag", old.operand(0))
    };
    let new = start().groups("cases", old.groups("cases")?).build()?;
    assert!(new.operands().eq(old.operands()));
    assert_eq!(new.attribute("sizes"), old.attribute("sizes"));
    let empty = start().groups("cases", [[], []]).build()?;
    assert_eq!(empty.groups("cases")?.len(), 2);
    host.assert_reads_back(&module);
    Ok(())
}

#[test]
fn what_has_no_such_group_is_an_error() -> Result<()> {
    let host = host();
    let module = host.parse(BOTH);
    let op = find(&module, "t.declared");
    refusal(op.group("cases", 3), ErrorKind::InvalidArgument);
    refusal(op.groups("flag"), ErrorKind::InvalidArgument);
    refusal(op.groups("other"), ErrorKind::NotFound);

    module
        .edit(op)?
        .set_attribute("sizes", host.attribute("array<i32: 9>"));
    refusal(op.groups("cases"), ErrorKind::InvalidIr);
    refusal(module.to_bytecode(), ErrorKind::InvalidIr);
    Ok(())
}
