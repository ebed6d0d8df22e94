//! `--options`: flags as the keys of a TOML file. What a key takes is learnt from its flag.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, Command, CommandFactory};
use landbridge_study::{Costs, Error, Result, Where, is_box};
use serde_json::{Map, Value};

use crate::args::Arguments;
use crate::takes::Takes;

const FLAG: &str = "options";
/// No file of flags is larger.
const MOST_BYTES: u64 = 16 << 20;

/// The arguments, with the flags of any options file that the command line does not override.
pub fn with_its_flags(arguments: &[OsString]) -> Result<Vec<OsString>> {
    let is_flag = |word: &OsString| word.to_string_lossy().split('=').next() == Some(&format!("--{FLAG}"));
    let Some(at) = arguments.iter().position(is_flag) else { return Ok(arguments.to_vec()) };
    // The file may give flags that are required.
    let Ok(matches) = Arguments::command().ignore_errors(true).try_get_matches_from(arguments) else {
        return Ok(arguments.to_vec());
    };
    let (mut typed, mut names) = (&matches, Vec::new());
    while let Some((name, inner)) = typed.subcommand() {
        names.push(name);
        typed = inner;
    }
    let Ok(Some(path)) = typed.try_get_one::<PathBuf>(FLAG) else { return Ok(arguments.to_vec()) };

    let root = built();
    let command = descend(&root, &names);
    let is_typed = |flag: &&Arg| typed.value_source(flag.get_id().as_str()) == Some(ValueSource::CommandLine);
    let typed = Vec::from_iter(command.get_arguments().filter(is_typed));
    let mut words = Vec::new();
    for (flag, value) in read(path, &root, &names)? {
        if !typed.iter().any(|typed| overrides(command, typed, flag)) {
            words.extend(spell(flag, &value).map_err(|cause| blame(path, flag, &cause))?);
        }
    }
    Ok([&arguments[..at], &Vec::from_iter(words.into_iter().map(OsString::from)), &arguments[at..]].concat())
}

/// The keys that a file gives a command, or all commands if none is named, with paths that hold from the working
/// directory. Each is the long name of its flag, and has a value that the flag takes.
pub fn read_options_file(path: &Path, command: Option<&str>) -> Result<Map<String, Value>> {
    let root = built();
    let checked = |(flag, mut value): (&Arg, Value)| {
        spell(flag, &value).map_err(|cause| blame(path, flag, &cause))?;
        if let (Some(size), "max-memory") = (value.as_str(), name_of(flag)) {
            value = parse_size::parse_size(size).ok().into();
        }
        Ok((name_of(flag).to_owned(), value))
    };
    read(path, &root, command.as_slice())?.into_iter().map(checked).collect()
}

fn built() -> Command {
    let mut root = Arguments::command();
    root.build();
    root
}

fn descend<'c>(root: &'c Command, names: &[&str]) -> &'c Command {
    names.iter().fold(root, |command, name| command.find_subcommand(name).unwrap_or(command))
}

/// Keys under a command's heading win over those above all headings, and those of `explain` over its question's.
fn read<'c>(path: &Path, root: &'c Command, names: &[&str]) -> Result<Vec<(&'c Arg, Value)>> {
    let keys = parse(path).map_err(|cause| Error::file(path, cause))?;
    let (headings, shared): (Map<_, _>, Map<_, _>) = keys.into_iter().partition(|(_, value)| value.is_object());
    if let Some(heading) = headings.keys().find(|heading| root.find_subcommand(heading).is_none()) {
        return Err(Error::file(path, format!("the heading [{heading}] is no command")));
    }
    let sections = headings.values().filter_map(Value::as_object).chain([&shared]);
    if let Some(key) = sections.flat_map(Map::keys).find(|key| flag_of_any(root, key).is_none()) {
        return Err(Error::file(path, format!("the key {key} is no flag of any command")));
    }

    let command = descend(root, names);
    let folder = path.parent().unwrap_or(Path::new(""));
    let mut flags: Vec<(&Arg, Value)> = Vec::new();
    for section in [&shared].into_iter().chain(names.iter().rev().filter_map(|name| headings.get(*name)?.as_object())) {
        let find = |key: &str| if names.is_empty() { flag_of_any(root, key) } else { flag_of(command, key) };
        let own = Vec::from_iter(section.iter().filter_map(|(key, value)| Some((find(key)?, value))));
        flags.retain(|(earlier, _)| !own.iter().any(|(flag, _)| overrides(command, flag, earlier)));
        flags.extend(own.into_iter().map(|(flag, value)| (flag, from_folder(folder, flag, value, 0))));
    }
    Ok(flags)
}

fn parse(path: &Path) -> Result<Map<String, Value>, Box<dyn std::error::Error>> {
    let text = std::io::read_to_string(std::io::Read::take(std::fs::File::open(path)?, MOST_BYTES + 1))?;
    if text.len() as u64 > MOST_BYTES {
        return Err(format!("it is past the limit of {} MiB", MOST_BYTES >> 20).into());
    }
    Ok(toml::from_str(&text).map_err(|cause| cause.to_string().trim_end().to_owned())?)
}

fn flag_of<'c>(command: &'c Command, key: &str) -> Option<&'c Arg> {
    let key = key.replace('_', "-");
    let is_named = |flag: &&Arg| {
        let mut long_names = flag.get_long().into_iter().chain(flag.get_all_aliases().into_iter().flatten());
        long_names.any(|name| name == key) || flag.get_short().is_some_and(|letter| letter.to_string() == key)
    };
    command.get_arguments().find(is_named).filter(|flag| ![FLAG, "help", "version"].contains(&name_of(flag)))
}

fn flag_of_any<'c>(command: &'c Command, key: &str) -> Option<&'c Arg> {
    flag_of(command, key).or_else(|| command.get_subcommands().find_map(|inner| flag_of_any(inner, key)))
}

fn name_of(flag: &Arg) -> &str {
    flag.get_long().unwrap_or_default()
}

/// Whether a flag takes the place of another: it is the same, or the two cannot be given together.
fn overrides(command: &Command, flag: &Arg, other: &Arg) -> bool {
    let excludes =
        |one, other: &Arg| command.get_arg_conflicts_with(one).iter().any(|it| it.get_id() == other.get_id());
    flag.get_id() == other.get_id() || excludes(flag, other) || excludes(other, flag)
}

/// The value with its paths starting from a folder. `position` is its own among the flag's values.
fn from_folder(folder: &Path, flag: &Arg, value: &Value, position: usize) -> Value {
    let is_path = |text: &str| match Takes::of(flag, position) {
        Takes::Source | Takes::Raster | Takes::Table | Takes::OptionsFile | Takes::Output => true,
        Takes::RasterOrSelf => Costs::named(text.as_ref()) != Costs::Own,
        Takes::Place => Where::Text(text.into()).file().is_some(),
        Takes::SourceOrBox => !is_box(text.as_ref()),
        Takes::Switch | Takes::Integer | Takes::Number | Takes::Text => false,
    };
    match value {
        Value::Array(items) => items.iter().enumerate().map(|(at, item)| from_folder(folder, flag, item, at)).collect(),
        Value::String(text) if is_path(text) => folder.join(text).to_string_lossy().into(),
        other => other.clone(),
    }
}

/// The words that give a flag a value, or why it cannot have it.
fn spell(flag: &Arg, value: &Value) -> Result<Vec<String>, String> {
    let long = format!("--{}", name_of(flag));
    if !flag.get_action().takes_values() {
        return value.as_bool().map(|is_on| Vec::from_iter(is_on.then_some(long))).ok_or("it is true or false".into());
    }
    let arity = flag.get_num_args().map_or(1, |range| range.max_values());
    let is_repeated = matches!(flag.get_action(), ArgAction::Append);
    let uses = match value {
        Value::Array(items) if is_repeated && (arity == 1 || items.iter().all(Value::is_array)) => items,
        Value::Array(items) if arity == 1 && items.len() == 1 => items,
        one => std::slice::from_ref(one),
    };
    let mut words = Vec::new();
    for given in uses {
        let own = match given {
            _ if arity == 1 => vec![format!("{long}={}", word(given)?)],
            Value::Array(parts) if parts.len() == arity => {
                [Ok(long.clone())].into_iter().chain(parts.iter().map(word)).collect::<Result<_, _>>()?
            }
            _ => return Err(format!("it takes a list of {arity} values, not {given}")),
        };
        check(flag, &own)?;
        words.extend(own);
    }
    Ok(words)
}

/// A list of numbers is a cell or a box.
fn word(value: &Value) -> Result<String, String> {
    match value {
        Value::String(text) => Ok(text.clone()),
        Value::Number(_) | Value::Bool(_) => Ok(value.to_string()),
        Value::Array(items) if items.iter().all(Value::is_number) => {
            Ok(Vec::from_iter(items.iter().map(Value::to_string)).join(","))
        }
        _ => Err(format!("it takes one value, not {value}")),
    }
}

/// Lets the flag's own parser judge its words, so that the message can name the file.
fn check(flag: &Arg, words: &[String]) -> Result<(), String> {
    let alone = Arg::new("value").long("value").allow_hyphen_values(true).ignore_case(flag.is_ignore_case_set());
    let command = Command::new("").no_binary_name(true).arg(alone.value_parser(flag.get_value_parser().clone()));
    let Some((_, value)) = words[0].split_once('=') else { return Ok(()) };
    command.try_get_matches_from([format!("--value={value}")]).map(drop).map_err(|error| {
        let choices = Vec::from_iter(flag.get_possible_values().iter().map(|choice| choice.get_name().to_owned()));
        match std::error::Error::source(&error) {
            _ if error.kind() == ErrorKind::InvalidValue && !choices.is_empty() => {
                format!("it is one of {}, not '{value}'", choices.join(", "))
            }
            Some(cause) => format!("it cannot be '{value}': {cause}"),
            None => format!("it cannot be '{value}'"),
        }
    })
}

fn blame(path: &Path, flag: &Arg, cause: &str) -> Error {
    Error::file(path, format!("the key {}: {cause}", name_of(flag)))
}
