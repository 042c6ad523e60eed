//! What a running program and its children take of the CPU. On a busy machine, the clock says little of that.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

use super::Ending;

/// A program that gets less than this share of the clock is waiting for something, and not for its turn.
const LEAST_SHARE: f64 = 0.01;

/// What a program is allowed.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub cpu: Duration,
    /// How long it may do next to nothing, once the clock has passed the limit on the CPU.
    pub idle: Duration,
}

pub(super) struct Meter {
    system: System,
    root: Pid,
    /// The CPU time of each process that has been seen.
    used: HashMap<Pid, Duration>,
    /// When the program was last known to be at work, and its CPU time then.
    busy: Option<(Instant, Duration)>,
}

impl Meter {
    pub fn new(process: u32) -> Self {
        Self {
            system: System::new(),
            root: Pid::from_u32(process),
            used: HashMap::new(),
            busy: None,
        }
    }

    /// The limit that the program has passed, if any.
    pub fn breach(&mut self, limits: Limits) -> Option<Ending> {
        let (cpu, now) = (self.cpu_time(), Instant::now());
        let (since, before) = *self.busy.get_or_insert((now, cpu));
        if cpu > limits.cpu {
            return Some(Ending::TimedOut);
        } else if cpu.saturating_sub(before) > limits.idle.mul_f64(LEAST_SHARE) {
            self.busy = Some((now, cpu));
        } else if now - since > limits.idle {
            return Some(Ending::Stalled);
        }
        None
    }

    fn cpu_time(&mut self) -> Duration {
        let wanted = ProcessRefreshKind::nothing().with_cpu().without_tasks();
        self.system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
        let processes = self.system.processes();
        for (&id, process) in processes {
            let ancestors = std::iter::successors(Some(id), |id| processes.get(id)?.parent());
            // Windows reuses numbers, so parents can form a circle.
            if ancestors.take(processes.len()).any(|id| id == self.root) {
                self.used.insert(id, Duration::from_millis(process.accumulated_cpu_time()));
            }
        }
        self.used.values().sum()
    }
}
