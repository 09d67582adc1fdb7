//! The functions of C's library and of MLIR's runner that lowered code calls.

use std::rc::Rc;

use irsmith_ir::{Type, TypeKind};

use crate::arithmetic::Number;
use crate::machine::Machine;
use crate::memory::{Access, Layout, Owner, Pointer, View};
use crate::stop::{Halt, Reason, Step, require};
use crate::value::{Val, points};

/// What `malloc` guarantees.
const HEAP_ALIGNMENT: u64 = 16;

impl Machine<'_> {
    /// Calls the function `name`, which the module only declares, if it takes a pointer or
    /// returns one.
    pub(crate) fn call_library(&mut self, name: &str, arguments: &[Val]) -> Step {
        match (name.strip_prefix("_mlir_memref_to_llvm_").unwrap_or(name), arguments) {
            ("malloc" | "alloc", [size]) => self.define_allocation(size, HEAP_ALIGNMENT).map(drop),
            ("aligned_alloc", [alignment, size]) => self
                .define_allocation(size, HEAP_ALIGNMENT.max(alignment.as_index()? as u64))
                .map(drop),
            ("calloc", [count, size]) => {
                let size = Val::index(
                    (count.as_index()? as u64).saturating_mul(size.as_index()? as u64) as i64,
                );
                let pointer = self.define_allocation(&size, HEAP_ALIGNMENT)?;
                self.fill_bytes(&[pointer, Val::bits(0), size])
            }
            ("free", [pointer]) => match pointer.as_pointer()? {
                Pointer { buffer: None, offset: 0 } => Ok(()),
                Pointer { buffer: Some(buffer), offset: 0 } => self.free(buffer as usize),
                _ => Err(Reason::InvalidFree.into()),
            },
            ("memcpy" | "memmove" | "memset", [to, from, length]) => {
                let operands = [to, from, length].map(Val::clone);
                match name {
                    "memset" => self.fill_bytes(&operands)?,
                    _ => self.copy_bytes(&operands, name == "memmove")?,
                }
                self.define_all([to.clone()])
            }
            ("abort", []) => Err(self.abort()),
            ("puts" | "printString", [pointer]) => {
                let text = self.c_string(pointer.as_pointer()?)?;
                self.emit(&(text + if name == "puts" { "\n" } else { "" }))?;
                self.define_all([self.unspecified(Val::bits(0))])
            }
            ("memrefCopy", [size, source, target]) => {
                self.copy_unranked(size.as_index()?, source, target)
            }
            _ => self.print_descriptor(name, arguments),
        }
    }

    fn define_allocation(&mut self, size: &Val, alignment: u64) -> Step<Val> {
        let pointer =
            Val::Pointer(self.allocate_bytes(size.as_index()? as u64, alignment, Owner::Heap)?);
        self.define(pointer.clone()).map(|()| pointer)
    }

    fn c_string(&mut self, start: Pointer) -> Step<String> {
        let (byte, mut bytes) = (Layout::number(Number::Int(8)), Vec::new());
        loop {
            self.spend(1)?;
            let next = self.load_from(start.advanced(bytes.len() as i64), &byte, Access::Read)?;
            match next.definite(Reason::BranchOnPoison)? {
                0 => return Ok(String::from_utf8_lossy(&bytes).into_owned()),
                next => bytes.push(next as u8),
            }
        }
    }

    /// The memref that a pointer to a rank and a descriptor stands for.
    fn unranked_at(&mut self, pointer: &Val, element: Rc<Layout>) -> Step<View> {
        let header =
            self.load_from(pointer.as_pointer()?, &*Layout::descriptor(None)?, Access::Read)?;
        self.unranked_view(header.member(0)?, header.member(1)?, element)
    }

    fn copy_unranked(&mut self, size: i64, source: &Val, target: &Val) -> Step {
        let byte = Layout::number(Number::Int(8));
        let (source, target) =
            (self.unranked_at(source, byte.clone())?, self.unranked_at(target, byte)?);
        require(source.sizes == target.sizes, Reason::ShapeMismatch)?;
        self.reserve(&source.sizes)?;
        for point in points(&source.sizes) {
            let place = |view: &View| {
                let start = Pointer::to(view.buffer, view.base);
                Ok::<_, Halt>(start.advanced(view.locate(&point)?.wrapping_mul(size)))
            };
            let bytes = self.read_bytes(place(&source)?, size as u64, Access::Read)?;
            self.write_bytes(place(&target)?, bytes, Access::Write)?;
        }
        Ok(())
    }

    /// `printMemrefF32` and its kin, by either calling convention.
    fn print_descriptor(&mut self, name: &str, arguments: &[Val]) -> Step {
        let name = name.strip_prefix("_mlir_ciface_").unwrap_or(name);
        let suffix = name.strip_prefix("printMemref").ok_or(Halt::Unsupported)?;
        let (rank, element) = self.printed_type(suffix).ok_or(Halt::Unsupported)?;
        let layout = self.layout(element)?;
        let view = match (rank, arguments) {
            (None, [rank, descriptor]) => self.unranked_view(rank, descriptor, layout)?,
            (None, [pointer]) => self.unranked_at(pointer, layout)?,
            (Some(rank), [descriptor]) => {
                self.unranked_view(&Val::index(rank), descriptor, layout)?
            }
            _ => return Err(Halt::Unsupported),
        };
        let shape = rank.map(|rank| vec![None; rank as usize].into());
        let ty = self.ir.ty(TypeKind::MemRef { shape, element, layout: None, space: None });
        self.print_memref(&view.into(), ty)
    }

    /// The rank, if it is fixed, and the element type that the name of such a function ends in.
    fn printed_type(&self, suffix: &str) -> Option<(Option<i64>, Type)> {
        let (rank, name) = match suffix.as_bytes() {
            [digit @ b'0'..=b'9', b'd', ..] => (Some(i64::from(digit - b'0')), &suffix[2..]),
            _ => (suffix.starts_with("Vector").then_some(2), suffix),
        };
        let element = match name {
            "Ind" => "index".to_owned(),
            "C32" | "C64" => format!("complex<f{}>", &name[1..]),
            _ => name
                .strip_prefix("Vector")
                .map_or(name.to_lowercase(), |it| format!("vector<{it}>")),
        };
        Some((rank, self.ir.parse_type(&element).ok()?))
    }
}
