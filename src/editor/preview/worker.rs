//! The thread that runs an [`Engine`], and the window's end of the conversation with it.
//!
//! A drag asks for a new picture on every frame, and only the newest is worth having. So requests are
//! numbered, and the newest number is shared. The thread compares it with its own before each step of the
//! simulation, and gives up when they differ; the window drops answers with an old number. Neither waits
//! for the other. Between requests the thread surveys the timeline, one frame at a time, so a new request
//! is held up by one step at most.

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, TryRecvError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::engine::{Answer, Engine, Request};
use super::survey::Survey;
use crate::editor::support::job::{Job, Waker};
use crate::editor::support::memory;
use crate::sim::Problem;

/// How often a chart that is still filling is drawn again.
const SURVEY_REPAINT: Duration = Duration::from_millis(100);
/// Most answers come within this, and so are shown in the same frame as the edit.
pub const BRIEF_WAIT: Duration = Duration::from_millis(6);
/// Work that takes longer shows its progress, and gives way to a newer edit.
const LONG_WORK: Duration = Duration::from_millis(250);

/// A request, or the answer to it, with the request's number.
struct Numbered<T> {
    number: u64,
    message: T,
}

/// What both threads can see at any time.
#[derive(Debug, Default)]
struct Shared {
    /// The number of the newest request. Work on any other is abandoned.
    newest: AtomicU64,
    frame_reached: AtomicU32,
    survey: Mutex<Survey>,
    problems: Mutex<Vec<Problem>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The thread has ended, which only a bug can cause.
#[derive(Debug)]
pub struct Gone;

/// The window's end of the conversation.
pub struct Worker {
    requests: Sender<Numbered<Request>>,
    answers: Receiver<Numbered<Answer>>,
    shared: Arc<Shared>,
    last_request: Option<Request>,
    /// When that was sent, unless it has been answered.
    waiting_since: Option<Instant>,
    _job: Job<()>,
}

impl Worker {
    /// Starts the thread, which wakes the window whenever there is something new to show.
    pub fn spawn(waker: &Waker) -> Self {
        let (requests, inbox) = mpsc::channel();
        let (outbox, answers) = mpsc::channel();
        let shared = Arc::new(Shared::default());
        let server = Server { inbox, outbox, shared: shared.clone(), waker: waker.clone() };
        let job = Job::spawn(waker, move |_| server.run());
        Self { requests, answers, shared, last_request: None, waiting_since: None, _job: job }
    }

    pub fn last_request(&self) -> Option<&Request> {
        self.last_request.as_ref()
    }

    /// Sends a request, which supersedes all earlier ones.
    pub fn ask(&mut self, request: Request) {
        let number = self.shared.newest.fetch_add(1, Relaxed) + 1;
        self.requests.send(Numbered { number, message: request.clone() }).ok();
        self.last_request = Some(request);
        self.waiting_since = Some(Instant::now());
    }

    /// Returns the answer to the newest request, if one is due and comes in time.
    pub fn answer(&mut self, patience: Duration) -> Result<Option<Answer>, Gone> {
        while self.is_waiting() {
            match self.answers.recv_timeout(patience) {
                Ok(answer) if answer.number == self.shared.newest.load(Relaxed) => {
                    self.waiting_since = None;
                    return Ok(Some(answer.message));
                }
                Ok(_superseded) => {}
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => {
                    self.waiting_since = None;
                    return Err(Gone);
                }
            }
        }
        Ok(None)
    }

    pub fn is_waiting(&self) -> bool {
        self.waiting_since.is_some()
    }

    /// Returns the frame that the thread has reached, while an answer is taking long.
    pub fn slow_progress(&self) -> Option<u32> {
        let is_slow = self.waiting_since?.elapsed() > LONG_WORK;
        is_slow.then(|| self.shared.frame_reached.load(Relaxed))
    }

    pub fn survey(&self) -> MutexGuard<'_, Survey> {
        lock(&self.shared.survey)
    }

    pub fn problems(&self) -> Vec<Problem> {
        lock(&self.shared.problems).clone()
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        // This makes the thread abandon the request that it is working on.
        self.shared.newest.fetch_add(1, Relaxed);
    }
}

/// The thread's end of the conversation.
struct Server {
    inbox: Receiver<Numbered<Request>>,
    outbox: Sender<Numbered<Answer>>,
    shared: Arc<Shared>,
    waker: Waker,
}

impl Server {
    /// Answers requests until the [`Worker`] is dropped.
    fn run(&self) {
        let Ok(first) = self.inbox.recv() else { return };
        let mut engine = Engine::new(first.message);
        self.answer(first.number, &mut engine);
        let mut release_timer = memory::ReleaseTimer::default();
        while let Some(request) = self.survey_until_request(&mut engine) {
            let edit = engine.set_request(request.message);
            if engine.is_new_run() {
                release_timer.note_edit(Instant::now());
            }
            lock(&self.shared.survey).keep_up_to(engine.surveyed_frames(), edit.as_ref());
            self.publish_problems(&engine);
            self.answer(request.number, &mut engine);
            if release_timer.take_if_due(Instant::now()) {
                memory::release_freed();
            }
        }
    }

    fn answer(&self, number: u64, engine: &mut Engine) {
        let is_wanted = |frame: u32| {
            self.shared.frame_reached.store(frame, Relaxed);
            self.shared.newest.load(Relaxed) == number
        };
        if let Some(answer) = engine.answer(is_wanted) {
            self.outbox.send(Numbered { number, message: answer }).ok();
            self.waker.wake();
        }
    }

    /// Surveys the timeline, and then sleeps, until there is a request. Returns `None` if none will come.
    fn survey_until_request(&self, engine: &mut Engine) -> Option<Numbered<Request>> {
        let mut last_wake = Instant::now();
        let mut has_published = false;
        loop {
            match self.inbox.try_recv() {
                Ok(request) => return Some(request),
                Err(TryRecvError::Disconnected) => return None,
                Err(TryRecvError::Empty) => {}
            }
            let surveyed = engine.survey_one_frame();
            self.publish_problems(engine);
            let Some((index, sample)) = surveyed else { break };
            lock(&self.shared.survey).set(index, sample);
            has_published = true;
            if last_wake.elapsed() > SURVEY_REPAINT {
                self.waker.wake();
                last_wake = Instant::now();
            }
        }
        lock(&self.shared.survey).end(engine.has_survey_stopped_short());
        if has_published {
            self.waker.wake();
        }
        if let Ok(request) = self.inbox.recv_timeout(memory::RELEASE_DELAY) {
            return Some(request);
        }
        memory::release_freed();
        self.inbox.recv().ok()
    }

    fn publish_problems(&self, engine: &Engine) {
        engine.problems().clone_into(&mut lock(&self.shared.problems));
    }
}
