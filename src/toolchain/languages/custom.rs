//! A language that `ojgen.toml` defines by its commands.

use super::BuildRequest;
use crate::diagnostic::Result;

use crate::toolchain::plan::{BuildPlan, BuildStep, COPIES, EXECUTABLE};
use crate::toolchain::tool::Tool;

const SOURCE: &str = "{source}";
const OUTPUT: &str = "{output}";

pub fn plan(request: &BuildRequest) -> Result<BuildPlan> {
    let settings = request.settings;
    let mut plan = BuildPlan::default();
    request.copy_all(&mut plan);
    let source = format!("{COPIES}/{}", request.main_file("main")?.name);
    let mut fill = |command: &[String]| -> Result<Vec<String>> {
        let fill_word = |word: &String| word.replace(OUTPUT, EXECUTABLE).replace(SOURCE, &source);
        let mut words: Vec<String> = command.iter().map(fill_word).collect();
        if let Some(name) = words.first_mut().filter(|name| !name.starts_with('{')) {
            let tool = Tool::find(request.toolchain, name, "install it, or change ojgen.toml")?;
            *name = tool.word();
            plan.tools.push(tool);
        }
        Ok(words)
    };
    let compile = settings.compile.as_deref().map(&mut fill).transpose()?;
    let run = fill(settings.run.as_deref().unwrap_or(&[OUTPUT.to_owned()]))?;
    plan.steps.extend(compile.map(BuildStep::new));
    let arguments = settings
        .compile
        .iter()
        .flat_map(|command| command.iter().skip(1));
    plan.lookups
        .give_named_in(arguments, &request.toolchain.folder);
    plan.lookups.give_contents();
    plan.inherits_environment = true;
    plan.run = run;
    Ok(plan)
}
