//! Opening, saving, exporting and closing. Dialogs are modal, so each acts on the active tab.

use std::path::{Path, PathBuf};

use egui::ViewportCommand;

use super::app::Editor;
use super::dialogs::{Dialog, Filming, ImportDialog, PathDialog, Question, SystemDialog};
use super::disk::OnDisk;
use super::{presets, replays};
use crate::convert::{Format, Import};
use crate::file::{Error, ErrorKind, decode_image, load_pattern};
use crate::map::Link;

/// Why a path is being asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Open,
    Save(Afterwards),
    Export(Format),
    ExportGif,
    SaveReplay,
    PlayReplay,
    LinkPattern,
    LinkImage,
}

/// What was waiting for a tab to be saved or given up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Afterwards {
    Stay,
    Close,
    Quit,
}

impl Purpose {
    pub fn title_and_verb(self) -> (&'static str, &'static str) {
        match self {
            Self::Open => ("Open a pattern or a map, or import one", "Open"),
            Self::Save(_) => ("Save as", "Save"),
            Self::Export(Format::Ron) => ("Export for a game", "Export"),
            Self::Export(_) => ("Export for another program", "Export"),
            Self::SaveReplay => ("Save a replay", "Save"),
            Self::PlayReplay => ("Play a replay", "Play"),
            Self::LinkImage => ("Choose an image", "Choose"),
            Self::ExportGif => ("Export a looping GIF", "Export"),
            Self::LinkPattern => ("Choose a pattern file", "Choose"),
        }
    }

    pub fn writes(self) -> bool {
        matches!(self, Self::Save(_) | Self::Export(_) | Self::ExportGif | Self::SaveReplay)
    }

    /// The first is the usual one.
    pub fn extensions(self) -> Vec<&'static str> {
        match self {
            Self::Export(format) => vec![format.extension()],
            Self::ExportGif => vec!["gif"],
            Self::SaveReplay | Self::PlayReplay => vec![replays::EXTENSION],
            Self::LinkImage => vec!["png", "jpg", "jpeg", "gif", "bmp"],
            Self::Open => ["ron"].into_iter().chain(Import::EXTENSIONS).collect(),
            Self::Save(_) | Self::LinkPattern => vec!["ron"],
        }
    }

    /// Adds the extension unless it is there, without cutting a name such as "boss.v2" short.
    pub fn complete(self, path: &Path) -> PathBuf {
        let has_it = path.extension().is_some_and(|extension| {
            self.extensions().iter().any(|known| extension.eq_ignore_ascii_case(known))
        });
        if has_it { path.to_owned() } else { path.with_added_extension(self.extensions()[0]) }
    }
}

impl Editor {
    pub fn open_file(&mut self, path: &Path) {
        let path = crate::file::resolved(path);
        if let Some(index) = self.tabs.iter().position(|tab| tab.path.as_ref() == Some(&path)) {
            return self.show_tab(index);
        }
        if path
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case(replays::EXTENSION))
        {
            return self.use_path(Purpose::PlayReplay, &path);
        }
        if path.extension().is_some_and(|extension| {
            Import::EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
        }) {
            return self.dialogs.push(Dialog::Import(ImportDialog::start(&path, None).into()));
        }
        match OnDisk::read(&path) {
            Ok((document, on_disk)) => {
                self.settings.remember(&path);
                self.add_tab("", Some(path), document);
                let tab = self.tab_mut();
                tab.on_disk = on_disk;
                // The very same one, so that telling whether it has changed is quick.
                tab.on_disk.document = Some(tab.history.document().clone());
            }
            Err(error) => self.report("This file cannot be opened", &error),
        }
    }

    pub fn report(&mut self, title: &'static str, error: &Error) {
        self.dialogs.push(Dialog::Failure {
            title,
            message: error.to_string(),
            excerpt: error.excerpt().map(str::to_owned),
        });
    }

    pub fn ask_for_path(&mut self, purpose: Purpose) {
        let tab = self.tab();
        let known = tab
            .path
            .iter()
            .chain(&tab.imported_from)
            .chain(&self.settings.recent_files)
            .filter_map(|path| path.parent());
        // A dialog that is pointed at a missing folder may not open at all.
        let folder = known
            .map(Path::to_owned)
            .chain(std::env::current_dir())
            .find(|folder| folder.is_dir())
            .unwrap_or_default();
        let title = tab.title();
        let stem = if tab.path.is_some() {
            Path::new(&title).file_stem().unwrap_or_default().to_string_lossy().into_owned()
        } else {
            title.to_lowercase().replace([' ', '/', '\\'], "_")
        };
        let name = match purpose {
            // Never the name of the file that it was saved as, or imported from.
            Purpose::Export(format) => format!("{stem}.export.{}", format.extension()),
            _ if purpose.writes() => format!("{stem}.{}", purpose.extensions()[0]),
            _ => String::new(),
        };
        let fallback = PathDialog::new(purpose, folder, name);
        self.dialogs.push(if self.has_system_dialogs {
            Dialog::System(SystemDialog::open(fallback, &self.context))
        } else {
            Dialog::Path(fallback)
        });
    }

    pub fn use_path(&mut self, purpose: Purpose, path: &Path) {
        let path = crate::file::resolved(path);
        let outcome = match purpose {
            Purpose::Open => return self.open_file(&path),
            Purpose::ExportGif => {
                let preview = &self.tab().preview;
                return self.dialogs.extend(preview.run().map(|run| {
                    Dialog::Filming(Filming::start(run, preview.chosen_frames(), &path))
                }));
            }
            Purpose::Save(afterwards) => {
                self.save_to(&path, afterwards).map_err(|error| ("The file was not saved", error))
            }
            Purpose::Export(format) => {
                self.export_to(format, &path).map_err(|error| ("Nothing was exported", error))
            }
            Purpose::SaveReplay => {
                self.save_replay(&path).map_err(|error| ("The replay was not saved", error))
            }
            Purpose::PlayReplay => {
                self.play_replay(&path).map_err(|error| ("This replay cannot be played", error))
            }
            Purpose::LinkPattern => load_pattern(&path)
                .map(|_| self.tab_mut().use_wanted(&path))
                .map_err(|error| ("This pattern cannot be used", error)),
            Purpose::LinkImage => decode_image(self.tab().shown_map(), &Link::to_file(&path))
                .map(|_| self.tab_mut().use_wanted(&path))
                .map_err(|error| ("This image cannot be used", error)),
        };
        if let Err((title, error)) = outcome {
            self.report(title, &error);
        }
    }

    pub fn save(&mut self, afterwards: Afterwards) {
        match self.tab().path.clone() {
            Some(path) => self.use_path(Purpose::Save(afterwards), &path),
            None => self.ask_for_path(Purpose::Save(afterwards)),
        }
    }

    /// Two tabs on one file would save over each other.
    fn check_not_open_elsewhere(&self, path: &Path) -> Result<(), Error> {
        let is_elsewhere = self
            .tabs
            .iter()
            .enumerate()
            .any(|(index, tab)| index != self.active && tab.path.as_deref() == Some(path));
        if is_elsewhere {
            return Err(Error::new(
                ErrorKind::Io,
                Some(path),
                "it is open in another tab: close that tab, or choose another name",
            ));
        }
        Ok(())
    }

    fn save_to(&mut self, path: &Path, afterwards: Afterwards) -> Result<(), Error> {
        self.check_not_open_elsewhere(path)?;
        let tab = self.tab();
        if tab.path.as_deref() == Some(path) && (tab.has_news_on_disk() || tab.on_disk.has_comments)
        {
            let question = if tab.has_news_on_disk() {
                Question::ChangedOnDisk(Some(afterwards))
            } else {
                Question::Comments(afterwards)
            };
            self.dialogs.push(Dialog::Question(question));
            return Ok(());
        }
        self.tab_mut().save(path)?;
        self.settings.remember(path);
        self.notice = Some(format!("Saved {}", path.display()));
        self.carry_on(afterwards);
        Ok(())
    }

    pub fn ask_to_export(&mut self, format: Format) {
        let open_patterns = self.open_patterns();
        let tab = self.tab_mut();
        // These are for looking, and must not reach the game.
        tab.solo = None;
        tab.rehearsal = None;
        tab.refresh(&open_patterns);
        let broken = tab.broken_links.values().map(ToString::to_string);
        let names = tab
            .level
            .0
            .mistakes()
            .map(|(_, mistake)| mistake.clone())
            .chain(tab.level.0.map.unknown_names());
        let first = broken
            .chain(names.map(|mistake| mistake.cause))
            .next()
            .filter(|_| format != Format::Csv);
        match first {
            Some(cause) => self.dialogs.push(Dialog::Failure {
                title: "Something is missing or broken",
                message: format!(
                    "{cause}\n\nThe Problems page leads to it. Mend it, then export again."
                ),
                excerpt: None,
            }),
            None => self.ask_for_path(Purpose::Export(format)),
        }
    }

    fn export_to(&mut self, format: Format, path: &Path) -> Result<(), Error> {
        self.check_not_open_elsewhere(path)?;
        let warnings = format.export(&self.tab().level.0, path, self.tab().path.as_deref())?;
        let advice = if format == Format::Ron { ": a game plays it with Level::load." } else { "" };
        self.notice = Some(format!("Exported {}{advice}", path.display()));
        if !warnings.is_empty() {
            self.dialogs.push(Dialog::Failure {
                title: "Exported, with a warning",
                message: warnings.join("\n"),
                excerpt: None,
            });
        }
        Ok(())
    }

    pub fn ask_to_close(&mut self, index: usize) {
        if self.tabs[index].is_modified() {
            self.show_tab(index);
            self.dialogs.push(Dialog::Question(Question::Unsaved(Afterwards::Close)));
        } else {
            self.close(index);
        }
    }

    /// Asks about each unsaved tab from `first` on. Nothing is closed until all have an answer.
    pub fn ask_to_quit(&mut self, first: usize) {
        match (first..self.tabs.len()).find(|&index| self.tabs[index].is_modified()) {
            Some(index) => {
                self.show_tab(index);
                self.dialogs.push(Dialog::Question(Question::Unsaved(Afterwards::Quit)));
            }
            None => {
                self.may_quit = true;
                self.context.send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }

    /// Goes on once the active tab has been saved or given up.
    pub fn carry_on(&mut self, afterwards: Afterwards) {
        match afterwards {
            Afterwards::Stay => {}
            Afterwards::Close => self.close(self.active),
            Afterwards::Quit => self.ask_to_quit(self.active + 1),
        }
    }

    fn close(&mut self, index: usize) {
        self.tabs.remove(index);
        if self.tabs.is_empty() {
            self.add_tab("Untitled pattern", None, presets::new_pattern());
        }
        self.show_tab((self.active - usize::from(index < self.active)).min(self.tabs.len() - 1));
    }
}
