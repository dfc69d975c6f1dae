//! What can be learnt from the text of the rules and the reference, without running them.

mod bounds;
mod constants;
mod dependence;
mod instruments;
mod probes;
mod scattered;
mod settling;
mod watches;

pub use constants::with_constant_replaced;
pub use probes::{ForkKind, Forks, with_probes};
pub use watches::{Watches, watching_margins, watching_quantities};

use crate::input::Format;
use crate::lang::Type;
use crate::lang::ir::{
    BinaryOp, Builtin, Expr, ExprKind, Location, Program, Scope, UnaryOp, VarId, each_expr,
};

/// Constants up to this are parts of arithmetic, not thresholds that a test could fall short of.
pub const TRIVIAL_CONSTANT: i64 = 3;

pub struct ReferenceFacts {
    /// The sizes of the constants, with `10**6` as one and `>> 20` as a million; ascending.
    pub constants: Vec<i64>,
    /// The constants that serve as the right side of `%`.
    pub moduli: Vec<i64>,
    /// The constants that the tests must go well past.
    pub thresholds: Vec<i64>,
    pub question: Option<SoleQuery>,
    /// A rounded quotient that becomes its own divisor, so that its errors can build up unseen.
    pub rounding_feedback: Option<Location>,
    /// The heap beyond which the rules cannot change, if their code shows one.
    pub settling_heap: Option<i64>,
    /// Whether the case's number is used for more than printing it, in a file of several.
    pub computes_with_case_number: bool,
    /// Whether a case has the same answer wherever it stands in a file.
    pub cases_stand_alone: bool,
    /// An input that the reference reads, and whose type no formula can.
    pub opaque_input: Option<usize>,
}

/// The one thing that the reference asks of the game, where it uses the input for nothing else.
pub struct SoleQuery {
    /// `Wins`, `WinsSum` or `Grundy`.
    pub search: Builtin,
    /// The inputs that make up the argument: one by itself, or several in a tuple or a list.
    pub inputs: Vec<usize>,
}

impl ReferenceFacts {
    pub fn of(program: &Program, format: &Format) -> Self {
        let ranges = bounds::ranges(program, format);
        let found = constants::Constants::of(program, &ranges);
        // A whole program reads its own input, and may keep anything from one case to the next.
        let is_script = program.inputs.is_empty();
        let has_several = format.case_count().max > 1;
        let computes_with_case_number =
            has_several && dependence::computes_with_case_number(program);
        let legible = [Type::Int, Type::Str, Type::list(Type::Int)];
        let is_read = |var: &VarId| dependence::is_read(program, *var);
        let is_opaque = |input: &usize| {
            !legible.contains(&format.details()[*input].ty)
                && program.inputs.get(*input).is_none_or(is_read)
        };
        let shares_state = is_script || program.cases_change_setup;
        Self {
            constants: Vec::from_iter(found.all),
            moduli: Vec::from_iter(found.moduli),
            thresholds: Vec::from_iter(found.thresholds),
            question: question(program),
            settling_heap: settling::settling_heap(program, &ranges),
            rounding_feedback: dependence::rounding_feedback(program),
            computes_with_case_number,
            cases_stand_alone: !(computes_with_case_number || has_several && shares_state),
            opaque_input: (0..format.details().len()).find(is_opaque),
        }
    }
}

/// Whether the user wrote it, as opposed to the language's own library.
pub fn is_written(program: &Program, at: Location) -> bool {
    program.files.get(usize::from(at.file)).is_some_and(|file| {
        file.name.ends_with(".toml") || (program.inputs.is_empty() && at.is_in_own_file())
    })
}

/// The value of an expression that is a constant; a real is cut to an integer.
fn value(program: &Program, expr: &Expr) -> Option<i64> {
    match &expr.kind {
        ExprKind::Int(value) => Some(*value),
        ExprKind::Float(value) => Some(*value as i64),
        ExprKind::Var(var) => value(
            program,
            &program
                .constants
                .iter()
                .find(|constant| constant.0 == *var)?
                .1,
        ),
        ExprKind::Unary(UnaryOp::Negate, inner) => value(program, inner)?.checked_neg(),
        ExprKind::Binary(operator, left, right) => {
            let (left, right) = (value(program, left)?, value(program, right)?);
            match operator {
                BinaryOp::Add => left.checked_add(right),
                BinaryOp::Sub => left.checked_sub(right),
                BinaryOp::Mul => left.checked_mul(right),
                BinaryOp::FloorDiv => left.checked_div_euclid(right),
                BinaryOp::Pow => left.checked_pow(right.try_into().ok()?),
                BinaryOp::Shl => left.checked_mul(2i64.checked_pow(right.try_into().ok()?)?),
                _ => None,
            }
        }
        _ => None,
    }
}

fn question(program: &Program) -> Option<SoleQuery> {
    let game = program
        .game
        .as_ref()
        .filter(|_| !program.cases_change_setup)?;
    let input = |expr: &Expr| {
        program
            .inputs
            .iter()
            .position(|&input| Some(input) == expr.variable())
    };
    let (mut searches, mut uses, mut is_indirect) = (Vec::new(), 0, false);
    each_expr(
        &program.case[game.prologue..],
        &mut |expr| match &expr.kind {
            ExprKind::Builtin(
                search @ (Builtin::Wins | Builtin::WinsSum | Builtin::Grundy),
                arguments,
            ) => {
                searches.push((*search, arguments[0].clone()));
            }
            ExprKind::Call(function, _) => {
                is_indirect |= program[*function]
                    .outer
                    .iter()
                    .any(|outer| program[outer.var].scope == Scope::Case);
            }
            _ => uses += usize::from(input(expr).is_some()),
        },
    );
    let [(search, argument)] = &searches[..] else {
        return None;
    };
    let inputs: Vec<usize> = match &argument.kind {
        ExprKind::Tuple(parts) if *search != Builtin::WinsSum => {
            parts.iter().map(input).collect::<Option<_>>()?
        }
        ExprKind::Collection(parts) if *search == Builtin::WinsSum => {
            parts.iter().map(input).collect::<Option<_>>()?
        }
        _ => vec![input(argument)?],
    };
    (uses == inputs.len() && !is_indirect).then_some(SoleQuery {
        search: *search,
        inputs,
    })
}
