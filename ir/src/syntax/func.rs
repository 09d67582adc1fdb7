//! Modules, functions and indirect calls.

use super::prelude::*;
use crate::{Async, Dictionary};

pub(crate) static MODULE: Hooks = Hooks::new(parse_module, print_module);
pub(crate) static FUNCTION: Hooks =
    Hooks::new(parse_function, print_function).only_if(function_fits);
pub(crate) static CALL_INDIRECT: Hooks = Hooks::new(parse_call_indirect, print_call_indirect);

pub(super) fn parse_symbol_name(p: &mut Parser, draft: &mut Draft) -> Parsed {
    let name = p.symbol_name()?;
    draft.set("sym_name", p.cx.string_attr(&name));
    Ok(())
}

pub(super) fn print_symbol_name(p: &mut Printer, op: View) {
    if let Some(name) = op.ir.symbol_name(op.op) {
        p.text(" @");
        p.name(name);
    }
}

fn parse_module<'a>(p: &mut Parser<'a>, draft: &mut Draft<'a>) -> Parsed {
    if p.sees("@") {
        parse_symbol_name(p, draft)?;
    }
    p.keyword_attributes(draft)?;
    let region = p.isolated_region(Vec::new())?;
    if p.ir.blocks(region).is_empty() {
        p.ir.append_block(region, &[]);
    }
    draft.regions.push(region);
    Ok(())
}

fn print_module(p: &mut Printer, op: View) {
    print_symbol_name(p, op);
    p.keyword_attributes(op, &["sym_name"]);
    p.region(op, 0, Implied::Arguments);
}

fn optional_dictionary(p: &mut Parser) -> Parsed<Dictionary> {
    if p.sees("{") { p.dictionary() } else { Ok(Dictionary::default()) }
}

fn set_dictionaries(p: &Parser, draft: &mut Draft, name: &str, dictionaries: Vec<Dictionary>) {
    if !dictionaries.iter().all(Dictionary::is_empty) {
        let attrs = dictionaries.into_iter().map(|it| p.cx.attr(AttrKind::Dictionary(it)));
        draft.set(name, p.cx.array_attr(attrs));
    }
}

/// Reads from the visibility to the results, and returns the arguments if they are named.
#[inline(never)]
fn parse_signature<'a>(p: &mut Parser<'a>, draft: &mut Draft<'a>) -> Parsed<Vec<Argument<'a>>> {
    if let Some(visibility) = ["public", "private", "nested"].into_iter().find(|word| p.eat(word)) {
        draft.set("sym_visibility", p.cx.string_attr(visibility));
    }
    parse_symbol_name(p, draft)?;
    let (at, mut arguments) = (p.position(), Vec::new());
    let inputs = p.list("()", |p| {
        if !p.sees("%") {
            let input = (p.ty()?, optional_dictionary(p)?);
            return p.skip_location().map(|()| input);
        }
        let argument = p.argument()?;
        let input = (argument.ty, optional_dictionary(p)?);
        arguments.push(p.located(argument)?);
        Ok(input)
    })?;
    if !arguments.is_empty() && arguments.len() != inputs.len() {
        return fail(at, "either every argument has a name, or none has");
    }
    let results = p.after("->", |p| match p.peek() {
        b'(' => p.list("()", |p| Ok((p.ty()?, optional_dictionary(p)?))),
        _ => Ok(vec![(p.ty()?, Dictionary::default())]),
    })?;
    let (inputs, input_attrs): (Vec<_>, _) = inputs.into_iter().unzip();
    let (results, result_attrs): (Vec<_>, _) = results.into_iter().flatten().unzip();
    draft.set("function_type", p.cx.type_attr(p.cx.function_type(&inputs, &results)));
    set_dictionaries(p, draft, "arg_attrs", input_attrs);
    set_dictionaries(p, draft, "res_attrs", result_attrs);

    let (at, visibility) = (p.position(), draft.get("sym_visibility"));
    p.keyword_attributes(draft)?;
    if draft.get("sym_visibility") != visibility {
        return fail(at, "the visibility of a function is written before its name");
    }
    Ok(arguments)
}

fn parse_function<'a>(p: &mut Parser<'a>, draft: &mut Draft<'a>) -> Parsed {
    let arguments = parse_signature(p, draft)?;
    let (at, has_body) = (p.position(), p.sees("{") && !p.sees("{-#"));
    let outer = std::mem::replace(&mut p.in_async_function, draft.kind == Async::Func);
    let body = if has_body { p.isolated_region(arguments)? } else { p.ir.create_region() };
    p.in_async_function = outer;
    if has_body && p.ir.blocks(body).is_empty() {
        return fail(at, "the body of a function cannot be empty");
    }
    draft.regions.push(body);
    Ok(())
}

fn is_empty_dictionary(op: View, attr: Attr) -> bool {
    matches!(op.attr_kind(attr), AttrKind::Dictionary(fields) if fields.is_empty())
}

fn function_fits(op: View) -> bool {
    let says_something = |name| {
        op.attr(name).is_none() || !op.items(name).iter().all(|&it| is_empty_dictionary(op, it))
    };
    says_something("arg_attrs") && says_something("res_attrs")
}

fn print_function(p: &mut Printer, op: View) {
    let (inputs, results) = op.ir.function_signature(op.op).unwrap_or_default();
    let dictionary = |name, index: usize| {
        op.items(name).get(index).copied().filter(|&it| !is_empty_dictionary(op, it))
    };
    let typed = |p: &mut Printer, name, index, ty: Type| {
        emit!(p, ty);
        dictionary(name, index).into_iter().for_each(|attrs| emit!(p, " ", attrs));
    };
    if let Some(visibility) = op.attr("sym_visibility").and_then(|it| op.ir.as_str(it)) {
        emit!(p, " ", visibility);
    }
    print_symbol_name(p, op);
    p.text("(");
    p.commas(inputs.iter().enumerate(), |p, (index, &ty)| {
        let argument = op.arguments(0).get(index).copied();
        argument.into_iter().for_each(|argument| emit!(p, argument, ": "));
        typed(p, "arg_attrs", index, ty);
        p.trailing_location(argument.and_then(|it| op.ir.argument_location(it)));
    });
    p.text(")");
    match *results {
        [] => {}
        [only] if op.signature(only).is_none() && dictionary("res_attrs", 0).is_none() => {
            emit!(p, " -> ", only)
        }
        _ => {
            p.text(" -> (");
            p.commas(results.iter().enumerate(), |p, (index, &ty)| {
                typed(p, "res_attrs", index, ty)
            });
            p.text(")");
        }
    }
    p.keyword_attributes(
        op,
        &["sym_name", "sym_visibility", "function_type", "arg_attrs", "res_attrs"],
    );
    if op.block(0).is_some() {
        p.region(op, 0, Implied::Arguments);
    }
}

fn parse_call_indirect<'a>(p: &mut Parser<'a>, draft: &mut Draft<'a>) -> Parsed {
    let (callee, arguments) = (p.operand()?, p.operands_in("()")?);
    p.attributes(draft)?;
    p.expect(":")?;
    let (inputs, results) = p.any_function_type()?;
    p.add(draft, &[callee], p.cx.function_type(&inputs, &results))?;
    draft.results.extend(results);
    p.add_typed(draft, &arguments, &inputs)
}

fn print_call_indirect(p: &mut Printer, op: View) {
    emit!(p, " ", op.operands()[0], "(", op.part(1), ")");
    p.attributes(op, &[]);
    emit!(p, " : ", op.operand_type(0));
}
