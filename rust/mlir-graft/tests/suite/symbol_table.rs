// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::support::*;

const SOURCE: &str = "
    func.func private @leaf() attributes {leaf}
    func.func @main() attributes {main} {
      call @leaf() {call} : () -> ()
      return
    }
    module @inner { func.func private @deep() attributes {deep} }";

#[test]
fn symbols_and_their_users_are_found() -> Result<()> {
    let host = Host::new();
    let module = host.parse(SOURCE);
    let [leaf, main, call, deep] =
        ["leaf", "main", "call", "deep"].map(|mark| marked(module.view(), mark));
    let table = SymbolTable::new(module.view())?;
    assert_eq!(
        (table.lookup("leaf")?, table.lookup("deep")?),
        (Some(leaf), None)
    );
    assert_eq!(table.resolve(host.attribute("@inner::@deep"))?, Some(deep));
    assert_eq!(table.resolve(host.attribute("@main::@deep"))?, None);
    assert_eq!(
        (table.users(leaf)?, table.users(main)?),
        (vec![call], vec![])
    );
    assert_eq!(
        (table.unique_name("new")?, table.unique_name("leaf")?),
        ("new", "leaf_0")
    );

    refusal(SymbolTable::new(main), ErrorKind::Unsupported);
    refusal(
        table.resolve(host.attribute("1")),
        ErrorKind::InvalidArgument,
    );
    refusal(table.users(deep), ErrorKind::InvalidArgument);
    Ok(())
}

#[test]
fn a_table_follows_the_rewriter() {
    let host = Host::new();
    let mut module = host.parse(SOURCE);
    host.expect(module.view_mut().rewrite(|root, rewriter| {
        let (table, leaf) = (SymbolTable::new(root)?, marked(root, "leaf"));
        refusal(
            table.rename(rewriter, leaf, "main"),
            ErrorKind::AlreadyExists,
        );
        table.rename(rewriter, leaf, "twig")?;
        assert_eq!(
            (table.lookup("leaf")?, table.lookup("twig")?),
            (None, Some(leaf))
        );

        let copy = rewriter.clone_with(marked(root, "main"), &mut Mapping::new())?;
        assert_eq!(table.insert(rewriter, copy)?, "main_0");
        assert_eq!(table.lookup("main_0")?, Some(copy));
        assert_eq!(table.users(leaf)?.len(), 2);
        assert_eq!(table.insert(rewriter, marked(root, "deep"))?, "deep");
        Ok(())
    }));
    host.expect(module.verify());
    assert_eq!(text(&module).matches("call @twig()").count(), 2);
    assert_eq!(marked(module.view(), "deep").parent(), Some(module.view()));
}

#[test]
fn an_erased_symbol_or_user_no_longer_counts() {
    let host = Host::new();
    let mut module = host.parse(SOURCE);
    host.expect(module.view_mut().rewrite(|root, rewriter| {
        let (table, leaf) = (SymbolTable::new(root)?, marked(root, "leaf"));
        rewriter.erase(marked(root, "main"))?;
        assert_eq!(table.users(leaf)?, []);
        rewriter.erase(leaf)?;
        assert_eq!(table.lookup("leaf")?, None);
        assert_eq!(table.resolve(host.attribute("@leaf"))?, None);
        assert_eq!(table.unique_name("leaf")?, "leaf");
        refusal(table.insert(rewriter, leaf), ErrorKind::InvalidArgument);
        rewriter.erase(marked(root, "deep").parent().unwrap())?;
        refusal(
            table.resolve(host.attribute("@inner::@deep")),
            ErrorKind::Stale,
        );
        Ok(())
    }));
}

#[test]
fn a_symbol_takes_the_name_and_the_uses_of_an_erased_one() {
    let host = Host::new();
    let mut module = host.parse(SOURCE);
    host.expect(module.view_mut().rewrite(|root, rewriter| {
        let table = SymbolTable::new(root)?;
        let [leaf, deep] = ["leaf", "deep"].map(|mark| marked(root, mark));
        let copy = rewriter.clone_with(leaf, &mut Mapping::new())?;
        rewriter.erase(leaf)?;
        assert_eq!(table.lookup("leaf")?, Some(copy));
        assert_eq!(table.insert(rewriter, copy)?, "leaf");

        rewriter.erase(copy)?;
        table.insert(rewriter, deep)?;
        table.rename(rewriter, deep, "leaf")?;
        table.rename(rewriter, deep, "twig")
    }));
    host.expect(module.verify());
    assert_has(&text(&module), "call @twig()");
    assert_lacks(&text(&module), "@leaf");
}

#[test]
fn a_table_is_told_of_changes_through_melior() -> Result<()> {
    use melior::ir::{BlockLike, operation::OperationLike};

    let host = Host::new();
    let (module, other) = (host.parse(SOURCE), host.parse("func.func private @late()"));
    let table = SymbolTable::new(module.view())?;
    assert_eq!(table.lookup("late")?, None);
    let late = other.body().first_operation().unwrap();
    let added = module.body().append_operation((*late).clone());
    table.invalidate();
    assert_eq!(table.lookup("late")?.unwrap().location(), added.location());
    Ok(())
}
