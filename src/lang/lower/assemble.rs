//! Puts the lowered code together as a draft.

use std::collections::BTreeSet;

use super::{Blocks, Effects, HEAP, Local, Lowerer, Owner, Part, Ty};
use crate::diagnostic::{Diagnostic, Result};
use crate::lang::draft::{Draft, VariableRole, seam};

use crate::lang::ir::{
    Block, Function, FunctionId, GameFunctions, Program, Reading, Scope, StmtKind, VarId, Variable,
    each_stmt,
};

impl Lowerer<'_> {
    pub fn assemble(&mut self, blocks: Blocks, result: &Ty) -> Result<Draft> {
        let [code, user_setup, rules_top, reader, search] = blocks;
        self.check_bounded_caches()?;
        let is_lowered = |it: &FunctionId| self.walk.functions[it.0].body.is_some();
        let moves = self.rule("moves").filter(is_lowered);
        let functions: Vec<_> = (0..self.walk.functions.len()).map(FunctionId).collect();
        functions.iter().for_each(|&it| _ = self.passed(it));
        let mut rules = self.context.of_block(&rules_top);
        let rules_are_per_case = self.reads_input(&rules) || self.rule_caches_read_input();
        for function in moves.into_iter().chain(self.rule("stuck_wins")) {
            self.check_rule(function, [&user_setup, &code])?;
            rules.absorb(&self.context.summaries[function.0].outer);
        }
        let search_is_per_case = rules_are_per_case || self.reads_input(&rules);
        if let Some(options) = self
            .walk
            .game
            .options
            .filter(|_| !self.walk.game.sees_order)
        {
            self.locals[options.0].role = VariableRole::Unordered;
        }
        let (setup, prologue) = match (rules_are_per_case, search_is_per_case) {
            (true, _) => (user_setup, [rules_top, search].concat()),
            (false, true) => ([rules_top, user_setup].concat(), search),
            (false, false) => ([rules_top, search, user_setup].concat(), Block::new()),
        };
        let scope = |owner| match owner {
            Owner::Function(function) => Scope::Local(function),
            Owner::Top(Part::Setup | Part::Provided(_)) => Scope::Setup,
            Owner::Top(Part::Rules) if !rules_are_per_case => Scope::Setup,
            Owner::Top(Part::Search) if !search_is_per_case => Scope::Setup,
            Owner::Top(_) => Scope::Case,
        };
        let variable = |it: &Local| Variable::new(&it.name, self.erased(&it.ty), scope(it.owner));
        let mut variables: Vec<_> = self.locals.iter().map(variable).collect();
        variables[HEAP.0].scope = Scope::Heap;
        let setup = [std::mem::take(&mut self.walk.preamble), setup].concat();
        let position = moves.map(|it| self.params(it)[0]);
        let moves = moves.filter(|_| self.unit.reader.is_none());
        let program = Program {
            variables,
            width: self.unit.integers,
            has_wide_text: self.known.has_wide_text,
            functions: functions.into_iter().map(|it| self.function(it)).collect(),
            constants: Vec::new(),
            setup,
            reading: self.unit.reader.as_ref().map(|reader| Reading {
                repeat: reader.repeat,
                body: Block::new(),
            }),
            case: [reader, prologue, vec![seam()], code].concat(),
            inputs: (1..=self.unit.inputs.len()).map(VarId).collect(),
            case_number: VarId(self.unit.inputs.len() + 1),
            result: self.erased_result(result),
            game: moves.map(|moves| self.game(moves, &rules)),
            cases_change_setup: false,
            integers: self.integers(&[Part::Setup, Part::Code]),
            rule_integers: self.integers(&[Part::Rules]),
            files: self
                .sources
                .0
                .iter()
                .map(|it| it.snippet.file().clone())
                .collect(),
        };
        let roles = self.locals.iter().map(|local| local.role).collect();
        Ok(Draft {
            program,
            roles,
            position,
            wanted: Vec::new(),
            unframed: None,
            watched: std::mem::take(&mut self.walk.watched),
            context: self.context.clone(),
        })
    }

    fn reads_input(&self, effects: &Effects) -> bool {
        effects
            .reads
            .iter()
            .any(|&it| self.input_position(it).is_some())
    }

    fn rule_caches_read_input(&self) -> bool {
        (0..self.walk.functions.len()).map(FunctionId).any(|it| {
            self.is_cached(it)
                && self.part_of(it) == Part::Rules
                && self.reads_input(&self.context.summaries[it.0].outer)
        })
    }

    /// Results are remembered, so the moves must depend on the position and the input alone.
    fn check_rule(&self, function: FunctionId, users: [&Block; 2]) -> Result<()> {
        let summary = &self.context.summaries[function.0];
        let (name, at) = self.function_head(function);
        let fault = |what: &str, hint: &str| self.refuse_at(at, format!("`{name}` {what}"), hint);
        if summary.outer.io {
            return fault("prints", "rules say only what the moves are");
        } else if summary
            .outer
            .written()
            .any(|var| !self.is_memo(var) && var != HEAP)
        {
            let hint = "keep all that changes in the position";
            return fault("changes an outer variable", hint);
        } else if summary.changes_argument(0) {
            let hint = "change a copy: `after = position[:]`";
            return fault("changes its position", hint);
        }
        // The heap matters once the rules have a variable that leads there.
        let sees_heap = summary.outer.reads.iter().any(|&it| self.leads_to_heap(it));
        if sees_heap && summary.outer.changed(HEAP) {
            return fault(
                "may change what an outer variable holds",
                "keep all that changes in the position",
            );
        }
        let is_read = |var: &VarId| {
            !self.is_memo(*var) && summary.outer.reads.contains(var) && (*var != HEAP || sees_heap)
        };
        let mut written = None;
        for block in users {
            each_stmt(block, &mut |stmt| {
                let var = self.context.of_head(stmt).written().find(is_read);
                written = written.or(var.map(|var| (&self.locals[var.0].name, stmt.at)));
            });
        }
        let (Some(search), Some((name, at))) = (self.walk.game.search, written) else {
            return Ok(());
        };
        Err(
            Diagnostic::error(format!("this changes `{name}`, which the rules read"))
                .at(self.place(at))
                .related(self.place(search), "the game is searched here")
                .hint("change a copy, under another name"),
        )
    }

    fn game(&mut self, moves: FunctionId, rules: &Effects) -> GameFunctions {
        let position = self.params(moves)[0];
        GameFunctions {
            play: self.unit.play,
            position: self.erased(&self.locals[position.0].ty),
            moves: self.context.searched[0],
            stuck_wins: self.context.searched.get(1).copied(),
            splits: self.types.game_splits,
            inputs_read: rules
                .reads
                .iter()
                .filter_map(|&it| self.input_position(it))
                .collect(),
            prologue: 0,
        }
    }

    fn integers(&self, parts: &[Part]) -> Vec<i64> {
        let written = self.walk.integers.iter().filter(|it| parts.contains(&it.0));
        Vec::from_iter(written.map(|it| it.1).collect::<BTreeSet<_>>())
    }

    fn function(&mut self, function: FunctionId) -> Function {
        let def = self.types.def(function);
        let mut comments = Vec::new();
        for remark in self.sources.get(self.part_of(function)).remarks(def) {
            if let StmtKind::Comment(text) = remark {
                comments.push(text);
            }
        }
        let first = def.body.first().and_then(|it| it.as_expr_stmt());
        if let Some(docstring) = first.and_then(|it| it.value.as_string_literal_expr()) {
            let lines = docstring.value.to_str().trim().lines();
            comments.extend(lines.map(|line| line.trim().to_owned()));
        }
        let (mut name, at) = self.function_head(function);
        let key = &self.types.instances[function.0].key;
        if let Some(id) = key.receiver.filter(|_| key.constructs) {
            name = format!(
                "new_{}",
                self.types.object_type(id).to_string().to_lowercase()
            );
        }
        Function {
            name: if name.ends_with("__") {
                name.trim_matches('_').to_owned()
            } else {
                name
            },
            comments,
            params: self.passed(function),
            result: self.erased_result(&self.result(function)),
            body: self.walk.functions[function.0]
                .body
                .take()
                .unwrap_or_default(),
            outer: Vec::new(),
            prints: false,
            recursive: false,
            at,
        }
    }
}
