//! Work on another thread. This is the only place where the editor starts one.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

/// Room for the deepest nesting that a document may have, as a main thread has on Linux.
const STACK_BYTES: usize = 8 << 20;

/// Asks the window to draw again, from any thread.
#[derive(Clone)]
pub struct Waker(Arc<dyn Fn() + Send + Sync>);

impl Waker {
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self(Arc::new(wake))
    }

    pub fn wake(&self) {
        (self.0)();
    }
}

/// What a job and its owner share: how far the work has got, and whether it is still wanted.
#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicU32,
    /// 0 while it is not known.
    total: AtomicU32,
    is_cancelled: AtomicBool,
}

impl Progress {
    /// Notes how far the work has got, and returns whether it should go on.
    pub fn report(&self, done: u32, total: u32) -> bool {
        self.done.store(done, Relaxed);
        self.total.store(total, Relaxed);
        !self.is_cancelled()
    }

    pub fn done(&self) -> u32 {
        self.done.load(Relaxed)
    }

    /// The share of the work that is done, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        match self.total.load(Relaxed) {
            0 => 0.0,
            total => (self.done() as f32 / total as f32).min(1.0),
        }
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }
}

/// A job ended without a result, which only a bug or a lack of threads can cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct JobFailed;

/// Work that gives a `T`. It wakes the window when it ends, and dropping it asks it to stop.
pub struct Job<T> {
    outcome: Receiver<Result<T, JobFailed>>,
    progress: Arc<Progress>,
}

impl<T: Send + 'static> Job<T> {
    pub fn spawn(waker: &Waker, work: impl FnOnce(&Progress) -> T + Send + 'static) -> Self {
        let (sender, outcome) = mpsc::channel();
        let progress = Arc::new(Progress::default());
        let shared = progress.clone();
        let waker = waker.clone();
        // If no thread can be had, the sender is dropped, which reads as a failure.
        let _detached = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            let outcome = catch_unwind(AssertUnwindSafe(|| work(&shared)));
            if sender.send(outcome.map_err(|_| JobFailed)).is_ok() {
                waker.wake();
            }
        });
        Self { outcome, progress }
    }
}

impl<T> Job<T> {
    /// The outcome, if the job ends within `patience`. A job gives it once, and is then dropped.
    pub fn wait(&self, patience: Duration) -> Option<Result<T, JobFailed>> {
        match self.outcome.recv_timeout(patience) {
            Ok(outcome) => Some(outcome),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => Some(Err(JobFailed)),
        }
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// Asks it to stop. It does so when it next reports its progress.
    pub fn cancel(&self) {
        self.progress.is_cancelled.store(true, Relaxed);
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.cancel();
    }
}

/// Work that has not been given a thread yet.
pub type Work<T> = Box<dyn FnOnce(&Progress) -> T + Send>;

/// Runs at most one job at a time, for a purpose where only the newest request matters.
///
/// A cancelled job may take a while to notice. Its successor waits for that, so however fast
/// requests come, there is one thread and one job's worth of memory.
pub struct JobSlot<T> {
    waker: Waker,
    running: Option<Job<T>>,
    next: Option<Work<T>>,
}

impl<T: Send + 'static> JobSlot<T> {
    pub fn new(waker: &Waker) -> Self {
        Self { waker: waker.clone(), running: None, next: None }
    }

    /// Cancels any earlier work, and does this instead.
    pub fn start(&mut self, work: impl FnOnce(&Progress) -> T + Send + 'static) {
        self.cancel();
        match self.running {
            Some(_) => self.next = Some(Box::new(work)),
            None => self.running = Some(Job::spawn(&self.waker, work)),
        }
    }

    pub fn cancel(&mut self) {
        self.next = None;
        if let Some(job) = &self.running {
            job.cancel();
        }
    }

    /// Whether work that is still wanted is running or waiting.
    pub fn is_busy(&self) -> bool {
        self.next.is_some() || self.progress().is_some()
    }

    /// The progress of the work that is wanted, once it has begun.
    pub fn progress(&self) -> Option<&Progress> {
        let progress = self.running.as_ref()?.progress();
        (!progress.is_cancelled()).then_some(progress)
    }

    /// The outcome of the newest work, if it ends within `patience`. Waiting work is started here,
    /// so call this on every frame.
    pub fn wait(&mut self, patience: Duration) -> Option<Result<T, JobFailed>> {
        loop {
            let outcome = self.running.as_ref()?.wait(patience)?;
            let is_wanted = self.progress().is_some();
            self.running = self.next.take().map(|work| Job::spawn(&self.waker, work));
            if is_wanted {
                return Some(outcome);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PATIENCE: Duration = Duration::from_secs(60);

    #[test]
    fn a_job_wakes_its_owner_and_a_panic_is_a_failure() {
        let (sender, woken) = mpsc::channel();
        let waker = Waker::new(move || sender.send(()).unwrap());
        assert_eq!(Job::spawn(&waker, |_| 7).wait(PATIENCE), Some(Ok(7)));
        woken.recv_timeout(PATIENCE).unwrap();
        let broken: Job<()> = Job::spawn(&waker, |_| panic!("a bug in a job"));
        assert_eq!(broken.wait(PATIENCE), Some(Err(JobFailed)));
        woken.recv_timeout(PATIENCE).unwrap();
    }

    #[test]
    fn dropping_a_job_stops_it() {
        let (sender, stopped) = mpsc::channel();
        drop(Job::spawn(&Waker::new(|| {}), move |progress| {
            while progress.report(0, 1) {
                std::thread::yield_now();
            }
            sender.send(()).unwrap();
        }));
        stopped.recv_timeout(PATIENCE).unwrap();
    }

    #[test]
    fn a_slot_runs_one_job_at_a_time_and_skips_all_but_the_newest_request() {
        let mut slot = JobSlot::new(&Waker::new(|| {}));
        let (release, gate) = mpsc::channel();
        let (log, started) = mpsc::channel();
        // Like a search that is deep in a frame, it does not notice that it is cancelled.
        slot.start(move |_| gate.recv().unwrap());
        for request in 1..=50 {
            let log = log.clone();
            slot.start(move |_| {
                log.send(request).unwrap();
                request
            });
            assert_eq!(slot.wait(Duration::ZERO), None);
        }
        release.send(0).unwrap();
        assert_eq!(slot.wait(PATIENCE), Some(Ok(50)));
        assert!(started.try_iter().eq([50]));
    }
}
