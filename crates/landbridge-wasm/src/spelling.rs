//! The engine's messages, with their options named as the page names them.

use landbridge::{Message, Setting, SettingValue};

/// The options that have a field under "How to read it", where each is labelled with its name.
const READING_FIELDS: [&str; 13] = [
    "band",
    "barrier",
    "blanks",
    "costs",
    "decimal",
    "header",
    "land",
    "legend",
    "maze",
    "orient",
    "portals",
    "row_labels",
    "separator",
];

/// Each line of a message as a sentence.
pub fn sentences(message: &Message) -> String {
    let text = message.spell(|setting| match (setting.name, &setting.value) {
        ("neighbours", Some(SettingValue::Count(8))) => "“Diagonal moves”".into(),
        ("method", Some(SettingValue::Text(method))) => format!("the {method} method"),
        _ => as_flag(setting),
    });
    Vec::from_iter(text.lines().map(sentence)).join("\n")
}

/// A message about a file. It starts with the file's name, so its case is left alone.
pub fn for_reading(message: &Message) -> String {
    message.spell(|setting| {
        let label = setting.name.replace('_', " ");
        match &setting.value {
            _ if !READING_FIELDS.contains(&setting.name) => as_flag(setting),
            Some(SettingValue::Switch(is_on)) => format!("“{label}: {}”", if *is_on { "yes" } else { "no" }),
            Some(SettingValue::Count(count)) => format!("“{label}: {count}”"),
            Some(SettingValue::Text(text)) => format!("“{label}: {text}”"),
            _ => format!("“{label}”"),
        }
    })
}

fn as_flag(setting: &Setting) -> String {
    format!("the command's {setting}")
}

fn sentence(line: &str) -> String {
    let mut letters = line.trim().chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    let stop = (!line.ends_with([':', '.'])).then_some('.');
    first.chain(letters).chain(stop).collect()
}
