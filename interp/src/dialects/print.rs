//! `vector.print`, and the print functions of MLIR's runner libraries.

use irsmith_ir::{AttrKind, Op, Signedness, Type, TypeKind};
use irsmith_printing as printing;

use crate::arithmetic::{Format, Number, signed};
use crate::machine::{Machine, keyword};
use crate::memory::packed_strides;
use crate::stop::{Halt, Step};
use crate::value::Val;

/// How much output counts as one element of memory.
const BYTES_A_CELL: usize = 16;

impl Machine<'_> {
    pub(crate) fn emit(&mut self, text: &str) -> Step {
        if self.schedule.is_unordered(self.schedule.last_print) {
            self.doubt("output comes from tasks or iterations that have no order");
        }
        self.schedule.last_print = self.schedule.now();
        let cells = (self.printed.len() % BYTES_A_CELL + text.len()) / BYTES_A_CELL;
        self.memory.claim(cells as u64, self.limits.memory)?;
        self.printed.push_str(text);
        Ok(())
    }

    fn scalar_text(&self, val: &Val, number: Number, is_signed: bool) -> Step<String> {
        Ok(match (val, number) {
            (Val::Bits(word), Number::Float(format)) => printing::float(format.decode(word.0)),
            (Val::Bits(word), Number::Int(width)) if is_signed => signed(word.0, width).to_string(),
            (Val::Bits(word), _) => { word.0 }.to_string(),
            (Val::Bounded(bounded), _) => match (bounded.range.single(), bounded.range.bounds) {
                (Some(value), _) => printing::float(value),
                (None, Some((low, high))) if !bounded.range.may_be_nan => {
                    format!("{}..{}", printing::float(low), printing::float(high))
                }
                _ => "unspecified".to_owned(),
            },
            (Val::Aggregate(parts), _) => {
                let parts = parts.iter().map(|part| self.scalar_text(part, number, is_signed));
                format!("({})", parts.collect::<Step<Vec<_>>>()?.join(","))
            }
            (Val::Unspecified | Val::Address(_), _) => "unspecified".to_owned(),
            (Val::Poison, _) => "poison".to_owned(),
            (Val::Uninitialized(read), _) => {
                self.uninitialized.set(self.uninitialized.get().or(*read).or(Some(self.current)));
                "poison".to_owned()
            }
            _ => return Err(Halt::Unsupported),
        })
    }

    /// The text of a scalar, or of a vector as `layout` arranges it.
    fn text(
        &self,
        val: &Val,
        ty: Type,
        is_signed: bool,
        layout: fn(&[i64], Vec<String>) -> String,
    ) -> Step<String> {
        let number = Number::of_parts(self.ir, ty).ok_or(Halt::Unsupported)?;
        let Val::Shaped(vector) = val else { return self.scalar_text(val, number, is_signed) };
        self.reserve(&vector.shape)?;
        let lanes = vector.elements.iter().map(|lane| self.scalar_text(lane, number, is_signed));
        Ok(layout(&vector.shape, lanes.collect::<Step<_>>()?))
    }

    pub(crate) fn vector_print(&mut self) -> Step {
        let ir = self.ir;
        if let Ok(ty) = self.operand_type(0) {
            let is_signed = match *ir.type_kind(ir.element_type(ty)) {
                TypeKind::Integer { width: 2.., signedness } => signedness != Signedness::Unsigned,
                _ => false,
            };
            self.emit(&self.text(self.operand(0)?, ty, is_signed, printing::vector)?)?;
        }
        if let Ok(AttrKind::String { bytes, .. }) =
            self.attribute("stringLiteral").map(|it| ir.attr_kind(it))
        {
            return self.emit(&String::from_utf8_lossy(bytes));
        }
        let punctuation = self.attribute("punctuation").ok().and_then(|it| keyword(ir, it));
        self.emit(printing::punctuation(punctuation.unwrap_or("newline")))
    }

    /// Calls a function that the module only declares.
    pub(crate) fn call_runtime(&mut self, function: Op, arguments: &[Val]) -> Step {
        let name = self.ir.symbol_name(function).ok_or(Halt::Unsupported)?;
        let types = self.operands().last().map(|&last| self.ir.type_of(last));
        let is_shaped = |ty| self.ir.is_memref(ty) || self.ir.is_tensor(ty);
        let text = match (name.strip_prefix("print").unwrap_or_default(), arguments, types) {
            (name @ ("Newline" | "Comma" | "Open" | "Close"), [], _) => {
                printing::punctuation(&name.to_lowercase()).to_owned()
            }
            // Lowered code passes the bits of these.
            ("F16", [val], _) => self.scalar_text(val, Number::Float(Format::F16), false)?,
            ("BF16", [val], _) => self.scalar_text(val, Number::Float(Format::BF16), false)?,
            (name @ ("I64" | "U64" | "F32" | "F64"), [val], Some(ty)) => {
                self.scalar_text(val, self.number(ty)?, name == "I64")?
            }
            (name, [val], Some(ty))
                if name.starts_with("Memref") && !name.contains("Shape") && is_shaped(ty) =>
            {
                return self.print_memref(val, ty);
            }
            _ => return self.call_library(name, arguments),
        };
        self.emit(&text)
    }

    /// Prints a memref or a tensor of type `ty`, with its layout.
    pub(crate) fn print_memref(&mut self, val: &Val, ty: Type) -> Step {
        let (contents, offset, strides) = match val {
            Val::Shaped(tensor) => (self.duplicate(tensor)?, 0, packed_strides(&tensor.shape)),
            _ => {
                let view = val.as_view()?;
                (self.load_all(view)?, view.offset, view.strides.clone())
            }
        };
        let element = |val: &Val| match (val.as_bits(), self.ir.element_type(ty)) {
            // The runner prints bytes as characters.
            (Some(byte), Type::I8) => Ok(char::from(byte as u8).to_string()),
            (_, element) => self.text(val, ty, element != Type::INDEX, printing::vector_in_memref),
        };
        let elements = contents.elements.iter().map(element).collect::<Step<_>>()?;
        // Passes are free to move a buffer, which shows in its offset and strides.
        self.doubt("the layout of a memref is printed");
        let is_ranked = self.ir.shape(ty).is_some();
        self.emit(&printing::memref(is_ranked, offset, &contents.shape, &strides, elements))
    }
}
