// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Reading definitions from TableGen, and filling the holes that C++ leaves in them.

use crate::{
    Answer, Dialect, InterfaceDefinition, Kind, Op, Parser, Printer, Result, Subject, TypeSources,
    TypedOp, attributes, callback::Model, error::check, ffi::*, syntax::syntax,
    type_rules::TypeRuleModel, types, version::require_same_mlir,
};
use melior::{
    dialect::DialectRegistry,
    ir::{Attribute, Type},
};
use std::path::Path;

/// The records of any number of TableGen files. Those of one dialect merge.
///
/// [`register`](Self::register) takes all their dialects as they are, and
/// [`Dialect::import_tablegen`] takes one, whose holes can then be filled. A mistake in
/// [`include`](Self::include) or [`rename`](Self::rename) is reported by each later
/// method that can fail.
///
/// ```
/// use mlir_graft::{TableGen, melior::dialect::DialectRegistry};
///
/// # let folder = std::env::var("MLIR_SYS_220_PREFIX").unwrap() + "/include/mlir/Dialect";
/// let files = TableGen::new().rename("ub", "my_ub").file(format!("{folder}/UB/IR/UBOps.td"))?;
/// assert_eq!(files.dialect_names()?, ["my_ub"]);
/// files.register(&DialectRegistry::new())?;
/// # Ok::<(), mlir_graft::Error>(())
/// ```
#[must_use]
pub struct TableGen(Owned<GraftTableGen>);

// It is not `Sync`, because the library indexes the records when they are first read.
unsafe impl Send for TableGen {}

impl Default for TableGen {
    fn default() -> Self {
        Self(unsafe { Owned::new(graftTableGenCreate(), graftTableGenDestroy) })
    }
}

impl TableGen {
    /// Starts without files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a folder in which the files that are added later find what they include. A
    /// file's own folder and MLIR's are always searched.
    pub fn include(self, folder: impl AsRef<Path>) -> Self {
        unsafe { graftTableGenAddInclude(self.0.raw, path(folder.as_ref())) };
        self
    }

    /// Has the dialect `name`, with its types and attributes, imported as `new_name`. A
    /// stock dialect is imported only under another name.
    pub fn rename(self, name: &str, new_name: &str) -> Self {
        unsafe { graftTableGenRename(self.0.raw, string(name), string(new_name)) };
        self
    }

    /// Runs `llvm-tblgen --dump-json` on a file, or reads one that ends in `.json` as that
    /// program's output. The program is that of the MLIR that the library was built for,
    /// or else what the environment's `MLIR_GRAFT_TBLGEN` names.
    ///
    /// # Errors
    ///
    /// If the file, an include or the program is missing, and with TableGen's own message if that
    /// refuses the file.
    pub fn file(self, file: impl AsRef<Path>) -> Result<Self> {
        unsafe { check(graftTableGenAddFile(self.0.raw, path(file.as_ref()))) }.map(|()| self)
    }

    /// Adds what `llvm-tblgen --dump-json` has written.
    ///
    /// # Errors
    ///
    /// For any other text.
    pub fn json(self, json: impl AsRef<[u8]>) -> Result<Self> {
        unsafe { check(graftTableGenAddJson(self.0.raw, bytes(json.as_ref()))) }.map(|()| self)
    }

    /// The dialects that have ops, types or attributes in the files, after renaming and in the
    /// order of the alphabet. Stock ones that have not been renamed are left out.
    ///
    /// # Errors
    ///
    /// If a file has none, or if a rename fits no dialect.
    pub fn dialect_names(&self) -> Result<Vec<String>> {
        let count = query(0, |count| unsafe {
            graftTableGenCountDialects(self.0.raw, count)
        })?;
        let name = |index| unsafe { to_str(graftTableGenGetDialectName(self.0.raw, index)) };
        (0..count)
            .map(|index| name(index).map(str::to_owned))
            .collect()
    }

    /// Imports each dialect with its holes open, and adds it to a registry.
    ///
    /// # Errors
    ///
    /// Where [`dialect_names`](Self::dialect_names) fails, for a mistake in a dialect, and for a
    /// name that the registry has already. None is registered then.
    pub fn register(&self, registry: &DialectRegistry) -> Result<()> {
        require_same_mlir()?;
        unsafe { check(graftTableGenRegister(self.0.raw, registry.to_raw())) }
    }
}

/// Whatever is C++ in a TableGen file is a hole, which is cautious while it is open. The
/// dialect's [description](Self::describe) lists them by name, in which white space does
/// not count. A name that the dialect lacks is a mistake in it that lists the nearest
/// ones, and so is that of another sort of hole.
///
/// A hole of the dialect itself, such as `calc:materializer`, is filled by the method that
/// gives any dialect that.
impl Dialect {
    /// Adds all that the files say of the dialect that has this one's name, which must be
    /// empty so far. It may come to depend on the files' other dialects.
    ///
    /// # Errors
    ///
    /// If the files have no such dialect, if this one is not empty, and if their records cannot be
    /// imported.
    pub fn import_tablegen(self, files: &TableGen) -> Result<Self> {
        unsafe { check(graftDialectImportTableGen(self.0.raw, files.0.raw)) }.map(|()| self)
    }

    /// Has `fill` give an op what a hole such as `calc.div:folder`, `:verifier`, `:syntax`,
    /// `:canonicalizer` or `:InferTypeOpInterface` stands for.
    pub fn fill_op(self, hole: &str, fill: impl FnOnce(Op) -> Op) -> Self {
        let op = fill(Op::new(hole));
        unsafe { op.apply(graftDialectFillOp(self.0.raw, string(hole))) };
        self
    }

    /// Fills a hole of the op `V` as [`fill_op`](Self::fill_op) does, with callbacks that
    /// are given its typed view. `hole` is what follows the op's name and the colon, as in
    /// `verifier`.
    pub fn fill_typed_op<V: TypedOp + 'static>(
        self,
        hole: &str,
        fill: impl FnOnce(Op<V>) -> Op<V>,
    ) -> Self {
        self.fill_op(&format!("{}:{hole}", V::NAME), |_| fill(Op::of()).untyped())
    }

    /// Has `fill` give a kind what a hole such as `!calc.money:verifier` or
    /// `#calc.rate:syntax` stands for.
    pub fn fill_kind(self, hole: &str, fill: impl FnOnce(Kind) -> Kind) -> Self {
        fill(Kind::new(hole)).add_to(self, |dialect, _| unsafe {
            graftDialectFillKind(dialect, string(hole))
        })
    }

    /// Has `fill` give an interface or a trait what a hole such as `calc.Costed:verifier`
    /// stands for.
    pub fn fill_interface(
        self,
        hole: &str,
        fill: impl FnOnce(InterfaceDefinition) -> InterfaceDefinition,
    ) -> Self {
        // Only its steps are used: the import has declared its subject.
        let definition = fill(InterfaceDefinition::new(Subject::Op, hole));
        unsafe { definition.apply(graftDialectFillInterface(self.0.raw, string(hole))) };
        self
    }

    /// Fills a C++ predicate on types, wherever the dialect uses it. Its hole is
    /// `predicate:` and the name of its record, or else its code. The answer must depend
    /// on the type alone.
    pub fn fill_type_predicate<A: Answer<bool>>(
        self,
        hole: &str,
        matches: impl Fn(Type) -> A + Send + Sync + 'static,
    ) -> Self {
        let model = types::predicate_model(matches);
        unsafe { graftDialectFillTypePredicate(self.0.raw, string(hole), &model) };
        self
    }

    /// Fills a C++ predicate on attributes, wherever the dialect uses it. Its hole is
    /// `predicate:` and the name of its record, or else its code. The answer must depend
    /// on the attribute alone.
    pub fn fill_attribute_predicate<A: Answer<bool>>(
        self,
        hole: &str,
        matches: impl Fn(Attribute) -> A + Send + Sync + 'static,
    ) -> Self {
        let model = attributes::predicate_model(matches);
        unsafe { graftDialectFillAttributePredicate(self.0.raw, string(hole), &model) };
        self
    }

    /// Defines `custom<Name>` for all the formats of ops and kinds. Its hole is
    /// `directive:Name`.
    pub fn fill_directive<A: Answer<()>>(
        self,
        hole: &str,
        parse: impl Fn(Parser) -> Result<()> + Send + Sync + 'static,
        print: impl Fn(Printer) -> A + Send + Sync + 'static,
    ) -> Self {
        let model = syntax(parse, print).into_raw();
        unsafe { graftDialectFillDirective(self.0.raw, string(hole), &model) };
        self
    }

    /// Fills a `TypesMatchWith`, whose hole names its source and its target, as in
    /// `calc.cmp:rule:lhs:result`. `infer` gives a type for each value of the target, or
    /// none if the source allows none.
    pub fn fill_type_rule(
        self,
        hole: &str,
        infer: impl Fn(TypeSources) -> Result<Vec<Type>> + Send + Sync + 'static,
    ) -> Self {
        self.fill_rule(hole, TypeRuleModel::new(infer))
    }

    /// Fills a [type rule](Self::fill_type_rule) that has a comparator: `matches` accepts
    /// some unequal pairs of the inferred type and the actual one.
    pub fn fill_type_rule_with<A: Answer<bool>>(
        self,
        hole: &str,
        infer: impl Fn(TypeSources) -> Result<Vec<Type>> + Send + Sync + 'static,
        matches: impl for<'a> Fn(Type<'a>, Type<'a>) -> A + Send + Sync + 'static,
    ) -> Self {
        self.fill_rule(hole, TypeRuleModel::new(infer).matches_if(matches))
    }

    /// Gives the default of an attribute or a parameter by its text. Its hole is as in
    /// `calc.div:default:scale`.
    pub fn fill_default(self, hole: &str, default: &str) -> Self {
        unsafe { graftDialectFillDefault(self.0.raw, string(hole), string(default)) };
        self
    }

    /// Says that a hole of any sort needs nothing more, so that it counts as filled.
    /// Closing `calc:types` or `calc:attributes` makes an unknown mnemonic an error.
    pub fn close_hole(self, hole: &str) -> Self {
        unsafe { graftDialectCloseHole(self.0.raw, string(hole)) };
        self
    }

    /// Makes each hole that is still open a mistake, once the dialect is verified,
    /// described, registered or loaded.
    pub fn refuse_open_holes(self) -> Self {
        unsafe { graftDialectRefuseOpenHoles(self.0.raw) };
        self
    }

    fn fill_rule(self, hole: &str, model: TypeRuleModel) -> Self {
        unsafe { graftDialectFillTypeRule(self.0.raw, string(hole), &model.into_raw()) };
        self
    }
}
