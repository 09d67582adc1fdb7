//! The actions of patterns.

use arbitrary::Unstructured;
use irsmith_ir::Type;
use irsmith_passes::script::{Action, BlockPick, Edit, Pick, Regions, Reshape, Results, Values};

use crate::choices::Choices;

/// Ops that are legal.
pub(super) const FINAL_OPS: [&str; 2] = ["ok.x", "ok.y"];

/// What one type may become: another, several, none, or one that is itself converted.
pub(super) const RESULT_TYPES: &[&[Type]] = &[
    &[Type::F16],
    &[Type::I64],
    &[Type::F16],
    &[Type::I8, Type::I8],
    &[Type::F16, Type::I64],
    &[],
    &[Type::I16],
];

type Maker = fn(&mut Unstructured<'_>, String) -> Action;

const MAKERS: &[Maker] = &[
    |u, name| Action::Create(name, operands(u), results(u), u.one_of(Regions::ALL)),
    |u, name| {
        let op = u.one_of(&Pick::ALL[1..]);
        Action::Rewrite(op, Some(name), Values::Original, results(u), u.one_of(Regions::ALL))
    },
    |u, _| Action::Replace(u.one_of(&Pick::ALL[1..]), u.one_of(&Values::ALL[1..])),
    |u, _| Action::Erase(u.one_of(&Pick::ALL[1..])),
    |u, _| {
        Action::Move(
            u.one_of(Pick::ALL),
            u.one_of(&[Pick::Root, Pick::Previous, Pick::Parent, Pick::Next]),
        )
    },
    |u, _| Action::Modify(u.one_of(Pick::ALL), u.one_of(Edit::ALL)),
    |u, _| Action::Modify(Pick::Root, u.one_of(Edit::ALL)),
    |u, _| Action::Cancel(u.one_of(Pick::ALL), u.one_of(Edit::ALL)),
    |u, _| Action::Clone(u.one_of(Pick::ALL)),
    |u, name| Action::ReplaceOperand(name, results(u)),
    |u, name| Action::ReplaceArgument(u.one_of(BlockPick::ALL), name, results(u)),
    |_, name| Action::ReplaceOthers(name),
    |u, _| Action::Remap(u.one_of(Pick::ALL)),
    |_, name| Action::Split(name),
    |u, _| {
        Action::Merge(u.one_of(&[
            BlockPick::Here,
            BlockPick::Successor,
            BlockPick::Tail,
            BlockPick::New,
        ]))
    },
    |u, name| {
        Action::AddBlock(
            u.one_of(BlockPick::ALL),
            name,
            u.one_of(&[&[][..], &[Type::I32], &[Type::F32]]).to_vec(),
        )
    },
    |u, _| {
        use BlockPick::{Body, Here, New, Successor, Tail};
        let within = [(Successor, Here), (Here, Successor), (Tail, Body)];
        let any = (u.one_of(&[Tail, New]), u.one_of(BlockPick::ALL));
        let (block, after) = if u.chance(60) { u.one_of(&within) } else { any };
        Action::MoveBlock(block, after)
    },
    |u, _| Action::EraseBlock(u.one_of(BlockPick::ALL)),
    |_, _| Action::InlineBody,
    |u, name| Action::Splice(name, u.one_of(&[Regions::Inline, Regions::Clone])),
    |u, _| Action::ConvertRegions(u.one_of(&[Pick::Root, Pick::New, Pick::Parent])),
    |u, _| Action::Signature(u.one_of(BlockPick::ALL), u.one_of(Reshape::ALL)),
];

/// What a driver keeps beside the IR. An undo must take an action's entries out again, which shows
/// only if another action meets them.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Table {
    /// What stands for each value.
    Values,
    /// The regions whose blocks have been converted.
    Regions,
}

impl Table {
    /// The one that `action` is chiefly about.
    fn of(action: &Action) -> Option<Self> {
        match action {
            Action::ReplaceOperand(..) | Action::ReplaceArgument(..) | Action::Remap(_) => {
                Some(Self::Values)
            }
            Action::ConvertRegions(_) | Action::AddBlock(..) | Action::Signature(..) => {
                Some(Self::Regions)
            }
            _ => None,
        }
    }

    fn makers(self) -> Vec<Maker> {
        let simplest = |make: &Maker| make(&mut Unstructured::new(&[]), String::new());
        MAKERS.iter().copied().filter(|make| Self::of(&simplest(make)) == Some(self)).collect()
    }
}

fn operands(u: &mut Unstructured<'_>) -> Values {
    if u.chance(30) { u.one_of(Values::ALL) } else { Values::Adaptor }
}

fn results(u: &mut Unstructured<'_>) -> Results {
    match u.below(6) {
        0..3 => Results::Converted,
        3 => Results::Same,
        _ => Results::Each(u.one_of(RESULT_TYPES).to_vec()),
    }
}

/// The few kinds of action that one case uses, so that they meet often.
pub(super) struct Actions(Vec<Maker>);

impl Actions {
    pub fn new(u: &mut Unstructured<'_>) -> Self {
        if u.chance(15) {
            return Self(u.one_of(&[Table::Values, Table::Regions]).makers());
        }
        Self((0..u.one_of(&[0, 1, 2, 2, 3, 3, 4, 8])).map(|_| u.one_of(MAKERS)).collect())
    }

    /// Up to `most` actions, which make only `products`.
    pub fn some(&self, u: &mut Unstructured<'_>, products: &[&str], most: usize) -> Vec<Action> {
        (0..u.below(most + 1))
            .filter_map(|_| {
                let (make, name) = (u.any_of(&self.0)?, u.one_of(products));
                Some(make(u, name.to_owned()))
            })
            .collect()
    }

    /// Actions that get rid of the root, and perhaps go on to work on what replaced it.
    pub fn ending(&self, u: &mut Unstructured<'_>, products: &[&str]) -> Vec<Action> {
        let name = u.one_of(products).to_owned();
        // These do nothing to some roots, such as terminators, and the rewrite then steps in.
        let mut actions = match u.below(12) {
            8 => vec![Action::Erase(Pick::Root)],
            9 => vec![Action::Replace(Pick::Root, operands(u))],
            10 => vec![Action::InlineBody, Action::Replace(Pick::Root, Values::New)],
            11 => vec![
                Action::Create(name.clone(), operands(u), results(u), Regions::None),
                Action::Replace(Pick::Root, Values::New),
            ],
            7 if u.chance(40) => {
                vec![Action::Remap(Pick::Root), Action::Replace(Pick::Root, Values::New)]
            }
            _ => Vec::new(),
        };
        let regions = if u.chance(40) { u.one_of(Regions::ALL) } else { Regions::Inline };
        actions.push(Action::Rewrite(Pick::Root, Some(name), operands(u), results(u), regions));
        actions.extend(u.chance(40).then_some(Action::ConvertRegions(Pick::New)));
        actions.extend(self.some(u, products, 1));
        actions.extend(u.chance(20).then_some(Action::Legalize));
        actions
    }
}
