//! Loops whose trips may run in any order. Each trip writes only its own element, and reductions
//! are on integers, so every order gives the same result.

use irsmith_ir::{Affine, Arith, Kind, MemRef, NewOp, Rt, Scf, Tensor, Type, Value};
use itertools::{Itertools, izip};

use super::affine_expr::{Inputs, Term};
use super::builder::{AffineRole, Builder, Form, static_shape};
use super::features::{Table, Theme};
use super::slices::Window;
use crate::choices::Choices;

pub(super) fn register(table: &mut Table) {
    table.add(Theme::Parallel, 10, &[Scf::Parallel], parallel);
    table.add(Theme::Parallel, 3, &[Scf::Forall], forall_in_memory);
    table.add(Theme::Parallel, 6, &[Tensor::ParallelInsertSlice], forall_on_tensor);
    table.add(Theme::Affine, 3, &[Affine::Parallel], affine_parallel);
    table.add_named(Theme::Tasks, 3, "forall-of-futures", Rt::AwaitFuture, forall_on_tensor);
}

/// What the trips of a parallel loop cover and leave behind.
struct Space {
    sizes: Vec<i64>,
    /// The buffer in which each trip has an element of its own.
    target: Option<Value>,
    /// The type that is reduced.
    reduced: Option<Type>,
}

impl Space {
    fn new(b: &mut Builder, may_reduce: bool) -> Option<Self> {
        let trips = b.room_to_loop()?;
        let writes = b.allows(MemRef::Store) && (!may_reduce || !b.u.chance(35));
        let is_small = |sizes: &[i64]| {
            (1..=2).contains(&sizes.len()) && sizes.iter().product::<i64>() <= trips * 3
        };
        let target = if writes {
            b.some_buffer(true).filter(|&buffer| is_small(&b.sizes(buffer)))
        } else {
            None
        };
        let reduces = may_reduce && (target.is_none() || b.u.chance(25));
        let reduced = reduces.then(|| b.u.one_of(&[Type::I32, Type::I64]));
        let sizes = target
            .map(|buffer| b.sizes(buffer))
            .unwrap_or_else(|| (0..b.u.between(1, 2)).map(|_| b.u.between(1, 4)).collect());
        (target.is_some() || reduces).then_some(Self { sizes, target, reduced })
    }

    /// Fills the loop's body up to its terminator, and returns the trip's part of the reduction.
    fn body(
        &self,
        b: &mut Builder,
        counters: &[Value],
        mark: usize,
        role: AffineRole,
    ) -> Option<Value> {
        b.enter_parallel(counters, &self.sizes, role);
        if let Some(target) = self.target {
            b.update_buffer(target, |buffer| buffer.reserved = true);
            if b.u.chance(50) {
                let load = b.access(b.load_kind(counters), None, target, counters);
                b.produce(load, b.element(target));
            }
        }
        b.some_statements();
        let stored = self.target.map(|target| Form::from(b.element(target)));
        let values = b.outgoing(
            mark,
            &stored.into_iter().chain(self.reduced.map(Form::from)).collect::<Vec<_>>(),
        );
        if let Some(target) = self.target {
            let kind = if b.load_kind(counters) == Affine::Load {
                Affine::Store.into()
            } else {
                MemRef::Store.into()
            };
            let store = b.access(kind, Some(values[0]), target, counters);
            b.emit(store);
            b.update_buffer(target, |buffer| (buffer.reserved, buffer.written) = (false, true));
        }
        self.reduced.and(values.last().copied())
    }

    fn reduced_forms(&self) -> Vec<Form> {
        self.reduced.map(Form::from).into_iter().collect()
    }
}

impl Builder<'_, '_> {
    fn enter_parallel(&mut self, counters: &[Value], sizes: &[i64], role: AffineRole) {
        self.frame.at.parallel_level += 1;
        for (&counter, size) in counters.iter().zip(sizes) {
            self.enter_loop(counter, Some((0, size - 1)), role);
        }
    }

    /// `scf.forall` over `sizes`, without its region; `whole` keeps to unit steps from zero.
    fn forall(&mut self, sizes: &[i64], shared: Option<Value>, whole: bool) -> NewOp {
        let mut dynamic: [Vec<_>; 3] = Default::default();
        let mut list = |this: &mut Self, group: usize, odds, value: &dyn Fn(i64, bool) -> i64| {
            let entry = |&size: &i64| {
                let is_irregular = !whole && this.u.chance(20);
                this.mixed(value(size, is_irregular), odds, &mut dynamic[group])
            };
            sizes.iter().map(entry).collect::<Vec<_>>()
        };
        let odds = if whole { 0 } else { 15 };
        let lower = list(self, 0, odds, &|_, is_irregular| is_irregular.into());
        let upper = list(self, 1, 25, &|size, _| size);
        let steps = list(self, 2, odds, &|_, is_irregular| 1 + i64::from(is_irregular));
        (dynamic.into_iter().fold(NewOp::new(Scf::Forall), NewOp::segment))
            .segment(shared)
            .attribute("staticLowerBound", self.dims_attr(&lower))
            .attribute("staticUpperBound", self.dims_attr(&upper))
            .attribute("staticStep", self.dims_attr(&steps))
            .regions(1)
    }

    fn end_forall(&mut self, insertion: Option<NewOp>) {
        let op = self.emit(NewOp::new(Scf::InParallel).regions(1));
        self.region(op, 0, &[], |this, _, _| insertion.map(|new| this.emit(new)));
    }
}

fn parallel(b: &mut Builder, kind: Kind) -> Option<()> {
    let space = Space::new(b, true)?;
    let (mut lower, mut upper, mut steps) = (Vec::new(), Vec::new(), Vec::new());
    let regular = b.u.chance(50);
    for &size in &space.sizes {
        let role = AffineRole::None;
        lower.push(if regular { b.index(0) } else { b.between(Type::INDEX, 0, size / 2, role) });
        upper.push(if regular || b.u.chance(50) {
            b.index(size)
        } else {
            b.between(Type::INDEX, 0, size, role)
        });
        steps.push(if regular || b.u.chance(50) {
            b.index(1)
        } else {
            b.between(Type::INDEX, 1, 3, role)
        });
    }
    if space.sizes.len() > 1 && space.reduced.is_none() && b.u.chance(30) {
        return perfect_nest(b, &space, [&lower, &upper, &steps], &mut Vec::new());
    }
    b.perhaps_twice(|b| {
        let initial = space.reduced.map(|ty| b.scalar(ty));
        let op = b.emit(
            NewOp::new(kind)
                .segment(lower.clone())
                .segment(upper.clone())
                .segment(steps.clone())
                .segment(initial)
                .results(space.reduced)
                .regions(1),
        );
        b.region(op, 0, &vec![Type::INDEX; space.sizes.len()], |b, counters, mark| {
            let part = space.body(b, counters, mark, AffineRole::None);
            let reduce = b.emit(NewOp::new(Scf::Reduce).operands(part).regions(part.iter().len()));
            if let Some(ty) = space.reduced {
                b.region(reduce, 0, &[ty, ty], |b, pair, _| {
                    let combine = b.u.one_of(&[
                        Arith::AddI,
                        Arith::MulI,
                        Arith::XOrI,
                        Arith::MaxSI,
                        Arith::MinUI,
                        Arith::OrI,
                        Arith::AndI,
                    ]);
                    let combined =
                        b.compute(NewOp::new(combine).operands(pair.iter().copied()), ty);
                    b.emit(NewOp::new(Scf::ReduceReturn).operands([combined]));
                });
            }
        });
        b.define_results(op, &space.reduced_forms());
    })
}

/// An `scf.parallel` for each dimension of `space` that has no counter yet, one inside the other.
fn perfect_nest(
    b: &mut Builder,
    space: &Space,
    bounds: [&[Value]; 3],
    counters: &mut Vec<Value>,
) -> Option<()> {
    let own = bounds.map(|values| [values[counters.len()]]);
    let new = own.into_iter().fold(NewOp::new(Scf::Parallel), NewOp::segment);
    let op = b.emit(new.segment([]).regions(1));
    b.region(op, 0, &[Type::INDEX], |b, counter, mark| {
        counters.extend(counter);
        if counters.len() < space.sizes.len() {
            perfect_nest(b, space, bounds, counters);
        } else {
            space.body(b, counters, mark, AffineRole::None);
        }
        b.emit(NewOp::new(Scf::Reduce));
    });
    Some(())
}

fn affine_parallel(b: &mut Builder, kind: Kind) -> Option<()> {
    let space = Space::new(b, true)?;
    let rank = space.sizes.len();
    let groups = b.ir.dense_attr(b.ir.tensor_type(&[Some(rank as i64)], Type::I32), [1]);
    let lower: Vec<_> =
        space.sizes.iter().map(|_| Term::constant(b.u.one_of(&[0, 0, 0, 1]))).collect();
    let steps: Vec<_> =
        space.sizes.iter().map(|_| b.ir.int_attr(Type::I64, b.u.one_of(&[1, 1, 2, 3]))).collect();
    let reduction =
        space.reduced.and_then(|ty| b.exact_reduction(ty, super::memref::SIGNLESS_KINDS));
    let mut inputs = Inputs::default();
    let mut upper = |&size: &i64| {
        let symbol = b.u.chance(25).then(|| b.exactly(size));
        symbol.map_or(Term::constant(size), |symbol| b.input(&mut inputs, symbol))
    };
    let upper = space.sizes.iter().map(&mut upper).collect_vec();
    let new = NewOp::new(kind)
        .operands(inputs.operands())
        .attribute("lowerBoundsMap", b.map_attr(&Inputs::default(), lower))
        .attribute("lowerBoundsGroups", groups)
        .attribute("upperBoundsMap", b.map_attr(&inputs, upper))
        .attribute("upperBoundsGroups", groups)
        .attribute("steps", b.ir.array_attr(steps))
        .attribute("reductions", b.ir.array_attr(reduction));
    let op = b.emit(new.results(space.reduced).regions(1));
    b.region(op, 0, &vec![Type::INDEX; rank], |b, counters, mark| {
        let part = space.body(b, counters, mark, AffineRole::Dim);
        b.emit(NewOp::new(Affine::Yield).operands(part));
    });
    b.define_results(op, &space.reduced_forms());
    Some(())
}

fn forall_in_memory(b: &mut Builder, _: Kind) -> Option<()> {
    let space = Space::new(b, false)?;
    let new = b.forall(&space.sizes, None, false);
    let op = b.emit(new);
    b.region(op, 0, &vec![Type::INDEX; space.sizes.len()], |b, counters, mark| {
        space.body(b, counters, mark, AffineRole::None);
        b.end_forall(None);
    });
    Some(())
}

/// Each trip inserts a tile of its own, at offsets computed from its counters. With
/// `RT.await_future` for `kind`, the tile comes out of a future.
fn forall_on_tensor(b: &mut Builder, kind: Kind) -> Option<()> {
    b.room_to_loop().filter(|_| b.allows(Scf::Forall) && b.allows(Tensor::FromElements))?;
    let (is_awaited, element) = (kind == Rt::AwaitFuture, b.element_type());
    let rank = if is_awaited { 1 } else { b.u.one_of(&[1, 1, 2]) };
    let mut draw = |most: i64| (0..rank).map(|_| b.u.between(1, most)).collect::<Vec<_>>();
    let (tiles, tile) = (draw(if rank == 1 { 4 } else { 2 }), draw(2));
    let sizes = tiles.iter().zip(&tile).map(|(tiles, tile)| tiles * tile).collect_vec();
    let whole =
        if is_awaited { static_form(b, sizes, element) } else { b.tensor_form(sizes, element) };
    let shared = b.value(&whole);
    let regular = is_awaited || b.u.chance(60);
    let reverses_if = (b.allows(Scf::If) && b.u.chance(15)).then(|| b.condition());
    let new = b.forall(&tiles, Some(shared), regular);
    let op = b.emit(new.results([whole.ty]));
    b.region(op, 0, &[vec![Type::INDEX; rank], vec![whole.ty]].concat(), |b, arguments, mark| {
        let (counters, shared) = (&arguments[..rank], arguments[rank]);
        b.enter_parallel(counters, &tiles, AffineRole::None);
        let mut window = Window::default();
        let odds = if is_awaited || !b.allows(Tensor::Cast) { 0 } else { b.u.one_of(&[0, 0, 50]) };
        for (&counter, &tiles, &tile) in izip!(counters, &tiles, &tile) {
            window.dynamics[0].push(tile_offset(b, counter, (tiles, tile), reverses_if));
            window.statics.offsets.push(None);
            window.statics.sizes.push(b.mixed(tile, odds, &mut window.dynamics[1]));
            window.statics.strides.push(b.mixed(1, odds / 2, &mut window.dynamics[2]));
        }
        let part = Form { ty: b.ir.tensor_type(&window.statics.sizes, element), sizes: tile };
        if b.allows(Tensor::ExtractSlice) && !is_awaited && b.u.chance(40) {
            let new = NewOp::new(Tensor::ExtractSlice).segment([shared]);
            b.produce(b.with_window(new, window.clone()), part.clone());
        }
        b.some_statements();
        let mut inserted = new_tile(b, &part, mark);
        if is_awaited {
            inserted = b.through_future(inserted);
        }
        let new = NewOp::new(Tensor::ParallelInsertSlice).segment([inserted]).segment([shared]);
        b.end_forall(Some(b.with_window(new, window)));
    });
    b.define_results(op, &[whole]);
    Some(())
}

fn static_form(b: &Builder, sizes: Vec<i64>, element: Type) -> Form {
    Form { ty: b.ir.tensor_type(&static_shape(&sizes), element), sizes }
}

/// Where the tile of trip `counter` starts, among `tiles` of size `tile` in either order.
fn tile_offset(
    b: &mut Builder,
    counter: Value,
    (tiles, tile): (i64, i64),
    reverses_if: Option<Value>,
) -> Value {
    let mut offset = counter;
    if reverses_if.is_some() || b.u.chance(40) {
        let last = b.index(tiles - 1);
        offset = b.compute(NewOp::new(Arith::SubI).operands([last, offset]), Type::INDEX);
    }
    if let Some(condition) = reverses_if {
        offset = choose_index(b, condition, [offset, counter]);
    }
    if tile > 1 {
        let size = b.index(tile);
        offset = b.compute(NewOp::new(Arith::MulI).operands([offset, size]), Type::INDEX);
    }
    offset
}

/// A tensor of `form` that is made of what the trip computed above `mark`.
fn new_tile(b: &mut Builder, form: &Form, mark: usize) -> Value {
    let element = b.ir.element_type(form.ty);
    if b.leftovers(mark).iter().any(|&it| b.form(it) == *form) && b.u.chance(60) {
        return b.outgoing(mark, &[form.clone(), element.into()])[0];
    }
    let count = form.sizes.iter().product::<i64>() as usize;
    let items = b.outgoing(mark, &vec![Form::from(element); count]);
    let exact = static_form(b, form.sizes.clone(), element).ty;
    let tile = b.compute(NewOp::new(Tensor::FromElements).operands(items), exact);
    if exact == form.ty {
        tile
    } else {
        b.compute(NewOp::new(Tensor::Cast).operands([tile]), form.ty)
    }
}

/// An `scf.if` that yields one of two indices.
fn choose_index(b: &mut Builder, condition: Value, choices: [Value; 2]) -> Value {
    let op = b.emit(NewOp::new(Scf::If).operands([condition]).results([Type::INDEX]).regions(2));
    for (arm, choice) in choices.into_iter().enumerate() {
        b.region(op, arm, &[], |b, _, _| b.emit(NewOp::new(Scf::Yield).operands([choice])));
    }
    b.ir.results(op)[0]
}
