//! Editing, copying and freeing.

use irsmith_ir::{
    Arith, Func, InsertPoint, LifetimeError, Mapping, Module, NewOp, Scf, Type, Use, equivalent,
};

use crate::{find, valid};

fn sample() -> Module {
    valid(
        "func.func @f(%a: i32, %c: i1) -> i32 {
           %sum = arith.addi %a, %a : i32
           scf.if %c { %square = arith.muli %sum, %sum : i32 }
           return %sum : i32
         }",
    )
}

#[test]
fn ops_know_their_block_after_swaps() {
    let mut m = sample();
    let (add, multiply) = (find(&m, Arith::AddI)[0], find(&m, Arith::MulI)[0]);
    let (outer, inner) = (m.parent_block(add).unwrap(), m.parent_block(multiply).unwrap());
    let spare = m.create_block(&[]);
    m.swap_ops(inner, spare);
    m.insert(add, InsertPoint::End(inner));
    assert_eq!([add, multiply].map(|op| m.parent_block(op)), [Some(inner), Some(spare)]);
    m.insert(add, InsertPoint::Start(outer));
    m.move_ops(spare, InsertPoint::End(inner));
    m.free_block(spare);
    assert_eq!((m.audit(m.root()), m.to_string()), (Ok(()), sample().to_string()));
}

#[test]
fn use_lists_follow_edits_in_order() {
    let mut m = sample();
    let (add, multiply) = (find(&m, Arith::AddI)[0], find(&m, Arith::MulI)[0]);
    let (a, sum) = (m.operands(add)[0], m.results(add)[0]);
    m.set_operand(multiply, 0, a);
    assert_eq!(m.uses(a), [(add, 0), (add, 1), (multiply, 0)].map(|(op, index)| Use { op, index }));
    assert_eq!(m.uses(sum).len(), 2);
    m.replace_op(add, &[a]);
    assert_eq!(m.operands(multiply), [a, a]);
    assert_eq!((m.audit(m.root()), m.verify()), (Ok(()), Ok(())));
}

#[test]
fn order_survives_many_insertions_at_one_point() {
    let mut m = sample();
    let anchor = find(&m, Arith::AddI)[0];
    for step in 0..500 {
        let new = NewOp::new(m.kind_named("test.op"));
        m.build(
            if step % 3 == 0 { InsertPoint::Before(anchor) } else { InsertPoint::After(anchor) },
            new,
        );
    }
    let ops: Vec<_> = m.ops(m.parent_block(anchor).unwrap()).collect();
    assert_eq!(ops.len(), 503);
    assert!(
        ops.windows(2)
            .all(|pair| m.comes_before(pair[0], pair[1]) && !m.comes_before(pair[1], pair[0]))
    );
}

#[test]
fn erasing_frees_children_first() {
    let mut m = sample();
    let (conditional, inner) = (find(&m, Scf::If)[0], find(&m, Arith::MulI)[0]);
    m.erase_op(conditional);
    assert!(m.is_op_freed(inner));
    assert_eq!(m.tombstones().last().unwrap().entity, irsmith_ir::Entity::Op(conditional));
    assert_eq!(m.audit(m.root()), Ok(()));
}

#[test]
fn each_misuse_has_its_own_error() {
    let audit_after = |misuse: fn(&mut Module)| {
        let mut m = sample();
        misuse(&mut m);
        m.audit(m.root()).unwrap_err()
    };
    let twice =
        audit_after(|m| [find(m, Arith::MulI)[0]; 2].into_iter().for_each(|op| m.erase_op(op)));
    assert!(matches!(twice, LifetimeError::DoubleFree { .. }), "{twice}");
    let used = audit_after(|m| find(m, Arith::AddI).into_iter().for_each(|op| m.erase_op(op)));
    assert!(matches!(used, LifetimeError::UseAfterFree { .. }), "{used}");
    let early = audit_after(|m| find(m, Scf::If).into_iter().for_each(|op| m.free_op(op)));
    assert!(matches!(early, LifetimeError::EraseOrder { .. }), "{early}");
    let lost = audit_after(|m| find(m, Scf::If).into_iter().for_each(|op| m.detach(op)));
    assert!(matches!(lost, LifetimeError::Leak { .. }), "{lost}");
}

#[test]
fn a_copy_uses_its_own_values_and_shares_outer_ones() {
    let mut m = sample();
    let function = find(&m, Func::Func)[0];
    let copy = m.clone_op(function, &mut Mapping::default());
    m.insert(copy, InsertPoint::After(function));
    let name = m.string_attr("g");
    m.set_attribute(copy, "sym_name", name);
    assert_eq!(m.verify(), Ok(()));

    let conditional = find(&m, Scf::If)[0];
    let copy = m.clone_op(conditional, &mut Mapping::default());
    assert_eq!(m.operands(copy), m.operands(conditional));
}

#[test]
fn equivalence_sees_through_handles_but_not_through_wiring_or_types() {
    let original = sample();
    assert!(equivalent(&original, &original.compacted(), true));
    let (add, multiply) = (find(&original, Arith::AddI)[0], find(&original, Arith::MulI)[0]);

    let mut rewired = original.clone();
    rewired.set_operand(multiply, 1, original.operands(add)[0]);
    let mut retyped = original.clone();
    retyped.set_type(original.results(multiply)[0], Type::I8);
    let mut moved = original.clone();
    moved.set_location(add, irsmith_ir::Location::Unknown);
    let mut explicit = original.clone();
    explicit.set_attribute(add, "overflowFlags", original.enum_attr("arith.overflow", "none"));

    let compare =
        |other: &Module| [false, true].map(|locations| equivalent(&original, other, locations));
    assert_eq!(
        [&rewired, &retyped, &moved, &explicit].map(compare),
        [[false; 2], [false; 2], [true, false], [true; 2]]
    );
    assert_eq!(explicit.to_string(), original.to_string());
}

#[test]
fn a_parse_with_forward_references_leaves_nothing_behind() {
    let m = valid(r#""t.use"(%later) : (i8) -> ()  %later = "t.def"() : () -> i8"#);
    assert_eq!(m.audit(m.root()), Ok(()));
}
