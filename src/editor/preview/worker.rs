//! The thread that runs an [`Engine`].

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, TryRecvError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::engine::{Answer, Engine, Request, Sample};
use crate::editor::support::job::{Job, Waker};
use crate::sim::Problem;

/// How often a chart that is still filling is drawn again.
const SURVEY_REPAINT: Duration = Duration::from_millis(100);

#[derive(Debug, Default)]
struct Shared {
    /// The number of the newest request. Work on any other is abandoned.
    newest: AtomicU64,
    frame_reached: AtomicU32,
    samples: Mutex<Vec<Sample>>,
    problems: Mutex<Vec<Problem>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The thread has ended, which only a bug can cause.
#[derive(Debug)]
pub struct Gone;

pub struct Worker {
    requests: Sender<(u64, Request)>,
    answers: Receiver<(u64, Answer)>,
    shared: Arc<Shared>,
    _job: Job<()>,
}

impl Worker {
    /// It wakes the window whenever there is something new to show.
    pub fn spawn(waker: &Waker) -> Self {
        let (requests, inbox) = mpsc::channel();
        let (outbox, answers) = mpsc::channel();
        let shared = Arc::new(Shared::default());
        let theirs = shared.clone();
        let window = waker.clone();
        let job = Job::spawn(waker, move |_| serve(&inbox, &outbox, &theirs, || window.wake()));
        Self { requests, answers, shared, _job: job }
    }

    pub fn ask(&self, request: Request) {
        self.requests.send((self.shared.newest.fetch_add(1, Relaxed) + 1, request)).ok();
    }

    pub fn answer(&self, patience: Duration) -> Result<Option<Answer>, Gone> {
        loop {
            match self.answers.recv_timeout(patience) {
                Ok((number, answer)) if number == self.shared.newest.load(Relaxed) => {
                    return Ok(Some(answer));
                }
                Ok(_) => {}
                Err(RecvTimeoutError::Timeout) => return Ok(None),
                Err(RecvTimeoutError::Disconnected) => return Err(Gone),
            }
        }
    }

    pub fn frame_reached(&self) -> u32 {
        self.shared.frame_reached.load(Relaxed)
    }

    pub fn samples(&self) -> MutexGuard<'_, Vec<Sample>> {
        lock(&self.shared.samples)
    }

    pub fn problems(&self) -> Vec<Problem> {
        lock(&self.shared.problems).clone()
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.shared.newest.fetch_add(1, Relaxed);
    }
}

/// Answers requests, and between them surveys the timeline. With both done, it sleeps.
fn serve(
    inbox: &Receiver<(u64, Request)>,
    outbox: &Sender<(u64, Answer)>,
    shared: &Shared,
    wake: impl Fn(),
) {
    let Ok((mut number, first)) = inbox.recv() else {
        return;
    };
    let mut engine = Engine::new(first);
    loop {
        let is_wanted = |frame: u32| {
            shared.frame_reached.store(frame, Relaxed);
            shared.newest.load(Relaxed) == number
        };
        if let Some(answer) = engine.answer(is_wanted) {
            outbox.send((number, answer)).ok();
            wake();
        }
        let mut last_wake = Instant::now();
        let mut is_unseen = false;
        let next = loop {
            match inbox.try_recv() {
                Err(TryRecvError::Empty) => {}
                received => break received.ok(),
            }
            let surveyed = engine.survey_one_frame();
            if is_unseen && (surveyed.is_none() || last_wake.elapsed() > SURVEY_REPAINT) {
                wake();
                last_wake = Instant::now();
            }
            engine.problems().clone_into(&mut lock(&shared.problems));
            let Some((index, sample)) = surveyed else {
                break inbox.recv().ok();
            };
            // Old samples stay until they are replaced, so that charts do not flicker in a drag.
            let mut samples = lock(&shared.samples);
            match samples.get_mut(index) {
                Some(old) => *old = sample,
                None => samples.push(sample),
            }
            is_unseen = true;
        };
        let Some((next_number, request)) = next else {
            return;
        };
        number = next_number;
        engine.take(request);
        engine.problems().clone_into(&mut lock(&shared.problems));
    }
}
