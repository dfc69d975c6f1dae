//! Adds functions to a copy of the program, in which the interpreter looks at an operation.

use crate::lang::Type;
use crate::lang::ir::verify::{Invariant, assert_valid};
use crate::lang::ir::{
    BinaryOp, Block, Expr, ExprKind, Function, FunctionId, Location, NodeId, Program, Scope, Stmt,
    StmtKind, VarId, Variable,
};

pub struct Instruments {
    variables: Vec<Variable>,
    /// How many functions the program had.
    functions: usize,
    added: Vec<Function>,
}

impl Instruments {
    pub fn new(program: &Program) -> Self {
        Self {
            variables: program.variables.clone(),
            functions: program.functions.len(),
            added: Vec::new(),
        }
    }

    pub fn added_to(self, mut program: Program) -> Program {
        program.variables = self.variables;
        program.functions.extend(self.added);
        assert_valid(&program, Invariant::ALL, "instruments");
        program
    }

    /// Has an integer's values recorded, under the node that it gives.
    pub fn watch(&mut self, expr: &mut Expr) -> NodeId {
        let var = self.parameter(&Type::Int);
        let value = node(ExprKind::Var(var), &Type::Int, expr.at);
        let (id, watched) = (value.id, Stmt::new(StmtKind::Eval(value.clone()), expr.at));
        let argument = std::mem::replace(expr, value);
        self.move_into_function(expr, vec![(var, argument)], vec![watched]);
        id
    }

    /// The same for an operation's first integer, less its second if it has one.
    pub fn watch_difference(&mut self, expr: &mut Expr) -> NodeId {
        let (at, mut operands) = (expr.at, Vec::new());
        let int = |kind| node(kind, &Type::Int, at);
        for operand in expr.children_mut() {
            let var = self.parameter(&Type::Int);
            operands.push((var, std::mem::replace(operand, int(ExprKind::Var(var)))));
        }
        let read = |at: usize| {
            int(operands
                .get(at)
                .map_or(ExprKind::Int(0), |it| ExprKind::Var(it.0)))
        };
        let difference = int(ExprKind::Binary(
            BinaryOp::Sub,
            read(0).into(),
            read(1).into(),
        ));
        let var = self.parameter(&Type::Int);
        let value = int(ExprKind::Var(var));
        let id = value.id;
        let body = [StmtKind::Let(var, Some(difference)), StmtKind::Eval(value)];
        self.move_into_function(expr, operands, body.map(|kind| Stmt::new(kind, at)).into());
        id
    }

    fn next_function(&self) -> FunctionId {
        FunctionId(self.functions + self.added.len())
    }

    /// A variable of the next function.
    pub fn parameter(&mut self, ty: &Type) -> VarId {
        let scope = Scope::Local(self.next_function());
        (self.variables).push(Variable::new("operand", ty.clone(), scope));
        VarId(self.variables.len() - 1)
    }

    /// Replaces `expr` by a call of a new function, which runs `probes` and then returns it.
    pub fn move_into_function(
        &mut self,
        expr: &mut Expr,
        operands: Vec<(VarId, Expr)>,
        probes: Block,
    ) {
        let (at, ty) = (expr.at, expr.ty.clone());
        let (params, arguments) = operands.into_iter().unzip();
        let call = node(ExprKind::Call(self.next_function(), arguments), &ty, at);
        let result = Stmt::new(StmtKind::Return(Some(std::mem::replace(expr, call))), at);
        self.added.push(Function {
            name: "probe".to_owned(),
            comments: Vec::new(),
            params,
            result: ty,
            body: probes.into_iter().chain([result]).collect(),
            outer: Vec::new(),
            prints: false,
            recursive: false,
            at,
        });
    }
}

pub fn node(kind: ExprKind, ty: &Type, at: Location) -> Expr {
    Expr::new(kind, ty.clone(), at)
}
