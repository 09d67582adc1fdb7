//! Building a run of ops in one place, whether or not a conversion is going on.

use irsmith_ir::{AffineExpr, AffineMap, AffineOperator, Arith, Fault};
use irsmith_ir::{InsertPoint, Ir, Location, NewOp, Op, Type, Value};

use crate::build::{integer, less, wrapping};
use crate::conversion::{Builder, Rewriter};

/// Something that builds each op after the last.
pub(crate) trait Emit {
    fn ir(&self) -> &Ir;

    /// Builds an op and returns its results.
    fn emit(&mut self, new: NewOp) -> Vec<Value>;

    fn value(&mut self, new: NewOp) -> Value {
        self.emit(new)[0]
    }

    fn constant(&mut self, ty: Type, value: i128) -> Value {
        self.value(integer(self.ir(), ty, value))
    }

    fn index(&mut self, value: i64) -> Value {
        self.constant(Type::INDEX, value.into())
    }

    fn binary(&mut self, kind: Arith, left: Value, right: Value) -> Value {
        self.value(wrapping(self.ir(), kind, left, right))
    }

    fn cast(&mut self, kind: Arith, value: Value, to: Type) -> Value {
        self.value(NewOp::new(kind).operands([value]).results([to]))
    }

    fn less(&mut self, unsigned: bool, left: Value, right: Value) -> Value {
        self.value(less(self.ir(), unsigned, left, right))
    }

    /// `arith.cmpi` of scalars.
    fn compare(&mut self, predicate: i128, left: Value, right: Value) -> Value {
        let predicate = self.ir().int_attr(Type::I64, predicate);
        let new = NewOp::new(Arith::CmpI).attribute("predicate", predicate);
        self.value(new.operands([left, right]).results([Type::I1]))
    }

    fn select(&mut self, condition: Value, yes: Value, no: Value) -> Value {
        let ty = self.ir().type_of(yes);
        self.value(NewOp::new(Arith::Select).operands([condition, yes, no]).results([ty]))
    }

    /// The remainder of flooring division by a positive index.
    fn modulo(&mut self, left: Value, right: Value) -> Value {
        let remainder = self.binary(Arith::RemSI, left, right);
        if Fault::ModBelowZero.is_on() {
            return remainder;
        }
        let zero = self.index(0);
        let is_negative = self.less(false, remainder, zero);
        let raised = self.binary(Arith::AddI, remainder, right);
        self.select(is_negative, raised, remainder)
    }

    /// Computes `expr` in `arith`. `inputs` are its `dims` dimensions and then its symbols.
    fn affine_expr(&mut self, expr: &AffineExpr, dims: u32, inputs: &[Value]) -> Value {
        match expr {
            AffineExpr::Dim(dim) => inputs[*dim as usize],
            AffineExpr::Symbol(symbol) => inputs[(dims + symbol) as usize],
            AffineExpr::Constant(value) => self.index(*value),
            AffineExpr::Binary(operator, sides) => {
                let left = self.affine_expr(&sides[0], dims, inputs);
                let right = self.affine_expr(&sides[1], dims, inputs);
                let kind = match operator {
                    AffineOperator::Add => Arith::AddI,
                    AffineOperator::Mul => Arith::MulI,
                    AffineOperator::FloorDiv => Arith::FloorDivSI,
                    AffineOperator::CeilDiv => Arith::CeilDivSI,
                    AffineOperator::Mod => return self.modulo(left, right),
                };
                self.binary(kind, left, right)
            }
        }
    }

    fn affine_map(&mut self, map: &AffineMap, inputs: &[Value]) -> Vec<Value> {
        map.results.iter().map(|expr| self.affine_expr(expr, map.dims, inputs)).collect()
    }
}

/// Builds straight into the IR, before an op or at the end of a block.
pub(crate) struct Cursor<'a> {
    pub ir: &'a mut Ir,
    pub point: InsertPoint,
    pub location: Location,
}

impl<'a> Cursor<'a> {
    /// Builds before `op`, with its location.
    pub fn before(ir: &'a mut Ir, op: Op) -> Self {
        Self { location: ir.location(op).clone(), ir, point: InsertPoint::Before(op) }
    }

    pub fn op(&mut self, new: NewOp) -> Op {
        self.ir.build(self.point, new.location(self.location.clone()))
    }
}

impl Emit for Cursor<'_> {
    fn ir(&self) -> &Ir {
        self.ir
    }

    fn emit(&mut self, new: NewOp) -> Vec<Value> {
        let op = self.op(new);
        self.ir.results(op).to_vec()
    }
}

/// Builds before `op`, the root of a conversion pattern, with its location.
pub(crate) struct Site<'a, 'r> {
    pub rewriter: &'a mut Rewriter<'r>,
    pub op: Op,
}

impl Emit for Site<'_, '_> {
    fn ir(&self) -> &Ir {
        self.rewriter
    }

    fn emit(&mut self, new: NewOp) -> Vec<Value> {
        let new = new.location(self.rewriter.location(self.op).clone());
        let op = self.rewriter.create(InsertPoint::Before(self.op), new);
        self.rewriter.results(op.expect("the root of a pattern is in a live block")).to_vec()
    }
}

impl Emit for Builder<'_, '_> {
    fn ir(&self) -> &Ir {
        self
    }

    fn emit(&mut self, new: NewOp) -> Vec<Value> {
        self.build(new)
    }
}
