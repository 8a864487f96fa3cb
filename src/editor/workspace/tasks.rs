//! Slow work on files, done in the background and finished on the window's thread.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::{Message, Prompt, Workspace};
use crate::editor::model::DocumentId;
use crate::editor::support::job::{Job, Progress, Waker, Work};

/// What a task does to the workspace once its work is over.
pub type Completion = Box<dyn FnOnce(&mut Workspace) + Send>;

/// What is done once a save has succeeded. It is kept through any question that the save raises.
#[derive(Clone)]
pub struct AfterSave(Arc<dyn Fn(&mut Workspace) + Send + Sync>);

impl AfterSave {
    pub fn new(then: impl Fn(&mut Workspace) + Send + Sync + 'static) -> Self {
        Self(Arc::new(then))
    }

    pub fn nothing() -> Self {
        Self::new(|_| {})
    }

    pub(super) fn run(&self, workspace: &mut Workspace) {
        self.0(workspace);
    }
}

impl fmt::Debug for AfterSave {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("AfterSave")
    }
}

/// What a task is for. Tasks of one purpose run one at a time, in order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Opening, importing or recovering. These all share one queue, so tabs appear in order.
    Open(PathBuf),
    /// Saving a document.
    Save(DocumentId),
    /// Saving several documents. It waits for every save and check, and they for it.
    SaveAll,
    /// Reading a document's file, which has changed. It shares a queue with saving that.
    Check(DocumentId),
    /// Writing an export, a GIF or a replay.
    Export(DocumentId),
    /// Reading a replay, or a file that the document is to link to.
    Read(DocumentId),
}

impl Purpose {
    fn shares_queue_with(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Open(_), Self::Open(_)) => true,
            (Self::Save(own) | Self::Check(own), Self::Save(id) | Self::Check(id)) => own == id,
            (Self::SaveAll, Self::Save(_) | Self::Check(_))
            | (Self::Save(_) | Self::Check(_), Self::SaveAll) => true,
            _ => self == other,
        }
    }
}

enum State {
    Waiting(Work<Completion>),
    Running(Job<Completion>),
    /// There is no work, and it only waits its turn.
    Deferred(Completion),
}

struct Task {
    purpose: Purpose,
    /// What the status bar says meanwhile, such as "Saving boss.ron".
    title: String,
    state: State,
}

/// A running task, as the status bar shows it.
pub struct TaskStatus<'a> {
    pub purpose: &'a Purpose,
    pub title: &'a str,
    pub fraction_done: f32,
    /// A save is never stopped halfway.
    pub can_cancel: bool,
}

pub struct Tasks {
    waker: Waker,
    queue: Vec<Task>,
}

impl Tasks {
    pub(super) fn new(waker: &Waker) -> Self {
        Self { waker: waker.clone(), queue: Vec::new() }
    }

    /// Runs `work` in the background, and then `finish` with its result.
    pub fn start<T: Send + 'static>(
        &mut self,
        purpose: Purpose,
        title: String,
        work: impl FnOnce(&Progress) -> T + Send + 'static,
        finish: impl FnOnce(&mut Workspace, T) + Send + 'static,
    ) {
        let state = State::Waiting(Box::new(move |progress| {
            let result = work(progress);
            Box::new(move |workspace| finish(workspace, result))
        }));
        self.queue.push(Task { purpose, title, state });
        self.start_those_due();
    }

    /// Runs `then` once the tasks that are in this purpose's queue now have ended.
    pub fn after(&mut self, purpose: Purpose, then: impl FnOnce(&mut Workspace) + Send + 'static) {
        self.queue.push(Task {
            purpose,
            title: String::new(),
            state: State::Deferred(Box::new(then)),
        });
    }

    /// The purposes of the tasks that have work to do, running or waiting.
    pub fn purposes(&self) -> impl Iterator<Item = &Purpose> {
        let working = self.queue.iter().filter(|task| !matches!(task.state, State::Deferred(_)));
        working.map(|task| &task.purpose)
    }

    pub fn is_busy_with(&self, purpose: &Purpose) -> bool {
        self.purposes().any(|other| other.shares_queue_with(purpose))
    }

    pub fn files_being_opened(&self) -> impl Iterator<Item = &Path> {
        self.purposes().filter_map(|purpose| match purpose {
            Purpose::Open(path) if !path.as_os_str().is_empty() => Some(path.as_path()),
            _ => None,
        })
    }

    /// The oldest running task that the designer asked for.
    pub fn status(&self) -> Option<TaskStatus<'_>> {
        self.queue.iter().find_map(|Task { purpose, title, state }| match state {
            State::Running(job) if !matches!(purpose, Purpose::Check(_)) => Some(TaskStatus {
                purpose,
                title,
                fraction_done: job.progress().fraction(),
                can_cancel: !matches!(purpose, Purpose::Save(_) | Purpose::SaveAll),
            }),
            _ => None,
        })
    }

    /// Stops the running task of this purpose, and throws away its result.
    pub fn cancel(&mut self, purpose: &Purpose) {
        self.queue
            .retain(|task| task.purpose != *purpose || !matches!(task.state, State::Running(_)));
        self.start_those_due();
    }

    fn is_due(&self, index: usize) -> bool {
        let purpose = &self.queue[index].purpose;
        !self.queue[..index].iter().any(|earlier| earlier.purpose.shares_queue_with(purpose))
    }

    fn start_those_due(&mut self) {
        for index in 0..self.queue.len() {
            if matches!(self.queue[index].state, State::Waiting(_)) && self.is_due(index) {
                let mut task = self.queue.remove(index);
                if let State::Waiting(work) = task.state {
                    task.state = State::Running(Job::spawn(&self.waker, work));
                }
                self.queue.insert(index, task);
            }
        }
    }

    /// Takes out one task that has ended, or that ends within `patience`.
    pub(super) fn next_completion(&mut self, patience: Duration) -> Option<Completion> {
        self.start_those_due();
        for index in 0..self.queue.len() {
            match &self.queue[index].state {
                State::Running(job) if let Some(outcome) = job.wait(patience) => {
                    let task = self.queue.remove(index);
                    return Some(outcome.unwrap_or_else(|_| report_failure(task.title)));
                }
                State::Deferred(_) if self.is_due(index) => {
                    if let State::Deferred(then) = self.queue.remove(index).state {
                        return Some(then);
                    }
                }
                _ => {}
            }
        }
        None
    }
}

fn report_failure(title: String) -> Completion {
    Box::new(move |workspace| {
        let text = format!(
            "{title} stopped because of a bug in Curtainfire. Your open documents are unharmed."
        );
        workspace.prompts.push_back(Prompt::Message(Message::new("Something went wrong", text)));
    })
}

/// A file's name, for a task's title.
pub(super) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
