//! What generated pattern sets cannot show: the driver as a Rust author meets it.

use irsmith_ir::{Block, InsertPoint, Module, NewOp, Op, Type, equivalent};
use irsmith_passes::conversion::{
    Argument, BlockPoint, Config, Conversion, ConversionError, Direction, Misuse, Mode, Pattern,
    RewriteError, Rewriter, Signature, TypeConverter, stock,
};

const INPUT: &str = r#"func.func @f(%x: i32) -> i32 {
  %0 = "t.root"(%x) ({
  ^bb0(%a: i32):
    "t.br"(%a)[^bb1] : (i32) -> ()
  ^bb1:
    "t.end"() : () -> ()
  }) : (i32) -> i32
  return %0 : i32
}"#;

type Rewritten = Result<(), RewriteError>;

fn body(rewriter: &Rewriter<'_>, op: Op, block: usize) -> Block {
    rewriter.blocks(rewriter.regions(op)[0])[block]
}

fn assert_misuse(
    expected: Misuse,
    rollback: bool,
    rewrite: fn(&mut Rewriter<'_>, Op) -> Rewritten,
) {
    let original = Module::parse(INPUT).unwrap();
    let mut module = original.clone();
    let mut conversion = Conversion::new();
    conversion
        .add(Pattern::new(module.kind_named("t.root"), |rewriter, op, _| rewrite(rewriter, op)));
    let mut config = Config::default();
    config.rollback = rollback;
    match conversion.run(&mut module, original.root(), config) {
        Err(ConversionError::Misuse { misuse, .. }) => assert_eq!(misuse, expected),
        other => panic!("expected {expected:?}, got {other:?}"),
    }
    module.audit(module.root()).unwrap();
    assert!(equivalent(&module, &original, true));
}

#[test]
fn each_misuse_is_named_and_undone() {
    for rollback in [true, false] {
        let misuse = |expected, rewrite| assert_misuse(expected, rollback, rewrite);
        misuse(Misuse::RootUntouched, |_, _| Ok(()));
        misuse(Misuse::Dead, |r, op| Ok(r.erase(op).and_then(|()| r.erase(op))?));
        misuse(Misuse::Dead, |r, op| Ok(r.replace(op, &[r.arguments(body(r, op, 0))[0]])?));
        misuse(Misuse::WrongCount, |r, op| Ok(r.replace(op, &[])?));
        misuse(Misuse::NoConverter, |r, op| r.convert_region_types(r.regions(op)[0], None));
        misuse(Misuse::StillUsed, |r, op| Ok(r.erase_block(body(r, op, 1))?));
        misuse(Misuse::IntoItself, |r, op| Ok(r.move_op(op, InsertPoint::End(body(r, op, 1)))?));
        misuse(Misuse::IntoItself, |r, op| {
            Ok(r.inline_region(r.regions(op)[0], BlockPoint::Before(body(r, op, 1)))?)
        });
        misuse(Misuse::ReplacedByItself, |r, op| {
            let x = r.operands(op)[0];
            Ok(r.replace_uses(x, &[x])?)
        });
        misuse(Misuse::ReplacedTwice, |r, op| {
            let (x, result) = (r.operands(op)[0], r.results(op)[0]);
            Ok(r.replace_uses(result, &[x]).and_then(|()| r.replace(op, &[x]))?)
        });
        misuse(Misuse::WrongCount, |r, op| {
            let twice = vec![Argument::Converted(0, vec![Type::I8]); 2];
            Ok(r.convert_signature(body(r, op, 0), Signature(twice)).map(drop)?)
        });
        misuse(Misuse::PendingRewrites, |r, op| {
            r.convert_signature(body(r, op, 0), Signature::default())?;
            let here = BlockPoint::Before(r.parent_block(op).unwrap());
            Ok(r.clone_region(r.regions(op)[0], here).map(drop)?)
        });
        misuse(Misuse::DriverCast, |r, op| {
            r.replace_uses(r.results(op)[0], &[])?;
            Ok(r.erase(r.next_op(op).unwrap())?)
        });
    }
    assert_misuse(Misuse::NeedsRollback, false, |r, op| {
        r.erase(op)?;
        Err(RewriteError::NoMatch)
    });
}

#[test]
fn a_recursive_pattern_without_an_end_is_stopped() {
    let mut module = Module::parse(INPUT).unwrap();
    let mut pattern =
        Pattern::new(module.kind_named("t.root"), |r, op, _| Ok(r.modify(op, |_| ())?));
    pattern.recursive = true;
    let root = module.root();
    let outcome = Conversion::new().add(pattern).run(&mut module, root, Mode::Partial);
    assert_eq!(outcome, Err(ConversionError::TooDeep));
}

#[test]
fn stock_patterns_split_a_type_and_its_attributes() {
    let text = r#"func.func private @g(i32 {t.a}) -> (i32 {t.r})
        func.func @f(%x: i32) -> i32 {
          %0 = call @g(%x) {arg_attrs = [{t.c}]} : (i32) -> i32
          %1 = "t.op"(%0) : (i32) -> i32
          return %1 : i32
        }"#;
    let expected = r#"func.func private @g(i16 {t.a}, i16 {t.a}) -> (i16 {t.r}, i16 {t.r})
        func.func @f(%lo: i16, %hi: i16) -> (i16, i16) {
          %0:2 = call @g(%lo, %hi) {arg_attrs = [{t.c}, {t.c}]} : (i16, i16) -> (i16, i16)
          %1 = "t.source"(%0#0, %0#1) : (i16, i16) -> i32
          %2 = "t.op"(%1) : (i32) -> i32
          %3:2 = "t.target"(%2) : (i32) -> (i16, i16)
          return %3#0, %3#1 : i16, i16
        }"#;
    let convert = |directions: &[Direction]| {
        let mut converter = TypeConverter::new();
        converter.map(Type::I32, [Type::I16; 2]);
        for &direction in directions {
            converter.materialize(direction, move |builder, inputs, types| {
                let new = NewOp::new(builder.kind_named(&format!("t.{direction}")));
                Some(builder.build(new.operands(inputs.to_vec()).results(types.to_vec())))
            });
        }
        let (mut module, mut conversion) = (Module::parse(text).unwrap(), Conversion::new());
        stock::functions(&mut conversion, &converter);
        let root = module.root();
        (conversion.run(&mut module, root, Mode::Partial).map(drop), module)
    };

    let (outcome, module) = convert(&[Direction::Source, Direction::Target]);
    assert_eq!(
        (outcome, module.to_string()),
        (Ok(()), Module::parse(expected).unwrap().to_string())
    );
    let (outcome, module) = convert(&[Direction::Source]);
    assert_eq!(outcome.unwrap_err().to_string(), "no target materialization turns 1 values into 2");
    assert_eq!(module.to_string(), Module::parse(text).unwrap().to_string());
}

#[test]
fn a_pattern_that_doubles_its_op_uses_up_the_budget_before_memory() {
    let mut module = Module::parse(r#"%0 = "t.grow"() : () -> i32"#).unwrap();
    let (root, kind) = (module.root(), module.kind_named("t.grow"));
    let mut doubling = Pattern::new(kind, |rewriter, op, _| {
        let results = vec![Type::I32; 2 * rewriter.results(op).len()];
        rewriter.create(InsertPoint::Before(op), NewOp::new(kind).results(results))?;
        Ok(rewriter.erase(op)?)
    });
    doubling.recursive = true;
    let (mut conversion, mut config) = (Conversion::new(), Config::default());
    config.budget = 100;
    let outcome = conversion.add(doubling).run(&mut module, root, config);
    assert!(matches!(outcome, Err(ConversionError::OutOfBudget)), "{outcome:?}");
    assert!(module.value_capacity() < 10_000);
}
