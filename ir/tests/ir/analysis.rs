//! Operand groups, dominance, symbols and shapes.

use irsmith_ir::{Cf, Context, Dominance, Func, Slice};

use crate::{find, valid};

const BRANCHES: &str = "
func.func @f(%n: i32, %c: i1) {
  cf.switch %n : i32, [default: ^left(%n : i32), 1: ^right, 2: ^left(%n : i32)]
^left(%x: i32):
  cf.cond_br %c, ^right, ^exit
^right:
  cf.cond_br %c, ^left(%n : i32), ^exit
^exit:
  call @f(%n, %c) {note = [{also = @g::@h}]} : (i32, i1) -> ()
  return
^dead:
  cf.br ^exit
}";

#[test]
fn successor_operands_keep_the_segments_in_step() {
    let mut m = valid(BRANCHES);
    let switch = find(&m, Cf::Switch)[0];
    let (flag, left) = (m.operands(switch)[0], m.successors(switch)[0]);
    m.set_successor(switch, 1, left);
    assert!(m.verify().is_err());
    m.set_successor_operands(switch, 1, &[flag]);
    assert_eq!(m.verify(), Ok(()));
    assert_eq!(m.operand_group_range(switch, 2), 2..4);
}

#[test]
fn neither_side_of_an_irreducible_loop_dominates() {
    let m = valid(BRANCHES);
    let blocks: Vec<_> = m.child_blocks(find(&m, Func::Func)[0]).collect();
    let mut dominance = Dominance::new();
    let parents: Vec<_> =
        blocks.iter().map(|&block| dominance.immediate_dominator(&m, block)).collect();
    let entry = Some(blocks[0]);
    assert_eq!(parents, [None, entry, entry, entry, None]);
    assert!(!dominance.block_dominates(&m, blocks[1], blocks[3]));
    assert!(
        !dominance.is_reachable(&m, blocks[4])
            && dominance.block_dominates(&m, blocks[1], blocks[4])
    );
}

#[test]
fn symbols_are_found_however_deep() {
    let m = valid(BRANCHES);
    let names: Vec<_> = m.symbol_uses(m.root()).iter().map(|it| m.text(it.name)).collect();
    assert_eq!(names, ["f", "g"]);
    let call = find(&m, Func::Call)[0];
    assert_eq!([m.lookup_symbol(call, "f"), m.lookup_symbol(call, "g")], [m.parent_op(call), None]);
}

#[test]
fn views_get_the_layouts_that_mlir_gives_them() {
    let cx = Context::default();
    let source = cx.parse_type("memref<4x6xf32, affine_map<(i, j) -> (i * 6 + j + 2)>>").unwrap();
    let slice = Slice {
        offsets: vec![Some(1), Some(2)],
        sizes: vec![Some(1), None],
        strides: vec![Some(1), Some(2)],
    };
    let views = [
        cx.slice_type(source, &slice, &[0]),
        cx.transposed_type(source, &[1, 0]),
        cx.collapsed_type(source, &[vec![0, 1]]),
        cx.expanded_type(source, &[Some(4), Some(2), Some(3)], &[vec![0], vec![1, 2]]),
    ];
    assert_eq!(
        views.map(|ty| cx.type_to_string(ty.unwrap())),
        [
            "memref<?xf32, strided<[2], offset: 10>>",
            "memref<6x4xf32, strided<[1, 6], offset: 2>>",
            "memref<24xf32, strided<[1], offset: 2>>",
            "memref<4x2x3xf32, strided<[6, 3, 1], offset: 2>>",
        ]
    );
    assert_eq!(cx.collapsed_type(views[1].unwrap(), &[vec![0, 1]]), None);
}

#[test]
fn a_block_dominates_those_that_cannot_be_reached_without_it() {
    const BLOCKS: u32 = 7;
    let target = |seed: u32| 1 + (seed.wrapping_mul(0x9e37_79b9) >> 12) % (BLOCKS - 1);
    let function = |number: u32| {
        let block = |at: u32| {
            let [yes, no] = [1, 2].map(|side| target((number + 1) * (at * 2 + side) + at * at));
            let label = if at == 0 { String::new() } else { format!("^b{at}:") };
            format!("{label} cf.cond_br %c, ^b{yes}, ^b{no}\n")
        };
        format!(
            "func.func @f{number}(%c: i1) {{\n{}}}\n",
            String::from_iter((0..BLOCKS).map(block))
        )
    };
    let m = valid(&String::from_iter((0..200).map(function)));
    let mut dominance = Dominance::new();
    let mut answers = [0, 0];
    for function in find(&m, Func::Func) {
        let blocks: Vec<_> = m.child_blocks(function).collect();
        for &without in &blocks {
            let (mut reached, mut pending) = (Vec::new(), vec![blocks[0]]);
            while let Some(block) = pending.pop() {
                if block != without && !reached.contains(&block) {
                    reached.push(block);
                    pending.extend(m.successors(m.last_op(block).unwrap()));
                }
            }
            for &block in &blocks {
                let dominates = dominance.block_dominates(&m, without, block);
                assert_eq!(dominates, !reached.contains(&block));
                answers[usize::from(dominates)] += 1;
            }
        }
    }
    assert!(answers.iter().all(|&count| count > 1000), "{answers:?}");
}
