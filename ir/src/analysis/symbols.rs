//! Finding symbols and their uses.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Attr, AttrKind, Ir, Kind, Name, Op, Traits};

/// A symbol reference somewhere in the attributes of an op.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SymbolUse {
    /// The op that holds the reference.
    pub user: Op,
    /// The whole reference, such as `@outer::@inner`.
    pub reference: Attr,
    /// Its first name.
    pub name: Name,
}

/// The symbols of each table in one arena, indexed when first needed.
#[derive(Default)]
pub struct Symbols<'a>(FxHashMap<Op, FxHashMap<&'a str, Op>>);

impl<'a> Symbols<'a> {
    /// Each name stands for the first op that has it.
    pub(crate) fn table(&mut self, ir: &'a Ir, table: Op) -> &FxHashMap<&'a str, Op> {
        self.0.entry(table).or_insert_with(|| {
            let mut symbols = FxHashMap::default();
            for op in ir.child_blocks(table).flat_map(|block| ir.ops(block)) {
                if let Some(name) = ir.symbol_name(op) {
                    symbols.entry(name).or_insert(op);
                }
            }
            symbols
        })
    }

    /// Like [`Ir::lookup_symbol`], without a search for each name.
    pub fn lookup(&mut self, ir: &'a Ir, from: Op, name: &str) -> Option<Op> {
        ir.symbol_scopes(from).find_map(|table| self.table(ir, table).get(name).copied())
    }
}

impl Ir {
    /// The name of the symbol that `op` defines.
    pub fn symbol_name(&self, op: Op) -> Option<&str> {
        self.as_str(self.inherent(op, "sym_name")?)
    }

    /// The ops, from `from` outwards, in which a symbol may be found: those outside the table,
    /// which might be symbol tables, and then the nearest that is known to be one.
    pub(crate) fn symbol_scopes(&self, from: Op) -> impl Iterator<Item = Op> + '_ {
        let mut ended = false;
        self.ancestors(from)
            .map_while(move |op| {
                let is_table = self.traits(op).contains(Traits::SYMBOL_TABLE);
                (!std::mem::replace(&mut ended, is_table)).then_some((op, is_table))
            })
            .filter(|&(op, is_table)| is_table || matches!(self.kind(op), Kind::Unknown(_)))
            .map(|(op, _)| op)
    }

    /// The symbol `name` in the nearest symbol table that is `from` or encloses it. This searches
    /// the table from its start, so a caller with many names should index it.
    pub fn lookup_symbol(&self, from: Op, name: &str) -> Option<Op> {
        self.symbol_scopes(from)
            .filter_map(|table| self.entry_block(table, 0))
            .flat_map(|block| self.ops(block))
            .find(|&op| self.symbol_name(op) == Some(name))
    }

    /// Every symbol reference in `root` and the ops inside it, however deep in an attribute.
    pub fn symbol_uses(&self, root: Op) -> Vec<SymbolUse> {
        let mut uses = Vec::new();
        let mut pending = Vec::new();
        let mut opened = FxHashSet::default();
        for user in self.walk(root) {
            opened.clear();
            pending.extend(self.attributes(user).entries().iter().rev().map(|&(_, attr)| attr));
            pending.extend(self.properties(user));
            while let Some(attr) = pending.pop() {
                match self.attr_kind(attr) {
                    AttrKind::SymbolRef(path) => uses.extend(path.first().map(|&name| SymbolUse {
                        user,
                        reference: attr,
                        name,
                    })),
                    AttrKind::Array(items) if opened.insert(attr) => {
                        pending.extend(items.iter().rev());
                    }
                    AttrKind::Dictionary(fields) if opened.insert(attr) => {
                        pending.extend(fields.entries().iter().rev().map(|&(_, attr)| attr));
                    }
                    _ => {}
                }
            }
        }
        uses
    }
}
