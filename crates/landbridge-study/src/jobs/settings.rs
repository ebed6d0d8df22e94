//! A job's settings file. As in the tools that it is written for, headings mean nothing and the last of a key wins.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use configparser::ini::Ini;
use landbridge::Message;

use crate::report::some_of;
use crate::{Error, Result};

/// No file of settings is larger.
const MOST_BYTES: u64 = 1 << 20;
const SWITCHES: [(&str, bool); 8] = [
    ("true", true),
    ("false", false),
    ("1", true),
    ("0", false),
    ("yes", true),
    ("no", false),
    ("on", true),
    ("off", false),
];

/// The settings that have not been taken yet, by their keys in lower case.
pub(super) struct Settings {
    pub path: PathBuf,
    /// `None` where the key starts a line that is no setting.
    values: BTreeMap<String, Option<String>>,
}

impl Settings {
    pub fn read(path: &Path) -> Result<Self> {
        let mut bytes = Vec::new();
        let read = File::open(path).and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes));
        if read.map_err(|cause| Error::file(path, cause))? as u64 > MOST_BYTES {
            return Err(Error::file(path, format!("it is past the limit of {} MiB for a job", MOST_BYTES >> 20)));
        }
        // Circuitscape 4 writes its files in the code page of Windows.
        let (text, _, is_not_unicode) = encoding_rs::UTF_8.decode(&bytes);
        Self::parse(path, &if is_not_unicode { encoding_rs::WINDOWS_1252.decode(&bytes).0 } else { text })
    }

    fn parse(path: &Path, text: &str) -> Result<Self> {
        let lines = text.split(['\r', '\n']).filter(|line| !line.trim_start().starts_with(['[', '=', ':']));
        let mut ini = Ini::new();
        ini.set_inline_comment_symbols(Some(&[]));
        let sections = ini.read(Vec::from_iter(lines).join("\n")).map_err(|cause| Error::file(path, cause))?;
        let mut values = BTreeMap::new();
        for (key, value) in sections.into_values().flatten() {
            match (key.split_once(char::is_whitespace), value) {
                (None, Some(value)) => _ = values.insert(key, Some(bare(&value).to_owned())),
                (words, _) => _ = values.entry(words.map_or(&*key, |(first, _)| first).to_owned()).or_default(),
            }
        }
        if values.is_empty() {
            return Err(Error::file(path, "the job is empty"));
        }
        Ok(Self { path: path.into(), values })
    }

    pub fn has(&self, key: &str) -> bool {
        self.values.contains_key(key)
    }

    /// A setting's text, unless it is absent or is what Circuitscape writes for one that was left alone.
    pub fn text(&mut self, key: &str) -> Result<Option<String>> {
        let is_unset = |text: &str| {
            ["", "none", "not entered"].iter().any(|word| text.eq_ignore_ascii_case(word))
                || text.starts_with('(') && text.ends_with(')')
        };
        match self.values.remove(key) {
            Some(None) => Err(self.blame(format!("the line of {key} is not written as {key} = VALUE"))),
            given => Ok(given.flatten().filter(|text| !is_unset(text))),
        }
    }

    /// The text of a setting that has no default.
    pub fn needed(&mut self, key: &str) -> Result<String> {
        self.text(key)?.ok_or_else(|| self.blame(format!("it gives no {key}")))
    }

    /// The choice that a setting names, in any letter case.
    pub fn choice<T: Copy>(&mut self, key: &str, choices: &[(&str, T)]) -> Result<Option<T>> {
        let Some(word) = self.word(key)? else { return Ok(None) };
        let names = || Vec::from_iter(choices.iter().map(|choice| choice.0)).join(", ");
        let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(&word.replace('_', "-")));
        found
            .map(|choice| Some(choice.1))
            .ok_or_else(|| self.blame(format!("{key} is one of {}, not '{word}'", names())))
    }

    pub fn switch(&mut self, key: &str, default: bool) -> Result<bool> {
        let Some(word) = self.word(key)? else { return Ok(default) };
        as_switch(&word).ok_or_else(|| self.blame(format!("{key} is true or false, not '{word}'")))
    }

    /// A number of 0 or more, which may be infinite.
    pub fn number(&mut self, key: &str) -> Result<Option<f64>> {
        let Some(word) = self.word(key)? else { return Ok(None) };
        let number = word.parse().ok().filter(|&number: &f64| number >= 0.0);
        number.map(Some).ok_or_else(|| self.blame(format!("{key} is a number of 0 or more, like 2.5, not '{word}'")))
    }

    /// Refuses each of a tool's settings that landbridge lacks, unless it has the default that is given with it.
    pub fn refuse_lacking(&mut self, lacking: &[(&str, &str)]) -> Result<()> {
        let mut changed = Vec::new();
        for &(key, default) in lacking {
            let is_default = |word: &str| {
                word.eq_ignore_ascii_case(default)
                    || word.parse::<f64>().is_ok_and(|number| Ok(number) == default.parse())
                    || default.parse::<bool>().is_ok_and(|default| Some(default) == as_switch(word))
            };
            if let Some(word) = self.word(key)?.filter(|word| !is_default(word)) {
                changed.push(format!("{key} = {word} (the default is {default})"));
            }
        }
        match changed.is_empty() {
            true => Ok(()),
            false => Err(self.blame(format!("landbridge runs no job with {}", changed.join(", or ")))),
        }
    }

    /// A note on the keys that are left, but for those among the words of `idle`. One may be a misspelling.
    pub fn unknown(self, idle: &str) -> Option<Message> {
        let keys = Vec::from_iter(self.values.keys().filter(|key| !idle.split(' ').any(|idle| idle == *key)));
        let listed = (!keys.is_empty()).then(|| some_of(keys.into_iter(), ", "))?;
        Some(format!("{}: these are no known settings, and are passed over: {listed}", self.path.display()).into())
    }

    pub fn blame(&self, cause: String) -> Error {
        Error::file(&self.path, cause)
    }

    /// The text of a setting that is no path, so that any `#` or `;` starts a comment.
    fn word(&mut self, key: &str) -> Result<Option<String>> {
        Ok(self.text(key)?.and_then(|text| Some(text.split(['#', ';']).next()?.trim().to_owned())))
    }
}

fn as_switch(word: &str) -> Option<bool> {
    SWITCHES.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|switch| switch.1)
}

/// A value without its comment and quotes. A folder may be called `Run #2`, so a `#` starts a comment only on its own.
fn bare(value: &str) -> &str {
    let start = [" ;", "\t;", " # ", "\t#"].into_iter().filter_map(|mark| value.find(mark)).min();
    let value = value[..start.unwrap_or(value.len())].trim_end();
    ['"', '\''].into_iter().find_map(|quote| value.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(text: &str) -> Settings {
        Settings::parse(Path::new("job.ini"), text).unwrap()
    }

    #[test]
    fn paths_keep_their_backslashes_and_lose_their_comments() {
        let mut settings = parsed("A = C:\\new\\Run #2\\\n  b: \"x y.asc\" ; the map\rc = out # here\r\nd = (Browse)");
        let texts = ["a", "b", "c", "d", "e"].map(|key| settings.text(key).unwrap());
        assert_eq!(texts, [Some("C:\\new\\Run #2\\".into()), Some("x y.asc".into()), Some("out".into()), None, None]);
    }

    #[test]
    fn the_last_of_a_key_wins_whatever_its_heading() {
        let mut settings = parsed("Radius test\nradius = 1\n[b]\nradius = 2\n[a]\n # radius = 9\nRADIUS = 3#cells");
        assert_eq!(settings.number("radius").unwrap(), Some(3.0));
        assert!(settings.unknown("").is_none());
    }

    #[test]
    fn a_line_without_its_sign_spoils_no_other() {
        let mut settings = parsed("buffer 3\nradius = 5");
        assert_eq!(settings.number("radius").unwrap(), Some(5.0));
        assert!(settings.number("buffer").unwrap_err().to_string().contains("buffer = VALUE"));
    }

    #[test]
    fn a_default_may_be_spelled_in_any_way() {
        let lacking = [("a", "false"), ("b", "0"), ("c", "within"), ("d", "true")];
        assert!(parsed("a = 0\nb = -0.0\nc = Within\nd = YES").refuse_lacking(&lacking).is_ok());
        let error = parsed("a = True\nb = false").refuse_lacking(&lacking).unwrap_err().to_string();
        assert!(error.contains("a = True") && error.contains("b = false"));
    }
}
