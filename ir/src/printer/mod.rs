//! Writes MLIR's text, generic and custom.
//!
//! An op is written in its custom form only if it is valid by itself and that form loses nothing.
//! Any other is written in the generic form, so the output of a broken pass can still be read.

mod affine;
mod names;
mod writer;

use std::fmt;
use std::ops::{Deref, DerefMut};

use names::Names;
pub(crate) use writer::Writer;

use crate::dialects::{AttrRule, Presence, Syntax};
use crate::limits::MAX_REGION_NESTING;
use crate::verify::View;
use crate::{
    AffineExpr, Attr, AttrKind, Block, Builtin, Fault, Func, Ir, Kind, Module, Op, Region,
    SEGMENT_SIZES, Traits, Type, Value, syntax, verify,
};

/// How to write a module.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct PrintOptions {
    generic: bool,
    pub(crate) locations: bool,
    aliases: bool,
    outer_module: bool,
}

impl Default for PrintOptions {
    fn default() -> Self {
        Self { generic: false, locations: false, aliases: true, outer_module: true }
    }
}

impl PrintOptions {
    /// As `mlir-opt` prints: the custom form with aliases, inside `module {}`, without locations.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether every op is written in the generic form.
    pub fn generic(self, generic: bool) -> Self {
        Self { generic, ..self }
    }

    /// Whether locations are written.
    pub fn locations(self, locations: bool) -> Self {
        Self { locations, ..self }
    }

    /// Whether affine maps, sets and locations are defined at the top and used by name.
    pub fn aliases(self, aliases: bool) -> Self {
        Self { aliases, ..self }
    }

    /// Whether the outer `module {}` is written. It always is if the text would otherwise mean
    /// another module.
    pub fn outer_module(self, outer_module: bool) -> Self {
        Self { outer_module, ..self }
    }
}

/// A [`Writer`] that also writes ops.
pub(crate) struct Printer<'a> {
    writer: Writer<'a>,
    pub ir: &'a Ir,
    pub options: PrintOptions,
    names: Names,
    is_verified: bool,
    indent: usize,
    depth: usize,
}

impl<'a> Deref for Printer<'a> {
    type Target = Writer<'a>;

    fn deref(&self) -> &Writer<'a> {
        &self.writer
    }
}

impl DerefMut for Printer<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.writer
    }
}

/// Something that [`emit!`] can write. A slice is written with commas.
pub(crate) trait Emit: Copy {
    fn emit(self, printer: &mut Printer);
}

/// Writes each argument in turn.
macro_rules! emit {
    ($printer:expr, $($item:expr),+ $(,)?) => {{
        $($crate::printer::Emit::emit($item, $printer);)+
    }};
}
pub(crate) use emit;

/// The types of these values.
#[derive(Clone, Copy)]
pub(crate) struct TypesOf<'v>(pub &'v [Value]);

macro_rules! emit_impls {
    ($($ty:ty => |$p:ident, $item:pat_param| $body:expr;)*) => {$(
        impl Emit for $ty {
            #[inline]
            fn emit(self, $p: &mut Printer) {
                let $item = self;
                $body
            }
        }
    )*};
}

emit_impls! {
    &str => |p, text| p.text(text);
    i64 => |p, number| p.integer(number);
    Type => |p, ty| p.ty(ty);
    Attr => |p, attr| p.attr(attr);
    Value => |p, value| p.names.write_value(&mut p.writer, value);
    Block => |p, block| p.names.write_block(&mut p.writer, block);
    TypesOf<'_> => |p, TypesOf(values)| p.writer.types(values.iter().map(|&it| p.ir.type_of(it)));
}

impl<T: Emit> Emit for &[T] {
    fn emit(self, printer: &mut Printer) {
        printer.commas(self, |printer, item| item.emit(printer));
    }
}

/// What a region leaves out because the syntax around it implies it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Implied {
    Nothing,
    /// The arguments of the entry block.
    Arguments,
    /// Those, and a terminator that holds nothing.
    ArgumentsAndTerminator,
}

impl<'a> Printer<'a> {
    fn new(ir: &'a Ir, root: Op, options: PrintOptions) -> Self {
        let mut writer = Writer::new(ir);
        writer.aliases = options.aliases.then(Default::default);
        Self {
            writer,
            ir,
            options,
            names: Names::new(ir, root, options.generic),
            is_verified: false,
            indent: 0,
            depth: 0,
        }
    }

    /// The text, unless it must be written again without aliases.
    fn finish(self) -> Option<String> {
        let Writer { mut out, aliases, .. } = self.writer;
        let aliases = aliases.unwrap_or_default();
        let definitions = aliases.definitions.concat();
        if !definitions.is_empty() {
            if aliases.may_capture {
                return None;
            }
            out.insert_str(0, &definitions);
        }
        Some(out)
    }

    pub fn commas<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut each: impl FnMut(&mut Self, T),
    ) {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.text(", ");
            }
            each(self, item);
        }
    }

    pub fn newline(&mut self) {
        const SPACES: &str = "                                ";
        self.out.push('\n');
        let mut left = self.indent * 2;
        while left > 0 {
            let run = left.min(SPACES.len());
            self.text(&SPACES[..run]);
            left -= run;
        }
    }

    fn op(&mut self, op: Op) {
        let ir = self.ir;
        let view = View::new(ir, op);
        if !view.results().is_empty() {
            self.names.write_results(&mut self.writer, view.results());
            self.text(" = ");
        }
        match self.custom_syntax(view) {
            Syntax::Generic => self.generic_op(view),
            Syntax::Format(_) => syntax::format::print(self, view),
            Syntax::Hooks(hooks) => (hooks.print)(self, view),
        }
        if self.options.locations {
            self.trailing_location(Some(ir.attr(AttrKind::Location(ir.location(op).clone()))));
        }
    }

    /// Chooses the form of `op`, and writes its name if that is a custom one.
    #[inline(never)]
    fn custom_syntax(&mut self, op: View) -> Syntax {
        let Some(row) = op.kind().row().filter(|_| !self.is_fully_generic(op)) else {
            return Syntax::Generic;
        };
        let fits = (self.is_verified || verify::locally(op).is_ok())
            && match row.syntax {
                Syntax::Generic => false,
                Syntax::Format(_) => true,
                Syntax::Hooks(hooks) => (hooks.fits)(op) && !self.hides_locations(op),
            };
        if !fits {
            return Syntax::Generic;
        }
        let parent = || op.ir.parent_op(op.op).map(|parent| op.ir.kind(parent));
        let is_home_dialect = match op.kind() {
            Kind::Builtin(_) => parent().is_none_or(|parent| parent == Builtin::Module),
            Kind::Func(kind) => kind != Func::Func && parent() == Some(Func::Func.into()),
            _ => false,
        };
        let name = op.kind_name(op.kind());
        self.text(if is_home_dialect {
            name.split_once('.').map_or(name, |it| it.1)
        } else {
            name
        });
        row.syntax
    }

    /// Whether the hand-written syntax of `op` has no place for a location that is to be written.
    fn hides_locations(&self, op: View) -> bool {
        let ir = self.ir;
        let is_placed =
            |block| ir.arguments(block).iter().any(|&it| ir.argument_location(it).is_some());
        self.options.locations
            && !op.kind().traits().contains(Traits::FUNCTION)
            && op.kind() != crate::Linalg::Generic
            && (matches!(op.kind(), Kind::Linalg(_) | Kind::Vector(crate::Vector::Mask))
                || ir.entry_block(op.op, 0).is_some_and(is_placed))
    }

    pub fn trailing_location(&mut self, location: Option<Attr>) {
        if let Some(location) = location.filter(|_| self.options.locations) {
            self.text(" loc(");
            self.location_attr(location);
            self.text(")");
        }
    }

    fn generic_op(&mut self, op: View) {
        let ir = self.ir;
        self.string(ir.op_name(op.op).as_bytes());
        emit!(self, "(", op.operands(), ")");
        if !op.successors().is_empty() {
            emit!(self, "[", op.successors(), "]");
        }
        self.properties(op);
        if !op.regions().is_empty() {
            self.text(" (");
            self.commas(op.regions(), |this, &region| this.blocks(region, Implied::Nothing));
            self.text(")");
        }
        // Among custom ops, inherent attributes stay in the dictionary, which all releases read.
        let row = op.kind().row().filter(|row| self.is_fully_generic(op) && row.has_properties);
        self.dictionary(" {", op, |name| row.is_none_or(|row| !row.is_inherent(name)));
        self.text(" : ");
        self.signature(op.operands(), op.results());
    }

    /// No custom form has a place for a property that the table lacks.
    fn is_fully_generic(&self, op: View) -> bool {
        self.options.generic || self.ir.properties(op.op).is_some()
    }

    #[inline(never)]
    fn properties(&mut self, op: View) {
        let (ir, unknown) = (self.ir, self.ir.properties(op.op));
        let Some(row) =
            op.kind().row().filter(|row| self.is_fully_generic(op) && row.has_properties)
        else {
            if let Some(properties) = unknown {
                emit!(self, " <", properties, ">");
            }
            return;
        };
        let mut entries: smallvec::SmallVec<[_; 8]> =
            op.entries().filter(|it| row.is_inherent(it.0)).collect();
        if let Some(AttrKind::Dictionary(fields)) = unknown.map(|attr| ir.attr_kind(attr)) {
            entries.extend(fields.entries().iter().map(|&(name, attr)| (ir.text(name), attr)));
            entries.sort_by_key(|it| it.0);
        }
        for inherent in row.attributes.iter().filter(|it| it.presence == Presence::Defaulted) {
            if !entries.iter().any(|it| it.0 == inherent.name)
                && !matches!(inherent.rule, AttrRule::Bool)
            {
                let at = entries.partition_point(|it| it.0 < inherent.name);
                entries
                    .insert_many(at, inherent.rule.default(ir).map(|attr| (inherent.name, attr)));
            }
        }
        if !entries.is_empty() {
            self.text(" <{");
            self.entries(entries);
            self.text("}>");
        }
    }

    fn dictionary(&mut self, opening: &str, op: View, keep: impl Fn(&str) -> bool) {
        let mut entries = op.entries_among(keep).peekable();
        if entries.peek().is_some() {
            self.text(opening);
            self.entries(entries);
            self.text("}");
        }
    }

    fn other_attributes(&mut self, opening: &str, op: View, written: &[&str]) {
        if !op.has_attributes() {
            return;
        }
        if Fault::UnusedAlias.is_on() {
            let maps = op.entries().filter(|it| op.ir.as_affine_map(it.1).is_some());
            maps.for_each(|(_, map)| _ = self.define_alias(map, 0));
        }
        let has_segments = op.kind().row().is_some_and(|row| row.has_segments);
        self.dictionary(opening, op, |name| {
            !(written.contains(&name) || (has_segments && name == SEGMENT_SIZES))
        });
    }

    /// ` {attributes}`, less those `written` elsewhere.
    pub fn attributes(&mut self, op: View, written: &[&str]) {
        self.other_attributes(" {", op, written);
    }

    /// ` attributes {...}`, less those `written` elsewhere.
    pub fn keyword_attributes(&mut self, op: View, written: &[&str]) {
        self.other_attributes(" attributes {", op, written);
    }

    /// `(operand types) -> result types`
    pub fn signature(&mut self, operands: &[Value], results: &[Value]) {
        emit!(self, "(", TypesOf(operands), ") -> ");
        self.writer.result_types(results.iter().map(|&result| self.ir.type_of(result)));
    }

    /// ` -> result types`, if there are any.
    pub fn arrow_types(&mut self, results: &[Value]) {
        if !results.is_empty() {
            self.text(" -> ");
            self.writer.result_types(results.iter().map(|&result| self.ir.type_of(result)));
        }
    }

    /// Expressions whose first `dims` operands are dimensions, and the others symbols.
    pub fn subscripts(&mut self, exprs: &[AffineExpr], dims: u32, operands: &[Value]) {
        self.writer.affine_exprs(exprs, &|writer, leaf| match *leaf {
            AffineExpr::Dim(dim) => self.names.write_value(writer, operands[dim as usize]),
            AffineExpr::Symbol(symbol) => {
                writer.text("symbol(");
                self.names.write_value(writer, operands[(dims + symbol) as usize]);
                writer.text(")");
            }
            _ => {}
        });
    }

    /// `%a: type`
    pub fn argument(&mut self, argument: Value) {
        emit!(self, argument, ": ", self.ir.type_of(argument));
        self.trailing_location(self.ir.argument_location(argument));
    }

    /// A space, and region number `index` of `op`.
    pub fn region(&mut self, op: View, index: usize, implied: Implied) {
        self.text(" ");
        self.blocks(op.regions()[index], implied);
    }

    fn blocks(&mut self, region: Region, implied: Implied) {
        if self.depth > MAX_REGION_NESTING {
            return self.text(writer::TOO_DEEP);
        }
        let ir = self.ir;
        self.text("{");
        self.depth += 1;
        for (index, &block) in ir.blocks(region).iter().enumerate() {
            if index > 0 || self.entry_needs_label(region, block, implied) {
                self.label(block);
            }
            let hidden = ir.last_op(block).filter(|&last| {
                implied == Implied::ArgumentsAndTerminator && self.is_implicit(last)
            });
            self.indent += 1;
            for op in ir.ops(block).filter(|&op| Some(op) != hidden) {
                self.newline();
                self.op(op);
            }
            self.indent -= 1;
        }
        self.depth -= 1;
        self.newline();
        self.text("}");
    }

    fn entry_needs_label(&self, region: Region, entry: Block, implied: Implied) -> bool {
        let ir = self.ir;
        let is_empty = ir.first_op(entry).is_none();
        match implied {
            Implied::Nothing => {
                is_empty || !ir.arguments(entry).is_empty() || !ir.block_uses(entry).is_empty()
            }
            _ => is_empty && ir.blocks(region).len() > 1,
        }
    }

    /// Whether the parser would supply this very terminator.
    pub fn is_implicit(&self, op: Op) -> bool {
        let ir = self.ir;
        !self.options.locations
            && ir.parent_op(op).and_then(|parent| ir.kind(parent).row()?.terminator)
                == Some(ir.kind(op))
            && ir.operands(op).is_empty()
            && ir.results(op).is_empty()
            && ir.regions(op).is_empty()
            && ir.successors(op).is_empty()
            && ir.attributes(op).is_empty()
    }

    #[inline(never)]
    fn label(&mut self, block: Block) {
        let ir = self.ir;
        self.newline();
        emit!(self, block);
        if !ir.arguments(block).is_empty() {
            self.text("(");
            self.commas(ir.arguments(block).iter().copied(), Self::argument);
            self.text(")");
        }
        self.text(":");
        let mut predecessors: Vec<_> =
            ir.block_uses(block).iter().filter_map(|it| ir.parent_block(it.op)).collect();
        predecessors.sort_by_key(|&block| self.names.block_number(block));
        match predecessors.len() {
            0 if self.names.block_number(block) == Some(0) => {}
            0 => self.text("  // no predecessors"),
            1 => emit!(self, "  // pred: ", predecessors[0]),
            count => emit!(self, "  // ", count as i64, " preds: ", &predecessors[..]),
        }
    }
}

impl Ir {
    /// The text of `op` and all that it contains. Values from outside it are `%undefined`.
    pub fn print_op(&self, op: Op, options: &PrintOptions) -> String {
        let mut printer = Printer::new(self, op, *options);
        printer.op(op);
        printer.finish().unwrap_or_else(|| self.print_op(op, &options.aliases(false)))
    }
}

impl Module {
    /// The text of the module, whether or not it is valid. It ends in a line break.
    pub fn print(&self, options: &PrintOptions) -> String {
        let mut printer = Printer::new(self, self.root(), *options);
        printer.is_verified = self.verified.get().is_some();
        let ops = match self.implicit_body().filter(|_| !options.outer_module) {
            Some(body) => self.ops(body).collect(),
            None => vec![self.root()],
        };
        for op in ops {
            printer.op(op);
            printer.newline();
        }
        if !self.metadata().is_empty() {
            emit!(&mut printer, "\n", self.metadata(), "\n");
        }
        printer.finish().unwrap_or_else(|| self.print(&options.aliases(false)))
    }

    /// The body, if the parser would put the same module around its ops.
    fn implicit_body(&self) -> Option<Block> {
        let root = View::new(self, self.root());
        let body = self.entry_block(root.op, 0)?;
        let is_lone_module = self
            .first_op(body)
            .is_some_and(|op| self.kind(op) == Builtin::Module && self.next_op(op).is_none());
        (self.attributes(root.op).is_empty() && !is_lone_module && verify::locally(root).is_ok())
            .then_some(body)
    }
}

impl fmt::Display for Module {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.print(&PrintOptions::default()))
    }
}

impl fmt::Debug for Module {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
