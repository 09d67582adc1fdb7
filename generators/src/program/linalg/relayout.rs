//! `linalg.pack` and `linalg.unpack`, which cut a tensor into tiles and put it together again.

use irsmith_ir::{Kind, NewOp, Tensor, Type, Value};

use crate::choices::Choices;
use crate::program::builder::{Builder, Form, static_shape};
use crate::program::features::{Table, Theme};

const PACK: &str = "linalg.pack";
const UNPACK: &str = "linalg.unpack";

pub(super) fn register(table: &mut Table) {
    table.add_by_name(Theme::Linalg, 3, [PACK], pack);
    table.add_by_name(Theme::Linalg, 3, [UNPACK], unpack);
}

struct Tiling {
    /// Of the tensor that is not tiled.
    sizes: Vec<i64>,
    element: Type,
    /// The dimensions that are tiled, each with the size of its tiles.
    tiles: Vec<(usize, i64)>,
    /// The order of the outer dimensions.
    order: Vec<usize>,
}

impl Tiling {
    fn draw(b: &mut Builder, sizes: Vec<i64>, element: Type) -> Option<Self> {
        (1..=3).contains(&sizes.len()).then_some(())?;
        let mut dims = b.u.permutation(sizes.len());
        dims.truncate(b.u.one_of(&[1, 1, 2]));
        let tiles = dims.into_iter().map(|dim| (dim, b.u.one_of(&[2, sizes[dim], 1, 3]))).collect();
        let rank = sizes.len();
        let order = if b.u.chance(30) { b.u.permutation(rank) } else { (0..rank).collect() };
        Some(Self { sizes, element, tiles, order })
    }

    fn form(&self, b: &Builder, is_packed: bool) -> Form {
        let mut sizes = self.sizes.clone();
        if is_packed {
            self.tiles.iter().for_each(|&(dim, tile)| sizes[dim] = (sizes[dim] + tile - 1) / tile);
            let outer = self.order.iter().map(|&dim| sizes[dim]);
            sizes = outer.chain(self.tiles.iter().map(|it| it.1)).collect();
        }
        Form { ty: b.ir.tensor_type(&static_shape(&sizes), self.element), sizes }
    }

    fn emit(&self, b: &mut Builder, source: Value, packs: bool) -> Value {
        let mut form = self.form(b, packs);
        // The sizes of the tiles are static, and so must those of their dimensions be.
        let mut shape = b.blurred(&form.sizes[..self.sizes.len()]);
        shape.extend(static_shape(&form.sizes[self.sizes.len()..]));
        if b.allows(Tensor::Cast) {
            form.ty = b.ir.tensor_type(&shape, self.element);
        }
        let destination = if b.u.chance(70) { b.empty_tensor(&form) } else { b.value(&form) };
        let mut new = NewOp::new(b.ir.kind_named(if packs { PACK } else { UNPACK }));
        if packs {
            let is_ragged = self.tiles.iter().any(|&(dim, tile)| self.sizes[dim] % tile != 0);
            let padding = (is_ragged || b.u.chance(20)).then(|| b.scalar(self.element));
            new = new.segment([source]).segment([destination]).segment(padding).segment([]);
        } else {
            new = new.operands([source, destination]);
        }
        let list = |values: Vec<i64>| b.ir.dense_array_attr(Type::I64, values);
        new = new
            .attribute("inner_dims_pos", list(self.tiles.iter().map(|it| it.0 as i64).collect()))
            .attribute("static_inner_tiles", list(self.tiles.iter().map(|it| it.1).collect()));
        if !self.order.is_sorted() {
            new = new.attribute(
                "outer_dims_perm",
                list(self.order.iter().map(|&it| it as i64).collect()),
            );
        }
        b.produce(new, form)
    }

    /// Emits one op and, now and then, the one that undoes it.
    fn there_and_back(&self, b: &mut Builder, source: Value, packs: bool) {
        let result = self.emit(b, source, packs);
        if b.u.chance(25) && b.allowed_by_name(if packs { UNPACK } else { PACK }).is_some() {
            self.emit(b, result, !packs);
        }
    }
}

fn pack(b: &mut Builder, _: Kind) -> Option<()> {
    b.allows(Tensor::Empty).then_some(())?;
    let source = b.some_tensor();
    Tiling::draw(b, b.sizes(source), b.element(source))?.there_and_back(b, source, true);
    Some(())
}

fn unpack(b: &mut Builder, _: Kind) -> Option<()> {
    b.allows(Tensor::Empty).then_some(())?;
    let (sizes, element) = (b.shape(), b.element_type());
    let tiling = Tiling::draw(b, sizes, element)?;
    let source = b.value(&tiling.form(b, true));
    tiling.there_and_back(b, source, false);
    Some(())
}
